"""Using a gadget, at the risk of its R#."""

from dataclasses import replace
from typing import NamedTuple

from bot.campaign.action import Action
from bot.campaign.card import Button
from bot.campaign.characters import Character, require_owner
from bot.campaign.events import Topic
from bot.campaign.heroes.gadget import Gadget, Stage, require_off_the_bench
from bot.campaign.heroes.rolls import as_decreed, earns_raps
from bot.rules.errors import Refusal
from bot.rules.megs.actions import DiceAction, Roll
from bot.rules.megs.construction import breaks
from bot.rules.megs.design import Ability
from bot.rules.quantities import DAY

_UNUSABLE = {
    Stage.SHELVED: "only its blueprint is left",
    Stage.PARTS: "it is not built yet",
    Stage.BUILDING: "it is not complete",
    Stage.UNPAID: "it is not paid for. Use /gadget pay",
}
_WEAPON = ("AV", "EV")


class Values(NamedTuple):
    """What the user gave for a Dice Action. Without an OV, only the R# is checked."""

    av: int | None = None
    ov: int | None = None
    ev: int | None = None
    rv: int | None = None


def usable(gadget: Gadget) -> tuple[Ability, ...]:
    """The Abilities that a user who names none may mean."""
    if why := _UNUSABLE.get(gadget.stage):
        raise Refusal(f"{gadget.name} cannot be used: {why}.")
    body, *others = gadget.design.abilities
    return tuple(others) or (body,)


def use(
    action: Action, gadget: Gadget, typed: str | None, given: Values, rolled: str | None = None
) -> Gadget:
    """Check the R#. Given an OV, the same throw starts a Dice Action."""
    user = action.get(Character, gadget.recipient)
    require_owner(action, user, f"use {gadget.name}")
    ability = _chosen(gadget, typed)
    require_off_the_bench(action, user)
    if given.ov is None and given != Values():
        raise Refusal("Give the OV as well, to roll a Dice Action.")
    gadget = replace(gadget, uses=gadget.uses + 1, doubles=None)
    if given.ov is None:
        return _check_alone(action, gadget, ability, action.hand_dice(rolled), daily=False)

    # A gadget's own AV and EV act together.
    acting, effect = (
        name if ability.name in _WEAPON and name in gadget.fitted else ability.name
        for name in _WEAPON
    )
    av, ev = given.av or _working_aps(gadget, acting), given.ev or _working_aps(gadget, effect)
    dice = DiceAction.of(av, given.ov, ev, given.rv, action.settings.column_shifts)
    roll = dice.roll(action.open_dice(gadget), action.hand_dice(rolled))
    roll = as_decreed(action, gadget, roll, lambda r: _holds(gadget, r) and earns_raps(r))
    gadget = _check(action, gadget, ability, roll, daily=False)
    return _resolve(action, gadget, roll) if _holds(gadget, roll) else gadget


def roll_again(action: Action, gadget: Gadget, uses: int) -> Gadget:
    require_owner(action, action.get(Character, gadget.recipient), "roll those doubles again")
    if gadget.doubles is None or gadget.uses != uses:
        raise Refusal(f"Those doubles have been rolled again, or {gadget.name} was used since.")
    roll = as_decreed(action, gadget, gadget.doubles.again(action.open_dice(gadget)))
    return _resolve(action, replace(gadget, uses=uses + 1), roll)


def again_buttons(gadget: Gadget) -> tuple[Button, ...]:
    if gadget.doubles is None:
        return ()
    return (Button("Roll doubles again", "gadget.again", (gadget.id, gadget.uses), primary=True),)


def check_daily(action: Action, gadget: Gadget) -> None:
    gadget = replace(gadget, next_check=action.now + DAY)
    for ability in gadget.running:
        gadget = _check_alone(action, gadget, ability, None, daily=True)


def _chosen(gadget: Gadget, typed: str | None) -> Ability:
    choices = usable(gadget)
    if typed is None and len(choices) > 1:
        names = ", ".join(ability.name for ability in choices)
        raise Refusal(f"Say which Ability is used, with “ability”: {names}.")
    ability = gadget.design.ability(typed) if typed else choices[0]
    _working_aps(gadget, ability.name)
    return ability


def _working_aps(gadget: Gadget, ability: str) -> int:
    if gadget.on_the_bench(ability):
        raise Refusal(f"{gadget.name}'s {ability} is being repaired.")
    if not gadget.fitted[ability]:
        raise Refusal(f"{gadget.name}'s {ability} is broken. Use /gadget repair.")
    return gadget.fitted[ability]


def _resolve(action: Action, gadget: Gadget, roll: Roll) -> Gadget:
    action.tell(f"{roll.action}: {roll}.", gadget)
    return action.put(replace(gadget, doubles=roll if roll.doubles else None))


def _holds(gadget: Gadget, roll: Roll) -> bool:
    return not breaks(roll.throws[0], gadget.design.reliability)


def _check_alone(
    action: Action, gadget: Gadget, ability: Ability, rolled: str | None, *, daily: bool
) -> Gadget:
    """An R# check with nothing opposing it, so that only its first throw matters."""
    roll = DiceAction.of(ability.aps, 0).roll(action.open_dice(gadget), rolled)
    roll = as_decreed(action, gadget, roll, lambda r: _holds(gadget, r))
    return _check(action, gadget, ability, roll, daily=daily)


def _check(action: Action, gadget: Gadget, ability: Ability, roll: Roll, *, daily: bool) -> Gadget:
    first, second = roll.throws[0]
    dice = f"{first + second} ({first}+{second}{', by hand' if roll.by_hand else ''})"
    text = f"{gadget.name}'s {ability.name}: {dice} vs R# {gadget.design.reliability}."
    if _holds(gadget, roll):
        action.tell(f"{text} It works.", gadget, topic=Topic.PASSED if daily else Topic.NEWS)
        return action.put(gadget)
    lost = "" if daily else ", and the action is lost"
    action.tell(f"{text} It breaks, dropping to 0 APs{lost}.", gadget, topic=Topic.FAULT)
    return action.put(replace(gadget, fitted=gadget.fitted | {ability.name: 0}))

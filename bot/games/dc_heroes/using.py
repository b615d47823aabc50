"""Using a gadget, at the risk of its R#."""

from dataclasses import replace
from typing import NamedTuple

from bot.common.cards import Button
from bot.common.errors import Refusal
from bot.common.quantities import DAY
from bot.dice.roll_under import Outcome
from bot.engine.characters import Character, require_owner
from bot.engine.events import NEWS, ROLL, EventRoll
from bot.engine.stale import require_fresh
from bot.engine.transaction import Transaction
from bot.games.dc_heroes import supplies
from bot.games.dc_heroes.gadget import Gadget, GadgetStage, require_off_the_bench
from bot.games.dc_heroes.rolls import as_decreed, earns_raps
from bot.games.dc_heroes.rules.actions import FUMBLE, DiceAction, Roll
from bot.games.dc_heroes.rules.construction import breaks
from bot.games.dc_heroes.rules.design import Ability
from bot.games.dc_heroes.settings import HeroSettings
from bot.games.dc_heroes.verbs import HeroVerb
from bot.games.devices.events import FAULT, PASSED

_UNUSABLE = {
    GadgetStage.SHELVED: "only its blueprint is left",
    GadgetStage.PARTS: "it is not built yet",
    GadgetStage.BUILDING: "it is not complete",
    GadgetStage.UNPAID: "it is not paid for. Use /gadget pay",
}
RELIABILITY_ROLL, RELIABILITY_BY_HAND = "R#", "R# by hand"
_WEAPON = ("AV", "EV")


class Values(NamedTuple):
    """What the user gave for a Dice Action. Without an OV, only the R# is checked."""

    av: int | None = None
    ov: int | None = None
    ev: int | None = None
    rv: int | None = None
    distance: int | None = None


def usable(gadget: Gadget) -> tuple[Ability, ...]:
    """The Abilities that a user who names none may mean. Range only qualifies another."""
    if why := _UNUSABLE.get(gadget.stage):
        raise Refusal(f"{gadget.name} cannot be used: {why}.")
    supplies.require_loaded(gadget)
    body, *others = gadget.design.abilities
    return tuple(each for each in others if each.name != "Range") or tuple(others) or (body,)


def use(
    tx: Transaction, gadget: Gadget, typed: str | None, given: Values, rolled: str | None = None
) -> Gadget:
    """Check the R#. Given an OV, the same throw starts a Dice Action."""
    user = tx.get(Character, gadget.recipient)
    require_owner(tx, user, f"use {gadget.name}")
    ability = _chosen(gadget, typed)
    require_off_the_bench(tx, user)
    if given.ov is None and given != Values(distance=given.distance):
        raise Refusal("Give the OV as well, to roll a Dice Action.")
    if given.distance:
        supplies.require_range(gadget, given.distance, tx.now)
    gadget = replace(gadget, uses=gadget.uses + 1, doubles=None)
    gadget = _throw(tx, gadget, ability, given, rolled)
    # An action that is lost still spends its shot, but goes nowhere.
    return supplies.spend(tx, gadget, (given.distance or 0) if gadget.works(ability.name) else 0)


def _throw(
    tx: Transaction, gadget: Gadget, ability: Ability, given: Values, rolled: str | None
) -> Gadget:
    user = tx.get(Character, gadget.recipient)
    if given.ov is None:
        return _check_alone(tx, gadget, ability, tx.hand_dice(rolled), daily=False)

    # A gadget's own AV and EV act together.
    acting, effect = (
        name if ability.name in _WEAPON and name in gadget.fitted else ability.name
        for name in _WEAPON
    )
    av, ev = given.av or _working_aps(gadget, acting), given.ev or _working_aps(gadget, effect)
    dice = DiceAction.of(av, given.ov, ev, given.rv, tx.settings.part(HeroSettings).column_shifts)
    roll = dice.roll(tx.open_dice(gadget), tx.hand_dice(rolled))
    roll = as_decreed(tx, gadget, user, roll, lambda r: _holds(gadget, r) and earns_raps(r))
    gadget = _check(tx, gadget, ability, roll, "It does not break.")
    return _resolve(tx, gadget, roll) if _holds(gadget, roll) else gadget


def roll_again(tx: Transaction, gadget: Gadget, uses: int) -> Gadget:
    user = tx.get(Character, gadget.recipient)
    require_owner(tx, user, "roll those doubles again")
    require_fresh(
        uses,
        gadget.doubles and gadget.uses,
        f"Those doubles have been rolled again, or {gadget.name} was used since.",
    )
    assert gadget.doubles
    roll = as_decreed(tx, gadget, user, gadget.doubles.again(tx.open_dice(gadget)))
    return _resolve(tx, replace(gadget, uses=uses + 1), roll)


def again_buttons(gadget: Gadget) -> tuple[Button, ...]:
    if gadget.doubles is None:
        return ()
    return (Button("Roll doubles again", HeroVerb.AGAIN, (gadget.id, gadget.uses), primary=True),)


def reload_buttons(gadget: Gadget) -> tuple[Button, ...]:
    offered = gadget.out_of and gadget.free_reloads
    return (Button("Reload", HeroVerb.RELOAD, (gadget.id, gadget.uses)),) if offered else ()


def check_daily(tx: Transaction, gadget: Gadget) -> None:
    gadget = replace(gadget, next_check=tx.now + DAY)
    for ability in gadget.running:
        gadget = _check_alone(tx, gadget, ability, None, daily=True)


def word_reliability(roll: EventRoll) -> str:
    how = ", by hand" if roll.style == RELIABILITY_BY_HAND else ""
    return f"{roll.total} ({'+'.join(map(str, roll.dice))}{how}) vs R# {roll.target}"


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


def _resolve(tx: Transaction, gadget: Gadget, roll: Roll) -> Gadget:
    tx.tell(f"{roll.action}: {roll}.", gadget, tx.get(Character, gadget.recipient))
    return tx.put(replace(gadget, doubles=roll if roll.doubles else None))


def _holds(gadget: Gadget, roll: Roll) -> bool:
    return not breaks(roll.throws[0], gadget.design.reliability)


def _check_alone(
    tx: Transaction, gadget: Gadget, ability: Ability, rolled: str | None, *, daily: bool
) -> Gadget:
    """An R# check with nothing opposing it, so that only its first throw matters."""
    roll = DiceAction.of(ability.aps, 0).roll(tx.open_dice(gadget), rolled)
    user = None if daily else tx.get(Character, gadget.recipient)
    roll = as_decreed(tx, gadget, user, roll, lambda r: _holds(gadget, r) and not r.fumbled)
    fumbled = "It does not break, but a double 1 always fails."
    held = fumbled if roll.throws[0] == FUMBLE else "It works."
    return _check(tx, gadget, ability, roll, held, daily=daily)


def _check(
    tx: Transaction, gadget: Gadget, ability: Ability, roll: Roll, held: str, *, daily: bool = False
) -> Gadget:
    """`held` is what to say if the Ability does not break."""
    text = f"{gadget.name}'s {ability.name}: {ROLL}."
    about = gadget, tx.get(Character, gadget.recipient)
    dice, outcome = roll.throws[0], Outcome.SUCCESS if _holds(gadget, roll) else Outcome.FAILURE
    style = RELIABILITY_BY_HAND if roll.by_hand else RELIABILITY_ROLL
    numbers = EventRoll(style, dice, sum(dice), gadget.design.reliability, outcome)
    if _holds(gadget, roll):
        tx.tell(f"{text} {held}", *about, kind=PASSED if daily else NEWS, roll=numbers)
        return tx.put(gadget)
    lost = "" if daily else ", and the action is lost"
    tx.tell(f"{text} It breaks, dropping to 0 APs{lost}.", *about, kind=FAULT, roll=numbers)
    return tx.put(replace(gadget, fitted=gadget.fitted | {ability.name: 0}))

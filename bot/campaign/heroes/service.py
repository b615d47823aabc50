"""A gadget off the bench: paying for it, using it, copying it and giving it up."""

from dataclasses import replace
from itertools import count
from typing import Any

from bot.campaign.action import Action
from bot.campaign.characters import Character, own_character, require_owner, require_same_side
from bot.campaign.events import Topic
from bot.campaign.heroes.gadget import Gadget, PendingRoll, Stage
from bot.campaign.heroes.proposals import require_gadgetry
from bot.campaign.heroes.rolls import as_decreed
from bot.campaign.values import MAX_NAME
from bot.rules.errors import Refusal
from bot.rules.megs.actions import DiceAction, Roll
from bot.rules.megs.construction import breaks
from bot.rules.megs.design import Ability
from bot.rules.names import fold
from bot.rules.quantities import DAY

_UNUSABLE = {
    Stage.SHELVED: "only its blueprint is left",
    Stage.PARTS: "it is not built yet",
    Stage.BUILDING: "it is not complete",
    Stage.UNPAID: "it is not paid for. Use /gadget pay",
}


def spend(action: Action, character: Character, points: int, purpose: str) -> None:
    if points > character.hero_points:
        raise Refusal(
            f"That takes {points:,} HP, and {character.name} has {character.hero_points:,}."
        )
    left = character.hero_points - points
    action.put(replace(character, hero_points=left))
    action.tell(f"{character.name} spends {points:,} HP {purpose}, and has {left:,} left.")


def pay(action: Action, gadget: Gadget, name: str | None = None, points: int | None = None) -> None:
    """Pay what is owed, or part of it."""
    if gadget.stage is not Stage.UNPAID:
        why = "it is paid for" if gadget.stage is Stage.READY else "HP are paid once it is built"
        raise Refusal(f"Nothing is due on {gadget.name}: {why}.")
    builder, recipient = gadget.people(action)
    leaders = (person for person in action.public.all(Character) if person.leadership)
    payers = [recipient, builder, *leaders]
    if name is not None:
        payer = action.seen.find(Character, name)
    elif own := [person for person in payers if person.owner == action.user]:
        payer = own[0]
    else:
        payer = recipient
    if payer not in payers:
        raise Refusal("Only the builder, the recipient or a teammate with Leadership can pay.")
    require_owner(action, payer, "spend that character's Hero Points")
    points = gadget.owed if points is None else points
    if points > gadget.owed:
        raise Refusal(f"Only {gadget.owed:,} HP are owed on {gadget.name}.")
    try:
        spend(action, payer, points, f"on {gadget.name}")
    except Refusal as short:
        raise Refusal(f"{short} /gadget pay takes part payments, from several payers.") from None
    gadget = refit(action, gadget, paid=gadget.paid + points)
    state = f"still needs {gadget.owed:,} HP" if gadget.owed else f"is ready for {recipient.name}"
    action.tell(f"{gadget.name} {state}.", gadget)


def refit(action: Action, gadget: Gadget, **changes: Any) -> Gadget:
    """A change that may switch on an always-on Ability, whose first check is then a day away."""
    idle = not gadget.running or gadget.next_check < action.now
    next_check = action.now + DAY if idle else gadget.next_check
    return action.put(replace(gadget, next_check=next_check, **changes))


def clear_bench(action: Action, gadget: Gadget) -> Gadget:
    if pending := action.maybe(PendingRoll, gadget.id):
        action.drop(pending)
    return replace(gadget, task=None, work=None, team=())


def use(
    action: Action,
    gadget: Gadget,
    typed: str | None,
    rolled: str | None,
    *,
    av: int | None = None,
    ov: int | None = None,
    ev: int | None = None,
    rv: int | None = None,
) -> Roll | None:
    """Check the R#. Given an OV, the same throw starts a Dice Action, which is returned."""
    require_owner(action, action.get(Character, gadget.recipient), f"use {gadget.name}")
    if why := _UNUSABLE.get(gadget.stage):
        raise Refusal(f"{gadget.name} cannot be used: {why}.")
    if ov is None and (av, ev, rv) != (None, None, None):
        raise Refusal("Give the OV as well, to roll a Dice Action.")
    ability = _ability_to_use(gadget, typed)
    aps = gadget.fitted[ability.name]
    dice = DiceAction.of(av or aps, ov or 0, ev or aps, rv, action.settings.column_shifts)
    roll = dice.roll(action.open_dice(gadget), action.hand_dice(rolled))
    roll = as_decreed(
        action, gadget, roll, dice.roll, good=lambda r: _holds(gadget, r) and (ov is None or r.raps)
    )
    _check_reliability(action, gadget, ability, roll, daily=False)
    if ov is None or not _holds(gadget, roll):
        return None
    action.tell(f"{dice}: {roll}.", gadget)
    return roll


def check_daily(action: Action, gadget: Gadget) -> None:
    for ability in gadget.running:
        throw = DiceAction.of(ability.aps, 0).roll
        roll = throw(action.open_dice(gadget))
        roll = as_decreed(action, gadget, roll, throw, good=lambda r: _holds(gadget, r))
        _check_reliability(action, action.get(Gadget, gadget.id), ability, roll, daily=True)
    action.put(replace(action.get(Gadget, gadget.id), next_check=action.now + DAY))


def copy(
    action: Action,
    original: Gadget,
    name: str | None,
    builder: Character | None,
    recipient: Character | None,
) -> Gadget:
    """Start again from the blueprint: parts, building and Hero Points, but no new approval."""
    first_builder, _ = original.people(action)
    if builder is None and not (action.is_gm(action.user) or first_builder.owner == action.user):
        builder = own_character(action.seen, action.user, None)
    builder = builder or first_builder
    require_owner(action, builder, "set that character to work")
    reuse = original.shelved and name is None
    if not reuse:
        name = action.new_name(Gadget, name or _numbered(action, original.name))
    gadget = replace(
        _blank(original),
        id=original.id if reuse else action.new_id(),
        name=name or original.name,
        fees=original.fees if reuse else 0,
    )
    gadget = _staffed(gadget, builder, recipient or builder)
    action.tell(f"{builder.name} starts {gadget.name} from {original.name}'s blueprint.", gadget)
    return action.put(gadget)


def assign(
    action: Action, gadget: Gadget, builder: Character | None, recipient: Character | None
) -> Gadget:
    was_builder, was_recipient = gadget.people(action)
    if builder:
        require_owner(action, was_builder, "hand the work to another builder")
        if gadget.task:
            raise Refusal(f"Work on {gadget.name}'s {gadget.task.ability} must end first.")
    if recipient:
        # Until it is paid for, its builder too may promise it elsewhere.
        theirs = gadget.paid or was_recipient.owner == action.user
        giver = was_recipient if theirs else was_builder
        require_owner(action, giver, "give it to someone else")
    if not (builder or recipient):
        raise Refusal("Name a new builder, a new recipient, or both.")
    builder, recipient = builder or was_builder, recipient or was_recipient
    action.tell(f"{gadget.name}'s builder is {builder.name}, and it is for {recipient.name}.")
    return action.put(replace(_staffed(gadget, builder, recipient), awaits_wealth_check=False))


def scrap(action: Action, gadget: Gadget, *, blueprint: bool) -> None:
    """Give up a gadget, built or not. Nothing is refunded, and unpaid fees outlive it."""
    builder, recipient = gadget.people(action)
    require_owner(action, recipient if gadget.paid else builder, "scrap it")
    if blueprint:
        require_owner(action, builder, "destroy its blueprint")
        action.discard(gadget)
        action.tell(f"{gadget.name} is scrapped, blueprint and all.", gadget)
    elif gadget.shelved:
        raise Refusal(f"Only {gadget.name}'s blueprint is left. Set “blueprint” to destroy it.")
    else:
        fees = min(gadget.fees, gadget.owed)
        action.put(replace(_blank(clear_bench(action, gadget)), shelved=True, fees=fees))
        action.tell(f"{gadget.name} is scrapped. Its blueprint is kept for /gadget copy.", gadget)


def _numbered(action: Action, name: str) -> str:
    taken = {fold(gadget.name) for gadget in action.all(Gadget)}
    names = (f"{name[: MAX_NAME - 4]} {number}" for number in count(2))
    return next(name for name in names if fold(name) not in taken)


def _blank(gadget: Gadget) -> Gadget:
    """What the blueprint holds, with nothing bought, built or paid."""
    return Gadget(
        id=gadget.id,
        name=gadget.name,
        blueprint=gadget.blueprint,
        taken_away=gadget.taken_away,
        genius_required=gadget.genius_required,
        cost=gadget.cost,
        parts_difficulty=gadget.parts_difficulty,
        builder=gadget.builder,
        recipient=gadget.recipient,
        attempts=gadget.attempts + 1,
    )


def _staffed(gadget: Gadget, builder: Character, recipient: Character) -> Gadget:
    for person in (builder, recipient):
        require_same_side(gadget, person)
    require_gadgetry(builder, genius=gadget.genius_required and bool(gadget.missing))
    return replace(gadget, builder=builder.id, recipient=recipient.id)


def _ability_to_use(gadget: Gadget, typed: str | None) -> Ability:
    abilities = gadget.design.abilities
    if typed is None and len(abilities) > 2:
        names = ", ".join(ability.name for ability in abilities)
        raise Refusal(f"Say which Ability is used, with “ability”: {names}.")
    ability = gadget.design.ability(typed) if typed else abilities[-1]
    if gadget.on_the_bench(ability):
        raise Refusal(f"{gadget.name}'s {ability.name} is being repaired.")
    if not gadget.fitted[ability.name]:
        raise Refusal(f"{gadget.name}'s {ability.name} is broken. Use /gadget repair.")
    return ability


def _holds(gadget: Gadget, roll: Roll) -> bool:
    return not breaks(roll.throws[0], gadget.design.reliability)


def _check_reliability(
    action: Action, gadget: Gadget, ability: Ability, roll: Roll, *, daily: bool
) -> None:
    first, second = roll.throws[0]
    dice = f"{first + second} ({first}+{second}{', by hand' * roll.by_hand})"
    text = f"{gadget.name}'s {ability.name}: {dice} vs R# {gadget.design.reliability}."
    if _holds(gadget, roll):
        action.tell(f"{text} It works.", gadget, topic=Topic.PASSED if daily else Topic.NEWS)
        return
    lost = "" if daily else ", and the action is lost"
    action.put(replace(gadget, fitted=gadget.fitted | {ability.name: 0}))
    action.tell(f"{text} It breaks, dropping to 0 APs{lost}.", gadget, topic=Topic.FAULT)

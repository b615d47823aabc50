"""A gadget off the bench: paying for it, copying it and giving it up."""

import re
from dataclasses import replace
from itertools import count

from bot.common.errors import Refusal
from bot.common.names import fold
from bot.common.quantities import DAY
from bot.engine.characters import Character, own_character, require_owner, require_same_side
from bot.engine.fields import MAX_NAME
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.dc_heroes.characters import hero
from bot.games.dc_heroes.gadget import Gadget, GadgetStage, PendingRoll
from bot.games.dc_heroes.proposals import require_gadgetry
from bot.games.dc_heroes.rules.tables import MOST_APS

OWN_GADGETS = Gadget.most // 4
"""A player whose characters are the builders of this many can make no more copies."""


def shortfall(character: Character, points: int) -> str | None:
    has = hero(character).hero_points
    return f"That takes {points:,} HP, and {character.name} has {has:,}." if points > has else None


def spend(tx: Transaction, character: Character, points: int, purpose: str, gadget: Gadget) -> None:
    if short := shortfall(character, points):
        raise Refusal(short)
    left = hero(character).hero_points - points
    tx.put(character.with_part(replace(hero(character), hero_points=left, keeps_points=True)))
    tx.tell(
        f"{character.name} spends {points:,} HP {purpose}, and has {left:,} left.",
        character,
        gadget,
    )


def payers(view: View, gadget: Gadget) -> list[Character]:
    """The recipient, the builder, and then the leaders."""
    builder, recipient = gadget.people(view)
    leaders = (person for person in view.public.all(Character) if hero(person).leadership)
    return [recipient, builder, *leaders]


def pay(
    tx: Transaction, gadget: Gadget, name: str | None = None, points: int | None = None
) -> None:
    """Pay what is owed, or part of it."""
    if gadget.stage is not GadgetStage.UNPAID:
        why = (
            "it is paid for"
            if gadget.stage is GadgetStage.READY
            else "HP are paid once it is built"
        )
        raise Refusal(f"Nothing is due on {gadget.name}: {why}.")
    allowed = payers(tx, gadget)
    recipient = allowed[0]
    if name is not None:
        payer = tx.seen.find(Character, name)
    elif tx.is_gm(tx.user):
        payer = recipient
    else:
        payer = next((person for person in allowed if person.owner == tx.user), recipient)
    if payer not in allowed:
        raise Refusal("Only the builder, the recipient or a teammate with Leadership can pay.")
    require_owner(tx, payer, "spend that character's Hero Points")
    points = gadget.owed if points is None else points
    if points > gadget.owed:
        raise Refusal(f"Only {gadget.owed:,} HP are owed on {gadget.name}.")
    if short := shortfall(payer, points):
        raise Refusal(
            f"{short} “Pay a share” on its panel takes part payments, from several payers."
        )
    spend(tx, payer, points, f"on {gadget.name}", gadget)
    gadget = store(tx, replace(gadget, paid=gadget.paid + points))
    if gadget.owed:
        tx.tell(f"{gadget.name} still needs {gadget.owed:,} HP.", gadget, recipient)
    else:
        tx.tell(f"{gadget.name} is ready for {recipient.name} to use.", gadget, recipient)


def store(tx: Transaction, gadget: Gadget) -> Gadget:
    """In place of `tx.put`, for a change that may install an Ability or put the gadget in use.

    It starts or pauses any fuel that is counted in time. If nothing was always on before, the
    first check is a day away. One that fell due while the fuel was out is made once it is back.
    """
    was_on = tx.get(Gadget, gadget.id).always_on
    gadget = replace(
        gadget,
        next_check=max(gadget.next_check, tx.now) if was_on else tx.now + DAY,
        failed=tuple(a.name for a in gadget.missing if a.name in gadget.failed),
    )
    return tx.put(gadget.with_fuel_left(gadget.fuel_left(tx.now), tx.now))


def clear_bench(tx: Transaction, gadget: Gadget) -> Gadget:
    if pending := tx.maybe(PendingRoll, gadget.id):
        tx.drop(pending)
    return replace(gadget, task=None, work=None, team=())


def copy(
    tx: Transaction,
    original: Gadget,
    name: str | None,
    builder: Character | None,
    recipient: Character | None,
) -> Gadget:
    """Start again from the blueprint: parts, building and Hero Points, but no new approval."""
    first_builder = tx.get(Character, original.builder)
    if builder is None and not (tx.is_gm(tx.user) or first_builder.owner == tx.user):
        builder = own_character(tx.seen, tx.user, None)
    builder = builder or first_builder
    require_owner(tx, builder, "set that character to work")
    reuse = original.shelved and name is None and builder.id == original.builder
    if not reuse:
        _require_share(tx)
        name = tx.new_name(Gadget, name or _numbered(tx, original.name))
    gadget = replace(
        _blank(original),
        id=original.id if reuse else tx.new_id(),
        name=name or original.name,
    )
    if reuse:
        gadget = replace(gadget, cost=original.cost, fees=original.fees)
    gadget = _staffed(gadget, builder, recipient or builder)
    tx.tell(
        f"{builder.name} starts {gadget.name} from {original.name}'s blueprint."
        f" It costs {gadget.cost:,} HP, to be paid once it is built.",
        gadget,
        original,
        *gadget.people(tx),
    )
    return tx.put(gadget)


def assign(
    tx: Transaction, gadget: Gadget, builder: Character | None, recipient: Character | None
) -> Gadget:
    was_builder, was_recipient = gadget.people(tx)
    if builder and gadget.task:
        raise Refusal(f"Work on {gadget.name}'s {gadget.task.ability} must end first.")
    if not (builder or recipient):
        raise Refusal("Name a new builder, a new recipient, or both.")
    builder, recipient = builder or was_builder, recipient or was_recipient
    tx.tell(
        f"{gadget.name}'s builder is {builder.name}, and it is for {recipient.name}.",
        gadget,
        builder,
        recipient,
        was_builder,
        was_recipient,
    )
    if builder == was_builder and not gadget.missing:  # A finished gadget is anyone's to have.
        require_same_side(gadget, recipient)
        return tx.put(replace(gadget, recipient=recipient.id))
    return tx.put(_staffed(gadget, builder, recipient))


def scrap(tx: Transaction, gadget: Gadget, *, blueprint: bool) -> None:
    """Give up a gadget, built or not. Nothing is refunded, and unpaid fees outlive it."""
    people = gadget.people(tx)
    if blueprint:
        tx.discard(gadget)
        tx.tell(f"{gadget.name} is scrapped, blueprint and all.", gadget, *people)
    elif gadget.shelved:
        raise Refusal(f"Only {gadget.name}'s blueprint is left. Set “blueprint” to destroy it.")
    else:
        # Starting again is no way round a price that was never paid.
        unfinished = gadget.stage is not GadgetStage.READY
        cost = gadget.cost if unfinished else gadget.cost_of_a_copy
        tx.put(replace(shelve(tx, gadget), cost=cost))
        tx.tell(
            f"{gadget.name} is scrapped. Its blueprint is kept, for “Build a copy”.",
            gadget,
            *people,
        )


def shelve(tx: Transaction, gadget: Gadget) -> Gadget:
    """Only its blueprint, its cost and its unpaid fees."""
    fees = min(gadget.fees, gadget.owed)
    return replace(_blank(clear_bench(tx, gadget)), shelved=True, cost=gadget.cost, fees=fees)


def has_their_share(view: View, user: int) -> bool:
    """Copies need no approval, so one player could otherwise take every place."""
    builders = [view.get(Character, gadget.builder).owner for gadget in view.all(Gadget)]
    return builders.count(user) >= OWN_GADGETS and not view.is_gm(user)


def _require_share(tx: Transaction) -> None:
    if has_their_share(tx, tx.user):
        raise Refusal(
            f"Your characters build {OWN_GADGETS} gadgets, which is your share. Scrap one with its"
            " blueprint, or ask a GM to make the copy."
        )


def _numbered(tx: Transaction, name: str) -> str:
    taken = {fold(gadget.name) for gadget in tx.all(Gadget)}
    numbered = re.fullmatch(r"(.+) ([1-9]\d?)", name)
    stem, last = (numbered[1], int(numbered[2])) if numbered else (name, 1)
    names = (f"{stem[: MAX_NAME - 4]} {number}" for number in count(last + 1))
    return next(name for name in names if fold(name) not in taken)


def _blank(gadget: Gadget) -> Gadget:
    """What the blueprint holds, with nothing bought, built or paid."""
    return Gadget(
        id=gadget.id,
        name=gadget.name,
        blueprint=gadget.blueprint,
        taken_away=gadget.taken_away,
        genius_required=gadget.genius_required,
        cost=gadget.cost_of_a_copy,
        copy_cost=gadget.copy_cost,
        free_reloads=gadget.free_reloads,
        parts_difficulty=min(gadget.design.parts, MOST_APS),
        builder=gadget.builder,
        recipient=gadget.recipient,
        attempts=gadget.attempts + 1,
        uses=gadget.uses + 1,
    )


def _staffed(gadget: Gadget, builder: Character, recipient: Character) -> Gadget:
    for person in (builder, recipient):
        require_same_side(gadget, person)
    require_gadgetry(builder, genius=gadget.genius_required and bool(gadget.missing))
    return replace(gadget, builder=builder.id, recipient=recipient.id)

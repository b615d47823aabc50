"""What a GM hands out: finished gadgets, and Hero Points."""

from dataclasses import replace

from bot.common.errors import Refusal
from bot.common.names import clean
from bot.common.quantities import counted
from bot.common.users import NOBODY
from bot.engine.characters import Character, require_same_side
from bot.engine.fields import MAX_COUNT
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.dc_heroes import proposals, service
from bot.games.dc_heroes.characters import HeroChanges, hero
from bot.games.dc_heroes.gadget import Gadget
from bot.games.dc_heroes.rules.design import Design
from bot.games.dc_heroes.rules.pricing import stated_costs
from bot.games.dc_heroes.rules.tables import MOST_APS

TO_ADD = "add a finished gadget"


def only_hero(view: View, user: int) -> Character:
    """Whose a gadget is when the GM does not say: the only character, or else the GM's own."""
    people = view.public.all(Character)
    for candidates in (people, [person for person in people if person.owner == user]):
        if len(candidates) == 1:
            return candidates[0]
    raise Refusal("Say whose it is, with “recipient”." if people else "Add its owner first.")


def finished_gadget(
    tx: Transaction, design: Design, taken_away: bool, builder: Character, recipient: Character
) -> Gadget:
    """Stores one that is built and owes nothing. Its builder need not have Gadgetry."""
    price = proposals.quote(tx, design, taken_away)
    gadget = Gadget(
        name=tx.new_name(Gadget, design.name),
        id=tx.new_id(),
        blueprint=replace(price.design, name=""),
        taken_away=taken_away,
        cost=price.hero_points,
        cost_waived=True,
        parts_difficulty=min(design.parts, MOST_APS),
        parts_bought=True,
        builder=builder.id,
        recipient=recipient.id,
    )
    for person in (builder, recipient):
        require_same_side(gadget, person)
    return service.store(tx, replace(tx.put(gadget), fitted=design.full_aps))


def add(
    tx: Transaction, design: Design, taken_away: bool, builder: Character, recipient: Character
) -> Gadget:
    tx.require_gm(TO_ADD)
    proposals.require_name(design)
    gadget = finished_gadget(tx, design, taken_away, builder, recipient)
    proposals.require_readable(gadget.design)
    proposals.learn_prices(tx, stated_costs(design))
    told = f"{recipient.name} has {gadget.name}, ready to use. It is worth {gadget.cost:,} HP."
    tx.tell(told, gadget, builder, recipient)
    return gadget


def players_characters(view: View) -> list[Character]:
    return [
        person
        for person in view.public.all(Character)
        if person.owner != NOBODY and not view.is_gm(person.owner)
    ]


def award(tx: Transaction, points: int, name: str | None, reason: str) -> None:
    """To the one who is named, or else to each player's."""
    tx.require_gm("award Hero Points")
    people = players_characters(tx) if name is None else [tx.find(Character, name)]
    if not people:
        raise Refusal("No player has a character yet. Say who gets them, with “name”.")
    totals = []
    for person in people:
        if (total := hero(person).hero_points + points) > MAX_COUNT:
            raise Refusal(f"{person.name} cannot have over {MAX_COUNT:,} Hero Points.")
        tx.put(person.with_part(HeroChanges(hero_points=total).applied_to(hero(person))))
        totals.append(f"{person.name} has {total:,}")
    each = " each" if len(people) > 1 else ""
    why = f" Reason: {clean(reason)}" if clean(reason) else ""
    awarded = f"The GM awards {counted(points, 'Hero Point')}{each}."
    tx.tell(f"{awarded} {'. '.join(totals)}.{why}", *people)

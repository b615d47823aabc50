"""Gadgets, prices and a hero's figures, in a spreadsheet."""

from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from bot.common.errors import Refusal, quoted
from bot.common.names import clean, fold
from bot.engine.characters import Character, require_same_side
from bot.engine.fields import MAX_NAME, one_of, read_whole
from bot.engine.tabs import (
    Column,
    Row,
    Tab,
    blaming,
    field_column,
    name_column,
    part_column,
    rename,
)
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.dc_heroes import granting, service, supplies
from bot.games.dc_heroes.characters import HeroChanges
from bot.games.dc_heroes.gadget import Gadget
from bot.games.dc_heroes.overrides import read_quirks, redesigned
from bot.games.dc_heroes.proposals import MOST_PRICES, known_costs, learn_prices, require_readable
from bot.games.dc_heroes.rules.design import FIXED_COSTS, Cost, Design, usual_name
from bot.games.dc_heroes.rules.pricing import MissingPrices, price, stated_costs
from bot.games.dc_heroes.rules.reader import read_design

CHARACTER_COLUMNS = (
    part_column(HeroChanges, "gadgetry"),
    part_column(HeroChanges, "wealth"),
    part_column(HeroChanges, "hero_points", "Hero Points", also=("Hero Pts", "HPs")),
    part_column(HeroChanges, "superspeed"),
    part_column(HeroChanges, "genius"),
    part_column(HeroChanges, "leadership"),
)


class ListedPrice(NamedTuple):
    name: str
    cost: Cost
    id: int = 0
    hidden: bool = False


def _read_cost(text: str, most: int) -> int:
    """A design that took a larger cost than it can state could not be read back to be edited."""
    if not 0 <= (cost := read_whole(text)) <= most:
        raise Refusal(f"{quoted(text)} must be from 0 to {most:,}.")
    return cost


BASE = Column[ListedPrice](
    "Base Cost",
    lambda listed, _: str(listed.cost.base),
    lambda text: _read_cost(text, 9999),
    also=("Base", "BC"),
    required=True,
    hint="from your book, or an advantage's cost",
)
FACTOR = Column[ListedPrice](
    "Factor Cost",
    lambda listed, _: str(listed.cost.factor or ""),
    lambda text: _read_cost(text, 99) or None,
    also=("Factor", "FC"),
    hint="blank for an advantage",
)


def _add_price(tx: Transaction, row: Row) -> None:
    name, cost = clean(row.name), Cost(row.get(BASE), row.get(FACTOR, 0))
    if fixed := FIXED_COSTS.get(usual_name(name)):
        if cost != fixed:
            raise Refusal(f"{usual_name(name)} always costs {fixed}.")
    elif len(name) > MAX_NAME:
        raise Refusal(f"A name can have at most {MAX_NAME} characters.")
    elif len(known_costs(tx)) >= MOST_PRICES:
        raise Refusal(f"A campaign holds at most {MOST_PRICES} prices.")
    else:
        learn_prices(tx, {name: cost})


def _update_price(tx: Transaction, listed: ListedPrice, row: Row) -> None:
    factor = row.get(FACTOR, 0) if FACTOR in row else listed.cost.factor
    learn_prices(tx, {listed.name: Cost(row.get(BASE, listed.cost.base), factor)})


PRICES = Tab[ListedPrice](
    title="Prices",
    noun="price",
    also=("Power", "Powers", "Skill", "Ability", "Advantage", "Power or Skill"),
    entries=lambda view: [ListedPrice(*pair) for pair in sorted(known_costs(view).items())],
    columns=(BASE, FACTOR),
    add=_add_price,
    update=_update_price,
    can_hide=False,
)


class Status(StrEnum):
    READY = "ready"
    UNPAID = "unpaid"
    BUILDING = "building"
    PARTS = "needs parts"
    SHELVED = "blueprint"


def _write_installed(gadget: Gadget, _: View) -> str:
    sound = gadget.fitted == gadget.design.full_aps
    return "" if sound else "; ".join(f"{name} {aps}" for name, aps in gadget.fitted.items())


def _read_installed(text: str) -> dict[str, int]:
    installed = {}
    for item in filter(str.strip, text.split(";")):
        name, _, aps = clean(item).rpartition(" ")
        if not name:
            raise Refusal(f"Write {quoted(item)} as an Ability and its APs, such as Str 3.")
        installed[fold(name.rstrip(":"))] = read_whole(aps)
    return installed


DESIGN = Column[Gadget](
    "Design",
    lambda gadget, _: str(gadget.blueprint),
    lambda text: replace(read_design(text), name=""),
    also=("Abilities", "Write-up", "Blueprint", "Stats"),
    required=True,
    hint="Body: 4, //Str: 5//, Swinging: 6 (5/2), R#: 3",
)
TAKEN_AWAY = field_column(Gadget, "taken_away", "Taken Away", also=("Can be taken away",))
RECIPIENT: Column[Gadget] = name_column(
    "Recipient",
    Character,
    lambda gadget: gadget.recipient,
    also=("For", "Owner", "Hero", "User", "Carried by"),
    required=True,
)
BUILDER: Column[Gadget] = name_column(
    "Builder", Character, lambda gadget: gadget.builder, also=("Built by",)
)
STATUS = Column[Gadget](
    "Status",
    lambda gadget, _: Status[gadget.stage.name],
    one_of(Status).read,
    also=("State", "Stage"),
    hint=", ".join(Status),
)
INSTALLED = Column[Gadget](
    "APs now",
    _write_installed,
    _read_installed,
    also=("Installed",),
    hint="if damaged or half built: Body 4; Str 0",
)
SHOTS = Column[Gadget](
    "Shots left",
    lambda gadget, _: "" if gadget.shots_left is None else str(gadget.shots_left),
    read_whole,
    also=("Ammo left",),
)
FUEL = Column[Gadget](
    "Fuel left",
    lambda gadget, view: supplies.show_fuel(gadget, view.now) if gadget.fuel else "",
    clean,
)
COST = field_column(
    Gadget, "cost", "HP cost", also=("Cost",), hint="blank for the rules' price", set=None
)
QUIRKS = Column[Gadget](
    "Quirks",
    lambda gadget, _: "; ".join(gadget.quirks),
    read_quirks,
    also=("Notes",),
    set=lambda gadget, quirks: replace(gadget, quirks=quirks or ()),
)


def _priced(tx: Transaction, design: Design, own: dict[str, Cost]) -> Design:
    """With its costs filled in: those that the gadget has as its `own`, or else the campaign's."""
    try:
        priced = price(design, taken_away=True, known=known_costs(tx) | own).design
    except MissingPrices as missing:
        raise Refusal(f"{missing} List it under Prices, or write Flight: 8 (10/3).") from None
    require_readable(priced)
    return priced


def _add_gadget(tx: Transaction, row: Row) -> None:
    if (recipient := row.find(tx, RECIPIENT, Character)) is None:
        with blaming(RECIPIENT):
            raise Refusal("Say whose it is.")
    with blaming(DESIGN):
        design = replace(_priced(tx, row.get(DESIGN), {}), name=row.name)
    # As in the books, a name in capitals is one that cannot be Taken Away.
    taken_away = row.get(TAKEN_AWAY, not row.name.isupper())
    gadget = granting.finished_gadget(tx, design, taken_away, recipient, recipient)
    gadget = tx.put(replace(gadget, cost_waived=False))  # Until its status says that it is ready.
    _update_gadget(tx, gadget, replace(row, cells={STATUS: Status.READY, **row.cells}))


def _update_gadget(tx: Transaction, gadget: Gadget, row: Row) -> None:
    status = row.get(STATUS, Status[gadget.stage.name])
    new = _with_people(tx, row.applied_to(gadget), row)
    if design := row.get(DESIGN):
        with blaming(DESIGN):
            new = _with_design(tx, new, _priced(tx, design, stated_costs(gadget.blueprint)))
    if COST in row:
        with blaming(COST):
            by_the_rules = price(new.blueprint, taken_away=new.taken_away).hero_points
            new = replace(new, cost=row.get(COST, by_the_rules))
    if STATUS in row or INSTALLED in row:
        with blaming(INSTALLED):
            new = _with_progress(tx, new, status, row)
    if STATUS in row:
        with blaming(STATUS):
            new = _with_bill(new, status)
    if SHOTS in row and (row.get(SHOTS) is not None or new.blueprint.ammo):
        with blaming(SHOTS):
            new = supplies.with_shots(new, row.get(SHOTS, new.blueprint.ammo))
    if FUEL in row:
        with blaming(FUEL):
            new = _with_fuel(new, row.get(FUEL), tx.now)
    if new != gadget:
        service.store(tx, new)


def _with_people(tx: Transaction, gadget: Gadget, row: Row) -> Gadget:
    builder, recipient = gadget.people(tx)
    builder = row.find(tx, BUILDER, Character) or builder
    recipient = row.find(tx, RECIPIENT, Character) or recipient
    for column, person in ((BUILDER, builder), (RECIPIENT, recipient)):
        with blaming(column):
            require_same_side(gadget, person)
    return replace(gadget, builder=builder.id, recipient=recipient.id)


def _with_design(tx: Transaction, gadget: Gadget, design: Design) -> Gadget:
    """An Ability that is added to a finished gadget is installed already."""
    full = design.full_aps
    if gadget.task and gadget.task.ability not in full:
        gadget = service.clear_bench(tx, gadget)
    new = redesigned(gadget, design)
    if list(full) != list(gadget.design.full_aps):
        # Buttons name an Ability by its place in the design, so the old ones must lapse.
        new = replace(new, attempts=new.attempts + 1, uses=new.uses + 1)
    return new if gadget.missing else replace(new, fitted=full | new.fitted)


def _with_progress(tx: Transaction, gadget: Gadget, status: Status, row: Row) -> Gadget:
    if status is Status.SHELVED:
        return replace(service.shelve(tx, gadget), quirks=row.get(QUIRKS, ()))
    fitted = gadget.fitted
    if INSTALLED in row:
        fitted = {gadget.design.ability(n).name: aps for n, aps in row.get(INSTALLED, {}).items()}
    if status in (Status.READY, Status.UNPAID):
        fitted = gadget.design.full_aps | fitted
    elif len(fitted) == len(gadget.design.abilities):
        if INSTALLED in row:
            raise Refusal("That is every Ability, so its status is ready or unpaid.")
        fitted = {}
    if (task := gadget.task) and (
        status is Status.PARTS or fitted.get(task.ability) != gadget.fitted.get(task.ability)
    ):
        gadget = service.clear_bench(tx, gadget)
    return replace(gadget, fitted=fitted, shelved=False, parts_bought=status is not Status.PARTS)


def _with_bill(gadget: Gadget, status: Status) -> Gadget:
    if status is Status.UNPAID:
        gadget = replace(gadget, cost_waived=False)
    if status is Status.READY and gadget.owed:
        return replace(gadget, cost_waived=True, fees=min(gadget.fees, gadget.paid))
    if status is Status.UNPAID and not gadget.owed:
        raise Refusal("It is paid for in full. Lower “Paid” too, or call it ready.")
    return gadget


def _with_fuel(gadget: Gadget, left: str | None, now: int) -> Gadget:
    if left is None:
        return replace(gadget, fuel_used=0, fuel_until=None)
    return supplies.with_fuel(gadget, supplies.read_fuel(gadget, left), now)


GADGETS = Tab[Gadget](
    title="Gadgets",
    noun=Gadget.noun,
    entries=lambda view: view.all(Gadget),
    columns=(
        DESIGN,
        TAKEN_AWAY,
        RECIPIENT,
        BUILDER,
        STATUS,
        INSTALLED,
        SHOTS,
        FUEL,
        COST,
        field_column(Gadget, "fees"),
        field_column(Gadget, "paid"),
        field_column(Gadget, "genius_required", "Takes Genius"),
        QUIRKS,
    ),
    add=_add_gadget,
    update=_update_gadget,
    rename=rename,
    can_hide=False,
    after=(PRICES.title,),
)

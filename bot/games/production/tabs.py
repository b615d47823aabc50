"""Stock in a spreadsheet."""

from dataclasses import replace

from bot.common.errors import Refusal
from bot.common.names import fold
from bot.common.quantities import read_money, show_money
from bot.engine.characters import require_same_side
from bot.engine.fields import MAX_COUNT, read_whole
from bot.engine.tabs import Column, Row, Tab, blaming, field_column, name_column, rename
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.production import cells, inventory
from bot.games.production.design import Design
from bot.games.production.inventory import Holding, Stock


def _total(stock: Stock) -> int:
    return stock.in_store + sum(holding.count for holding in stock.held)


def _price(stock: Stock, view: View) -> str:
    return "" if (price := stock.base_price(view)) is None else show_money(price)


COPIES = Column[Stock](
    "Copies",
    lambda stock, _: str(_total(stock)),
    read_whole,
    also=("Quantity", "Qty", "Count", "Number", "In stock", "On hand"),
    required=True,
    hint="how many there are in all",
)
HELD = Column[Stock](
    "Held by",
    lambda stock, view: cells.write_people(view, ((h.character, h.count) for h in stock.held)),
    cells.read_list,
    also=("Holder", "Carried by"),
    hint="a name, or names and numbers such as Kim: 2; Val: 1. The rest are in store",
)
PRICE = Column[Stock](
    "Price",
    _price,
    read_money,
    also=("Price each", "Unit price", "Sells for", "Value"),
    hint="of one copy",
)
DESIGN: Column[Stock] = name_column(
    "Design",
    Design,
    lambda stock: stock.design,
    also=("Copy of",),
    hint="the invention that they are copies of, if it has another name",
)


def _add(tx: Transaction, row: Row) -> None:
    side = (design for design in tx.all(Design) if design.hidden == row.hidden)
    namesake = next((design for design in side if fold(design.name) == fold(row.name)), None)
    design = row.find(tx, DESIGN, Design)
    if design is None and namesake and not inventory.stock_of(tx, namesake):
        design = namesake
    _store(tx, inventory.new_stock(tx, row.name, design, hidden=row.hidden), row)


def _update(tx: Transaction, stock: Stock, row: Row) -> None:
    if DESIGN in row:
        with blaming(DESIGN):
            raise Refusal("Copies cannot change their design. Add another row for the new one.")
    _store(tx, stock, row)


def _store(tx: Transaction, stock: Stock, row: Row) -> None:
    stock = row.applied_to(stock)
    with blaming(PRICE):
        if PRICE in row and row.get(PRICE) != stock.base_price(tx):
            stock = replace(stock, price=row.get(PRICE))
    with blaming(COPIES):
        total = row.get(COPIES, 0) if COPIES in row else _total(stock)
        if COPIES in row and not 0 <= total <= MAX_COUNT:
            raise Refusal(f"There can be from 0 to {MAX_COUNT:,} copies.")
    with blaming(HELD if HELD in row else COPIES):
        held = _holdings(tx, stock, row, total) if HELD in row else stock.held
        inventory.recount(tx, stock, total, held)


def _holdings(view: View, stock: Stock, row: Row, total: int) -> tuple[Holding, ...]:
    """Someone who is named alone, with no number, has them all."""
    people = list(cells.find_people(view, row.get(HELD, ())))
    counts: dict[int, int] = {}
    for person, count in people:
        require_same_side(stock, person)
        if count is None and len(people) > 1:
            raise Refusal(f"Say how many {person.name} has, as in “{person.name}: 2”.")
        counts[person.id] = counts.get(person.id, 0) + (total if count is None else count)
    return tuple(Holding(character=id, count=count) for id, count in counts.items() if count)


STOCK = Tab[Stock](
    title="Stock",
    noun=Stock.noun,
    also=("Item", "Inventory", "Stores", "Supplies"),
    after=("Projects", "Inventions"),
    entries=lambda view: view.all(Stock),
    columns=(COPIES, HELD, PRICE, DESIGN, field_column(Stock, "rival")),
    add=_add,
    update=_update,
    rename=rename,
)

"""Keeping a design's batches, lines and stock in step with what a GM does to it."""

from dataclasses import replace

from bot.common.errors import Refusal
from bot.engine.fields import read_whole
from bot.engine.figures import FigureEditor
from bot.engine.transaction import Transaction
from bot.engine.views import GMView
from bot.games.production.batches import batch_name, on_order
from bot.games.production.design import Design
from bot.games.production.inventory import free_name, stock_of


def relabel(tx: Transaction, old: Design, design: Design) -> None:
    """Copies follow their design, except for a name that the GM has given them."""
    for batch in on_order(tx, design):
        was, now = (batch_name(each, on_line=batch.on_line) for each in (old, design))
        tx.put(replace(batch, name=now if batch.name == was else batch.name, rival=design.rival))
    if stock := stock_of(tx, design):
        name = free_name(tx, design, stock.id) if stock.name == old.name else stock.name
        tx.put(replace(stock, name=name, rival=design.rival))


def discard_batches(tx: Transaction, design: Design) -> None:
    for batch in on_order(tx, design):
        tx.discard(batch)
        tx.tell(f"{batch.name} is cancelled, with no refund.", design, batch)


def lines_editor(design: Design) -> FigureEditor:
    def set_lines(tx: Transaction, text: str) -> None:
        lines = read_whole(text)
        if not lines and any(batch.on_line for batch in on_order(tx, design)):
            raise Refusal("Copies are on the line. Cancel them first, on its panel.")
        tx.put(replace(design, lines=lines))

    return FigureEditor("lines", str(design.lines), set_lines)


def revealed_with(design: Design, campaign: GMView) -> list[int]:
    made = (*on_order(campaign, design), stock_of(campaign, design))
    return [design.prototype or 0, *(thing.id for thing in made if thing)]

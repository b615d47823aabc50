"""Pricing and ordering copies and production lines, for each game's `build` and `line`."""

from functools import partial

from bot.client import Gadgeteer
from bot.common.cards import Card
from bot.engine.transaction import Transaction
from bot.engine.views import GMView
from bot.games.production import batches, quotes
from bot.games.production.design import Design
from bot.games.production.requests import CancelCopies
from bot.games.production.verbs import ProductionVerb
from bot.runtime.controls import Controls
from cogs.shared import Interaction
from cogs.shared.operations import act_on
from cogs.shared.quoting import quote
from cogs.shared.requests import seek_on


async def build(
    interaction: Interaction,
    kind: type[Design],
    name: str,
    copies: int,
    paid_labour: bool,
    on_line: bool | None,
) -> None:
    """No copies means cancelling those on order."""
    if copies:
        price = partial(quotes.copies, count=copies, on_line=on_line, with_labour=paid_labour)
        await quote(interaction, kind, name, price)
    else:
        await seek_on(interaction, kind, name, lambda tx, design: CancelCopies(thing=design.id))


async def quote_line(
    interaction: Interaction, name: str | int, kind: type[Design] = Design
) -> None:
    await quote(interaction, kind, name, quotes.line)


async def quote_copy(interaction: Interaction, id: int) -> None:
    def price(campaign: GMView, user: int, design: Design) -> Card:
        hired = not batches.can_build(campaign, design)
        return quotes.copies(campaign, user, design, 1, on_line=None, with_labour=hired)

    await quote(interaction, Design, id, price)


async def buy_line(interaction: Interaction, id: int, offer: int) -> None:
    await act_on(interaction, Design, id, lambda tx, d: batches.set_up_line(tx, d, offer))


async def buy_copies(
    interaction: Interaction, id: int, offer: int, count: int, on_line: int, labour: int
) -> None:
    def operation(tx: Transaction, design: Design) -> Design:
        return batches.order_copies(
            tx, design, count, on_line=bool(on_line), with_labour=bool(labour), expecting=offer
        )

    await act_on(interaction, Design, id, operation)


CONTROLS: Controls = {
    ProductionVerb.BUY_COPIES: buy_copies,
    ProductionVerb.BUY_LINE: buy_line,
    ProductionVerb.QUOTE_COPY: quote_copy,
    ProductionVerb.QUOTE_LINE: quote_line,
}


async def setup(bot: Gadgeteer) -> None:
    bot.controls.add(CONTROLS)

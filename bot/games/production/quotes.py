"""Prices that are shown before they are paid. Only the button on the card spends anything."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

from bot.campaign.digest import funds_line
from bot.campaign.rehearsals import rehearsal
from bot.common.cards import Button, Card, Tone, Verb
from bot.common.quantities import counted, show_hours, show_money
from bot.engine.transaction import Transaction
from bot.engine.views import GMView
from bot.games.production import batches
from bot.games.production.design import Design
from bot.games.production.verbs import ProductionVerb

SHORT_OF_FUNDS = "The funds cannot meet that yet. A GM can add more."


def line(campaign: GMView, user: int, design: Design) -> Card:
    rehearse(campaign, user, lambda tx: batches.set_up_line(tx, design))
    space = design.line_space and f", and fills {design.line_space}"
    lines = (
        f"It is priced from the base price of {show_money(design.price or Decimal(0))}{space}.",
        f"{design.name} has {counted(design.lines, 'line')} now.",
    )
    what = f"{'Another' if design.lines else 'A'} production line for {design.name}"
    cost, args = design.line_cost(), (batches.offer(design),)
    return price_card(campaign, design, what, cost, lines, ProductionVerb.BUY_LINE, args)


def copies(
    campaign: GMView,
    user: int,
    design: Design,
    count: int,
    *,
    on_line: bool | None,
    with_labour: bool,
) -> Card:
    on_line = design.lines > 0 if on_line is None else on_line
    rehearse(
        campaign,
        user,
        lambda tx: batches.order_copies(
            tx, design, count, on_line=on_line, with_labour=with_labour
        ),
    )
    each = design.copy_cost(on_line=on_line, with_labour=with_labour)
    hours = design.copy_hours(campaign, on_line=on_line) or 0
    labour = "parts and labour" if with_labour else "parts, with the team's own hours"
    lines = (f"Each takes {show_hours(hours)}, and {show_money(each)} for {labour}.",)
    what = f"{counted(count, 'copy')} of {design.name}, {'on the line' if on_line else 'by hand'}"
    args = (batches.offer(design), count, int(on_line), int(with_labour))
    return price_card(campaign, design, what, each * count, lines, ProductionVerb.BUY_COPIES, args)


def rehearse(campaign: GMView, user: int, purchase: Callable[[Transaction], object]) -> None:
    """Refuse now whatever the button would, on a copy that is then thrown away."""
    tx = rehearsal(campaign, user)
    tx.put(replace(tx.state, budgeted=False))  # A price is worth knowing before it can be met.
    purchase(tx)


def price_card(
    campaign: GMView,
    design: Design,
    what: str,
    cost: Decimal,
    lines: tuple[str, ...],
    verb: Verb,
    args: tuple[int | str, ...],
) -> Card:
    funds = "The table's funds are not touched." if design.off_the_books else funds_line(campaign)
    pay = Button(f"Pay {show_money(cost)}", verb, (design.id, *args), primary=True)
    affordable = campaign.can_afford(cost, design)
    return Card(
        title=f"{what}: {show_money(cost)}",
        lines=lines if affordable else (*lines, SHORT_OF_FUNDS),
        footer=funds or "",
        tone=Tone.WAITING,
        buttons=(pay,) if affordable else (),
    )

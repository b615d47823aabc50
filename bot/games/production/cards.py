"""Cards about batches and stock, and their part of a design's card."""

from bot.campaign.board import progress_bar
from bot.campaign.digest import with_decisions
from bot.common.cards import Button, Card, Section, section, strong
from bot.common.quantities import counted, show_money
from bot.common.wording import sentence
from bot.engine.characters import Character
from bot.engine.views import PublicView, ThingView, View
from bot.engine.work import Job
from bot.games.production import inventory, stalls
from bot.games.production.batches import Batch, on_order
from bot.games.production.design import Design
from bot.games.production.inventory import Item, Stock
from bot.games.production.verbs import ProductionVerb


def bar(view: View, job: Job) -> list[str]:
    return [progress_bar(view, job.work)] if job.work else []


def production_section(view: View, design: Design) -> Section:
    stock = inventory.stock_of(view, design)
    lines = (
        f"{counted(design.lines, 'production line')}." if design.lines else None,
        *(view.progress(batch) for batch in on_order(view, design)),
        f"Copies: {stock.whereabouts(view)}." if stock else None,
    )
    return section("Production", lines if design.in_production and design.price is not None else ())


def production_buttons(design: Design) -> tuple[Button, Button]:
    """Each leads to a price, and spends nothing."""
    return (
        Button(f"Build a copy: {design.name}", ProductionVerb.QUOTE_COPY, (design.id,)),
        Button(f"Set up a line: {design.name}", ProductionVerb.QUOTE_LINE, (design.id,)),
    )


def buttons_for_now(view: View, design: Design) -> tuple[Button, ...]:
    """Those of `production_buttons` that would not be refused."""
    if not design.in_production or None in (design.price, design.copy_hours(view, on_line=False)):
        return ()
    build, line = production_buttons(design)
    busy = any(batch.on_line == (design.lines > 0) for batch in on_order(view, design))
    return (line,) if busy else (build, line)


def batch_card(view: ThingView, batch: Batch) -> Card:
    booked = batch.work.booked if batch.work else ()
    team = (
        f"{view.get(Character, shift.character).name}: {counted(shift.hours or 0, 'hour')} a day"
        for shift in booked
    )
    card = Card(
        title=batch.label,
        lines=(
            f"{batch.built:,} of {counted(batch.ordered, 'copy')} built.",
            *bar(view, batch),
            *([f"{sentence(stalls.prospects(view, batch))}."] if batch.work else []),
        ),
        sections=(section("At work", ["Paid labour"] if batch.with_labour else team),),
    )
    return with_decisions(view, batch, card)


def stock_card(view: ThingView, stock: Stock) -> Card:
    design, price = stock.made_to(view), stock.base_price(view)
    sales = (sale for sale in view.all(inventory.SaleProposal) if sale.stock == stock.id)
    card = Card(
        title=stock.menu_label,
        lines=(
            f"{stock.whereabouts(view)}.",
            *([] if price is None else [f"Base price: {show_money(price)}."]),
        ),
        sections=(
            section("Known flaws", design.flaws if design else ()),
            section("Sales proposed", (inventory.sale_terms(sale, stock) for sale in sales)),
        ),
    )
    return with_decisions(view, stock, card)


def inventory_card(view: PublicView) -> Card:
    lines = [f"{strong(stock.name)}: {stock.whereabouts(view)}" for stock in view.all(Stock)]
    others: dict[str, list[str]] = {}
    for item in view.all(Item):
        if item.heading:
            others.setdefault(item.heading, []).append(f"{item.name}: {item.whereabouts(view)}")
    for_sale = (
        stock
        for stock in view.all(Stock)
        if inventory.unsold(view, stock, None) > 0 and not stock.rival
    )
    return Card(
        title="Inventory",
        lines=(*lines,)
        or (
            "No copies. A finished design's panel can order some,"
            " or a GM can add stock under New… on the board.",
        ),
        sections=tuple(section(heading, listed) for heading, listed in others.items()),
        buttons=tuple(map(inventory.sell_button, for_sale)),
    )

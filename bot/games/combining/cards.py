"""Cards about combined gadgets."""

from collections.abc import Iterable, Iterator

from bot.campaign.digest import with_decisions
from bot.common.cards import Card, Section, section, strong, those
from bot.common.quantities import show_money, show_weight
from bot.engine.approval import terms_button
from bot.engine.views import PublicView, ThingView
from bot.games.combining import description
from bot.games.combining.combination import Combination
from bot.games.combining.rules.quote import Quote
from bot.games.devices.cards import device_card, open_menu
from bot.games.devices.device import Device


def quote_card(quote: Quote) -> Card:
    design = quote.design
    bare = [part.name for part in design.parts if not (part.weight or part.cost or part.drains)]
    return Card(
        title=description.TITLES[design.kind],
        lines=(
            description.hours_line(quote),
            *those((bare, f"No figures were given for: {', '.join(bare)}.")),
        ),
        sections=(*description.figure_sections(quote), description.parts_section(design.parts)),
    )


def combination_card(view: ThingView, job: Combination | Device) -> Card:
    """Its card, or the card of the device that it has just become."""
    if isinstance(job, Device):
        return device_card(view, job)
    return _card(view, job, description.figure_sections(job.terms.quote))


def panel_card(view: ThingView, job: Combination) -> Card:
    """The figures have no working here, which leaves room on a phone for the controls."""
    quote = job.terms.quote
    totals = f"{show_weight(quote.weight.total)}, {show_money(quote.cost.total)}"
    return _card(view, job, [section("Figures", (totals, *description.power_lines(quote)))])


def _card(view: ThingView, job: Combination, figures: Iterable[Section]) -> Card:
    role = "In the catalogue, kept" if job.catalogued else "Built"
    delay = job.delay(view) if job.catalogued else None
    lines = (
        description.set_price(job),
        f"{description.summary(job.terms)} {role} by {job.built_by(view).name}.",
        view.progress(job),
        f"None can be bought now: {delay}." if delay else None,
    )
    offers = [description.offer(job)] if job.catalogued and not delay else []
    card = Card(
        title=job.name,
        lines=tuple(filter(None, lines)),
        sections=(*description.work_sections(view, job), *figures),
        buttons=(*offers, terms_button(job)),
    )
    return with_decisions(view, job, card)


def catalogue_card(view: PublicView) -> Card:
    jobs = view.all(Combination)
    models = [job for job in jobs if job.catalogued]
    unfinished = (
        view.progress(job) or f"{job.name}: waiting." for job in jobs if not job.catalogued
    )
    advice = "Open one to buy it." if models else "None yet. Tap New… on the board to propose one."
    return Card(
        title="Production combinations",
        lines=(*_entries(models), advice),
        sections=(section("On the bench", unfinished),),
        menus=(open_menu(jobs),) if jobs else (),
    )


def _entries(models: list[Combination]) -> Iterator[str]:
    for model in models:
        quote = model.terms.quote
        price = show_money(model.price)
        if model.next_price is not None:
            price += f" for the next and then {show_money(quote.cost.total)}"
        figures = f"{price}, {show_weight(quote.weight.total)}"
        yield "; ".join((f"{strong(model.name)}: {figures}", *description.power_lines(quote)))

"""Cards about 4th edition inventions."""

from collections.abc import Iterator
from dataclasses import replace

from bot.campaign.digest import first_few, with_decisions
from bot.campaign.forecasts import forecast_chart, how_simulated, likely_lines
from bot.common.cards import Button, Card, Section, Tone, section, those
from bot.common.charts import Chart
from bot.common.errors import Refusal
from bot.common.quantities import counted, show_chance, show_money
from bot.engine.approval import terms_button
from bot.engine.characters import Character
from bot.engine.views import PublicView, ThingView, View
from bot.games.inventing_4e import description, forecast, plans, testing
from bot.games.inventing_4e.invention import Invention, Step
from bot.games.inventing_4e.rules import rolls
from bot.games.inventing_4e.terms import Terms
from bot.games.production.cards import bar, buttons_for_now, production_section


def quote_card(terms: Terms, name: str | None = None) -> Card:
    if terms.out_of_reach:
        raise Refusal(f"That cannot be invented: {terms.out_of_reach}.")
    working = rolls.listed(terms.modifiers) or terms.grade
    modifier = f"Modifier: {rolls.total(terms.modifiers):+} ({working})"
    prototype = (
        "A secret roll with the same modifier",
        *description.attempt_lines(terms, terms.facilities()),
        description.scrounging_line(f"at {terms.scrounging:+}") if terms.quick else None,
    )
    return Card(
        title=f"Quote: {name}" if name else "Invention quote",
        lines=(description.summary(terms), *filter(None, [description.caution(terms)])),
        sections=(
            section("Concept", (modifier, description.concept_pace(terms))),
            section("Prototype", prototype),
        ),
        footer="The GM may add modifiers. A related project's facilities cut that cost to a tenth.",
    )


def quote_for(view: View, terms: Terms, lead: Character, name: str | None) -> Card:
    """With their own rolls, and any facilities that they could reuse."""
    card = quote_card(terms, name)
    draft = Invention(
        name="Draft", hidden=lead.hidden, rival=lead.rival, terms=terms, leaders=(lead.id,)
    )
    why = plans.obstacle(view, draft)
    return replace(
        card,
        lines=(*card.lines, *those((why, f"It could not begin: {why}."))),
        sections=tuple(description.steps(view, draft)),
        footer="The GM may add modifiers.",
        tone=Tone.SECRET if lead.hidden else card.tone,
    )


def invention_card(view: ThingView, invention: Invention) -> Card:
    facilities = invention.facilities and description.facilities_name(invention.facilities)
    lines = those(
        (invention.pitch, invention.pitch),
        (True, f"{description.summary(invention.terms)} Led by {invention.lead(view).name}."),
        (invention.abandoned, "It was abandoned."),
        (facilities, f"Facilities: {facilities}."),
        (invention.minutes, f"Quick work so far: {counted(invention.minutes, 'minute')}."),
        (
            invention.allowance,
            f"Left for ordered attempts: {show_money(invention.allowance)}.",
        ),
    )
    card = Card(
        title=invention.label,
        lines=(*lines, *bar(view, invention), *filter(None, [view.progress(invention)])),
        sections=(
            *description.steps(view, invention),
            section("Team", _team(view, invention) if len(invention.team) > 1 else ()),
            production_section(view, invention),
        ),
        buttons=(
            *test_button(view, invention),
            *buttons_for_now(view, invention),
            *([] if asks_for_terms(view, invention) else [terms_button(invention)]),
        ),
    )
    return with_decisions(view, invention, card)


def asks_for_terms(view: View, invention: Invention) -> bool:
    """Whether a decision has brought the GM's button already."""
    return any(terms_button(invention) in each.buttons for each in view.decisions(invention))


def test_button(view: View, invention: Invention) -> Iterator[Button]:
    if not (invention.next_test or testing.obstacle(view, invention)):
        yield description.main_button(view, invention, "Test")


def _team(view: View, invention: Invention) -> Iterator[str]:
    for shift in invention.team:
        person = view.get(Character, shift.character)
        share = f"{counted(shift.hours, 'hour')} a day" if shift.hours else "full time"
        unskilled = person.id != invention.payer and not invention.skill_of(person)
        yield f"{person.name}: {'has none of its skills' if unskilled else person.away or share}"


def facilities_section(view: PublicView) -> Section:
    lines = [
        f"From {each.name}: {description.facilities_name(each.facilities)}"
        for each in view.all(Invention)
        if each.facilities and not each.rival
    ]
    return first_few("Facilities", lines, len(lines))


def forecast_card(view: ThingView, invention: Invention) -> tuple[Card, Chart]:
    found = forecast.forecast(view, invention)
    card = Card(
        title=f"Forecast: {invention.label}",
        lines=(
            "To finish the prototype:",
            *likely_lines(view, found.runs),
            f"Chance of an explosion: {show_chance(found.explosion)}",
        ),
        sections=(section("Bear in mind", found.caveats),),
        footer=how_simulated(found.runs),
        tone=Tone.SECRET if invention.hidden else Tone.PLAIN,
    )
    return card, forecast_chart(Step.PROTOTYPE, {"As planned": found.runs})

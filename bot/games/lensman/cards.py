"""Cards about inventions."""

from collections.abc import Iterator, Sequence

from bot.campaign.digest import with_decisions
from bot.campaign.forecasts import forecast_chart, how_simulated, likely_date, likely_lines
from bot.common.cards import Button, Card, Section, Tone, section, strong, those
from bot.common.charts import Chart
from bot.common.quantities import counted, show_chance, show_hours, show_money, show_rate
from bot.common.wording import sentence
from bot.dice.roll_under import Outcome
from bot.engine.approval import terms_button
from bot.engine.characters import Character
from bot.engine.stale import stamp
from bot.engine.views import ThingView, View
from bot.games.lensman import plans, proposals, testing
from bot.games.lensman.forecast import Prospect, forecast, weekly_test
from bot.games.lensman.notebooks import Notebooks
from bot.games.lensman.orders import show_limit
from bot.games.lensman.project import Fix, Project, Step, Task
from bot.games.lensman.requests import Abandon
from bot.games.lensman.rules.invention import less
from bot.games.lensman.status import standing
from bot.games.lensman.terms import Terms
from bot.games.lensman.verbs import InventVerb
from bot.games.production.cards import bar, buttons_for_now, production_section

_FIXES = {Fix.SOLVED: "solved on paper, and awaiting its refit"}


def quote_card(
    terms: Terms, tech_stage: int, name: str | None, lead: tuple[ThingView, Character] | None
) -> Card:
    steps = proposals.quote(terms, tech_stage, lead)
    led = f", led by {lead[1].label}" if lead else ""
    return Card(
        title=f"Quote: {name or f'{terms.complexity} invention'}",
        lines=(
            proposals.summary(terms),
            f"In a Tech Stage {terms.workshop_stage(tech_stage)} workshop{led}.",
        ),
        sections=tuple(section(sentence(task), lines) for task, lines in steps.items()),
        footer="Nothing has been proposed yet.",
    )


def project_card(view: ThingView, project: Project) -> Card:
    parts = (view.get(Project, id) for id in project.parts)
    gremlins = (
        f"Gremlin {number}, {_FIXES.get(found.fix, found.fix)}. {found.gremlin}"
        for number, found in enumerate(project.found, 1)
    )
    card = Card(
        title=project.label,
        lines=(
            f"Step: {standing(view, project)}.",
            *bar(view, project),
            proposals.summary(project.terms),
            *filter(
                None,
                [proposals.caution(project.terms) if project.is_to_come(Task.THEORY) else None],
            ),
        ),
        sections=(
            section("Figures", _figures(project)),
            section("The work", _work(view, project)),
            section("Testing", _testing(view, project)),
            section("Team", _team(view, project)),
            section(
                "Parts", (f"{part.name}: {'built' if part.built else part.step}" for part in parts)
            ),
            section("Ordered in advance", _orders(project)),
            section("Gremlins found", [*gremlins, *project.inherited]),
            production_section(view, project),
        ),
        buttons=(*buttons_for_now(view, project), terms_button(project)),
    )
    return with_decisions(view, project, card)


def _figures(project: Project) -> list[str]:
    terms = project.terms
    researched = terms.cost and terms.retail_price is None
    prices = {
        "research cost": terms.cost.figure if terms.cost and researched else None,
        "parts and tools": terms.parts_cost,
        "daily wages": terms.daily_wages or None,
        "base price": terms.base_price,
    }
    figures = [f"{name} {show_money(sum)}" for name, sum in prices.items() if sum is not None]
    figures += those(
        (
            terms.workshop_tech_stage is not None,
            f"a Tech Stage {terms.workshop_tech_stage} workshop",
        ),
        (
            terms.reliability,
            f"reliability {terms.reliability}, {show_rate(terms.reliability_rate)}",
        ),
    )
    return [f"{sentence('; '.join(figures))}."] if figures else []


def _testing(view: View, project: Project) -> list[str]:
    if project.step is not Step.TESTING or (target := testing.test_target(view, project)) is None:
        return []
    operator = testing.operator(view, project)
    return [f"{testing.test_skill(project)}: {operator.name} tests against {target}"]


def _work(view: View, project: Project) -> list[str]:
    plan = None if project.task else plans.waiting(view, project)
    if (task := project.task or (plan and plan.task)) is None:
        return []
    skills = ", ".join(plans.skills_for(project, task))
    worked = project.work.settled(view.now).worked if project.work else ()
    who = {*worked, *(shift.character for shift in project.team)}
    targets = plans.targets(view, project, task, who) or project.opening
    lines = [f"{skills}: rolls against {target}" for target in targets]
    if not (plan and plan.hours):
        return lines
    rush = project.rush.get(task, 0)
    cut = f" ({show_hours(plan.hours)}, with {rush}% cut)" if rush else ""
    return [show_hours(less(plan.hours, rush)) + cut, *lines]


def _team(view: View, project: Project) -> list[str]:
    booked = (
        {shift.character: shift.hours for shift in project.work.booked} if project.work else None
    )
    lines = []
    for shift in project.team:
        person = view.get(Character, shift.character)
        hours = shift.hours if booked is None else booked.get(person.id, 0)
        notes = those(
            (person.id == project.leaders[0], "lead"),
            (person.id in project.leaders[1:], "co-leader"),
            (person.size > 1, counted(person.size, "person", "people")),
            (True, "full time" if hours is None else f"{counted(hours, 'hour')} a day"),
            (not project.equipped(person.id), "no basic equipment"),
        )
        lines.append(f"{person.name}: {', '.join(notes)}")
    return lines


def _orders(project: Project) -> list[str]:
    cuts = ((task, cut) for task, cut in project.rush.items() if cut and project.is_to_come(task))
    lines = [f"{sentence(task)}: {cut}% cut" for task, cut in cuts]
    for task in filter(project.is_to_come, project.paid_ahead):
        limit = project.price_limits.get(task)
        price = "" if limit is None else f", {show_limit(task, limit)}; above that, it waits"
        lines.append(f"{sentence(task)}: paid for when it comes up{price}")
    if project.hire and project.is_to_come(Task.PROTOTYPE):
        lines.append(f"{sentence(Task.PROTOTYPE)}: {counted(project.hire, 'hired worker')}")
    return lines


TEST_RESULTS = {
    Outcome.CRITICAL_SUCCESS: "finds every gremlin",
    Outcome.SUCCESS: "finds one, if any is left",
    Outcome.FAILURE: "finds none, or is an accident if a major one is unfixed",
    Outcome.CRITICAL_FAILURE: "breaks the prototype",
}


def forecast_card(view: ThingView, project: Project) -> tuple[Card, Chart | None]:
    title = f"Forecast: {project.label}"
    tone = Tone.SECRET if project.hidden else Tone.PLAIN
    if (found := forecast(view, project)) is None:
        lines = ("The prototype is built, and no known gremlin is waiting for a fix.",)
        return Card(title=title, lines=lines, sections=(_tests(view, project),), tone=tone), None
    runs = found.as_planned.runs
    card = Card(
        title=title,
        lines=(
            f"To finish the {found.goal}:",
            *likely_lines(view, runs),
            *(f"Chance of a {risk}: {chance}" for risk, chance in _risks(found.as_planned)),
        ),
        sections=(
            section("What if (median / 90th)", (_what_if(view, way) for way in found.alternatives)),
            _tests(view, project),
            section("Bear in mind", found.caveats),
        ),
        footer=how_simulated(runs),
        tone=tone,
    )
    curves = {way.name: way.runs for way in (found.as_planned, *found.alternatives)}
    return card, forecast_chart(found.goal, curves)


def _risks(way: Prospect) -> Iterator[tuple[str, str]]:
    yield "restart", show_chance(way.restart)
    if way.major_gremlin is not None:
        yield "major gremlin", show_chance(way.major_gremlin)


def _what_if(view: View, way: Prospect) -> str:
    dates = " / ".join(likely_date(view, way.runs, percent) for percent in (50, 90))
    costs = " / ".join(dict.fromkeys(show_money(way.runs.cost(percent)) for percent in (50, 90)))
    risks = ", ".join(f"{risk} {chance}" for risk, chance in _risks(way))
    return f"{strong(way.name)}: {dates}; {costs}; {risks}"


def _tests(view: View, project: Project) -> Section:
    chances = weekly_test(view, project) or {}
    lines = (f"{show_chance(chances[outcome])}: {TEST_RESULTS[outcome]}" for outcome in chances)
    return section("A week of testing", lines)


def notebooks_card(view: ThingView, books: Notebooks) -> Card:
    lines = (
        f"They are {books.whereabouts(view)}.",
        "With a GM's agreement, they make a theory that has not begun quicker and cheaper.",
    )
    return with_decisions(view, books, Card(title=books.label, lines=lines))


def abandon_warning(view: View, project: Project) -> Card:
    """For a GM, whom no request stops to ask."""
    terms = Abandon(thing=project.id).terms(view)
    confirm = Button(f"Confirm: {terms.what}", InventVerb.ABANDON, (project.id, stamp(terms.text)))
    title = f"{sentence(terms.what)}?"
    return Card(title=title, lines=(terms.detail,), tone=Tone.WAITING, buttons=(confirm,))


def standardising_warning(project: Project, flaws: Sequence[str]) -> Card:
    lines = those(
        (flaws, f"That makes these permanent: {', '.join(flaws)}."),
        (True, "Testing ends, and any gremlin that nobody has found stays in every copy."),
        (True, "Only a GM could put it right."),
    )
    label = "Standardise anyway" if flaws else f"Confirm: standardise {project.name}"
    return Card(
        title=f"Standardise {project.name}?",
        lines=(" ".join(lines),),
        tone=Tone.WAITING,
        buttons=(Button(label, InventVerb.STANDARDISE, (project.id, len(flaws))),),
    )

"""What a project is likely to take, before anyone spends on it."""

from collections.abc import Iterator

from discord import app_commands
from discord.ext import commands

from bot.campaign.card import Card, Section, Tone, section, strong
from bot.campaign.lensman.forecast import Prospect, forecast, weekly_test
from bot.campaign.lensman.project import Project
from bot.campaign.state import View
from bot.charts import Chart, forecast_chart
from bot.rules.gurps import Outcome
from bot.rules.lensman.forecast import Runs
from bot.rules.lensman.workshop import HORIZON
from bot.rules.quantities import YEAR, show_chance, show_money
from cogs.invent.cards import ProjectName
from cogs.kit import Ask
from cogs.kit.acting import whole
from cogs.kit.easel import reply_with_chart

TEST_RESULTS = {
    Outcome.CRITICAL_SUCCESS: "finds every gremlin",
    Outcome.SUCCESS: "finds one, if any is left",
    Outcome.FAILURE: "finds none, or is an accident if a major one is unfixed",
    Outcome.CRITICAL_FAILURE: "breaks the prototype",
}


def illustrated(view: View, project: Project) -> tuple[Card, Chart | None]:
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
            f"{strong('Median')}: {_date_and_cost(view, runs, 50)}",
            f"{strong('90th percentile')}: {_date_and_cost(view, runs, 90)}",
            *(f"Chance of a {risk}: {chance}" for risk, chance in _risks(found.as_planned)),
        ),
        sections=(
            section("What if (median / 90th)", (_what_if(view, way) for way in found.alternatives)),
            _tests(view, project),
            section("Bear in mind", found.caveats),
        ),
        footer=(
            f"Dates and costs are simulated ({len(runs.ends):,} runs) from what the characters"
            " know, with each step paid for as soon as it can start."
        ),
        tone=tone,
    )
    curves = {way.name: way.runs for way in (found.as_planned, *found.alternatives)}
    return card, forecast_chart(found.goal, curves)


def _date(view: View, runs: Runs, percent: int) -> str:
    end = runs.end(percent)
    return f"over {HORIZON // YEAR} years" if end is None else view.day(view.now + end)


def _date_and_cost(view: View, runs: Runs, percent: int) -> str:
    return f"{_date(view, runs, percent)}, with {show_money(runs.cost(percent))} still to pay"


def _risks(way: Prospect) -> Iterator[tuple[str, str]]:
    yield "restart", show_chance(way.restart)
    if way.major_gremlin is not None:
        yield "major gremlin", show_chance(way.major_gremlin)


def _what_if(view: View, way: Prospect) -> str:
    dates = " / ".join(_date(view, way.runs, percent) for percent in (50, 90))
    costs = " / ".join(dict.fromkeys(show_money(way.runs.cost(percent)) for percent in (50, 90)))
    risks = ", ".join(f"{risk} {chance}" for risk, chance in _risks(way))
    return f"{strong(way.name)}: {dates}; {costs}; {risks}"


def _tests(view: View, project: Project) -> Section:
    chances = weekly_test(view, project) or {}
    lines = (f"{show_chance(chances[outcome])}: {TEST_RESULTS[outcome]}" for outcome in chances)
    return section("A week of testing", lines)


class Forecasting(commands.Cog):
    @app_commands.command()
    async def forecast(self, ask: Ask, project: ProjectName) -> None:
        """A project's likely finishing date, cost and risks, and what would change them

        Args:
            project: Which project
        """
        campaign = await whole(ask)
        found = campaign.seen_by(ask.user.id).find(Project, project)
        view = campaign.view_for(found)
        await reply_with_chart(ask, lambda: illustrated(view, found), private=found.hidden)

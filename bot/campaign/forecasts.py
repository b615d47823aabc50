"""How any game's forecast is worded and drawn."""

from collections.abc import Mapping

from bot.common.cards import strong
from bot.common.charts import BLUE, TYPE_SIZE, Chart, finished, new_axes
from bot.common.quantities import DAY, YEAR, counted, show_money
from bot.common.runs import HORIZON, Runs
from bot.engine.views import View

PENS = ((BLUE, "-", 5), ("#b4531a", "--", 3), ("#2b7a4b", ":", 3), ("#7e57c2", "-.", 3))


def forecast_chart(goal: str, curves: Mapping[str, Runs]) -> Chart:
    """The chance of having finished by each day: one curve for each way of going on."""
    title = f"Chance of finishing the {goal}"
    axes = new_axes(title, "Game days from now")
    summaries = []
    for (name, runs), (colour, style, width) in zip(curves.items(), PENS, strict=False):
        days = [end / DAY for end in runs.ends if end < HORIZON]
        done = [count / len(runs.ends) for count in range(len(days) + 1)]
        x, y = [0, *days, HORIZON / DAY], [*done, done[-1]]
        axes.step(x, y, where="post", label=name, color=colour, ls=style, lw=width)
        median = runs.end(50)
        takes = "out of sight" if median is None else counted(median / DAY, "day")
        summaries.append(f"{name}: the median is {takes}.")
    last = max(runs.end(95) or HORIZON for runs in curves.values())
    axes.set(xlim=(0, last / DAY * 1.1), ylim=(0, 1.02), yticks=[0, 0.25, 0.5, 0.75, 1])
    axes.set_position((0.125, 0.3, 0.82, 0.57))
    axes.figure.legend(loc="lower center", ncols=2, frameon=False, fontsize=TYPE_SIZE, borderpad=0)
    return finished(axes, f"Line chart. {title}, by day. {' '.join(summaries)}")


def likely_date(view: View, runs: Runs, percent: int) -> str:
    end = runs.end(percent)
    return f"over {HORIZON // YEAR} years" if end is None else view.day(view.now + end)


def likely_lines(view: View, runs: Runs) -> list[str]:
    return [
        f"{strong(name)}: {likely_date(view, runs, percent)},"
        f" with {show_money(runs.cost(percent))} still to pay"
        for name, percent in (("Median", 50), ("90th percentile", 90))
    ]


def how_simulated(runs: Runs) -> str:
    return (
        f"Dates and costs are simulated ({len(runs.ends):,} runs) from what the characters"
        " know, with each step paid for as soon as it can start."
    )

"""Charts as PNG bytes with alt text. Drawing is slow: keep it off the event loop.

Each has its own pale background, so it reads the same on light and dark themes, and type that
stays legible when a phone halves it. Colour never carries a meaning alone.
"""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from io import BytesIO
from itertools import pairwise
from math import ceil
from textwrap import shorten
from typing import TYPE_CHECKING, NamedTuple, cast

from bot.rules.dice.notation import Amount
from bot.rules.dice.odds import Odds
from bot.rules.gurps import Outcome
from bot.rules.lensman.forecast import Runs
from bot.rules.lensman.workshop import HORIZON
from bot.rules.quantities import DAY, counted, show_number

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

LONGEST_ALT_TEXT = 1024
MOST_BARS = 100
_TAIL = Fraction(1, 20)  # percent

PAPER, INK, RULE = "#f7f5ef", "#1f2428", "#d5d2c8"
BLUE, AMBER = "#1f66a8", "#e9b872"
TYPE_SIZE = 17
PENS = ((BLUE, "-", 5), ("#b4531a", "--", 3), ("#2b7a4b", ":", 3), ("#7e57c2", "-.", 3))


class Chart(NamedTuple):
    png: bytes
    alt: str


def odds_chart(odds: Odds) -> Chart:
    """How likely each total is. Against a target, failures are hatched."""
    successes = (Outcome.CRITICAL_SUCCESS, Outcome.SUCCESS)
    passing = [total for total, outcome in odds.outcomes.items() if outcome in successes]
    step, span, bars = _bars(odds, ending_at=max(passing, default=None))
    width = step * span
    axes = _axes(
        odds.title, "Total" if span == 1 else f"Total, in bands of {show_number(width, 3)}"
    )
    failing = {top for top in bars if odds.request.target and (not passing or top > passing[-1])}
    for tops, label, colour, hatch in (
        (bars.keys() - failing, "Success", BLUE, ""),
        (failing, "Failure", AMBER, "//"),
    ):
        if tops:
            middles = [float(top - (width - step) / 2) for top in tops]
            heights = [bars[top] for top in tops]
            axes.bar(middles, heights, float(width) * 0.86, label=label, color=colour, hatch=hatch)
    if odds.request.target:
        axes.margins(y=0.22)
        axes.legend(loc="upper center", ncols=2, frameon=False, fontsize=TYPE_SIZE, borderpad=0)
    axes.locator_params("x", integer=step >= 1, min_n_ticks=1)
    if step == 1 and max(bars) - min(bars) < 20 and max(map(abs, map(float, bars))) < 100:
        axes.set_xticks([float(total) for total in bars])
    figures = ". ".join(line.rstrip(".") for line in str(odds).splitlines())
    return _chart(axes, f"Bar chart of the chance of each total. {figures}. Dice: {odds.title}.")


def forecast_chart(goal: str, curves: Mapping[str, Runs]) -> Chart:
    """The chance of having finished by each day: one curve for each way of going on."""
    title = f"Chance of finishing the {goal}"
    axes = _axes(title, "Game days from now")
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
    return _chart(axes, f"Line chart. {title}, by day. {' '.join(summaries)}")


def _bars(odds: Odds, *, ending_at: Amount | None) -> tuple[Amount, int, dict[Amount, float]]:
    """The step between totals, the steps in a bar, and each bar's chance by its top total."""
    totals = list(odds.ways)
    if len(totals) > MOST_BARS:
        # Long tails would be bars too low to see.
        low, high = odds.percentile(_TAIL), odds.percentile(100 - _TAIL)
        totals = [total for total in totals if low <= total <= high]
    step = min((after - before for before, after in pairwise(totals)), default=1)
    span = ceil(((totals[-1] - totals[0]) // step + 1) / MOST_BARS)
    # Bands hold equally many steps, and none straddles the target.
    edge = totals[0] + (span - 1) * step if ending_at is None else ending_at
    ways: Counter[Amount] = Counter()
    for total in totals:
        ways[total + (edge - total) % (step * span)] += odds.ways[total]
    all_ways = odds.all_ways
    return step, span, {top: count / all_ways for top, count in ways.items()}


def _axes(title: str, across: str) -> "Axes":
    # matplotlib is large and slow to import, so it waits until it is needed.
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 5), dpi=100, facecolor=PAPER)
    axes = figure.add_axes((0.125, 0.17, 0.835, 0.7), facecolor=PAPER, axisbelow=True)
    heading = shorten(title, 42, placeholder=" …")
    figure.text(0.03, 0.92, heading, size=TYPE_SIZE + 3, weight="bold", color=INK, parse_math=False)
    axes.set_xlabel(across, size=TYPE_SIZE, color=INK)
    axes.tick_params(labelsize=TYPE_SIZE, colors=INK, left=False)
    axes.spines[["top", "left", "right"]].set_visible(False)
    axes.grid(axis="y", color=RULE)
    axes.locator_params("x", nbins=7)
    axes.locator_params("y", nbins=5, steps=[1, 2, 5, 10])
    axes.xaxis.set_major_formatter(lambda x, _: _tick(x))
    axes.yaxis.set_major_formatter(lambda y, _: f"{show_number(float(y) * 100)}%")
    return axes


def _tick(x: float) -> str:
    for size, letter in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if abs(x) >= max(size, 1e4):
            return show_number(float(x) / size, 3) + letter
    return show_number(float(x), 3)


def _chart(axes: "Axes", alt: str) -> Chart:
    png = BytesIO()
    cast("Figure", axes.figure).savefig(png, format="png")
    return Chart(png.getvalue(), shorten(alt, LONGEST_ALT_TEXT, placeholder=" …"))

"""From an idea to a prototype: what each step costs and how long it takes."""

from decimal import Decimal
from enum import StrEnum
from functools import lru_cache
from math import sqrt
from random import Random
from typing import Generic, NamedTuple, TypeVar

from bot.common.errors import Refusal
from bot.common.quantities import CENT, counted, show_money, show_number
from bot.dice import half_die, roll, throw

T = TypeVar("T")

HIRED_WORKERS_FACTOR = 5
VARIANT_SHARE = 0.1
RUSH_STEP = 5
MOST_NOTEBOOK_COST = 30
MOST_NOTEBOOK_TIME = 90


class Worked(NamedTuple, Generic[T]):
    """A figure, and how it was reached."""

    figure: T
    working: str


class Complexity(StrEnum):
    SIMPLE = "simple"
    AVERAGE = "average"
    COMPLEX = "complex"
    AMAZING = "amazing"
    UNIMAGINABLE = "unimaginable"


class Research(NamedTuple):
    dice: int
    times: int
    modifier: int
    base: int
    increment: int

    @property
    def notation(self) -> str:
        return f"{self.dice}d" if self.times == 1 else f"{self.dice}d×{self.times}"

    @property
    def average(self) -> float:
        return 3.5 * self.dice * self.times

    @property
    def spread(self) -> str:
        least = self.dice * self.times
        return f"{least:,} to {6 * least:,}, {show_number(self.average)} on average"


RESEARCH = {
    Complexity.SIMPLE: Research(4, 1, 0, 5_000, 10_000),
    Complexity.AVERAGE: Research(6, 1, -2, 10_000, 25_000),
    Complexity.COMPLEX: Research(6, 15, -4, 25_000, 50_000),
    Complexity.AMAZING: Research(6, 50, -8, 50_000, 100_000),
}
"""Nothing starkly unimaginable is here: the GM supplies its figures."""


def reverse_engineered(complexity: Complexity) -> Complexity:
    grades = list(Complexity)
    return grades[max(grades.index(complexity) - 1, 0)]


def research_cost(research: Research, stages_ahead: int) -> Worked[Decimal]:
    if stages_ahead <= 0:
        return Worked(Decimal(research.base), "the base cost")
    stages = counted(stages_ahead, "stage")
    return Worked(
        Decimal(research.base + research.increment * stages_ahead),
        f"{show_money(research.base)} + {show_money(research.increment)} × {stages} ahead",
    )


def theory_hours(research: Research, rng: Random, rolled: str | None = None) -> Worked[float]:
    dice = roll(f"{research.dice}d", rng, rolled=rolled)
    by_hand = " by hand" if dice.by_hand else ""
    faces = str(dice).partition("\n")[2]
    times = "" if research.times == 1 else f", × {research.times}"
    return Worked(float(dice.total * research.times), f"rolled{by_hand} {faces}{times}")


@lru_cache(maxsize=256)  # One panel asks for these several times.
def blueprint_hours(cost: Decimal, *, variant: bool = False) -> Worked[float]:
    working = f"3 × √{show_number(cost)}"
    if variant:
        return Worked(3 * sqrt(cost) * VARIANT_SHARE, f"10% of {working}")
    return Worked(3 * sqrt(cost), working)


@lru_cache(maxsize=256)
def prototype_hours(price: Decimal, tech_stage: int) -> Worked[float]:
    divisor = Decimal(tech_stage) or Decimal("0.1")
    return Worked(sqrt(price / divisor), f"√({show_number(price)} ÷ {divisor})")


def prototype_cost(parts: Decimal, *, hired_workers: bool) -> Decimal:
    return parts * HIRED_WORKERS_FACTOR if hired_workers else parts


def cost_penalty(cost: Decimal) -> int:
    return -_powers_of_ten(cost)


def lab_bonus(lab: Decimal) -> int:
    return min(_powers_of_ten(lab), 5)


def rush_penalty(percent: int) -> int:
    if percent % RUSH_STEP or not 0 <= percent < 100:
        raise Refusal(f"Corners are cut in steps of {RUSH_STEP}%, from 0% to 95%.")
    return -percent // RUSH_STEP


def less(hours: float, percent: int) -> float:
    return hours * (100 - percent) / 100


def share_of(money: Decimal, percent: int) -> Decimal:
    return (money * percent / 100).quantize(CENT)


def random_notebooks(rng: Random) -> tuple[int, int]:
    """The percentages that a stranger's notebooks take off the cost and the time."""
    return half_die(rng) * 10, (throw(1, 6, rng)[0] + 3) * 10


def _powers_of_ten(dollars: Decimal) -> int:
    """1 from $1,000, 2 from $10,000, and so on."""
    return max(len(str(int(dollars))) - 3, 0)

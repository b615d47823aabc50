"""What may become of a project: exact chances, and simulated dates and costs."""

from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate
from math import ceil, prod
from random import Random
from typing import NamedTuple

from bot.common.quantities import DAY
from bot.common.runs import HORIZON, Runs
from bot.dice.roll_under import Outcome
from bot.games.gurps.rules.success import outcome_chances
from bot.games.lensman.rules.gremlins import caught_in_building
from bot.games.lensman.rules.turns import Turn
from bot.games.lensman.rules.workshop import Hand, Staffing, Workshop

Chances = Mapping[Outcome, Fraction]

RUNS = 1000
# Many tasks, or a large team on long days, are slow to simulate, and so get fewer runs.
FEWEST_RUNS = 50
USUAL_SPELLS = 14_000
MOST_SPELLS = 400_000
MOST_ATTEMPTS = 100


class Begun(NamedTuple):
    """An attempt that is under way, and has been paid for."""

    total: int
    done: int
    chances: Chances
    payday: int | None


@dataclass(frozen=True, kw_only=True)
class ForecastStep:
    """One task still to finish."""

    effort: Callable[[Random], int]
    cost: Decimal
    wages: Decimal
    chances: Chances
    turns: Mapping[Outcome, Turn]
    staffing: Sequence[Staffing]
    begun: Begun | None = None

    @property
    def next_chances(self) -> Chances:
        return self.begun.chances if self.begun else self.chances

    @property
    def restart(self) -> Fraction:
        again = (outcome for outcome, turn in self.turns.items() if turn.again)
        return sum((self.next_chances.get(outcome, Fraction()) for outcome in again), Fraction())


def worst_of(skills: Sequence[int]) -> Chances:
    """The chance of each outcome, when each skill is rolled and the worst counts."""
    no_worse = [list(accumulate(outcome_chances(skill).values())) for skill in skills]
    together = [Fraction(prod(each[rank] for each in no_worse)) for rank in range(len(Outcome))]
    return {
        outcome: together[rank] - (together[rank - 1] if rank else 0)
        for rank, outcome in enumerate(Outcome)
    }


def given_no(outcome: Outcome, chances: Chances) -> Chances:
    """The chances once one outcome is ruled out."""
    rest = 1 - chances.get(outcome, Fraction())
    return {other: chance / rest for other, chance in chances.items() if rest and other != outcome}


def chance_of_restart(stages: Sequence[ForecastStep]) -> Fraction:
    return 1 - Fraction(prod(1 - stage.restart for stage in stages))


def chance_of_major_gremlin(blueprints: Chances, prototype: Chances) -> Fraction:
    """That the blueprints hold one, and the building does not catch it."""
    hatched = given_no(Outcome.CRITICAL_FAILURE, blueprints).get(Outcome.FAILURE, Fraction())
    careful = given_no(Outcome.CRITICAL_FAILURE, prototype).get(Outcome.CRITICAL_SUCCESS, 0)
    # It hides among ½d minor ones.
    caught = sum(Fraction(caught_in_building(minor + 1), minor + 1) for minor in (1, 2, 3)) / 3
    return hatched * (1 - careful * Fraction(caught))


def simulate(
    stages: Sequence[ForecastStep], hands: Sequence[Hand], runs: int = RUNS
) -> Runs | None:
    """Times are counted from now. None if even the fewest runs would take too long.

    The dice are the forecast's own and always the same, so asking twice tells nothing new.
    The team's health has dice apart, so that two plans are compared on the same skill rolls.
    """
    dice, health = Random(0), Random(1)
    draws = [(_drawing(s, s.next_chances, dice), _drawing(s, s.chances, dice)) for s in stages]
    ends: list[int] = []
    costs: list[Decimal] = []
    spells = 0
    while len(ends) < runs and (spells < USUAL_SPELLS * runs / RUNS or len(ends) < FEWEST_RUNS):
        shop, cost = Workshop(hands, health), Decimal(0)
        for stage, (first, later) in zip(stages, draws, strict=True):
            cost += _finish(stage, shop, dice, first, later)
        ends.append(shop.now)
        costs.append(cost)
        spells += shop.spells
        if len(ends) < FEWEST_RUNS and spells > MOST_SPELLS:
            return None
    return Runs(sorted(ends), sorted(costs))


def _drawing(stage: ForecastStep, chances: Chances, rng: Random) -> Callable[[], Turn]:
    turns = [stage.turns.get(outcome, Turn()) for outcome in chances]
    bounds = list(accumulate(map(float, chances.values())))[:-1]
    return lambda: turns[bisect(bounds, rng.random())]


def _finish(
    stage: ForecastStep,
    shop: Workshop,
    rng: Random,
    first: Callable[[], Turn],
    later: Callable[[], Turn],
) -> Decimal:
    """Work at a stage until it is done, and say what that cost."""
    cost, begun, draw = Decimal(0), stage.begun, first
    for _ in range(MOST_ATTEMPTS):
        if begun:
            total, done, payday = begun.total, begun.done, begun.payday
        else:
            total, done, payday = stage.effort(rng), 0, shop.now + DAY if stage.wages else None
            cost += stage.cost
        share, again = draw()
        if paydays := shop.work(ceil(total * share) - done, stage.staffing, payday):
            cost += stage.wages * paydays
        if not again:
            return cost
        begun, draw = None, later
    shop.now = HORIZON
    return cost

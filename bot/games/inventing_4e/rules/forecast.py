"""Simulating an invention up to a prototype that works."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from random import Random
from typing import NamedTuple

from bot.common.quantities import DAY
from bot.common.runs import HORIZON, Runs
from bot.dice.roll_under import Outcome
from bot.games.gurps.rules.success import check, outcome_chances
from bot.games.inventing_4e.rules.classes import A_DAY, Time
from bot.games.inventing_4e.rules.rolls import Result, result_of, seems_sound

RUNS = 1000
# Long odds take many rolls, and so get fewer runs.
FEWEST_RUNS = 100
ROLLS_A_RUN = 30


class Spell(NamedTuple):
    """A stretch of time, counted from now, in which the same people work."""

    start: int
    end: int
    pace: float
    """Minutes of work in each second of game time."""
    target: int


class Begun(NamedTuple):
    minutes_left: float
    earliest_end: int


@dataclass(frozen=True, kw_only=True)
class Course:
    """All that the characters know of what lies ahead."""

    concept: Sequence[Spell]
    prototype: Sequence[Spell]
    has_concept: bool
    doubt: float
    """The chance that the concept which they have is flawed."""
    begun: Begun | None
    time: Time
    facilities: Decimal
    rebuilding: Decimal
    attempt: Decimal


def doubt(concept: int, failed: Iterable[int]) -> float:
    """The chance that a concept is flawed, given its target and those of the failed attempts."""
    chances = outcome_chances(concept)
    odds = float(chances[Outcome.CRITICAL_FAILURE])
    against = float(1 - chances[Outcome.FAILURE]) - odds
    for target in failed:
        chances = outcome_chances(target)
        if anyway := chances[Outcome.FAILURE]:
            against *= anyway / (anyway + chances[Outcome.SUCCESS])
    return odds / (odds + against)


def simulate(course: Course, runs: int = RUNS) -> tuple[Runs, float]:
    """With the share of runs that had an explosion.

    The dice are the forecast's own and always the same, so asking twice tells nothing new.
    """
    rng, rolls = Random(0), 0
    futures: list[_Future] = []
    while len(futures) < runs and (rolls < ROLLS_A_RUN * runs or len(futures) < FEWEST_RUNS):
        futures.append(future := _Future(course, rng))
        future.play()
        rolls += future.rolls
    found = Runs(sorted(f.now for f in futures), sorted(f.cost for f in futures))
    return found, sum(future.exploded for future in futures) / len(futures)


class _Future:
    def __init__(self, course: Course, rng: Random) -> None:
        self.course, self.rng = course, rng
        self.now, self.cost, self.rolls, self.exploded = 0, Decimal(0), 0, False
        self.begun = course.begun

    def play(self) -> None:
        course = self.course
        flawed = self.rng.random() < course.doubt if course.has_concept else self._conceive()
        owed = course.facilities
        while self.now < HORIZON:
            if not self.begun:
                self.cost += owed + course.attempt
                owed = Decimal(0)
            outcome = self._work(course.prototype, course.time.roll(self.rng))
            match result_of(outcome, flawed=flawed):
                case Result.WORKS:
                    return
                case Result.DISASTER:
                    owed, self.exploded = course.rebuilding, True
                case Result.EXPOSED:
                    flawed = self._conceive()

    def _conceive(self) -> bool:
        """Whether the concept is flawed."""
        outcome = Outcome.FAILURE
        while not seems_sound(outcome) and self.now < HORIZON:
            outcome = self._work(self.course.concept, A_DAY)
        return outcome is Outcome.CRITICAL_FAILURE

    def _work(self, spells: Sequence[Spell], minutes: float) -> Outcome:
        """Move on until the work is done, which is a day at the least, and roll for it."""
        minutes, earliest = self.begun or (minutes, self.now + DAY)
        self.begun, self.rolls = None, self.rolls + 1
        for spell in (spell for spell in spells if spell.end > self.now):
            start = max(spell.start, self.now)
            if (end := start + round(minutes / spell.pace)) <= spell.end:
                self.now = max(end, earliest)
                return check(spell.target, self.rng).outcome
            minutes -= (spell.end - start) * spell.pace
        self.now = HORIZON
        return Outcome.FAILURE

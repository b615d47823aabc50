"""How long work takes in one simulated future, as people come, go and wear themselves out."""

from collections.abc import Mapping, Sequence
from math import ceil, log
from random import Random
from typing import NamedTuple

from bot.common.quantities import DAY
from bot.dice import throw


class Staffing(NamedTuple):
    """Who works on a task, `until` other work frees more of their hours."""

    until: int
    pace: int
    """With everyone present."""
    shares: Mapping[int, int]
    """Each person's part of the pace."""
    strained: frozenset[int]
    """Those whose day is long enough to need HT rolls."""


class Hand(NamedTuple):
    """Someone who will not simply be there every day: they are away now, or work long days."""

    id: int
    back_at: int
    morning: int
    """The next HT roll, which then comes `every` so often."""
    every: int
    stamina: float
    """The chance of passing it."""
    failures_left: int
    failures_when_rested: int
    """How many failed rolls force a break."""


class Workshop:
    def __init__(self, hands: Sequence[Hand], rng: Random) -> None:
        self.now = 0
        self.spells = 0
        """How much simulating this has taken."""
        self._people = [_Person(hand, rng) for hand in hands]

    def work(self, effort: int, staffing: Sequence[Staffing], payday: int | None) -> int:
        """Move on until this much is done. Returns how many paydays found someone at work."""
        paydays = 0
        for until, full_pace, shares, strained in staffing:
            while self.now < until and effort > 0:
                pace, end, tiring = full_pace, until, []
                self.spells += 1 + len(self._people)
                for person in self._people:
                    if person.back_at > self.now:
                        pace -= shares.get(person.hand.id, 0)
                        end = min(end, person.back_at)
                    elif person.hand.id in strained:
                        tiring.append(person)
                        end = min(end, person.exhausted_at(self.now))
                if pace:
                    end = min(end, self.now - -effort // pace)
                    effort -= pace * (end - self.now)
                    if payday is not None:
                        paydays += _before(end, payday, DAY) - _before(self.now, payday, DAY)
                for person in tiring:
                    person.labour(end)
                self.now = end
        return paydays


class _Person:
    def __init__(self, hand: Hand, rng: Random) -> None:
        self.hand, self.rng = hand, rng
        self.back_at = hand.back_at
        self.morning = hand.morning
        self.mornings_left = self._mornings_until(hand.failures_left)

    def exhausted_at(self, now: int) -> int:
        """When the last of their fatigue will go, if they work on from now."""
        every = self.hand.every
        self.morning += _before(now, self.morning, every) * every
        return self.morning + (self.mornings_left - 1) * every

    def labour(self, until: int) -> None:
        mornings = _before(until + 1, self.morning, self.hand.every)
        self.morning += mornings * self.hand.every
        self.mornings_left -= mornings
        if not self.mornings_left:
            self.back_at = until + throw(1, 6, self.rng)[0] * DAY
            self.mornings_left = self._mornings_until(self.hand.failures_when_rested)

    def _mornings_until(self, failures: int) -> int:
        """The wait for each failed roll is geometric, so the mornings need not be rolled."""
        if not self.hand.stamina:
            return failures
        random, scale = self.rng.random, log(self.hand.stamina)
        return sum([ceil(log(1 - random()) / scale) or 1 for _ in range(failures)])


def _before(moment: int, first: int, every: int) -> int:
    """How many times something that recurs comes round before `moment`."""
    return -((first - moment) // every) if moment > first else 0

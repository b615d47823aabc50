"""The GURPS success roll: 3d6, at or under the effective skill."""

from collections import Counter
from enum import StrEnum
from fractions import Fraction
from itertools import product
from random import Random
from typing import NamedTuple

from bot.rules.errors import Refusal, quoted
from bot.rules.faces import read_faces, throw

LOWEST_SKILL = 3

_WAYS_TO_ROLL = Counter(map(sum, product(range(1, 7), repeat=3)))


class Outcome(StrEnum):
    CRITICAL_SUCCESS = "critical success"
    SUCCESS = "success"
    FAILURE = "failure"
    CRITICAL_FAILURE = "critical failure"


_SUCCESSES = frozenset({Outcome.CRITICAL_SUCCESS, Outcome.SUCCESS})
_CRITICALS = frozenset({Outcome.CRITICAL_SUCCESS, Outcome.CRITICAL_FAILURE})


class Check(NamedTuple):
    """One success roll. `dice` is empty if they were rolled by hand."""

    dice: tuple[int, ...]
    total: int
    skill: int
    outcome: Outcome

    @property
    def margin(self) -> int:
        return self.skill - self.total

    @property
    def succeeded(self) -> bool:
        return self.outcome in _SUCCESSES

    @property
    def critical(self) -> bool:
        return self.outcome in _CRITICALS

    @property
    def by_hand(self) -> bool:
        return not self.dice

    @property
    def verdict(self) -> str:
        name = self.outcome.capitalize()
        if self.critical:
            return name
        if self.succeeded or self.margin < 0:
            return f"{name} by {abs(self.margin)}"
        return f"{name} ({self.total} always fails)"

    @property
    def working(self) -> str:
        dice = "+".join(map(str, self.dice)) or "rolled by hand"
        return f"{self.total} ({dice}) vs {self.skill}"

    def __str__(self) -> str:
        return f"{self.working}: {self.verdict}"


def judge(total: int, skill: int) -> Outcome:
    """What a roll means. Below skill 3, only the clock forces a roll, and it always fails."""
    if total >= 18 or total >= skill + 10 or (total == 17 and skill <= 15):
        return Outcome.CRITICAL_FAILURE
    if total == 17 or skill < LOWEST_SKILL:
        return Outcome.FAILURE
    if total <= 4 or (total <= 6 and skill >= total + 10):
        return Outcome.CRITICAL_SUCCESS
    return Outcome.SUCCESS if total <= skill else Outcome.FAILURE


def check(skill: int, rng: Random, rolled: str | None = None) -> Check:
    """Roll against a skill, or judge the dice that a player `rolled` by hand."""
    if rolled is None:
        dice = tuple(throw(3, 6, rng))
        total = sum(dice)
    else:
        dice, total = (), _hand_total(rolled)
    return Check(dice, total, skill, judge(total, skill))


def require_attempt(skill: int, what: str) -> None:
    """Refuse a chosen action that cannot be attempted. `what` names it: “the repair”."""
    if skill < LOWEST_SKILL:
        raise Refusal(
            f"The effective skill for {what} would be {skill}, and below {LOWEST_SKILL} no "
            "attempt is possible. Find a bonus, or someone more skilled."
        )


def outcome_chances(skill: int) -> dict[Outcome, Fraction]:
    """The exact chance of each outcome, from best to worst."""
    ways = dict.fromkeys(Outcome, 0)
    for total, count in _WAYS_TO_ROLL.items():
        ways[judge(total, skill)] += count
    return {outcome: Fraction(count, _WAYS_TO_ROLL.total()) for outcome, count in ways.items()}


def chance(skill: int) -> Fraction:
    """The exact chance that a roll against this skill succeeds."""
    chances = outcome_chances(skill)
    return chances[Outcome.CRITICAL_SUCCESS] + chances[Outcome.SUCCESS]


def _hand_total(rolled: str) -> int:
    match read_faces(rolled):
        case [total] if 3 <= total <= 18:
            return total
        case [_, _, _] as faces if all(1 <= face <= 6 for face in faces):
            return sum(faces)
    raise Refusal(
        f"Three dice cannot roll {quoted(rolled)}. "
        "Give their total (3 to 18), or the three faces (1 to 6), such as 3 4 4."
    )

"""The GURPS success roll: 3d6, at or under the effective skill."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from random import Random

from bot.common.errors import Refusal, quoted
from bot.dice.faces import read_faces, throw
from bot.dice.roll_under import Check, Outcome, judge

Checker = Callable[[int], Check]
"""Makes one person's success rolls, each against the skill that it is given."""

_WAYS_TO_ROLL = Counter(map(sum, product(range(1, 7), repeat=3)))


def check(skill: int, rng: Random, rolled: str | None = None) -> Check:
    """Roll against a skill, or judge the dice that a player `rolled` by hand."""
    if rolled is None:
        dice = tuple(throw(3, 6, rng))
        total = sum(dice)
    else:
        dice, total = (), _hand_total(rolled)
    return Check(dice, total, skill, judge(total, skill))


@lru_cache(maxsize=256)
def outcome_chances(skill: int) -> Mapping[Outcome, Fraction]:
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

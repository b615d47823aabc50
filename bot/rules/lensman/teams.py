"""The skill that a team rolls against."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor
from typing import NamedTuple


class Worker(NamedTuple):
    levels: tuple[int, ...]
    """In each of the skills that the step needs."""
    size: int = 1
    leads: bool = False
    equipped: bool = True

    @property
    def skill(self) -> Fraction:
        return Fraction(sum(self.levels), len(self.levels)) - (not self.equipped)


class Target(NamedTuple):
    """A skill, and the named modifiers that apply to it."""

    base: int
    modifiers: tuple[tuple[str, int], ...] = ()

    @property
    def effective(self) -> int:
        return self.base + sum(modifier for _, modifier in self.modifiers)

    def __str__(self) -> str:
        parts = [f"{name} {modifier:+}" for name, modifier in self.modifiers if modifier]
        if not parts:
            return str(self.base)
        return f"{self.effective} (skill {self.base}, {', '.join(parts)})"


def average_skill(team: Sequence[Worker]) -> int:
    return floor(_mean(team))


def skill_by_skill(team: Sequence[Worker]) -> list[int]:
    """The team's average in each skill, for tables that roll once for each."""
    return [
        average_skill([worker._replace(levels=(worker.levels[index],)) for worker in team])
        for index in range(len(team[0].levels))
    ]


def design_skill(team: Sequence[Worker]) -> int:
    """The leaders count for half, and everyone else for the other half."""
    sides = ([worker for worker in team if worker.leads is leads] for leads in (True, False))
    means = [_mean(side) for side in sides if side]
    return floor(sum(means, Fraction()) / len(means))


def _mean(team: Sequence[Worker]) -> Fraction:
    total = sum((worker.skill * worker.size for worker in team), Fraction())
    return total / sum(worker.size for worker in team)

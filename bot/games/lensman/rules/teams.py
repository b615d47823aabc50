"""The skill that a team rolls against."""

from collections.abc import Sequence
from math import lcm
from typing import NamedTuple


class Worker(NamedTuple):
    levels: tuple[int, ...]
    """In each of the skills that the step needs."""
    size: int = 1
    leads: bool = False
    equipped: bool = True


class Target(NamedTuple):
    """A skill, and the named modifiers that apply to it."""

    base: int
    modifiers: tuple[tuple[str, int], ...] = ()
    defaults: tuple[str, ...] = ()
    """The working of any skill that is used by default."""

    @property
    def effective(self) -> int:
        return self.base + sum(modifier for _, modifier in self.modifiers)

    def __str__(self) -> str:
        parts = [f"{name} {modifier:+}" for name, modifier in self.modifiers if modifier]
        working = [f"skill {self.base}, {', '.join(parts)}"] if parts else []
        working += self.defaults
        return f"{self.effective} ({'; '.join(working)})" if working else str(self.base)


def average_skill(team: Sequence[Worker]) -> int:
    points, shares = _mean(team)
    return points // shares


def pooled_skill(specialists: Sequence[Sequence[Worker]]) -> int:
    """Each skill is the average of those who have it, and the skills are then averaged."""
    return _mean_of_means(specialists)


def design_skill(team: Sequence[Worker]) -> int:
    """The leaders count for half, and everyone else for the other half."""
    leaders = [worker for worker in team if worker.leads]
    others = [worker for worker in team if not worker.leads]
    if not leaders or not others:
        return average_skill(team)
    return _mean_of_means((leaders, others))


def _mean_of_means(teams: Sequence[Sequence[Worker]]) -> int:
    means = [_mean(team) for team in teams]
    common = lcm(*(shares for _, shares in means))
    return sum(points * common // shares for points, shares in means) // (common * len(means))


def _mean(team: Sequence[Worker]) -> tuple[int, int]:
    """As a numerator and a denominator, since a skill is rounded down only once."""
    points = shares = 0
    for worker in team:
        penalty = 0 if worker.equipped else len(worker.levels)
        points += (sum(worker.levels) - penalty) * worker.size
        shares += len(worker.levels) * worker.size
    return points, shares

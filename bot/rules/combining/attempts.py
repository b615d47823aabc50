"""The rolls that decide whether a combination works, and whether its builder can tell."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from bot.rules.combining.tasks import Task
from bot.rules.gurps import Check, Outcome

RETRY_PENALTY = -2


class Method(StrEnum):
    TESTED = "tested"
    UNTESTED = "untested"
    SPECIAL = "special"


class Result(StrEnum):
    SOUND = "sound"
    FLAWED = "looks sound, but will fail in use"
    FAILED = "an obvious failure"
    WRECKED = "destroys a part"

    @property
    def seems_sound(self) -> bool:
        return self in (Result.SOUND, Result.FLAWED)


@dataclass(frozen=True)
class Target:
    """A task still to be done, by someone with `level` in its skill."""

    task: Task
    level: int
    tools: int = 0
    failures: int = 0

    @property
    def skill(self) -> int:
        return self.level + self.task.modifier(self.tools) + RETRY_PENALTY * self.failures

    @property
    def working(self) -> str:
        task = self.task
        modifiers = {
            task.difficulty.value: task.difficulty.modifier,
            "tools": self.tools if task.needs_tools else 0,
            "retry": RETRY_PENALTY * self.failures,
        }
        applied = (f"{why} {amount:+}" for why, amount in modifiers.items() if amount)
        return ", ".join((f"skill {self.level}", *applied))


def to_roll(method: Method, targets: Mapping[str, Target]) -> list[str]:
    """The keys of the tasks that are rolled: all if untested, or else the lowest skill."""
    if method is Method.UNTESTED:
        return list(targets)
    return sorted(targets, key=lambda key: targets[key].skill)[:1]


def result_of(method: Method, roll: Check) -> Result:
    if roll.succeeded:
        return Result.SOUND
    critical = roll.outcome is Outcome.CRITICAL_FAILURE
    if method is Method.SPECIAL:
        return Result.FLAWED if critical else Result.FAILED
    if critical:
        return Result.WRECKED
    # A 17 that fails only because 17 always does is the nearest of misses.
    near_miss = 1 if method is Method.TESTED else 2
    return Result.FLAWED if -roll.margin <= near_miss else Result.FAILED

"""What Concept and Prototype rolls are made against, and what comes of them."""

from collections.abc import Iterable
from enum import StrEnum
from random import Random
from typing import NamedTuple

from bot.dice.faces import throw
from bot.dice.roll_under import Check, Outcome
from bot.games.gurps.rules.defaults import SkillLevel
from bot.games.gurps.rules.inventors import Inventor
from bot.games.inventing_4e.rules.classes import CLASSES, Complexity

Modifiers = tuple[tuple[str, int], ...]

EACH_TL_AHEAD = -5
NEW_TECHNOLOGY = -5
EXPERT = 20
MOST_EXPERTS = 4
TESTING = -3
CLEAN_MARGIN = 3
SURFACING_MARGIN = -5


class Precedent(StrEnum):
    NONE = "unheard of"
    KNOWN = "known to exist"
    MODEL = "working model"

    @property
    def bonus(self) -> int:
        return {Precedent.KNOWN: 2, Precedent.MODEL: 5}.get(self, 0)


class Target(NamedTuple):
    skill: SkillLevel
    modifiers: Modifiers

    @property
    def level(self) -> int:
        return self.skill.level + total(self.modifiers)

    def __str__(self) -> str:
        return (
            f"{self.level} ({', '.join(filter(None, (str(self.skill), listed(self.modifiers))))})"
        )


def total(modifiers: Modifiers) -> int:
    return sum(amount for _, amount in modifiers)


def listed(modifiers: Modifiers) -> str:
    return ", ".join(f"{why} {amount:+}" for why, amount in modifiers if amount)


def difficulty(inventor: Inventor, complexity: Complexity, software: int | None) -> tuple[str, int]:
    ordinary, figures = inventor is Inventor.ORDINARY, CLASSES[complexity]
    if software:
        return f"Complexity {software} software", -software * (2 if ordinary else 1)
    return complexity, figures.modifier if ordinary else figures.gadgeteer_modifier


def weird_science(inventor: Inventor) -> int:
    return 5 if inventor is Inventor.ORDINARY else 1


def within_reach(inventor: Inventor, tls_ahead: int) -> bool:
    return inventor is not Inventor.ORDINARY or tls_ahead <= 1


def assistance(levels: Iterable[tuple[int, int]]) -> int:
    """From each assistant's skill, and how many people have it."""
    return min(sum(people for level, people in levels if level >= EXPERT), MOST_EXPERTS)


def seems_sound(concept: Outcome) -> bool:
    """A critical failure passes for a success."""
    return concept is not Outcome.FAILURE


class Result(StrEnum):
    WORKS = "works"
    FAILS = "fails"
    DISASTER = "disaster"
    EXPOSED = "exposed"


def result_of(prototype: Outcome, *, flawed: bool) -> Result:
    if prototype is Outcome.CRITICAL_FAILURE:
        return Result.DISASTER
    if flawed:
        return Result.EXPOSED if prototype is Outcome.CRITICAL_SUCCESS else Result.FAILS
    return Result.FAILS if prototype is Outcome.FAILURE else Result.WORKS


class Bugs(NamedTuple):
    minor: int = 0
    major: int = 0


def bugs(check: Check, inventor: Inventor, rng: Random) -> Bugs:
    """Those of a prototype that works. Half a die is rounded down."""

    def die() -> int:
        return throw(1, 6, rng)[0]

    clean = check.margin >= CLEAN_MARGIN
    if check.critical or (clean and inventor is not Inventor.ORDINARY):
        return Bugs()
    if clean or inventor is not Inventor.ORDINARY:
        return Bugs(minor=die() // 2)
    return Bugs(major=die() // 2, minor=die())


def uses_bugs_table(inventor: Inventor, tls_ahead: int) -> bool:
    return inventor is not Inventor.ORDINARY and tls_ahead > 0


def surfaces(operating: Check, *, major: bool) -> bool:
    """Whether this roll, made in use, brings out a bug that nobody has found."""
    disaster = operating.outcome is Outcome.CRITICAL_FAILURE
    return operating.margin <= SURFACING_MARGIN or (major and disaster)

"""What happened in an operation, as the ledger keeps it. Code reads its fields, never its words."""

import re
from decimal import Decimal
from enum import IntEnum
from functools import cache
from typing import Annotated, Literal, NamedTuple

from pydantic import GetPydanticSchema, PlainSerializer
from pydantic_core.core_schema import simple_ser_schema

from bot.common.cards import FENCE
from bot.dice.roll_under import Outcome

# Noncharacters, which nobody can type. Each stands in a sentence for one of the event's fields.
USER = "\ufdd1"
ROLL = "\ufdd2"

_MENTION = re.compile(rf"{FENCE}<@([0-9]+)>{FENCE}")


class Importance(IntEnum):
    TRIVIAL = 0
    """For the log alone. It is not even copied to the GM channel."""
    ROUTINE = 1
    """Left out of replies and of a digest's news."""
    NEWS = 2
    MILESTONE = 3
    """Something finished, found or lost."""


class EventKind(NamedTuple):
    """A game declares its own kinds for the events that its code must tell apart."""

    name: str
    importance: Importance

    def ranked(self, importance: Importance) -> "EventKind":
        """The same kind, for an occasion on which it matters more or less than usual."""
        return self if importance is self.importance else EventKind(self.name, importance)


ROUTINE = EventKind("news", Importance.ROUTINE)
NEWS = EventKind("news", Importance.NEWS)
MILESTONE = EventKind("news", Importance.MILESTONE)
UNDO = EventKind("undo", Importance.NEWS)


def _dumped_as(kind: Literal["int", "str"]) -> GetPydanticSchema:
    """For an enum, whose value pydantic would otherwise ask Python for, once for each event."""
    plain = simple_ser_schema(kind)
    return GetPydanticSchema(lambda source, schema: {**schema(source), "serialization": plain})


class EventRoll(NamedTuple):
    style: str
    """Which of the games' `rolls` puts it into words."""
    dice: tuple[int, ...]
    total: int
    target: int
    outcome: Annotated[Outcome, _dumped_as("str")]


class Event(NamedTuple):
    at: int
    kind: str
    importance: Annotated[Importance, _dumped_as("int")]
    sentence: str
    """With USER and ROLL in it. `View.word` fills them in."""
    about: tuple[int, ...]
    """The ids of the things and characters that it concerns, its subject first."""
    # As text, since JSON tools round a number that long.
    users: tuple[Annotated[int, PlainSerializer(str)], ...]
    secret: bool
    money: Decimal | None = None
    """The change to the funds."""
    roll: EventRoll | None = None

    @property
    def is_news(self) -> bool:
        return self.importance >= Importance.NEWS

    def is_a(self, *kinds: EventKind) -> bool:
        return self.kind in _names(kinds)


@cache
def _names(kinds: tuple[EventKind, ...]) -> frozenset[str]:
    return frozenset(kind.name for kind in kinds)


def lift_users(text: str) -> tuple[str, tuple[int, ...]]:
    """A sentence with USER for each of the bot's own mentions, and whom they were of."""
    if FENCE not in text:
        return text, ()
    return _MENTION.sub(USER, text), tuple(map(int, _MENTION.findall(text)))

"""What happened in an operation, as the ledger keeps it. Code reads its fields, never its words."""

import re
from decimal import Decimal
from enum import IntEnum
from typing import Annotated, NamedTuple

from pydantic import PlainSerializer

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
        return EventKind(self.name, importance)


ROUTINE = EventKind("news", Importance.ROUTINE)
NEWS = EventKind("news", Importance.NEWS)
MILESTONE = EventKind("news", Importance.MILESTONE)
UNDO = EventKind("undo", Importance.NEWS)


class EventRoll(NamedTuple):
    style: str
    """Which of the games' `rolls` puts it into words."""
    dice: tuple[int, ...]
    total: int
    target: int
    outcome: Outcome


class Event(NamedTuple):
    at: int
    kind: str
    importance: Importance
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
        return self.kind in [kind.name for kind in kinds]


def lift_users(text: str) -> tuple[str, tuple[int, ...]]:
    """A sentence with USER for each of the bot's own mentions, and whom they were of."""
    if FENCE not in text:
        return text, ()
    return _MENTION.sub(USER, text), tuple(map(int, _MENTION.findall(text)))

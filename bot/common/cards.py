"""A message in plain text. The cogs escape it and fit it to Discord's limits.

Nothing here is markdown, so nothing a user typed can format or ping. The little markup that the
bot itself needs is fenced by Unicode noncharacters, which `names.clean` strips from input.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import PlainSerializer, PlainValidator

from bot.common.users import FORGOTTEN, NOBODY

FENCE = "\ufdd0"
MENU_OPTIONS = 25
COMMAND_START = re.compile(r"(?<![^\s(])/(?=[a-z])")


def strong(text: str) -> str:
    return f"{FENCE}**{FENCE}{text}{FENCE}**{FENCE}"


def mention(user: int) -> str:
    """Shows the user's name. It pings only if the user is also in the card's `pings`."""
    return {NOBODY: "a GM", FORGOTTEN: "someone"}.get(user) or f"{FENCE}<@{user}>{FENCE}"


def channel_link(channel: int) -> str:
    return f"{FENCE}<#{channel}>{FENCE}"


def real_time(moment: datetime) -> str:
    """Shows in each reader's own time zone."""
    return f"{FENCE}<t:{int(moment.timestamp())}:F>{FENCE}"


def link(url: str) -> str:
    return f"{FENCE}<{url}>{FENCE}"


def verbatim(typed: str) -> str:
    """A user's words, in which nothing is taken for the name of a command."""
    return COMMAND_START.sub(f"{FENCE}/{FENCE}", typed)


def those(*lines: tuple[object, str]) -> tuple[str, ...]:
    """The texts whose conditions hold."""
    return tuple(text for condition, text in lines if condition)


class Tone(StrEnum):
    PLAIN = "plain"
    WAITING = "waiting"
    GOOD = "good"
    BAD = "bad"
    SECRET = "secret"


class Verb(StrEnum):
    """What a button or form does. Each game lists its own in a subclass."""


class Button(NamedTuple):
    """Pressing it calls the handler of `verb`, however much later."""

    label: str
    verb: Annotated[Verb, PlainValidator(str), PlainSerializer(str)]  # Stored as its text.
    args: tuple[int | str, ...] = ()
    primary: bool = False
    for_gms: bool = False
    """A player's panel leaves it out. On a message that everyone sees, its label should say so."""


class Option(NamedTuple):
    label: str
    value: int | str
    description: str = ""


class Menu(NamedTuple):
    """Picking an option calls the handler of `verb`, with its value after `args`."""

    placeholder: str
    verb: Annotated[Verb, PlainValidator(str), PlainSerializer(str)]
    args: tuple[int | str, ...]
    options: tuple[Option, ...]


class Section(NamedTuple):
    heading: str
    lines: tuple[str, ...]


def section(heading: str, lines: Iterable[str | None]) -> Section:
    """A section with no lines is not drawn."""
    return Section(heading, tuple(line for line in lines if line))


@dataclass(frozen=True, kw_only=True)
class Card:
    title: str = ""
    lines: tuple[str, ...] = ()
    sections: tuple[Section, ...] = ()
    footer: str = ""
    tone: Tone = Tone.PLAIN
    buttons: tuple[Button, ...] = ()
    menus: tuple[Menu, ...] = ()
    pings: tuple[int, ...] = ()

    def reworded(self, change: Callable[[str], str]) -> "Card":
        """With each of its lines changed."""
        sections = (Section(heading, tuple(map(change, lines))) for heading, lines in self.sections)
        return replace(self, lines=tuple(map(change, self.lines)), sections=tuple(sections))

    @property
    def may_name_a_command(self) -> bool:
        lines = (*self.lines, self.footer, *(line for part in self.sections for line in part.lines))
        return "/" in "".join(lines)

    def quoting(self, typed: Iterable[str]) -> "Card":
        """With these texts of users' made `verbatim`, wherever it repeats them."""
        lines = (line for text in typed if "/" in text for line in text.splitlines())
        phrases = {" ".join(line.split()) for line in lines if COMMAND_START.search(line)}
        if not phrases:
            return self
        any_of = re.compile("|".join(map(re.escape, sorted(phrases, key=len, reverse=True))))
        return self.reworded(lambda line: any_of.sub(lambda found: verbatim(found[0]), line))


@dataclass(frozen=True, kw_only=True)
class Post:
    """A card that the outbox worker owes to a channel."""

    card: Card
    secret: bool = False
    """For the GM-only channel."""
    asks: tuple[int, int] | None = None
    """The proposal, and its version, that reactions to this post decide."""
    replaces: int | None = None
    """The version whose card this overwrites. With `asks`, it stays open."""

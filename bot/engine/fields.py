"""The types that a campaign's state is made of, with their limits and how people type them."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from enum import StrEnum
from functools import cache, cached_property
from inspect import getmembers_static
from typing import Annotated, Any, TypeVar, cast, dataclass_transform, get_args, get_type_hints

import pydantic.dataclasses
from pydantic import ConfigDict, Field, StringConstraints, ValidationError

from bot.common import quantities as q
from bot.common.calendar import read_day
from bot.common.errors import Refusal, quoted, requirement
from bot.common.names import clean, fold

T = TypeVar("T")


MAX_NAME = 60
MAX_TEXT = 1000
MAX_COUNT = 1_000_000
MAX_MONEY = 10**15
MAX_MOMENT = 2000 * q.YEAR

# A failed check names its class, and this leads from the name to the units of its fields.
_VALUES: defaultdict[str, list[type]] = defaultdict(list)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def value(cls: type[T]) -> type[T]:
    """A frozen value that is checked whenever it is made, by `replace` too.

    Loading one from the database checks nothing.
    """
    config = ConfigDict(extra="forbid", allow_inf_nan=False)
    pydantic.dataclasses.dataclass(cls, frozen=True, kw_only=True, config=config)
    _VALUES[cls.__name__].append(cls)
    return cls


def unchecked(held: T, **changes: object) -> T:
    """As `replace`, at a tenth of the cost, for changes that cannot break a limit."""
    values = vars(held) | changes
    for name in cached_properties(type(held)):
        values.pop(name, None)
    return restored(type(held), values)


def restored(kind: type[T], values: dict[str, Any]) -> T:
    """A frozen dataclass with these values, made without running its checks."""
    made = object.__new__(kind)
    if kind.__dictoffset__:
        object.__setattr__(made, "__dict__", values)
    else:
        for name, held in values.items():
            object.__setattr__(made, name, held)
    return made


def _cached_properties(cls: type) -> tuple[str, ...]:
    return tuple(name for name, held in getmembers_static(cls) if isinstance(held, cached_property))


cached_properties = cast(Callable[[type], tuple[str, ...]], cache(_cached_properties))


@dataclass(frozen=True)
class Typed:
    """How a figure is read and shown. A GM can change any field whose type carries one."""

    read: Callable[[str], Any]
    show: Callable[[Any], str] = str
    read_within: Callable[[Any, str], Any] | None = None
    """In place of `read`, where the meaning depends on the other fields of its holder."""
    show_limit: Callable[[Any], str] | None = None
    """In place of `show`, after "at least" or "at most"."""
    choices: tuple[str, ...] = ()
    """Every answer, as shown, if there are only a few."""


@dataclass(frozen=True)
class Ref:
    """Marks the id of another record of this kind, or of a Discord "user" or "channel"."""

    kind: str
    loose: bool = False
    """Whether what it points at may have gone."""


def out_of_range(error: ValidationError) -> Refusal:
    """A broken limit of a stored value, in words and units for the user who broke it."""
    fault = error.errors(include_url=False)[0]
    names = [part for part in fault["loc"] if isinstance(part, str) and part.isidentifier()]
    if not names:
        return Refusal(f"That figure cannot be used: {requirement(fault)}.")
    hints = (get_type_hints(cls, include_extras=True) for cls in _VALUES.get(error.title, ()))
    typed = [each for found in hints for each in _typed_in(found.get(names[-1]))]
    show = (typed[-1].show_limit or typed[-1].show) if typed else None
    # A list is shown whole, which is no way to show a limit on one of its entries.
    plain = show is str or fault["loc"][-1] != names[-1]
    label = names[-1].replace("_", " ").capitalize()
    return Refusal(f"{label} cannot be that: {requirement(fault, None if plain else show)}.")


def _typed_in(hint: object) -> Iterator[Typed]:
    if isinstance(hint, Typed):
        yield hint
    for inner in get_args(hint):
        yield from _typed_in(inner)


def read_whole(text: str) -> int:
    number = q.read_number(text)
    if number != int(number):
        raise Refusal(f"{quoted(text)} must be a whole number.")
    return int(number)


def read_flag(text: str) -> bool:
    if fold(text) in ("yes", "y", "true", "on", "x", "1", "✓", "✔"):
        return True
    if fold(text) in ("no", "n", "false", "off", "0", "-"):
        return False
    raise Refusal(f"{quoted(text)} must be yes or no.")


def read_moment(text: str, start: date | None = None, now: int = 0) -> int:
    """The start of a day, given by its number or, if day 1 fell on `start`, by its date."""
    second = (read_day(text, start, today=now // q.DAY + 1) - 1) * q.DAY
    if not 0 <= second <= MAX_MOMENT:
        raise Refusal(f"{quoted(text)} must be a day from 1 to {MAX_MOMENT // q.DAY + 1:,}.")
    return second


def _read_count(text: str) -> int:
    if not 0 <= (count := read_whole(text)) <= MAX_COUNT:
        raise Refusal(f"{quoted(text)} must be from 0 to {MAX_COUNT:,}.")
    return count


def one_of(choices: type[StrEnum]) -> Typed:
    def read(text: str) -> StrEnum:
        for choice in choices:
            if fold(text) in (fold(choice.value), fold(choice.name)):
                return choice
        raise Refusal(f"{quoted(text)} must be one of: {', '.join(choices)}.")

    return Typed(read, choices=tuple(map(str, choices)))


WHOLE = Typed(read_whole)
MOMENT = Typed(read_moment, lambda second: f"day {second // q.DAY + 1:,}")
_ONE_LINE = r"^[^\p{Cc}\x{FDD0}-\x{FDEF}]*$"

YES_OR_NO = ("yes", "no")
Flag = Annotated[bool, Typed(read_flag, lambda flag: YES_OR_NO[not flag], choices=YES_OR_NO)]
Name = Annotated[
    str, StringConstraints(min_length=1, max_length=MAX_NAME, pattern=_ONE_LINE), Typed(clean)
]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT, pattern=_ONE_LINE), Typed(clean)]
SkillName = Annotated[
    str, StringConstraints(min_length=1, max_length=120, pattern=_ONE_LINE), Typed(clean)
]
Level = Annotated[int, Field(ge=0, le=100), WHOLE]
Modifier = Annotated[int, Field(ge=-50, le=50), WHOLE]
Count = Annotated[int, Field(ge=0, le=MAX_COUNT), WHOLE]
Tally = Annotated[int, Field(ge=0, le=10**14), Typed(_read_count)]
"""A count that the clock adds to, and so can take past the most that a GM may type."""
Percent = Annotated[
    int, Field(ge=0, le=100), Typed(lambda text: read_whole(text.strip(" %")), "{}%".format)
]
Money = Annotated[Decimal, Field(ge=0, le=MAX_MONEY), Typed(q.read_money, q.show_money)]
# Far beyond any sum of inputs, so that the clock can never overflow it.
Balance = Annotated[Decimal, Field(ge=-(10**24), le=10**24)]
Weight = Annotated[Decimal, Field(ge=0, le=10**12), Typed(q.read_weight, q.show_weight)]
Hours = Annotated[
    float, Field(gt=0, le=10**9), Typed(lambda text: float(q.read_number(text)), q.show_number)
]
Period = Annotated[
    int,
    Field(ge=q.HOUR, le=2 * q.YEAR),
    Typed(q.read_rate, q.show_rate, show_limit=q.show_duration),
]
Second = Annotated[int, Field(ge=0, le=2 * MAX_MOMENT)]
"""Game time, in seconds since the campaign began. Play can put off the last day a GM may type."""
Moment = Annotated[Second, MOMENT]
"""A game time that a GM can move."""

Id = Annotated[int, Field(ge=-(2**53), le=2**53)]
Snowflake = Annotated[int, Field(ge=0, lt=2**63)]
UserId = Annotated[Snowflake, Ref("user")]
ChannelId = Annotated[Snowflake, Ref("channel")]
CharacterId = Annotated[Id, Ref("character")]

"""A record, an event or a card without certain users. What was theirs becomes the GMs'."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Set
from dataclasses import fields, is_dataclass
from functools import partial
from itertools import count, product
from string import ascii_uppercase
from typing import Any, TypeVar, cast

from bot.common.cards import FENCE, mention
from bot.common.names import fold
from bot.common.users import FORGOTTEN, NOBODY
from bot.engine.events import Event
from bot.engine.fields import restored
from bot.engine.references import texts

T = TypeVar("T")

_SOMEONE = mention(FORGOTTEN)
_NAMED = re.compile(rf"{FENCE}?<@!?([0-9]{{13,}})>{FENCE}?|([0-9]{{13,}})")
_LONGEST_ID = 20


def event_without(event: Event, users: Set[int]) -> Event:
    return event._replace(
        sentence=_text_without(event.sentence, users, lambda _: _SOMEONE),
        users=tuple(FORGOTTEN if user in users else user for user in event.users),
    )


def without(value: T, users: Set[int]) -> T:
    """For a frozen value of any type. Discord's ids are too large to be a figure of a game."""
    stand_ins: dict[str, str] = defaultdict(partial(next, _unused_words(value)))

    def stand_in(typed: str) -> str:
        # Each typed mention gets its own word, or two skills that name people would merge.
        return _SOMEONE if FENCE in typed else stand_ins[typed]

    def walk(held: Any) -> Any:
        if type(held) is str:
            return _text_without(held, users, stand_in)
        if type(held) is int:
            return NOBODY if held in users else held
        if isinstance(held, dict):
            return {walk(key): walk(item) for key, item in held.items()}
        if type(held) is tuple:
            return tuple(walk(item) for item in held if not (type(item) is int and item in users))
        if isinstance(held, tuple):
            return type(held)(*map(walk, held))
        if is_dataclass(held) and not isinstance(held, type):
            return restored(type(held), {f.name: walk(getattr(held, f.name)) for f in fields(held)})
        return held

    return cast(T, walk(value))


def _text_without(text: str, users: Set[int], stand_in: Callable[[str], str]) -> str:
    def unnamed(found: re.Match[str]) -> str:
        named = int((found[1] or found[2])[:_LONGEST_ID]) in users
        return stand_in(found[0]) if named else found[0]

    return _NAMED.sub(unnamed, text)


def _unused_words(value: object) -> Iterator[str]:
    # Not numbers, which would be read as a skill's level or an Ability's APs.
    used = fold(" ".join(texts(value)))
    suffixes = ("".join(word) for n in count() for word in product(ascii_uppercase, repeat=n))
    words = (f"{_SOMEONE} {suffix}".strip() for suffix in suffixes)
    yield from (word for word in words if fold(word) not in used)

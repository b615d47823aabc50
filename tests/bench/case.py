"""A benchmark case: one thing that a user does, and the kind of work that it is."""

import pkgutil
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from importlib import import_module
from typing import NamedTuple

from tests.bench import cases


class Kind(Enum):
    READS = auto()  # stores nothing and sends no file
    TAPS = auto()  # opens a panel or a form
    FIRST_TAPS = auto()  # opens a panel that has not been drawn since the last change
    WRITES = auto()
    REACTS = auto()  # a reaction, until the post that answers it
    ADVANCES = auto()  # moves the game clock
    IMPORTS = auto()
    EXPORTS = auto()
    DRAWS = auto()  # sends a picture


READS, TAPS, FIRST_TAPS, WRITES, REACTS, ADVANCES, IMPORTS, EXPORTS, DRAWS = Kind


class Case(NamedTuple):
    command: str
    kind: Kind
    note: str
    says: str
    prepare: Callable

    @property
    def name(self):
        return f"/{self.command}" + (f": {self.note}" if self.note else "")

    @property
    def repeatable(self):
        """Whether one campaign will do for every sample."""
        return self.kind in (READS, TAPS, FIRST_TAPS, EXPORTS, DRAWS)

    def confirm(self, exchange):
        """Refuse to time a refusal."""
        answer = exchange.text or str(exchange.data)
        plain = answer.replace("\\", "").replace("**", "").replace("\u200b", "")
        assert self.says in plain, f"{self.name} should say {self.says!r}, but said: {answer}"


_registered = []


def case(command, kind, note="", *, says):
    """Register `async def prepare(shop)`, which sets the scene and returns the act to time."""

    def register(prepare):
        assert says, "A case names some text that only a successful answer holds"
        _registered.append(Case(command, kind, note, says, prepare))
        return prepare

    return register


def slash(command, kind, note="", /, *, says, seat="gm", **options):
    """Register a command that needs no preparation."""

    @case(command, kind, note, says=says)
    async def prepare(shop):
        return partial(getattr(shop, seat).slash, command, **options)


def autocomplete(command, option, typed, *, says, seat="gm"):
    @case(command, READS, f"autocomplete {option} {typed!r}", says=says)
    async def prepare(shop):
        return partial(getattr(shop, seat).complete, command, option, typed)


def all_cases():
    for module in pkgutil.iter_modules(cases.__path__):
        import_module(f"{cases.__name__}.{module.name}")
    return sorted(_registered, key=lambda case: case.name)

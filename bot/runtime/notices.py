"""Faults that a GM should hear of, when the bot cannot post to say so.

Discord takes a private answer to a command even in a channel that is closed to the bot, so each
notice rides on the next one. None is stored: a fault that outlasts a restart is found again.
"""

from collections.abc import Iterable
from enum import Enum, auto


class Fault(Enum):
    POSTS = auto()
    BOARD = auto()
    TICK = auto()


Subject = tuple[int, Fault]
"""A channel, and what is failing there."""


class Notices:
    def __init__(self) -> None:
        self._texts: dict[int, dict[Subject, str]] = {}
        self._readers: dict[Subject, set[int]] = {}

    def leave(self, channel: int, fault: Fault, readers: Iterable[int], text: str) -> None:
        for reader in readers:
            self._texts.setdefault(reader, {})[channel, fault] = text
            self._readers.setdefault((channel, fault), set()).add(reader)

    def withdraw(self, channel: int, fault: Fault | None = None) -> None:
        """With no `fault`, all the notices about the channel."""
        for each in (fault,) if fault else Fault:
            for reader in self._readers.pop((channel, each), ()):
                self._texts.get(reader, {}).pop((channel, each), None)

    def collect(self, reader: int) -> tuple[str, ...]:
        return tuple(self._texts.pop(reader, {}).values())

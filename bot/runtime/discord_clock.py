"""How old an interaction is, by Discord's clock. The host's own may be wrong."""

import asyncio
from typing import NamedTuple

import discord

EARLY_SECONDS = 0.5


class Instant(NamedTuple):
    """One moment on the host's two clocks."""

    wall: float
    monotonic: float

    @classmethod
    def now(cls) -> "Instant":
        return cls(discord.utils.utcnow().timestamp(), asyncio.get_running_loop().time())

    def elapsed(self) -> float:
        # The wall clock can be set back, and the other stops while a laptop sleeps.
        wall, monotonic = self.now()
        return max(wall - self.wall, monotonic - self.monotonic)


class DiscordClock:
    """Every id holds the time at which Discord made it, so each answer's id is a reading."""

    def __init__(self) -> None:
        self._reading: tuple[float, Instant] | None = None
        self.connection_lost = False
        """Whether Discord may have replayed anything. Until then, the host's clock will do."""

    def read(self, message: int, sent: Instant) -> None:
        self._reading = _seconds(message), sent

    def age(self, interaction: int) -> float | None:
        """In seconds, erring on the old side. None if there is no telling."""
        if self._reading:
            then, sent = self._reading
            now = then + sent.elapsed()
        elif self.connection_lost:
            return None
        else:
            now = Instant.now().wall
        age = now - _seconds(interaction)
        return age if age > -EARLY_SECONDS else None


def _seconds(id: int) -> float:
    return ((id >> 22) + discord.utils.DISCORD_EPOCH) / 1000

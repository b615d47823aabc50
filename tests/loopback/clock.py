"""A wall clock that the server and the bot's process share, and that a test can move."""

import mmap
import struct
from datetime import UTC, datetime, timedelta
from pathlib import Path

OFFSET = struct.Struct("d")


class SharedClock:
    def __init__(self, path: Path):
        self.path = path
        with path.open("a+b") as file:
            file.truncate(OFFSET.size)
            self._memory = mmap.mmap(file.fileno(), OFFSET.size)

    @property
    def offset(self) -> float:
        return OFFSET.unpack(self._memory[:])[0]

    def now(self) -> datetime:
        return datetime.now(UTC) + timedelta(seconds=self.offset)

    def advance(self, seconds: float) -> None:
        """Jump forwards, or backwards if `seconds` is negative."""
        self._memory[:] = OFFSET.pack(self.offset + seconds)

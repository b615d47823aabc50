"""The operating system's randomness, fetched a block at a time."""

import os
from io import BytesIO
from random import SystemRandom

BLOCK = 4096


class BufferedRandom(SystemRandom):
    """A call to the system for each throw would cost more than the rest of the throw."""

    def __init__(self) -> None:
        super().__init__()
        self._block = BytesIO()

    def randbytes(self, n: int) -> bytes:
        # One read is atomic, so no two threads are given the same bytes.
        while len(drawn := self._block.read(n)) < n:
            self._block = BytesIO(os.urandom(max(n, BLOCK)))
        return drawn

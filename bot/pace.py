"""Keeps the bot under Discord's global rate limit, which discord.py only reacts to."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

REQUESTS_A_SECOND = 50
HEADROOM = 0.9
BURST = 8


class Pace:
    def __init__(self) -> None:
        self.limit = REQUESTS_A_SECOND
        self._free_at = 0.0
        self._lull_at = 0.0

    @property
    def _gap(self) -> float:
        return 1 / (self.limit * HEADROOM)

    def applied_to(
        self, request: Callable[P, Coroutine[Any, Any, T]]
    ) -> Callable[P, Coroutine[Any, Any, T]]:
        """`request`, with its calls spaced evenly."""

        async def paced(*args: P.args, **kwargs: P.kwargs) -> T:
            now = asyncio.get_running_loop().time()
            turn = max(now, self._free_at)
            self._free_at = turn + self._gap
            await asyncio.sleep(turn - now)
            return await request(*args, **kwargs)

        return paced

    async def lull(self) -> None:
        """Wait until few requests are queued. Bulk work does, so that no user waits behind it."""
        now = asyncio.get_running_loop().time()
        # Work that was only just let through has not yet made its requests, so count it apart.
        self._lull_at = max(now, self._free_at, self._lull_at + self._gap)
        await asyncio.sleep(self._lull_at - now - BURST * self._gap)

"""Keeps the bot under Discord's global rate limit, which discord.py only reacts to."""

import asyncio
import logging
import math
from collections.abc import Callable, Coroutine, Mapping
from types import SimpleNamespace
from typing import Any, ParamSpec, TypeVar

import aiohttp

P = ParamSpec("P")
T = TypeVar("T")

REQUESTS_A_SECOND = 50
HEADROOM = 0.9
BURST = 8
HANDSHAKE_GAP_SECONDS = 1

log = logging.getLogger(__name__)


class _GlobalRateLimit(Exception):
    """Takes a global 429 out of discord.py's hands.

    It would shut every request out while it waited, for good if the waiting one were cancelled,
    and afterwards send them all at once.
    """


class RateLimiter:
    def __init__(self) -> None:
        self.keep_to(REQUESTS_A_SECOND)
        self._free_at = 0.0
        self._spare_at = 0.0
        self._paused_until = 0.0
        self._handshake_at = -math.inf

    def keep_to(self, requests_a_second: int) -> None:
        """Call before the first request."""
        self._gap = 1 / (requests_a_second * HEADROOM)
        self._slots = asyncio.Semaphore(requests_a_second)

    def trace(self) -> aiohttp.TraceConfig:
        """The hooks for the HTTP session of the client whose requests are limited."""
        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(self._space_handshakes)
        trace.on_request_start.append(self._take_slot)
        trace.on_request_end.append(self._free_slot)
        trace.on_request_exception.append(self._free_slot)
        trace.on_request_end.append(self._pause_if_limited)
        return trace

    def applied_to(
        self, request: Callable[P, Coroutine[Any, Any, T]]
    ) -> Callable[P, Coroutine[Any, Any, T]]:
        """`request`, with its calls spaced evenly and repeated after a global 429."""

        async def limited(*args: P.args, **kwargs: P.kwargs) -> T:
            while True:
                await self._take_turn()
                try:
                    return await request(*args, **kwargs)
                except _GlobalRateLimit:
                    files: Any = kwargs.get("files")
                    for file in files or ():
                        file.reset()

        return limited

    async def wait_for_spare(self) -> None:
        """Wait until few requests are queued. Bulk work does, so that no user waits behind it."""
        async with self._slots:
            now = asyncio.get_running_loop().time()
        # Work that was only just let through has not yet made its requests, so count it apart.
        self._spare_at = max(now, self._free_at, self._spare_at + self._gap)
        await asyncio.sleep(self._spare_at - now - BURST * self._gap)

    async def _take_turn(self) -> None:
        while True:
            now = asyncio.get_running_loop().time()
            turn = max(now, self._free_at)
            self._free_at = turn + self._gap
            await asyncio.sleep(turn - now)
            if turn >= self._paused_until:
                return

    async def _take_slot(
        self, _session: object, request: SimpleNamespace, start: aiohttp.TraceRequestStartParams
    ) -> None:
        """A delay at either end bunches requests that were evenly spaced.

        Discord counts one at some moment before it answers, so its slot stays taken until a second
        after that.
        """
        if _is_counted(start.headers):
            await self._slots.acquire()
            request.has_slot = True

    async def _free_slot(self, _session: object, request: SimpleNamespace, _end: object) -> None:
        if vars(request).pop("has_slot", False):
            asyncio.get_running_loop().call_later(1, self._slots.release)

    async def _pause_if_limited(
        self, _session: object, _context: object, end: aiohttp.TraceRequestEndParams
    ) -> None:
        response = end.response
        limited = response.status == 429 and _is_counted(end.headers)
        if limited and response.content_type == "application/json":
            body = await response.json()
            if body.get("global"):
                seconds = body["retry_after"]
                log.warning("Discord's global rate limit holds posts for %.1f seconds.", seconds)
                until = asyncio.get_running_loop().time() + seconds
                self._paused_until = max(self._paused_until, until)
                self._free_at = max(self._free_at, until)
                raise _GlobalRateLimit

    async def _space_handshakes(
        self, _session: object, _context: object, start: aiohttp.TraceRequestStartParams
    ) -> None:
        """discord.py repeats a resume at once, and for ever, if the socket closes before HELLO."""
        if "Upgrade" in start.headers:
            loop = asyncio.get_running_loop()
            if loop.time() - self._handshake_at < HANDSHAKE_GAP_SECONDS:
                await asyncio.sleep(HANDSHAKE_GAP_SECONDS)
            self._handshake_at = loop.time()


def _is_counted(headers: Mapping[str, str]) -> bool:
    """Answers to interactions carry no token, and are exempt."""
    return "Authorization" in headers

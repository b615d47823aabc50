"""Background work that may fail: it is tried again, ever less often, and holds up nothing else."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Iterable
from datetime import datetime
from typing import NamedTuple

import discord

from bot.client import Gadgeteer
from bot.common.errors import Refusal
from bot.common.quantities import HOUR, MINUTE
from bot.runtime.faults import UNDELIVERED, refused
from cogs.shared.poller import Poller

log = logging.getLogger(__name__)

RETRY_SECONDS = 15


class NotYet(Exception):
    """The task cannot be run now, but nothing is wrong."""


class Blocked(Exception):
    """The task cannot be run until a person has put something right."""


DELETED_MEANWHILE = (Refusal, sqlite3.IntegrityError)
EXPECTED = (*UNDELIVERED, *DELETED_MEANWHILE, sqlite3.OperationalError, NotYet, Blocked)


class Wait(NamedTuple):
    since: datetime
    seconds: int
    lasting: bool
    """Whether its cause needs a person, and not just time."""

    @property
    def over(self) -> bool:
        # A clock that has been set back must not lengthen the wait.
        return not 0 <= (discord.utils.utcnow() - self.since).total_seconds() < self.seconds


def back_off(last: Wait | None, *, lasting: bool) -> Wait:
    first, longest = (MINUTE, HOUR) if lasting else (5, 2 * MINUTE)
    seconds = min(max(first, 2 * last.seconds if last else 0), longest)
    return Wait(discord.utils.utcnow(), seconds, lasting)


class RetryQueue:
    """Runs `task_for(key)` on request, never twice at once for one key."""

    def __init__(
        self,
        bot: Gadgeteer,
        name: str,
        task_for: Callable[[int], Awaitable[None]],
        behind: "RetryQueue | None" = None,
    ) -> None:
        """Work asked for with `soon` starts only when the queue `behind` has none left to start."""
        self._behind = behind
        self.waits: dict[int, Wait] = {}
        self._bot = bot
        self._name = name
        self._task_for = task_for
        self._running: dict[int, asyncio.Task[None]] = {}
        self._asked: set[int] = set()
        self._prompted: set[int] = set()
        """Keys whose failure may be out of date: something changed after their run began."""
        self._queue: dict[int, None] = {}
        self._feeder: asyncio.Task[None] | None = None
        self._retrier = Poller(RETRY_SECONDS, "retry what failed", self._retry)

    def now(self, key: int) -> None:
        """For what a user is waiting to see."""
        self._prompted.add(key)
        self._start(key)

    def soon(self, keys: Iterable[int]) -> None:
        """For bulk work. It takes spare requests only, and skips keys that are backing off."""
        for key in keys:
            if key not in self.waits or self.waits[key].over:
                self._queue[key] = None
        if self._queue and (self._feeder is None or self._feeder.done()):
            self._feeder = asyncio.create_task(self._feed())

    def release(self, keys: Iterable[int]) -> None:
        """End the back-off of any of these keys, since its cause may be gone."""
        for key in keys:
            if key in self._running:
                self.now(key)
            elif self.waits.pop(key, None):
                self.soon([key])

    async def finished(self, key: int) -> None:
        """Wait for this key's task, which no longer waits for its turn among bulk work."""
        if key in self._queue:
            self._start(key)
        if task := self._running.get(key):
            await asyncio.wait([task])

    def failed(self, key: int, error: Exception) -> None:
        expected = isinstance(error, EXPECTED)
        lasting = not expected or isinstance(error, Blocked) or refused(error)
        wait = self.waits[key] = back_off(self.waits.get(key), lasting=lasting)
        if expected:
            cause = "it is gone" if isinstance(error, Refusal) else str(error) or repr(error)
            log.warning("%s %d must wait %d seconds: %s", self._name, key, wait.seconds, cause)
        else:
            log.error("%s %d failed", self._name, key, exc_info=error)

    async def stop(self) -> None:
        await self._retrier.stop()
        tasks = (self._feeder, *self._running.values())
        if cancelled := [task for task in tasks if task and task.cancel()]:
            await asyncio.wait(cancelled)

    def _start(self, key: int) -> None:
        self._queue.pop(key, None)
        self._asked.add(key)
        if key not in self._running and not self._bot.admission.closed:
            self._running[key] = asyncio.create_task(self._run(key))

    async def _run(self, key: int) -> None:
        self._bot.admission.track()
        try:
            while key in self._asked and not self._bot.admission.closed:
                self._asked.discard(key)
                self._prompted.discard(key)
                try:
                    await self._task_for(key)
                except Exception as error:
                    self.failed(key, error)
                    if key not in self._prompted:
                        break
                else:
                    self.waits.pop(key, None)
        finally:
            self._asked.discard(key)
            del self._running[key]

    async def _feed(self) -> None:
        while self._queue:
            while self._behind and (first := self._behind._feeder) and not first.done():
                await asyncio.wait([first])
            await self._bot.rate_limiter.wait_for_spare()
            if self._queue:
                self._start(next(iter(self._queue)))

    async def _retry(self) -> None:
        self.soon(key for key in self.waits if key not in self._running)

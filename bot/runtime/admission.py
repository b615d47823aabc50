"""Which interactions the bot takes on, and the work that it has in hand."""

import asyncio
from collections import Counter, OrderedDict
from typing import Any

from bot.common.errors import Refusal
from bot.common.quantities import MINUTE, counted
from bot.runtime.discord_clock import DiscordClock
from db.campaigns import Replay

REMEMBERED = 5000
FINISH_SECONDS = 8


class Admission:
    def __init__(self) -> None:
        self.commands_a_minute: int | None = None
        """For each user. Only `gadgeteer run` sets one, since only it is open to the public."""
        self.closed = False
        self.clock = DiscordClock()
        self._running: set[asyncio.Task[Any]] = set()
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._minute = 0.0
        self._used: Counter[int] = Counter()

    def admit(self, interaction: int, user: int) -> None:
        self.track()  # Even a refusal has to be sent.
        # A repeat must not run at all: its refusal could overtake the first one's answer.
        if interaction in self._seen:
            raise Replay(interaction)
        self._seen[interaction] = None
        if len(self._seen) > REMEMBERED:
            self._seen.popitem(last=False)
        if self.closed:
            raise Refusal("The bot is restarting, and has done nothing. Try again in a minute.")
        if self.commands_a_minute:
            self._count(user, self.commands_a_minute)

    def track(self) -> None:
        """Let the current task finish before the bot stops."""
        if task := asyncio.current_task():
            self._running.add(task)
            task.add_done_callback(self._running.discard)

    async def close(self) -> None:
        """Admit nothing more, and wait a little for the work in hand."""
        self.closed = True
        if self._running:
            await asyncio.wait(self._running, timeout=FINISH_SECONDS)

    def _count(self, user: int, most: int) -> None:
        minute, second = divmod(asyncio.get_running_loop().time(), MINUTE)
        if minute != self._minute:
            self._minute, self._used = minute, Counter()
        self._used[user] += 1
        if self._used[user] > most:
            wait = counted(MINUTE - int(second), "second")
            raise Refusal(f"That is more than {most} commands in a minute. Try again in {wait}.")

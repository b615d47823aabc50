"""Runs each campaign's weekly tick when it falls due, and ends its waits on a stopped clock."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence
from datetime import datetime
from functools import partial

import discord
from discord.ext import commands

from bot.campaign import host_clock, schedule
from bot.client import Gadgeteer
from bot.common.cards import channel_link
from bot.common.quantities import DAY
from bot.engine import stops
from bot.runtime.notices import Fault
from cogs.shared.poller import Poller
from cogs.shared.retry_queue import Wait, back_off
from db import ticks

log = logging.getLogger(__name__)

POLL_SECONDS = 15
BATCH = 200
SECONDS_BEFORE_THE_NEXT = 1

Due = ticks.Tick | ticks.Timeout


class Ticker(commands.Cog):
    def __init__(self, bot: Gadgeteer) -> None:
        self.bot = bot
        self.store = bot.store
        self.waits: dict[int, Wait] = {}
        self.slow: dict[int, asyncio.Task[None]] = {}
        """Ticks that are long, or waiting for their campaign, and go on beside the rest."""
        self.polled: datetime | None = None

    async def cog_load(self) -> None:
        self.poller = Poller(POLL_SECONDS, "run the ticks that are due", self.run_due)

    async def cog_unload(self) -> None:
        await self.poller.stop()
        if slow := [task for task in self.slow.values() if task.cancel()]:
            await asyncio.wait(slow)
        await self._note_use()

    async def run_due(self) -> None:
        now = discord.utils.utcnow()
        if self.polled is None or now < self.polled:
            await self._bring_back(now)
        self.polled = now
        await self._note_use()
        for id in [id for id, task in self.slow.items() if task.done()]:
            self.slow.pop(id).result()
        # Timeouts come first, so that a tick that is due as well finds the clock free.
        await self._run_all(await ticks.timed_out(self.store.database, int(now.timestamp())))
        await self._run_all(await ticks.due(self.store.database, int(now.timestamp())))
        self.bot.dispatch("pulse", "ticking")

    async def _run_all(self, due: Sequence[Due]) -> None:
        due = [tick for tick in due if tick.id not in self.slow]
        ready = [tick for tick in due if tick.id not in self.waits or self.waits[tick.id].over]
        for start in range(0, len(ready), BATCH):
            for tick in ready[start : start + BATCH]:
                await self._start(tick)
            self.bot.dispatch("ticks_run")
            self.bot.dispatch("pulse", "ticking")

    async def _start(self, tick: Due) -> None:
        task = self.slow[tick.id] = asyncio.create_task(self._run(tick))
        await asyncio.wait([task], timeout=SECONDS_BEFORE_THE_NEXT)
        if task.done():
            self.slow.pop(tick.id).result()
        else:
            task.add_done_callback(lambda _: self.bot.dispatch("ticks_run"))

    async def _act(self, due: Due) -> None:
        id, now = due.id, discord.utils.utcnow()
        if isinstance(due, ticks.Timeout):
            await self.store.act(
                id, stops.time_out, key=f"timeout {due.due}", at=now, announce=True
            )
        else:
            operation = partial(schedule.tick, in_use=due.in_use or id in self.store.in_use)
            await self.store.act(id, operation, key=f"tick {due.due}", at=now)

    async def _run(self, tick: Due) -> None:
        try:
            await self._act(tick)
        except sqlite3.OperationalError:
            raise  # The host's fault, which every other tick would meet too.
        except Exception:
            if tick.id in self.store.known:
                log.exception("The tick of campaign %d failed", tick.id)
                if tick.id not in self.waits:
                    self._tell_gms(tick.id)
                self.waits[tick.id] = back_off(self.waits.get(tick.id), lasting=True)
        else:
            if self.waits.pop(tick.id, None):
                self.bot.notices.withdraw(tick.id, Fault.TICK)

    def _tell_gms(self, id: int) -> None:
        if campaign := self.store.cached(id):
            text = (
                f"The weekly tick of {channel_link(id)} failed, and changed nothing. I will keep"
                f" trying. Whoever hosts the bot can look up campaign {id} in its log."
            )
            self.bot.notices.leave(id, Fault.TICK, campaign.state.gms, text)

    async def _note_use(self) -> None:
        """Store which campaigns are in use, so that a restart does not make them look idle."""
        if used := list(self.store.in_use):
            await ticks.note_use(self.store.database, used)
            self.store.in_use.difference_update(used)

    async def _bring_back(self, now: datetime) -> None:
        """The host's clock may have been ahead, and have left ticks in the distant future."""
        for id in await ticks.set_after(self.store.database, int(now.timestamp()) + DAY):
            try:
                await self.store.act(id, host_clock.bring_tick_back, key=f"clock {now}", at=now)
            except Exception:
                log.exception("Could not check the schedule of campaign %d", id)


async def setup(bot: Gadgeteer) -> None:
    await bot.add_cog(Ticker(bot))

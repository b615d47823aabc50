"""Runs each campaign's weekly tick when it falls due."""

import asyncio
import logging
from functools import partial

import discord
from discord.ext import commands

from bot.campaign import schedule
from bot.client import Gadgeteer
from cogs.kit.acting import post_now
from db import campaigns

log = logging.getLogger(__name__)

POLL_SECONDS = 15


class Ticker(commands.Cog):
    def __init__(self, bot: Gadgeteer) -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        self.task = asyncio.create_task(self._poll())

    async def cog_unload(self) -> None:
        self.task.cancel()
        await asyncio.wait([self.task])

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                await self.run_due()
            except Exception:
                log.exception("Could not look for due ticks")

    async def run_due(self) -> None:
        store, now = self.bot.store, discord.utils.utcnow()
        for id, due in await campaigns.due(store.database, int(now.timestamp())):
            try:
                tick = partial(schedule.tick, in_use=id in store.in_use)
                post_now(self.bot, await store.act(id, tick, key=f"tick {due}", at=now))
                store.in_use.discard(id)
            except Exception:
                log.exception("The tick of campaign %s failed", id)


async def setup(bot: Gadgeteer) -> None:
    await bot.add_cog(Ticker(bot))

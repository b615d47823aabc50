"""Delivers the posts that actions owe: in order within a channel, and each exactly once."""

import asyncio
import logging
from collections.abc import Iterable

import discord
from discord.ext import commands

from bot.client import Gadgeteer
from cogs.courier.delivery import Delivery
from cogs.kit.errands import Errands
from db import outbox

log = logging.getLogger(__name__)

SWEEP_SECONDS = 60


class Courier(commands.Cog):
    def __init__(self, bot: Gadgeteer) -> None:
        self.bot = bot
        self.database = bot.store.database

    async def cog_load(self) -> None:
        self.delivery = Delivery(self.bot, doubted=await outbox.first_posts(self.database))
        self.rounds = Errands(self.bot, "Posts to channel", self._round)
        self.sweeper = asyncio.create_task(self._sweep_forever())

    async def cog_unload(self) -> None:
        self.sweeper.cancel()
        await asyncio.wait([self.sweeper])
        await self.rounds.stop()

    @commands.Cog.listener()
    async def on_posts_owed(self, channels: Iterable[int]) -> None:
        for channel in channels:
            self.rounds.now(channel)

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_ticks_run")
    async def sweep(self, *_: object) -> None:
        self.rounds.soon(await outbox.channels(self.database))
        if all(wait.lasting for wait in self.rounds.waits.values()):
            self.bot.dispatch("pulse", "delivering")

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def retry_guild(
        self, _: object, changed: discord.abc.GuildChannel | discord.Role | discord.Member
    ) -> None:
        """Any of these may be the fix that posts are waiting for."""
        guild = changed.guild
        self.rounds.release(place.id for place in (*guild.channels, *guild.threads))

    @commands.Cog.listener()
    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        self.rounds.release([update.thread_id])

    async def _sweep_forever(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            try:
                await self.sweep()
            except Exception:
                log.exception("Could not look for posts owed")

    async def _round(self, channel: int) -> None:
        while not self.bot.door.closed and (owed := await outbox.next_owed(self.database, channel)):
            await self.delivery.deliver(owed)
            self.bot.dispatch("pulse", "delivering")
        self.bot.notices.withdraw(channel)


async def setup(bot: Gadgeteer) -> None:
    await bot.add_cog(Courier(bot))

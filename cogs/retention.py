"""Purges a campaign 30 days after its channel was deleted, or its server removed the bot."""

import asyncio
import logging
from datetime import datetime, timedelta

import discord
from discord.ext import commands

from bot.client import Gadgeteer
from bot.faults import UNDELIVERED, Code
from db import privacy
from db.privacy import Place

log = logging.getLogger(__name__)

GRACE = timedelta(days=30)
BETWEEN_SURVEYS = timedelta(hours=6)
POLL_SECONDS = 15
GONE = (Code.UNKNOWN_CHANNEL, Code.UNKNOWN_GUILD)


class Retention(commands.Cog):
    """An event is only a reason to look. What counts is Discord's answer about the channel."""

    def __init__(self, bot: Gadgeteer) -> None:
        self.bot = bot
        self.store = bot.store
        self.surveyed: datetime | None = None

    async def cog_load(self) -> None:
        self.task = asyncio.create_task(self._poll())

    async def cog_unload(self) -> None:
        self.task.cancel()
        await asyncio.wait([self.task])

    @commands.Cog.listener()
    async def on_shard_ready(self, _: int) -> None:
        """Whatever was deleted while the bot was away sent no event."""
        self.surveyed = None

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def on_guild_change(self, guild: discord.Guild) -> None:
        await self.survey(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """Its threads go with it, and may have had campaigns of their own."""
        await self.survey(channel.guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        if thread.thread_id in self.store.known:
            await self.survey(thread.guild_id)

    @commands.Cog.listener()
    async def on_channel_lost(self, campaign: int) -> None:
        for place in await privacy.places(self.store.database):
            if place.channel == campaign and place.gone_since is None:
                await self._visit(place)

    async def survey(self, guild: int | None = None) -> None:
        for place in await privacy.places(self.store.database, guild):
            await self._visit(place)

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            now = discord.utils.utcnow()
            if self.bot.is_ready() and not (
                self.surveyed and now < self.surveyed + BETWEEN_SURVEYS
            ):
                self.surveyed = now
                try:
                    await self.survey()
                except Exception:
                    log.exception("Could not look for campaigns that have lost their channel")

    async def _visit(self, place: Place) -> None:
        gone, now = await self._is_gone(place), int(discord.utils.utcnow().timestamp())
        if gone is None:
            return
        if gone != (place.gone_since is not None):
            await privacy.set_gone_since(self.store.database, place.channel, now if gone else None)
        elif place.gone_since is not None and now - place.gone_since >= GRACE.total_seconds():
            async with self.store.lock(place.channel):
                await self.store.delete(place.channel)
            log.info("Purged campaign %s, whose channel is gone", place.channel)

    async def _is_gone(self, place: Place) -> bool | None:
        """None if Discord cannot say, as in an outage."""
        guild = self.bot.get_guild(place.guild)
        if guild and guild.unavailable:
            return None
        # A cached thread can outlive its parent, and an archived one is not cached.
        if guild and guild.get_channel(place.channel):
            return False
        await self.bot.pace.lull()
        try:
            await self.bot.fetch_channel(place.channel)
        except discord.NotFound as error:
            return True if error.code in GONE else None
        except discord.Forbidden:
            return guild is None
        except UNDELIVERED:
            return None
        return False


async def setup(bot: Gadgeteer) -> None:
    await bot.add_cog(Retention(bot))

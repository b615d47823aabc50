"""Purges a campaign 30 days after its channel was deleted, or its server removed the bot."""

import logging
from datetime import datetime, timedelta
from functools import partial

import discord
from discord.ext import commands

from bot.client import Gadgeteer
from bot.runtime.faults import GONE, UNDELIVERED
from cogs.retention.lost_links import drop_link
from cogs.retention.warnings import GRACE, Warnings
from cogs.shared import Interaction
from cogs.shared.poller import Poller
from db import links, retention
from db.retention import CampaignLocation

log = logging.getLogger(__name__)

LAST_WARNING = timedelta(days=7)
"""How long before the purge the GMs are warned again."""
LEAST_NOTICE = timedelta(days=3)
"""If the bot was down when that warning was due, the purge waits this long after it."""
BETWEEN_SURVEYS = timedelta(hours=6)
POLL_SECONDS = 15


class Retention(commands.Cog):
    """An event is only a reason to look. What counts is Discord's answer about the channel."""

    def __init__(self, bot: Gadgeteer) -> None:
        self.bot = bot
        self.store = bot.store
        self.surveyed: datetime | None = None
        self.announced: set[int] = set()
        """Servers that the gateway has sent since their shard's latest session began."""
        self.left: set[int] = set()
        """Servers that removed the bot between two sessions, which discord.py goes on caching."""

    async def cog_load(self) -> None:
        self.warnings = Warnings(self.bot, await retention.unwarned(self.store.database))
        self.poller = Poller(POLL_SECONDS, "look for lost channels", self._survey_if_due)

    async def cog_unload(self) -> None:
        await self.poller.stop()
        await self.warnings.dms.stop()

    @commands.Cog.listener()
    async def on_answered(self, interaction: Interaction) -> None:
        await self.warnings.follow(interaction)

    @commands.Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        self.announced -= {guild.id for guild in self.bot.guilds if guild.shard_id == shard}

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def note_presence(self, guild: discord.Guild) -> None:
        self.announced.add(guild.id)
        self.left.discard(guild.id)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        """Whatever was deleted while the bot was away sent no event."""
        self.left |= {
            guild.id
            for guild in self.bot.guilds
            if guild.shard_id == shard and guild.id not in self.announced and not guild.unavailable
        }
        self.surveyed = None

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def on_guild_change(self, guild: discord.Guild) -> None:
        await self.survey(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """Its threads go with it, and may have had campaigns of their own."""
        await drop_link(self.bot, channel.id)
        await self.survey(channel.guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        if thread.thread_id in self.store.known:
            await self.survey(thread.guild_id)

    @commands.Cog.listener()
    async def on_channel_lost(self, campaign: int) -> None:
        place = await retention.place(self.store.database, campaign)
        if place and place.gone_since is None:
            await self._visit(place)

    async def survey(self, guild: int | None = None) -> None:
        for place in await retention.places(self.store.database, guild):
            await self._visit(place)

    async def _survey_if_due(self) -> None:
        now = discord.utils.utcnow()
        if self.bot.is_ready() and not (self.surveyed and now < self.surveyed + BETWEEN_SURVEYS):
            self.surveyed = now
            await self.survey()
            await self._survey_links()

    async def _survey_links(self) -> None:
        """A server that has removed the bot keeps its links, in case it invites the bot back."""
        for link in await links.every(self.store.database):
            gone = await self._is_gone(link.channel, link.guild)
            if gone and await self._is_gone(link.campaign, link.guild) is False:
                await drop_link(self.bot, link.channel)

    async def _visit(self, place: CampaignLocation) -> None:
        gone, database = await self._is_gone(place.channel, place.guild), self.store.database
        if gone is None or (not gone and place.gone_since is None):
            return
        async with self.store.lock(place.channel):
            if await retention.place(database, place.channel) != place:
                return  # A move or another survey came first.
            if gone:
                await self._count_down(place)
            else:
                await database.transaction(partial(retention.stop_count, campaign=place.channel))

    async def _count_down(self, place: CampaignLocation) -> None:
        """The count starts at the first warning, so a restore restarts it by forgetting them."""
        now = int(discord.utils.utcnow().timestamp())
        left = GRACE - timedelta(seconds=now - (place.gone_since or now))
        if not place.warnings:
            await self.warnings.issue(place._replace(gone_since=now, warnings=1))
        elif place.warnings == 1 and left <= LAST_WARNING:
            since = now - int((GRACE - max(left, LEAST_NOTICE)).total_seconds())
            await self.warnings.issue(place._replace(gone_since=since, warnings=2))
        elif left <= timedelta(0):
            await self.store.delete(place.channel)
            log.info("Purged campaign %s, whose channel is gone", place.channel)
            return
        self.warnings.dms.soon([place.channel])

    async def _is_gone(self, channel: int, server: int) -> bool | None:
        """None if Discord cannot say, as in an outage."""
        guild = None if server in self.left else self.bot.get_guild(server)
        if guild and guild.unavailable:
            return None
        # A cached thread can outlive its parent, and an archived one is not cached.
        if guild and guild.get_channel(channel):
            return False
        await self.bot.rate_limiter.wait_for_spare()
        try:
            await self.bot.fetch_channel(channel)
        except discord.NotFound as error:
            return True if error.code in GONE else None
        except discord.Forbidden:
            return guild is None
        except UNDELIVERED:
            return None
        return False


async def setup(bot: Gadgeteer) -> None:
    await bot.add_cog(Retention(bot))

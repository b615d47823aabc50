"""Delivers the posts that operations owe: in order within a channel, and each exactly once."""

from collections.abc import Iterable
from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import Gadgeteer
from bot.runtime.faults import UNDELIVERED
from bot.runtime.notices import Fault
from cogs.outbox.boards import BoardWorker
from cogs.outbox.delivery import Delivery, Held
from cogs.shared.poller import Poller
from cogs.shared.retry_queue import Blocked, RetryQueue
from db import outbox, retention
from db.boards import BoardRow
from db.boards import outdated as outdated_boards

SWEEP_SECONDS = 60


class OutboxWorker(commands.Cog):
    def __init__(self, bot: Gadgeteer) -> None:
        self.bot = bot
        self.database = bot.store.database

    async def cog_load(self) -> None:
        self.delivery = Delivery(self.bot, doubted=await outbox.first_posts(self.database))
        self.rounds = RetryQueue(self.bot, "Posts to channel", self._deliver_all)
        unsure = set(await outdated_boards(self.database))
        self.boards = BoardWorker(self.bot, self.rounds, doubted=unsure)
        self.sweeper = Poller(SWEEP_SECONDS, "look for posts owed", self.sweep)

    async def cog_unload(self) -> None:
        await self.sweeper.stop()
        await self.boards.stop()
        await self.rounds.stop()

    @commands.Cog.listener()
    async def on_board_changed(self, campaign: int) -> None:
        self.boards.changed(campaign)

    @commands.Cog.listener()
    async def on_board_picked_from(self, campaign: int) -> None:
        """A menu sends nothing for the entry that it already shows, until its message is edited."""
        self.boards.doubted.add(campaign)
        self.boards.changed(campaign)

    @commands.Cog.listener()
    async def on_board_wanted(self, campaign: int) -> None:
        self.boards.rounds.now(campaign)

    @commands.Cog.listener()
    async def on_board_orphaned(self, row: BoardRow) -> None:
        with suppress(*UNDELIVERED):
            await self.boards.remove(row)

    @commands.Cog.listener()
    async def on_posts_owed(self, channels: Iterable[int]) -> None:
        for channel in channels:
            self.rounds.now(channel)

    @commands.Cog.listener()
    async def on_readers_changed(self, campaign: int) -> None:
        self.rounds.release(self.delivery.recall_secrets(campaigns=[campaign]))

    @commands.Cog.listener()
    async def on_shard_ready(self, _: int) -> None:
        """A new session has not heard of the fixes that were made before it."""
        self._release((*self.rounds.waits, *self.boards.rounds.waits))
        await self.sweep()

    @commands.Cog.listener("on_ticks_run")
    async def sweep(self) -> None:
        self.rounds.soon(await outbox.channels(self.database))
        await self.boards.sweep()
        if all(wait.lasting for wait in self.rounds.waits.values()):
            self.bot.dispatch("pulse", "delivering")

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    @commands.Cog.listener("on_guild_role_delete")
    async def retry_guild(
        self, changed: discord.abc.GuildChannel | discord.Role | discord.Member, *_: object
    ) -> None:
        """Any of these may be the fix that posts are waiting for."""
        await self.on_guild_join(changed.guild)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._release(place.id for place in (*guild.channels, *guild.threads))
        # An archived thread is in no cache.
        if any(self.bot.get_channel(channel) is None for channel in self.rounds.waits):
            places = await retention.places(self.database, guild.id)
            self._release(place.channel for place in places)

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        self._release([thread.id])

    @commands.Cog.listener()
    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        self._release([update.thread_id])

    def _release(self, channels: Iterable[int]) -> None:
        listed = list(channels)
        self.delivery.recall_secrets(channels=listed)  # The same events can add a reader.
        self.rounds.release(listed)
        self.boards.rounds.release(listed)

    async def _deliver_all(self, channel: int) -> None:
        held: list[int] = []  # Campaigns whose secrets must wait. Other posts go past them.
        while not self.bot.admission.closed and (
            owed := await outbox.next_owed(self.database, channel, held)
        ):
            try:
                await self.delivery.deliver(owed)
            except Held:
                held.append(owed.campaign)
            self.bot.dispatch("pulse", "delivering")
        self.bot.notices.withdraw(channel, Fault.POSTS)
        if held:
            raise Blocked("it is not for GMs only")


async def setup(bot: Gadgeteer) -> None:
    await bot.add_cog(OutboxWorker(bot))

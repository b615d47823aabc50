"""Delivers the posts that actions owe: in order within a channel, and each exactly once."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime

import discord
from discord.ext import commands

from bot.campaign.approval import REACTIONS
from bot.campaign.card import Card, Post
from bot.client import Gadgeteer
from bot.store import rows
from cogs.kit.answer import UNDELIVERED, leave_letter
from cogs.kit.draw import draw
from cogs.kit.mirror import exposure
from db import outbox

log = logging.getLogger(__name__)

SWEEP_SECONDS = 60
CLOCK_SKEW_SECONDS = 600


class Courier(commands.Cog):
    def __init__(self, bot: Gadgeteer) -> None:
        self.bot = bot
        self.database = bot.store.database
        self.rounds: dict[int, asyncio.Task[None]] = {}
        self.owed: set[int] = set()
        self.tried: set[int] = set()

    async def cog_load(self) -> None:
        self.inherited = await outbox.last_id(self.database)
        self.sweeper = asyncio.create_task(self._sweep_forever())

    async def cog_unload(self) -> None:
        tasks = [self.sweeper, *self.rounds.values()]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self.on_posts_owed(await outbox.channels(self.database))

    @commands.Cog.listener()
    async def on_posts_owed(self, channels: Iterable[int]) -> None:
        for channel in channels:
            self.owed.add(channel)
            if channel not in self.rounds:
                self.rounds[channel] = asyncio.create_task(self._round(channel))

    async def _sweep_forever(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            try:
                await self.on_ready()
            except Exception:
                log.exception("Could not look for posts owed")

    async def _round(self, channel: int) -> None:
        try:
            while channel in self.owed:
                self.owed.discard(channel)
                while posts := await outbox.owed(self.database, channel):
                    for id, campaign, at, body in posts:
                        await self._deliver(
                            id, campaign, channel, at, rows.POST.validate_json(body)
                        )
                        await outbox.finish(self.database, id)
                        self.tried.discard(id)
        except UNDELIVERED as error:
            log.warning("Posts to channel %s must wait (%s)", channel, type(error).__name__)
        except Exception:
            log.exception("Posting to channel %s failed", channel)
        finally:
            del self.rounds[channel]

    async def _deliver(self, id: int, campaign: int, channel_id: int, at: int, post: Post) -> None:
        channel = self.bot.get_partial_messageable(channel_id)
        drawn = draw(post.card).message
        if post.replaces is not None:
            if card := await outbox.card_for(self.database, campaign, post.replaces):
                with suppress(discord.NotFound):
                    old = channel.get_partial_message(card.message)
                    await old.edit(content=None, embed=drawn["embed"], view=None)
                await outbox.remove_card(self.database, card.message)
            return
        if post.secret and not await self._still_private(campaign, channel_id):
            return
        message = None
        if id <= self.inherited or id in self.tried:
            message = await self._already_sent(channel, drawn["embed"], at)
        self.tried.add(id)
        message = message or await channel.send(**drawn, nonce=f"{at}-{id}")
        if post.asks:
            await outbox.add_card(self.database, outbox.CardRow(message.id, campaign, *post.asks))
            # Where reactions are blocked, /todo has the same choices as buttons.
            with suppress(discord.Forbidden, discord.NotFound):
                for emoji in REACTIONS:
                    await message.add_reaction(emoji)

    async def _already_sent(
        self, channel: discord.PartialMessageable, embed: discord.Embed, at: int
    ) -> discord.Message | None:
        """A nonce lasts only minutes, so after a crash the channel itself is the record."""
        since = datetime.fromtimestamp(at - CLOCK_SKEW_SECONDS, UTC)
        async for message in channel.history(after=since, limit=1000):
            if message.author == self.bot.user and any(
                (sent.title or "", sent.description or "", sent.footer.text)
                == (embed.title or "", embed.description or "", embed.footer.text)
                for sent in message.embeds
            ):
                return message
        return None

    async def _still_private(self, campaign_id: int, channel: int) -> bool:
        campaign = await self.bot.store.campaign(campaign_id)
        if (why := await exposure(self.bot, campaign, channel)) is None:
            return True
        warning = f"Secrets are not being copied to the GM channel: {why} They are in /gm secrets."
        for gm in campaign.table.gms:
            await leave_letter(self.bot, campaign_id, gm, Card(lines=(warning,)))
        return False


async def setup(bot: Gadgeteer) -> None:
    await bot.add_cog(Courier(bot))

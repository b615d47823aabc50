"""One owed post, and what becomes of it whatever Discord answers."""

import asyncio
import logging
from collections.abc import Container
from dataclasses import replace
from typing import Any

import discord

from bot.campaign.verbs import CampaignVerb
from bot.client import Gadgeteer
from bot.common.cards import Button, Card, Post, Tone, channel_link
from bot.engine.approval import REACTIONS
from bot.engine.state import GMChannel
from bot.runtime.command_mentions import without_ids
from bot.runtime.faults import GONE, UNFIT, Code, refused, why_unfit
from bot.runtime.notices import Fault
from bot.store import rows
from cogs.outbox.history import is_readable, lacking_in, own_messages
from cogs.shared.gm_channel import exposure
from cogs.shared.permissions import MENTION_ME
from cogs.shared.places import away_mark
from cogs.shared.rendering import draw
from cogs.shared.responses import save_reply
from cogs.shared.retry_queue import Blocked, NotYet
from db import outbox
from db.outbox import CardRow, Owed

log = logging.getLogger(__name__)

SEND_SECONDS = 60
STAND_IN = "A post is missing"
UNEDITABLE = (Code.THREAD_ARCHIVED, Code.TOO_MANY_EDITS)


class Held(Exception):
    """A secret post is held, since its channel is not for GMs only."""


class Delivery:
    def __init__(self, bot: Gadgeteer, doubted: set[int]) -> None:
        self.bot = bot
        self.database = bot.store.database
        self.doubted = doubted
        """Posts that may have gone out already, though nothing records it."""
        self._warned: dict[int, str] = {}
        """For each campaign whose secrets are held, the reason that its GMs were given."""
        self._secrets_in_flight: dict[Owed, asyncio.Timeout] = {}

    def recall_secrets(
        self, *, campaigns: Container[int] = (), channels: Container[int] = ()
    ) -> list[int]:
        """Stop those that wait inside discord.py, to be checked again. Returns their channels."""
        recalled = []
        for owed, deadline in self._secrets_in_flight.items():
            if (owed.campaign in campaigns or owed.channel in channels) and not deadline.expired():
                deadline.reschedule(0)
                recalled.append(owed.channel)
        return recalled

    async def deliver(self, owed: Owed) -> None:
        """Settle the post, or raise and leave it owed."""
        post = rows.POST.validate_json(owed.body)
        try:
            await (self._deliver_secret if post.secret else self._deliver)(owed, post)
        except discord.HTTPException as error:
            if not refused(error):
                raise
            if error.code in GONE:
                await self._lose_channel(owed, post)
            elif error.code not in UNFIT:
                await self._tell_gms(owed, self._remedy(owed, error.code))
                raise
            elif post.card.title != STAND_IN:
                await self._stand_in(owed, post, error)
                return
        await outbox.finish(self.database, owed.id)
        self.doubted.discard(owed.id)

    async def _deliver_secret(self, owed: Owed, post: Post) -> None:
        async with asyncio.timeout(None) as self._secrets_in_flight[owed]:
            try:
                if await self._may_post_secret(owed):
                    await self._deliver(owed, post)
            finally:
                del self._secrets_in_flight[owed]

    async def _deliver(self, owed: Owed, post: Post) -> None:
        drawn = draw(post.card, away_mark(owed.campaign, owed.channel)).message
        if post.replaces is None:
            await self._post(owed, post, drawn)
        elif post.asks:
            await self._amend(owed, post, drawn)
        elif card := await outbox.card_for(self.database, owed.campaign, post.replaces):
            try:
                old = self._channel(owed).get_partial_message(card.message)
                await old.edit(content=None, embed=drawn["embed"], view=None)
            except discord.HTTPException as error:
                if error.code in UNEDITABLE:
                    await self._post(owed, post, drawn)
                elif error.code != Code.UNKNOWN_MESSAGE:
                    raise
            await outbox.remove_card(self.database, card.message)

    async def _amend(self, owed: Owed, post: Post, drawn: dict[str, Any]) -> None:
        """Put new terms on an open card. A reaction was to the old terms, so it closes the card."""
        assert post.asks
        assert post.replaces
        if await outbox.card_for(self.database, owed.campaign, post.asks[1]):
            return  # An earlier try got this far.
        if card := await outbox.card_for(self.database, owed.campaign, post.replaces):
            try:
                old = await self._channel(owed).fetch_message(card.message)
                if all(reaction.count == reaction.me for reaction in old.reactions):
                    await old.edit(**drawn)
                    amended = CardRow(card.message, owed.campaign, *post.asks)
                    await outbox.add_card(self.database, amended)
                    return
                closed = Card(title=post.card.title, lines=("Replaced by a newer card.",))
                await old.edit(content=None, embed=draw(closed).message["embed"], view=None)
            except discord.HTTPException as error:
                if not refused(error):
                    raise
            await outbox.remove_card(self.database, card.message)
        await self._post(owed, post, drawn)

    async def _post(self, owed: Owed, post: Post, drawn: dict[str, Any]) -> None:
        again = owed.id in self.doubted
        message = await self._already_sent(owed, drawn) if again else None
        # That search can wait out a long rate limit, and the GM channel can change meanwhile.
        if again and post.secret and not await self._may_post_secret(owed):
            return
        self.doubted.add(owed.id)
        # discord.py's own retries must end while the nonce still guards them.
        async with asyncio.timeout(SEND_SECONDS):
            message = message or await self._send(owed, post, drawn)
        if message and post.asks:
            card = CardRow(message.id, owed.campaign, *post.asks)
            await outbox.add_card(self.database, card)
            if owed.channel == owed.campaign:  # or it has moved, and this card is to be closed
                self.bot.dispatch("card_posted", card, again)
                await _offer_reactions(message)

    async def _send(self, owed: Owed, post: Post, drawn: dict[str, Any]) -> discord.Message | None:
        channel, nonce = self._channel(owed), f"{owed.at}-{owed.id}"
        try:
            return await channel.send(**drawn, nonce=nonce)
        except discord.NotFound as error:
            if error.code != Code.UNKNOWN_MESSAGE:
                raise
        # It did go out, and someone has deleted it. Only a proposal's card is still needed.
        return await channel.send(**drawn, nonce=f"{nonce}r") if post.asks else None

    async def _already_sent(self, owed: Owed, drawn: dict[str, Any]) -> discord.Message | None:
        """A nonce lasts only minutes, so after a crash the channel itself is the record."""
        if not is_readable(self.bot, owed.channel):
            await self._tell_gms(owed, self._remedy(owed, Code.MISSING_PERMISSIONS))
            raise Blocked("its history cannot be read")
        start_id = (await self.bot.store.campaign(owed.campaign)).metadata.start_id
        # A move starts the campaign afresh, but only in its new home.
        after = start_id if owed.channel == owed.campaign else 0
        wanted = _gist(drawn["embed"])
        async for message in own_messages(self.bot, owed.channel, since=owed.at, after=after):
            if wanted in map(_gist, message.embeds):
                return message
        return None

    async def _may_post_secret(self, owed: Owed) -> bool:
        """False if this is no longer the GM channel. Raises while the post must be held."""
        campaign = await self.bot.store.campaign(owed.campaign)
        if (gm_channel := campaign.maybe(GMChannel)) is None or gm_channel.channel != owed.channel:
            return False
        if self.bot.get_channel(owed.channel) is None:
            await self.bot.fetch_channel(owed.channel)
            raise NotYet("Discord has not yet said who can read it")
        if (why := await exposure(self.bot, campaign, owed.channel)) is None:
            self._warned.pop(owed.campaign, None)
            return True
        if self._warned.get(owed.campaign) != why:
            await self._warn_of_gm_channel(
                owed, f"{why} The copies will follow once that is settled."
            )
            self._warned[owed.campaign] = why
        raise Held

    async def _lose_channel(self, owed: Owed, post: Post) -> None:
        if owed.channel == owed.campaign:
            self.bot.dispatch("channel_lost", owed.campaign)
            raise Blocked("it is gone, so its posts wait for the campaign to be moved")
        if post.secret:
            await self._warn_of_gm_channel(owed, "it was deleted. /gm channel picks another.")

    async def _warn_of_gm_channel(self, owed: Owed, why: str) -> None:
        warning = f"Secrets are not being copied to the GM channel: {why} They are in /gm secrets."
        await self._write_to_gms(owed, Card(lines=(warning,)))

    async def _stand_in(self, owed: Owed, post: Post, error: discord.HTTPException) -> None:
        """A post that Discord will never take must not hold up those behind it."""
        await self._write_to_gms(owed, post.card)
        card = Card(
            title=STAND_IN,
            lines=(why_unfit(error), "The GMs have it in /todo, and /log has what happened."),
            footer=post.card.footer,
            tone=Tone.BAD,
            buttons=(Button("My to-do", CampaignVerb.TODO),),
        )
        body = rows.POST.dump_json(replace(post, card=card)).decode()
        await outbox.rewrite(self.database, owed.id, body)

    async def _write_to_gms(self, owed: Owed, card: Card) -> None:
        for gm in (await self.bot.store.campaign(owed.campaign)).state.gms:
            await save_reply(self.bot, owed.campaign, gm, card)

    async def _tell_gms(self, owed: Owed, remedy: str) -> None:
        gms = (await self.bot.store.campaign(owed.campaign)).state.gms
        text = f"I cannot post in {channel_link(owed.channel)}. {remedy} What I owe will follow."
        self.bot.notices.leave(owed.channel, Fault.POSTS, gms, text)

    def _remedy(self, owed: Owed, code: int) -> str:
        if missing := lacking_in(self.bot, owed.channel):
            return f"Give me these permissions there: {', '.join(missing)}."
        if code in (Code.THREAD_LOCKED, Code.THREAD_ARCHIVED):
            return "The thread is locked: have a moderator unlock it."
        place = self.bot.get_channel(owed.channel)
        if code == Code.MISSING_ACCESS and not isinstance(place, discord.abc.GuildChannel):
            return f"If it is a private thread, {MENTION_ME}. I also need View Channel there."
        if code in (Code.MISSING_ACCESS, Code.MISSING_PERMISSIONS):
            return "Check that I can view it, send messages and embed links there."
        return f"Discord refuses, with error {code}: ask whoever hosts the bot."

    def _channel(self, owed: Owed) -> discord.PartialMessageable:
        # An archived thread is in no cache, but can be posted to.
        return self.bot.get_partial_messageable(owed.channel)


def _gist(embed: discord.Embed) -> list[list[str]]:
    """What tells one post from another. Discord trims white space, and commands' ids change."""
    parts = embed.title, embed.description, embed.footer.text
    return [without_ids(part or "").split() for part in parts]


async def _offer_reactions(message: discord.Message) -> None:
    try:
        for emoji in REACTIONS:
            await message.add_reaction(emoji)
    except discord.HTTPException as error:
        if not refused(error):
            raise
        # A GM can still add one, and /todo has the same choices as buttons.
        log.warning("Cannot react to the card %d: %s", message.id, error)

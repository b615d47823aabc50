"""Keeps each campaign's board true, with few edits, and behind every digest and card."""

import asyncio
from hashlib import sha256
from typing import Any

import discord

from bot.campaign.board import NEW, board
from bot.client import Gadgeteer
from bot.common.cards import Card, channel_link
from bot.engine.panels import HOME
from bot.runtime import background
from bot.runtime.faults import GONE, UNFIT, Code, refused, why_unfit
from bot.runtime.notices import Fault
from cogs.outbox.delivery import SEND_SECONDS
from cogs.outbox.history import is_readable, own_messages
from cogs.shared.rendering import control_mark, custom_id, draw
from cogs.shared.responses import MOST_RECORDS_ON_THE_LOOP
from cogs.shared.retry_queue import Blocked, RetryQueue
from db import boards, outbox
from db.boards import BoardRow

SECONDS_BETWEEN_EDITS = 6
MARK = control_mark(panel=HOME)


class BoardWorker:
    def __init__(self, bot: Gadgeteer, posts: RetryQueue, doubted: set[int]) -> None:
        self.bot = bot
        self.database = bot.store.database
        self.posts = posts
        self.doubted = doubted
        """Boards that may not look as they were last recorded to."""
        self.rounds = RetryQueue(bot, "The board of campaign", self._update, behind=posts)
        self._resting: dict[int, asyncio.TimerHandle] = {}
        self._put_off: set[int] = set()

    async def stop(self) -> None:
        for timer in self._resting.values():
            timer.cancel()
        await self.rounds.stop()

    def changed(self, campaign: int) -> None:
        """The first change shows at once. Those that follow it closely share one edit."""
        if campaign in self._resting:
            self._put_off.add(campaign)
        elif campaign not in self.rounds.waits:
            loop = asyncio.get_running_loop()
            self._resting[campaign] = loop.call_later(SECONDS_BETWEEN_EDITS, self._wake, campaign)
            self.rounds.now(campaign)

    async def sweep(self) -> None:
        outdated = await boards.outdated(self.database)
        self.rounds.soon(id for id in outdated if id not in self._put_off)

    async def remove(self, row: BoardRow) -> None:
        """Delete its message, unless that is gone or out of reach."""
        if row.channel and row.message:
            try:
                await self._message(row.channel, row.message).delete()
            except discord.HTTPException as error:
                if not refused(error):
                    raise

    def _wake(self, campaign: int) -> None:
        del self._resting[campaign]
        if campaign in self._put_off:
            self._put_off.remove(campaign)
            self.changed(campaign)

    async def _update(self, id: int) -> None:
        await self.posts.finished(id)
        if id not in self.posts.waits and await outbox.next_owed(self.database, id, []):
            self.changed(id)  # A post is about to go out, and goes first.
            return
        if (row := await boards.get(self.database, id)) is None:
            return
        if not row.changes and not (row.message and id in self.doubted):
            return
        # A change is in the file a moment before it is in memory.
        async with self.bot.store.lock(id):
            view = (await self.bot.store.load(id)).public
        small = view.size <= MOST_RECORDS_ON_THE_LOOP
        card = board(view) if small else await background.call(lambda: board(view))
        try:
            await self._show(row, card)
        except discord.HTTPException as error:
            if error.code in GONE:
                self.bot.dispatch("channel_lost", id)
                raise Blocked("its channel is gone") from None
            if error.code not in UNFIT:
                raise
            await self._tell_gms(id, f"The board is out of date. {why_unfit(error)}")
            await boards.give_up(self.database, row)

    async def _show(self, row: BoardRow, card: Card) -> None:
        id, message = row.campaign, row.message
        shown = sha256(repr(card).encode()).hexdigest()[:16]
        differs = shown != row.shown or id in self.doubted
        self.doubted.add(id)
        if message is None or row.wanted or row.channel != id:
            message = await self._replace(row, draw(card, MARK).message)
        elif differs:
            message = await self._edit(row, message, draw(card, MARK).message)
        await boards.settle(self.database, row, message, shown)
        self.doubted.discard(id)

    async def _edit(self, row: BoardRow, message: int, drawn: dict[str, Any]) -> int:
        try:
            await self._message(row.campaign, message).edit(**drawn)
        except discord.NotFound as error:
            if error.code != Code.UNKNOWN_MESSAGE:
                raise
            return await self._replace(row._replace(channel=None), drawn)
        return message

    async def _replace(self, row: BoardRow, drawn: dict[str, Any]) -> int:
        channel = self.bot.get_partial_messageable(row.campaign)
        message = await self._already_sent(row) if row.was_tried else None
        if message:
            await message.edit(**drawn)
        else:
            now = int(discord.utils.utcnow().timestamp())
            await boards.note_try(self.database, row.campaign, now)
            async with asyncio.timeout(SEND_SECONDS):
                message = await channel.send(**drawn)
        await self.remove(row)
        await self._pin(message)
        return message.id

    async def _already_sent(self, row: BoardRow) -> discord.Message | None:
        """An earlier try may have reached Discord, though nothing records it."""
        if not is_readable(self.bot, row.campaign):
            place = channel_link(row.campaign)
            text = f"I cannot post the board in {place} without Read Message History there."
            await self._tell_gms(row.campaign, text)
            raise Blocked("its history cannot be read")
        new = MARK + custom_id(NEW.verb, NEW.args)
        sent = own_messages(self.bot, row.campaign, since=row.wanted, after=row.message or 0)
        async for message in sent:
            controls = (c for part in message.components for c in getattr(part, "children", ()))
            if any(control.custom_id == new for control in controls):
                return message
        return None

    async def _pin(self, message: discord.Message) -> None:
        try:
            await message.pin()
        except discord.HTTPException as error:
            if not refused(error):
                raise
            id = message.channel.id
            text = (
                f"I could not pin the board in {channel_link(id)}. Pin it yourself, or give me"
                " Pin Messages there and run /board."
            )
            await self._tell_gms(id, text)

    async def _tell_gms(self, id: int, text: str) -> None:
        gms = (await self.bot.store.campaign(id)).state.gms
        self.bot.notices.leave(id, Fault.BOARD, gms, text)

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self.bot.get_partial_messageable(channel).get_partial_message(message)

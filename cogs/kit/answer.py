"""Answering an interaction: in time, and never in public if it was meant to be private."""

import asyncio
import io
import logging
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Any

import discord

from bot.campaign.card import Card, Post, Tone
from bot.client import Gadgeteer
from bot.faults import UNDELIVERED, UNFIT, Code, why_unfit
from bot.rules.errors import Refusal
from bot.store import rows
from cogs.kit import Ask
from cogs.kit.draw import as_text, draw
from db import outbox

log = logging.getLogger(__name__)

DEFER_AFTER = 1.8


def home(ask: Ask) -> int | None:
    """The campaign that this channel plays in. A thread without its own uses its parent's."""
    known = ask.client.store.known
    if ask.channel_id in known:
        return ask.channel_id
    parent = ask.channel.parent_id if isinstance(ask.channel, discord.Thread) else None
    return parent if parent in known else None


def plays_in_parent(ask: Ask) -> bool:
    return home(ask) not in (None, ask.channel_id)


@asynccontextmanager
async def patience(ask: Ask) -> AsyncIterator[None]:
    """Around anything that may wait: defers the interaction before Discord gives up on it."""
    loop = asyncio.get_running_loop()
    deferrals: list[asyncio.Task[None]] = []
    deadline = ask.extras.setdefault("defer_at", loop.time() + DEFER_AFTER)
    timer = loop.call_at(deadline, lambda: deferrals.append(loop.create_task(_defer(ask))))
    try:
        yield
    finally:
        timer.cancel()
        for deferral in deferrals:
            await deferral


async def say(ask: Ask, text: str, *, private: bool = False) -> None:
    await reply(ask, Card(lines=(text,)), private=private)


async def reply(
    ask: Ask,
    card: Card,
    *,
    private: bool = False,
    files: Sequence[discord.File] = (),
    image: discord.File | None = None,
    keep: bool = True,
) -> None:
    """Send a card, with `image` inside it. If it does not all fit, its text is attached too.

    With `keep`, one that Discord does not take is posted later or, if private, waits in /todo.
    """
    message, left_out = draw(card, for_parent=plays_in_parent(ask))
    files = [*files, *filter(None, [image])]
    if left_out:
        files.append(discord.File(io.BytesIO(as_text(card).encode()), "in-full.txt"))
    if image and "embed" in message:
        message["embed"].set_image(url=image.uri)
    if files:
        message["files"] = files
    campaign = home(ask)
    if campaign and not private:
        ask.client.store.in_use.add(campaign)
    try:
        await _send(ask, message, private)
    except UNDELIVERED as error:
        log.warning("A reply was not delivered: %s", str(error) or type(error).__name__)
        if isinstance(error, discord.HTTPException) and error.code in UNFIT:
            await _whisper(ask, why_unfit(error), "Anything that the command changed is in /log.")
        elif campaign and keep:
            # The disk may be full, or the campaign just deleted.
            with suppress(sqlite3.OperationalError, sqlite3.IntegrityError, Refusal):
                await _keep(ask, campaign, card, private)
    else:
        if notices := ask.client.notices.collect(ask.user.id):
            await _whisper(ask, *notices)


async def turn_page(ask: Ask, card: Card) -> None:
    """Redraw the private message whose button was pressed. Any other gets a private reply."""
    if ask.message is None or not ask.message.flags.ephemeral or ask.response.is_done():
        await reply(ask, card, private=True)
        return
    with suppress(*UNDELIVERED):
        blank: dict[str, Any] = {"content": None, "embed": None, "view": None}
        page = draw(card, for_parent=plays_in_parent(ask)).message
        await ask.response.edit_message(**blank | page)


async def leave_letter(bot: Gadgeteer, campaign: int, reader: int, card: Card) -> None:
    """Keep a private message for its reader's /todo. A GM's is theirs only while they are one."""
    if (await bot.store.campaign(campaign)).is_gm(reader):
        card = replace(card, tone=Tone.SECRET)
    body = rows.CARD.dump_json(card).decode()
    await outbox.add_letter(bot.store.database, campaign, reader, body)


async def _defer(ask: Ask) -> None:
    # It is too early to know whether the answer is secret, so the placeholder is private.
    if not (ask.response.is_done() or ask.extras.get("tried")):
        ask.extras["tried"] = ask.extras["placeholder"] = True
        with suppress(*UNDELIVERED):
            await ask.response.defer(ephemeral=True, thinking=True)


async def _send(ask: Ask, message: dict[str, Any], private: bool) -> None:
    placeholder = ask.extras.pop("placeholder", False)
    if not ask.response.is_done():
        # After an earlier try whose outcome is unknown, only Discord can say which this is.
        tried, ask.extras["tried"] = ask.extras.get("tried"), True
        if await _respond(ask, message, private) or not tried:
            return
    if placeholder and not private:
        await ask.edit_original_response(content="Done.")
    await ask.followup.send(**message, ephemeral=private)


async def _respond(ask: Ask, message: dict[str, Any], private: bool, *, retry: bool = True) -> bool:
    """Give the first response. False if Discord says that it already has one."""
    try:
        await ask.response.send_message(**message, ephemeral=private)
    except UNDELIVERED as error:
        for file in message.get("files", ()):
            file.reset()
        if retry and not isinstance(error, discord.HTTPException):
            # The connection dropped. Discord takes only one, so a second try doubles nothing.
            return await _respond(ask, message, private, retry=False)
        if getattr(error, "code", None) != Code.ALREADY_ANSWERED:
            raise
        return False
    return True


async def _whisper(ask: Ask, *lines: str) -> None:
    with suppress(*UNDELIVERED):
        await _send(ask, draw(Card(lines=lines)).message, private=True)


async def _keep(ask: Ask, campaign: int, card: Card, private: bool) -> None:
    if private:
        await leave_letter(ask.client, campaign, ask.user.id, card)
        return
    # The courier knows a post by its footer.
    footer = " · ".join(filter(None, (card.footer, f"Reply {ask.id}")))
    body = rows.POST.dump_json(Post(card=replace(card, footer=footer))).decode()
    now = int(discord.utils.utcnow().timestamp())
    channel = ask.channel_id or campaign
    await outbox.add(ask.client.store.database, campaign, channel, now, body)
    ask.client.dispatch("posts_owed", {channel})

"""Answering an interaction: in time, and never in public if it was meant to be private."""

import asyncio
import io
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

import discord

from bot.campaign.panels import framed
from bot.client import Gadgeteer
from bot.common.cards import Card, Post, Tone
from bot.common.errors import Refusal
from bot.common.users import NOBODY
from bot.engine.records import Thing
from bot.engine.views import V
from bot.runtime import background
from bot.runtime.discord_clock import Instant
from bot.runtime.faults import UNDELIVERED, UNFIT, Code, why_unfit
from bot.store import rows
from cogs.shared import Interaction, parts_sent
from cogs.shared.places import away_mark, campaign_here
from cogs.shared.rendering import as_text, control_mark, draw
from db import ledger, outbox, receipts

log = logging.getLogger(__name__)

DEFER_AFTER = 1.8
DEFERRAL_SECONDS = 5
MOST_RECORDS_ON_THE_LOOP = 100


class Expired(Exception):
    """Discord has told the user that the bot did not respond, so nothing may come of it."""


class Rehearsed(Exception):
    """A command that was only being tried has come to its first effect, with nothing refused."""


@dataclass
class Progress:
    """How far the answer to one interaction has got."""

    defer_at: float | None = None
    """By the event loop's clock. It is worked out when something first has to wait."""
    deferral: asyncio.Task[None] | None = None
    tried: bool = False
    """Whether a first response has been sent, whatever came of it."""
    placeholder: bool = False
    """Whether the user may be looking at "thinking…"."""
    names_hidden: bool = False
    """Discord shows anyone the options of a command that is answered in public."""
    posted_in: str | None = None
    """A last line for the answer, which says where the rest of the news went."""
    repeats: str | None = None
    """The digest of the command that this press has the bot carry out a second time."""
    panel: int | None = None
    """The id of the thing on whose panel the answer is to be shown."""
    adds: Card | None = None
    """Lines and buttons that go with the answer there."""
    rehearsing: bool = False
    """Whether the command is only being tried, so that it must change and answer nothing."""

    @property
    def private(self) -> bool:
        """Whether the answer is for the user alone, so that any news must be posted apart."""
        return self.names_hidden or self.panel is not None


def progress(interaction: Interaction) -> Progress:
    if (found := interaction.extras.get("progress")) is None:
        found = interaction.extras["progress"] = Progress()
    return cast(Progress, found)


def mark_of(interaction: Interaction) -> str:
    whose = away_mark(campaign_here(interaction), interaction.channel_id)
    return whose + control_mark(panel=progress(interaction).panel)


def _in_place(interaction: Interaction) -> bool:
    """Whether the answer takes the place of the private panel whose control was used."""
    message = interaction.message
    return progress(interaction).panel is not None and bool(message and message.flags.ephemeral)


@asynccontextmanager
async def auto_defer(interaction: Interaction) -> AsyncIterator[None]:
    """Around anything that may wait: defers the interaction before Discord gives up on it."""
    state, loop = progress(interaction), asyncio.get_running_loop()
    if state.defer_at is None:
        age = interaction.client.admission.clock.age(interaction.id) or 0
        state.defer_at = loop.time() + DEFER_AFTER - age
    timer = loop.call_at(state.defer_at, _start_deferral, interaction)
    try:
        yield
    finally:
        timer.cancel()
        if state.deferral:
            await state.deferral


async def overview(interaction: Interaction, view: V, draw: Callable[[V], Card]) -> Card:
    """A card that looks at everything in a campaign, which for a large one is slow."""
    if view.size <= MOST_RECORDS_ON_THE_LOOP:
        return draw(view)
    async with auto_defer(interaction):
        return await background.call(lambda: draw(view))


async def defer(interaction: Interaction) -> None:
    _start_deferral(interaction)
    if deferral := progress(interaction).deferral:
        await deferral


async def require_answerable(interaction: Interaction) -> None:
    """Just before a change is committed. Of an old interaction, only Discord can say."""
    age = interaction.client.admission.clock.age(interaction.id)
    if age is None or age > DEFER_AFTER or progress(interaction).deferral:
        await defer(interaction)
        if not interaction.response.is_done():
            raise Expired


async def say(interaction: Interaction, text: str, *, private: bool = False) -> None:
    await reply(interaction, Card(lines=(text,)), private=private)


async def reply(
    interaction: Interaction,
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
    state, campaign, store = (
        progress(interaction),
        campaign_here(interaction),
        interaction.client.store,
    )
    if state.rehearsing:
        raise Rehearsed
    if state.posted_in:
        card, state.posted_in = replace(card, lines=(*card.lines, state.posted_in)), None
    values = (part.get("value") for part in parts_sent(interaction.data))
    card = card.quoting(value for value in values if isinstance(value, str))
    private, shown = private or state.private, card
    if files and not state.placeholder:
        state.panel = None  # A file must outlast the next tap, so it gets a message of its own.
    if state.panel is not None and campaign:
        if adds := state.adds:
            shown = replace(card, lines=(*adds.lines, *card.lines), buttons=adds.buttons)
        shown = await _on_panel(interaction, campaign, state.panel, shown)
    message, left_out = draw(shown, mark_of(interaction))
    files = [*files, *filter(None, [image])]
    if left_out:
        files.append(discord.File(io.BytesIO(as_text(shown).encode()), "in-full.txt"))
    if image and "embed" in message:
        message["embed"].set_image(url=image.uri)
    if files:
        message["files"] = files
    try:
        await _send(interaction, message, private)
    except UNDELIVERED as error:
        log.warning("A reply was not delivered: %s", str(error) or type(error).__name__)
        code = getattr(error, "code", None)
        if isinstance(error, discord.HTTPException) and code in UNFIT:
            await _say_privately(
                interaction, why_unfit(error), "Anything that the command changed is in /log."
            )
            await store.receipts.settle(interaction.id)
            return
        if committed := store.receipts.unanswered.get(interaction.id):
            committed.lost = True
        # A late roll, say, has probably been made again, so the table must not get both.
        if campaign and keep and (committed or private or code != Code.UNKNOWN_INTERACTION):
            # The disk may be full, or the campaign just deleted.
            with suppress(sqlite3.OperationalError, sqlite3.IntegrityError, Refusal):
                await reroute(
                    interaction.client,
                    interaction.id,
                    card,
                    campaign=campaign,
                    channel=interaction.channel_id or campaign,
                    reader=interaction.user.id if private else None,
                )
    else:
        if campaign and (not private or state.panel is not None):
            store.in_use.add(campaign)
        await store.receipts.settle(interaction.id)
        state.panel = None  # Anything further is an ordinary message.
        interaction.client.dispatch("answered", interaction)
        if notices := interaction.client.notices.collect(interaction.user.id):
            await _say_privately(interaction, *notices)


async def _on_panel(interaction: Interaction, id: int, panel: int, answer: Card) -> Card:
    store, user = interaction.client.store, interaction.user.id
    campaign, can_undo = await store.campaign(id), id in store.undoable
    if not can_undo and campaign.is_gm(user) and not (answer.title or campaign.maybe(Thing, panel)):
        async with auto_defer(interaction):
            can_undo = await ledger.can_undo(store.database, id)
    frame = partial(framed, user=user, id=panel, answer=answer, can_undo=can_undo)
    return await overview(interaction, campaign, frame)


async def turn_page(interaction: Interaction, card: Card) -> None:
    """Redraw the private message whose button was pressed. Any other gets a private reply."""
    if (
        interaction.message is None
        or not interaction.message.flags.ephemeral
        or interaction.response.is_done()
        or progress(interaction).panel is not None
    ):
        await reply(interaction, card, private=True)
        return
    with suppress(*UNDELIVERED):
        page = draw(card, mark_of(interaction)).message
        await interaction.response.edit_message(**_in_place_of_all(page))


def _in_place_of_all(message: dict[str, Any]) -> dict[str, Any]:
    """An edit keeps whatever it does not name."""
    edit = {"content": None, "embed": None, "view": None} | message
    edit["attachments"] = edit.pop("files", [])
    return edit


async def save_reply(bot: Gadgeteer, campaign: int, reader: int, card: Card) -> None:
    """Keep a private message for its reader's /todo. A GM's is theirs only while they are one."""
    if (await bot.store.campaign(campaign)).is_gm(reader):
        card = replace(card, tone=Tone.SECRET)
    body = rows.CARD.dump_json(card).decode()
    await outbox.save_reply(bot.store.database, campaign, reader, body)


async def reroute(
    bot: Gadgeteer,
    interaction_id: int,
    card: Card,
    *,
    campaign: int,
    channel: int,
    reader: int | None,
) -> None:
    """Post an answer that did not arrive or, if it has one `reader`, leave it in their /todo."""
    database, now = bot.store.database, int(discord.utils.utcnow().timestamp())
    if reader is not None:
        if reader != NOBODY:  # They have since asked to be forgotten.
            await save_reply(bot, campaign, reader, card)
        await receipts.reroute(database, interaction_id, now, None)
        return
    # The outbox worker knows a post by its footer.
    footer = " · ".join(filter(None, (card.footer, f"Reply {interaction_id}")))
    body = rows.POST.dump_json(Post(card=replace(card, footer=footer))).decode()
    await receipts.reroute(database, interaction_id, now, (campaign, channel, body))
    bot.dispatch("posts_owed", {channel})


def _start_deferral(interaction: Interaction) -> None:
    state = progress(interaction)
    if not (interaction.response.is_done() or state.tried):
        state.tried = state.placeholder = True
        state.deferral = asyncio.create_task(_defer(interaction))


async def _defer(interaction: Interaction) -> None:
    # It is too early to know whether the answer is secret, so the placeholder is private.
    with suppress(*UNDELIVERED):
        async with asyncio.timeout(DEFERRAL_SECONDS):
            thinking = not _in_place(interaction)
            await _timed(interaction, interaction.response.defer(ephemeral=True, thinking=thinking))


async def _timed(interaction: Interaction, response: Awaitable[Any]) -> None:
    sent = Instant.now()
    if (message := getattr(await response, "message_id", None)) and not _in_place(interaction):
        interaction.client.admission.clock.read(message, sent)


async def _send(interaction: Interaction, message: dict[str, Any], private: bool) -> None:
    state = progress(interaction)
    if not interaction.response.is_done():
        # After an earlier try whose outcome is unknown, only Discord can say which this is.
        tried, state.tried = state.tried, True
        if await _respond(interaction, message, private) or not tried:
            state.placeholder = False
            return
    if state.placeholder:
        answer = message if private else {"content": "Done."}
        await interaction.edit_original_response(**_in_place_of_all(answer))
        state.placeholder = False
        if private:
            return
    await interaction.followup.send(**message, ephemeral=private)


async def _respond(
    interaction: Interaction, message: dict[str, Any], private: bool, *, retry: bool = True
) -> bool:
    """Give the first response. False if Discord says that it already has one."""
    try:
        if _in_place(interaction):
            await interaction.response.edit_message(**_in_place_of_all(message))
        else:
            sending = interaction.response.send_message(**message, ephemeral=private)
            await _timed(interaction, sending)
    except UNDELIVERED as error:
        for file in message.get("files", ()):
            file.reset()
        if retry and not isinstance(error, discord.HTTPException):
            # The connection dropped. Discord takes only one, so a second try doubles nothing.
            return await _respond(interaction, message, private, retry=False)
        if getattr(error, "code", None) != Code.ALREADY_ANSWERED:
            raise
        return False
    return True


async def _say_privately(interaction: Interaction, *lines: str) -> None:
    progress(interaction).panel = None
    with suppress(*UNDELIVERED):
        await _send(interaction, draw(Card(lines=lines)).message, private=True)

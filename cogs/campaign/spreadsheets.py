"""The campaign as a workbook, and loading a spreadsheet into it.

A preview carries its file, and the GM's choices are a draft, so its controls outlive a restart.
"""

import asyncio
import io
from collections import deque
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

import discord
from discord import app_commands
from discord.ext import commands
from pydantic import TypeAdapter

from bot.campaign.spreadsheet import cards, loading, marks, workbook
from bot.campaign.spreadsheet.cards import LoadVerb
from bot.campaign.spreadsheet.matching import Choices, Layout, lay_out
from bot.common import spreadsheets
from bot.common.cards import Card, those
from bot.common.errors import Refusal
from bot.common.spreadsheets import LARGEST_FILE, Sheet
from bot.engine.stale import Stale
from bot.engine.transaction import Context
from bot.games.catalog import CATALOG
from bot.runtime import background
from bot.runtime.controls import Controls
from bot.runtime.faults import UNDELIVERED
from bot.runtime.worker import WorkerError
from bot.store import export
from bot.store.accounts import accounts
from cogs.shared import Interaction
from cogs.shared.filenames import export_name
from cogs.shared.forms import load_draft
from cogs.shared.operations import as_gm, campaign_id, gm_view, perform, report
from cogs.shared.rendering import as_text, draw
from cogs.shared.responses import auto_defer, mark_of, progress
from cogs.shared.uploads import download, parsed, send_file
from db import drafts

ROOM_FOR_ACCOUNTS = 100_000
_CHOICES = TypeAdapter(Choices)


class Upload(NamedTuple):
    name: str
    data: bytes
    sheets: list[Sheet]

    async def layouts(self, choices: Choices) -> list[Layout]:
        return await background.call(lambda: list(lay_out(CATALOG, self.sheets, choices)))


class Previewed(NamedTuple):
    upload: Upload
    choices: Choices
    tried: loading.Attempt


_latest: deque[Previewed] = deque(maxlen=1)
"""A large file takes seconds to read and to try, and the next press is nearly always about it."""


class Spreadsheets(commands.Cog):
    @app_commands.command(name="spreadsheet")
    async def send_workbook(self, interaction: Interaction) -> None:
        """The campaign as a workbook, which a GM can edit and load back"""
        store, id = interaction.client.store, (await gm_view(interaction)).channel
        async with auto_defer(interaction):
            async with store.held(id) as campaign:
                books = await accounts(store.database, campaign.public, ROOM_FOR_ACCOUNTS)
            view = campaign.seen_by(interaction.user.id)
            pages = workbook.pages(view, marks.campaign_key(campaign), books.data)
            data = await asyncio.to_thread(spreadsheets.write_workbook, await background.run(pages))
        if len(data) > export.LARGEST_FILE:
            raise Refusal("This campaign is too large for a workbook. Use /campaign export.")
        lines = those(
            (view.sees_hidden, "It holds secrets, so keep it from the players."),
            (view.sees_hidden, "Edit it or add rows, and bring it back with /campaign load."),
            (not view.sees_hidden, "All that the players know, with a tab for each kind of thing."),
            (
                not books.complete,
                "It has the latest accounts. /campaign accounts goes further back.",
            ),
        )
        name = export_name(view, "gm" if view.sees_hidden else "players", "xlsx")
        await send_file(interaction, Card(lines=lines), name, data)

    @app_commands.command(name="load")
    async def load_spreadsheet(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Add and change things from a spreadsheet, after a preview (GM)

        Args:
            file: XLSX, ODS, CSV or TSV, with your own headings. The table is not shown it
        """
        progress(interaction).panel = None  # The preview is a message of its own.
        await as_gm(interaction, loading.TO_LOAD)
        async with auto_defer(interaction):
            upload = await _read(file)
            card = await _preview(interaction, upload, Choices(), 0)
        await send_file(interaction, card, upload.name, upload.data)


async def apply(interaction: Interaction, draft: int, shown: int) -> None:
    async with auto_defer(interaction):
        upload, choices = await _resume(interaction, draft)
        tried = await _attempt(interaction, upload, choices)
    operation = partial(loading.load, tried=tried, shown=shown)
    try:
        done = await perform(interaction, operation, announce=True, bulky=True)
    except Stale as stale:
        async with auto_defer(interaction):
            card = await _preview(interaction, upload, choices, draft)
        lines = (f"{stale} This is how it stands now.", *card.lines)
        await _redraw(interaction, upload, replace(card, lines=lines))
    else:
        _latest.clear()
        await report(interaction, done, private=True)


async def pick_sheet(interaction: Interaction, draft: int, sheet: int) -> None:
    await _choose(interaction, draft, sheet)


async def pick_kind(interaction: Interaction, draft: int, sheet: int, title: str) -> None:
    await _choose(interaction, draft, sheet, kind=title)


async def pick_column(interaction: Interaction, draft: int, sheet: int, _: int, at: int) -> None:
    async with auto_defer(interaction):
        upload, choices = await _resume(interaction, draft)
        layout = (await upload.layouts(choices))[sheet]
    await _redraw(interaction, upload, cards.column_card(layout, sheet, at, draft))


async def take_for(
    interaction: Interaction, draft: int, sheet: int, at: int, _: int, heading: str
) -> None:
    await _choose(interaction, draft, sheet, column=(at, heading))


async def _choose(
    interaction: Interaction,
    draft: int,
    sheet: int,
    *,
    kind: str | None = None,
    column: tuple[int, str] | None = None,
) -> None:
    async with auto_defer(interaction):
        upload, choices = await _resume(interaction, draft)
        choices.sheet = sheet
        if kind:
            choices.kinds[sheet], choices.columns[sheet] = kind, {}
        if column:
            picked, (at, heading) = choices.columns.setdefault(sheet, {}), column
            picked.pop(at, None)  # The latest choice comes last, and so wins.
            picked[at] = heading
        database, user = interaction.client.store.database, interaction.user.id
        id = campaign_id(interaction)
        draft = await drafts.save(database, id, user, interaction.id, asdict(choices), draft)
        card = await _preview(interaction, upload, choices, draft)
    await _redraw(interaction, upload, card)


async def _read(file: discord.Attachment) -> Upload:
    data = await download(file, LARGEST_FILE)
    for known in _latest:
        if (known.upload.name, known.upload.data) == (file.filename, data):
            return known.upload
    read = partial(spreadsheets.read_sheets, title=PurePath(file.filename).stem)
    try:
        sheets = await parsed(data, read, confined=spreadsheets.is_workbook(data))
    except WorkerError:
        raise Refusal(spreadsheets.UNREADABLE) from None
    return Upload(file.filename, data, sheets)


async def _resume(interaction: Interaction, draft: int) -> tuple[Upload, Choices]:
    await as_gm(interaction, loading.TO_LOAD)
    if not interaction.message or not interaction.message.attachments:
        raise Refusal("Discord no longer has that file. Run /campaign load again.")
    choices = _CHOICES.validate_python(await load_draft(interaction, draft) if draft else {})
    return await _read(interaction.message.attachments[0]), choices


async def _attempt(interaction: Interaction, upload: Upload, choices: Choices) -> loading.Attempt:
    campaign = await gm_view(interaction)
    for known in _latest:
        if (
            known.upload is upload
            and known.choices == choices
            and known.tried.copy.before is campaign
        ):
            return known.tried
    dice = interaction.client.store.dice
    context = Context(user=interaction.user.id, at=discord.utils.utcnow(), dice=dice)
    tried = await background.run(loading.attempt(campaign, context, await upload.layouts(choices)))
    _latest.append(Previewed(upload, choices, tried))
    return tried


async def _preview(interaction: Interaction, upload: Upload, choices: Choices, draft: int) -> Card:
    layouts, _, outcome = await _attempt(interaction, upload, choices)
    return await background.call(lambda: cards.preview(CATALOG, layouts, outcome, choices, draft))


async def _redraw(interaction: Interaction, upload: Upload, card: Card) -> None:
    """In place of the preview, which keeps its file. A slow answer is a new message instead."""
    if interaction.response.is_done() or not interaction.message:
        await send_file(interaction, card, upload.name, upload.data)
        return
    message, left_out = draw(card, mark_of(interaction))
    files: list[discord.Attachment | discord.File] = [interaction.message.attachments[0]]
    if left_out:
        files.append(discord.File(io.BytesIO(as_text(card).encode()), "in-full.txt"))
    with suppress(*UNDELIVERED):
        await interaction.response.edit_message(**message, attachments=files)


CONTROLS: Controls = {
    LoadVerb.APPLY: apply,
    LoadVerb.SHEET: pick_sheet,
    LoadVerb.KIND: pick_kind,
    LoadVerb.COLUMN: pick_column,
    LoadVerb.TAKE_FOR: take_for,
}

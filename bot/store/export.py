"""A campaign as a JSON file: whole for a GM, or as much as the players know."""

import asyncio
import gzip
import json
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from bot.campaign import overrides
from bot.campaign.digest import dated
from bot.common.cards import FENCE
from bot.common.errors import Refusal
from bot.engine.records import Record, Thing
from bot.engine.state import Metadata
from bot.engine.views import GMView, PublicView, View
from bot.runtime import background
from bot.runtime.background import Steps, listing
from bot.store import rows
from db import ledger
from db.connection import Database
from db.ledger import LedgerRow

FORMAT = 2
FULL, PLAYERS = "campaign", "players' view"
LARGEST_FILE = 10 * 2**20
"""Discord's upload limit on any server."""
LARGEST_UNPACKED = 32 * 2**20
EXACT_DIGITS = 15


class Export(NamedTuple):
    data: bytes
    extension: str
    complete: bool = True
    """False if the oldest of the log had to be left out."""


async def for_gm(database: Database, campaign: GMView) -> Export:
    head = await background.run(_head(FULL, "records", map(_full_record, campaign.all(Record))))
    return await _export(head, ledger.newest_first(database, campaign.channel), _full_entry)


async def for_player(database: Database, view: PublicView) -> Export:
    """Figures by name and in name order, since even an id could count the hidden things."""
    known = view.holding_only([*view.public.all(Record), Metadata()])
    things = sorted(known.all(Thing), key=lambda thing: (thing.kind, thing.name))
    described = (_described(known, thing) for thing in (None, *things))
    head = await background.run(_head(PLAYERS, "things", described))
    entries = ledger.newest_first(database, view.channel, public=True)
    return await _export(head, entries, partial(_open_entry, view))


def unfenced(text: str) -> str:
    return text.replace(f"{FENCE}**{FENCE}", "").replace(FENCE, "")


def _head(holds: str, key: str, lines: Iterable[str]) -> Steps[bytes]:
    start = f'{{"gadgeteer":"{holds}","format":{FORMAT},\n"{key}":[\n'.encode()
    body = b",\n".join((yield from listing(line.encode() for line in lines)))
    return b"".join((start, body, b'\n],\n"log":[\n'))


async def _export(
    head: bytes, log: AsyncIterator[list[LedgerRow]], write: Callable[[LedgerRow], Iterable[str]]
) -> Export:
    """`write` gives an entry's line in short pieces."""
    lines: list[bytes] = []
    room = LARGEST_UNPACKED - len(head)

    def add(entries: list[LedgerRow]) -> Steps[bool]:
        """Whether they all fitted."""
        nonlocal room
        for row in entries:
            line = b"".join((yield from listing(piece.encode() for piece in write(row))))
            if (room := room - len(line) - len(b",\n]}\n")) < 0:
                return False
            lines.append(line)
        return True

    complete = True
    async for entries in log:
        if not (complete := await background.run(add(entries))):
            break
    return await asyncio.to_thread(_fitted, head, lines, complete)


def _fitted(head: bytes, lines: list[bytes], complete: bool) -> Export:
    """Plain if it fits, then packed, then with less of the log."""
    while True:
        # One join, which lets other threads run while it copies. Adding bytes would not.
        parts = [part for line in reversed(lines) for part in (b",\n", line)]
        data = b"".join([head, *parts[1:], b"\n]}\n"])
        if len(data) <= LARGEST_FILE:
            return Export(data, "json", complete)
        packed = gzip.compress(data, compresslevel=6, mtime=0)
        if len(packed) <= LARGEST_FILE and len(data) <= LARGEST_UNPACKED:
            return Export(packed, "json.gz", complete)
        if not lines:
            raise Refusal("This campaign is too large to send. Ask the bot's host for a backup.")
        lines, complete = lines[: len(lines) * 3 // 4], False


def _full_record(record: Record) -> str:
    """Discord's ids are written as text, since many JSON tools would round them."""
    body = json.loads(rows.dump(record), parse_int=lambda n: n if len(n) > EXACT_DIGITS else int(n))
    return json.dumps([record.kind, body], ensure_ascii=False, separators=(",", ":"))


def _full_entry(row: LedgerRow) -> Iterator[str]:
    yield f'{{"seq":{row.seq},"number":{row.number or "null"},"actor":"{row.actor}","at":{row.at},'
    yield '"events":'
    for start in range(0, len(row.events), rows.BATCH_CHARACTERS):
        yield row.events[start : start + rows.BATCH_CHARACTERS]
    yield "}"


def _open_entry(view: View, row: LedgerRow) -> Iterator[str]:
    yield f'{{"number": {row.number}, "events": ['
    comma = ""
    for batch in rows.event_batches(row.events):
        lines = [unfenced(dated(view, e)) for e in rows.EVENTS.validate_json(batch) if not e.secret]
        yield comma + json.dumps(lines, ensure_ascii=False)[1:-1] if lines else ""
        comma = ", " if lines else comma
    yield "]}"


def _described(known: GMView, thing: Thing | None) -> str:
    editors = overrides.editors(known, thing).values()
    progress = known.progress(thing) if thing else f"It is {known.day(known.now)}."
    described = {
        "kind": thing.kind if thing else "campaign",
        "name": (thing or known.state).name,
        "progress": progress and unfenced(progress),
        "figures": {
            editor.label: unfenced(editor.shown) for editor in editors if not editor.secret
        },
    }
    return json.dumps(described, ensure_ascii=False)

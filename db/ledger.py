"""Reading a campaign's history, a bounded slice at a time."""

import asyncio
import sqlite3
import zlib
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, closing
from heapq import merge
from itertools import groupby, islice
from operator import itemgetter
from typing import Generic, NamedTuple, TypeVar

from db.connection import Database

Events = TypeVar("Events", bound=str | bytes, covariant=True)

NEWEST = 2**62
ENTRIES_A_READ = 100
CHARACTERS_A_READ = 250_000
LONGEST_PLAIN = 2_000
LONGEST_ON_THE_LOOP = 100_000
USUAL_SHRINKAGE = 13
LOG_OF = "(SELECT id FROM logs WHERE campaign = ?)"
NAME_USER = "INSERT OR IGNORE INTO named_users VALUES (?, ?)"
ENTER = "INSERT INTO ledger VALUES (?,?,?,?,?,?,?,?,?)"


class Row(NamedTuple, Generic[Events]):
    seq: int
    number: int | None
    key: str
    actor: int
    at: int
    secrets: str | None
    about: str
    events: Events


LedgerRow = Row[str]
StoredRow = Row[str | bytes]
"""Its events are compressed if they are long."""


_COLUMNS = "seq, number, key, actor, at, secrets, about, events"


async def packed(entries: Sequence[LedgerRow]) -> Sequence[StoredRow]:
    """As they are stored. A week's rolls are much alike, and compress well."""
    if len(entries) <= ENTRIES_A_READ and sum(map(_length, entries)) <= LONGEST_ON_THE_LOOP:
        return list(map(_packed, entries))
    return await asyncio.to_thread(lambda: list(map(_packed, entries)))


def _packed(row: LedgerRow) -> StoredRow:
    if len(row.events) <= LONGEST_PLAIN:
        return row
    return Row(*row[:-1], zlib.compress(row.events.encode()))


async def _unpacked(row: StoredRow) -> LedgerRow:
    if _length(row) <= LONGEST_ON_THE_LOOP:
        return Row(*row[:-1], unpack(row.events))
    return Row(*row[:-1], await asyncio.to_thread(unpack, row.events))


def unpack(events: str | bytes) -> str:
    return zlib.decompress(events).decode() if isinstance(events, bytes) else events


def _length(row: StoredRow) -> int:
    """Roughly how much text its events are, unpacked."""
    return len(row.events) * (USUAL_SHRINKAGE if isinstance(row.events, bytes) else 1)


async def seq_of(database: Database, campaign: int, number: int) -> int:
    """Where the latest public entry numbered `number` or lower stands; 0 if there is none."""
    rows = await database.read(
        f"SELECT seq FROM ledger WHERE log = {LOG_OF} AND number <= ? ORDER BY number DESC LIMIT 1",
        campaign,
        number,
    )
    return int(rows[0][0]) if rows else 0


async def newest_first(
    database: Database,
    campaign: int,
    *,
    up_to: int = NEWEST,
    at_once: int = ENTRIES_A_READ,
    public: bool = False,
    about: Sequence[int] = (),
) -> AsyncIterator[list[LedgerRow]]:
    """The log from `up_to` backwards, in batches that keep no other reader waiting long."""
    while batch := await latest(
        database, campaign, up_to=up_to, limit=at_once, public=public, about=about, brief=True
    ):
        yield batch
        up_to = batch[-1].seq - 1


async def latest(
    database: Database,
    campaign: int,
    *,
    up_to: int = NEWEST,
    limit: int,
    public: bool = False,
    about: Sequence[int] = (),
    brief: bool = False,
) -> list[LedgerRow]:
    """Entries from `up_to` backwards; only those with a public part or about these ids, if asked.

    A `brief` read stops early once it has much text.
    """
    source = f"ledger WHERE log = {LOG_OF}"
    if about:
        source = f"mentions CROSS JOIN ledger USING (log, seq) WHERE log = {LOG_OF} AND record = ?"
    if public:
        source += " AND public" if about else " AND number IS NOT NULL"
    query = f"SELECT {_COLUMNS} FROM {source} AND seq <= ? ORDER BY seq DESC LIMIT ?"
    # One search for each id, since SQLite would sort all their entries to answer an IN.
    searches: Sequence[tuple[int, ...]]
    searches = [(campaign, id, up_to, limit) for id in about] or [(campaign, up_to, limit)]

    def read(sql: sqlite3.Connection) -> list[StoredRow]:
        found, characters = list[StoredRow](), 0
        with ExitStack() as stack:
            cursors = (stack.enter_context(closing(sql.execute(query, each))) for each in searches)
            merged = merge(*cursors, key=itemgetter(0), reverse=True)
            for row, _ in islice(groupby(merged), limit):
                found.append(Row(*row))
                characters += _length(found[-1])
                if brief and characters > CHARACTERS_A_READ:
                    break
        return found

    return [await _unpacked(row) for row in await database.reading(read)]


async def latest_secrets(database: Database, campaign: int, limit: int) -> list[str]:
    rows = await database.read(
        f"SELECT secrets FROM ledger WHERE log = {LOG_OF} AND secrets IS NOT NULL"
        " ORDER BY seq DESC LIMIT ?",
        campaign,
        limit,
    )
    return [secrets for (secrets,) in rows]


async def can_undo(database: Database, campaign: int) -> bool:
    return bool(await database.read(f"SELECT 1 FROM undo WHERE log = {LOG_OF} LIMIT 1", campaign))


async def last_change(database: Database, campaign: int) -> tuple[LedgerRow, str] | None:
    """The entry that undo would reverse, and what it overwrote."""
    rows = await database.read(
        f"SELECT {_COLUMNS}, overwritten FROM undo CROSS JOIN ledger USING (log, seq)"
        f" WHERE log = {LOG_OF} ORDER BY undo.seq DESC LIMIT 1",
        campaign,
    )
    return (await _unpacked(Row(*rows[0][:-1])), rows[0][-1]) if rows else None

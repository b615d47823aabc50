"""Writing or erasing a log and its records in short transactions, as SQLite has one writer."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Iterable, Sequence
from time import monotonic

from db import campaigns
from db.campaigns import RecordRow
from db.connection import Database
from db.ledger import ENTER, ENTRIES_A_READ, LOG_OF, LedgerRow, StoredRow, packed

Statement = tuple[str, Sequence[object]]

SECONDS_A_TRANSACTION = 0.003  # Before its commit, which takes a few times as long.
_MENTIONS_AT_ONCE = 1000


async def size(log: Sequence[StoredRow]) -> int:
    if len(log) <= ENTRIES_A_READ:
        return campaigns.size(log)
    return await asyncio.to_thread(campaigns.size, log)


async def new_log(database: Database) -> int:
    """The id of a log that is no campaign's yet."""
    made = await database.transaction(
        lambda sql: sql.execute("INSERT INTO logs DEFAULT VALUES").lastrowid
    )
    assert made
    return made


async def fill(database: Database, log: int, entries: Sequence[StoredRow]) -> None:
    await _execute(database, ((ENTER, (log, *row)) for row in entries))


async def fill_records(database: Database, log: int, records: Sequence[RecordRow]) -> None:
    await _execute(database, ((campaigns.WRITE, (log, *row)) for row in records))


async def log_of(database: Database, campaign: int) -> int | None:
    ((log,),) = await database.read(f"SELECT {LOG_OF}", campaign)
    return int(log) if log else None


async def rewrite(database: Database, campaign: int, entries: Sequence[LedgerRow]) -> None:
    """Store new actors and texts for these entries."""
    update = (
        f"UPDATE ledger SET actor = ?, secrets = ?, events = ? WHERE log = {LOG_OF} AND seq = ?"
    )
    stored = await packed(entries)
    await _execute(
        database, ((update, (e.actor, e.secrets, e.events, campaign, e.seq)) for e in stored)
    )


async def erase(database: Database, log: int) -> None:
    """Remove a log and its records, unless it is a campaign's."""
    if log not in await orphans(database):
        return
    slices = (
        ("records", "kind, id", 1),
        ("undo", "seq", 1),
        ("ledger", "seq", 1),
        ("mentions", "record, seq", _MENTIONS_AT_ONCE),
    )
    left = deque(
        f"DELETE FROM {table} WHERE log = :id AND ({key}) IN"
        f" (SELECT {key} FROM {table} WHERE log = :id LIMIT {count})"
        for table, key, count in slices
    )

    def write(sql: sqlite3.Connection) -> None:
        deadline = monotonic() + SECONDS_A_TRANSACTION
        while left:
            if not sql.execute(left[0], {"id": log}).rowcount:
                left.popleft()
            if monotonic() > deadline:
                return

    while left:
        await database.transaction(write)
    await database.write("DELETE FROM logs WHERE id = ?", log)


async def orphans(database: Database) -> list[int]:
    """The logs with no campaign. At the start, those whose import or deletion was cut short."""
    return [log for (log,) in await database.read("SELECT id FROM logs WHERE campaign IS NULL")]


async def _execute(database: Database, statements: Iterable[Statement]) -> None:
    left = iter(statements)

    def write(sql: sqlite3.Connection) -> bool:
        """Whether any may be left."""
        deadline = monotonic() + SECONDS_A_TRANSACTION
        for statement in left:
            sql.execute(*statement)
            if monotonic() > deadline:
                return True
        return False

    while await database.transaction(write):
        pass

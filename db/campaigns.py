"""Campaigns and their records, and the one transaction that changes them."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from db.connection import Database
from db.ledger import LedgerRow


class Replay(Exception):
    """An action with this key is already in the ledger."""


class RecordRow(NamedTuple):
    kind: str
    id: int
    body: str


@dataclass(frozen=True, kw_only=True)
class Change:
    """Everything that one action writes."""

    campaign: int
    entry: LedgerRow
    written: Sequence[RecordRow]
    removed: Sequence[tuple[str, int]]
    overwritten: str | None
    posts: Sequence[tuple[int, str]]
    founded_in: int | None
    rescheduled: bool
    next_tick: int | None
    undoes: int | None


async def commit(database: Database, change: Change) -> None:
    campaign, entry = change.campaign, change.entry
    async with database.transaction() as sql:
        if change.founded_in is not None:
            await sql.execute(
                "INSERT INTO campaigns (id, guild) VALUES (?, ?)", (campaign, change.founded_in)
            )
        try:
            await sql.execute("INSERT INTO ledger VALUES (?,?,?,?,?,?,?,?,?)", (campaign, *entry))
        except sqlite3.IntegrityError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_CONSTRAINT_UNIQUE:
                raise Replay(entry.key) from None
            raise
        await sql.executemany(
            "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)",
            [(campaign, *row) for row in change.written],
        )
        if change.removed:
            await sql.executemany(
                "DELETE FROM records WHERE campaign = ? AND kind = ? AND id = ?",
                [(campaign, *key) for key in change.removed],
            )
        if change.undoes is not None:
            await sql.execute(
                "DELETE FROM undo WHERE campaign = ? AND seq = ?", (campaign, change.undoes)
            )
        if change.overwritten is not None:
            await sql.execute(
                "INSERT INTO undo VALUES (?, ?, ?)", (campaign, entry.seq, change.overwritten)
            )
        if change.posts:
            await sql.executemany(
                "INSERT INTO outbox (campaign, channel, at, body) VALUES (?, ?, ?, ?)",
                [(campaign, channel, entry.at, body) for channel, body in change.posts],
            )
        if change.rescheduled:
            await sql.execute(
                "UPDATE campaigns SET next_tick = ? WHERE id = ?", (change.next_tick, campaign)
            )


async def ids(database: Database) -> set[int]:
    return {campaign for (campaign,) in await database.read("SELECT id FROM campaigns")}


async def records(database: Database, campaign: int) -> Sequence[tuple[str, str]]:
    """The kind and body of each of a campaign's records."""
    return await database.read("SELECT kind, body FROM records WHERE campaign = ?", campaign)


async def due(database: Database, now: int) -> Sequence[tuple[int, int]]:
    """The id and due time of each campaign whose tick has come."""
    return await database.read(
        "SELECT id, next_tick FROM campaigns"
        " WHERE next_tick <= ? AND gone_since IS NULL ORDER BY next_tick",
        now,
    )

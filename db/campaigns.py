"""Campaigns and their records, and the one transaction that changes them."""

import sqlite3
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from db import boards, outbox
from db.connection import Database
from db.ledger import ENTER, LOG_OF, NAME_USER, StoredRow
from db.receipts import ReceiptRow

WRITE = "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)"
WITH_RECORDS = (
    "campaigns CROSS JOIN logs ON campaign = campaigns.id CROSS JOIN records ON log = logs.id"
)
_DELETE = "DELETE FROM campaigns WHERE id = ?"


class Replay(Exception):
    """An operation with this key is already in the ledger."""


class RecordRow(NamedTuple):
    kind: str
    id: int
    body: str


class NewCampaign(NamedTuple):
    """A campaign's start, in place of any that its channel had."""

    guild: int
    log: int | None = None
    """The id of a log that it brings, which has been stored ahead of it with its records."""
    bytes: int = 0


@dataclass(frozen=True, kw_only=True)
class Change:
    """Everything that one operation writes."""

    campaign: int
    entry: StoredRow
    written: Sequence[RecordRow]
    removed: Sequence[tuple[str, int]]
    newly_named: Collection[int]
    """Users for whom /forget-me must now search this campaign."""
    overwritten: str | None
    posts: Sequence[tuple[int, str]]
    new_campaign: NewCampaign | None
    rescheduled: bool
    next_tick: int | None
    undoes: int | None
    changes_board: bool
    receipt: ReceiptRow | None
    charged_to: str | None
    """A GM towards whose storage the campaign now counts."""
    then: Callable[[sqlite3.Connection], None] | None = None
    """More work for the same transaction, which comes last."""


def size(entries: Iterable[StoredRow]) -> int:
    return sum(len(row.events) + len(row.about) + len(row.secrets or "") for row in entries)


async def commit(database: Database, change: Change) -> None:
    campaign, entry = change.campaign, change.entry

    def write(sql: sqlite3.Connection) -> None:
        if new_campaign := change.new_campaign:
            old_board = boards.find(sql, campaign)
            sql.execute(_DELETE, (campaign,))
            sql.execute(
                "INSERT INTO campaigns (id, guild, bytes) VALUES (?, ?, ?)",
                (campaign, new_campaign.guild, new_campaign.bytes),
            )
            sql.execute(
                "INSERT INTO logs VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET campaign = ?",
                (new_campaign.log, campaign, campaign),
            )
            boards.want(sql, campaign, old_board)
        ((log,),) = sql.execute(f"SELECT {LOG_OF}", (campaign,))
        try:
            sql.execute(ENTER, (log, *entry))
        except sqlite3.IntegrityError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_CONSTRAINT_UNIQUE:
                raise Replay(entry.key) from None
            raise
        sql.executemany(WRITE, [(log, *row) for row in change.written])
        if change.removed:
            sql.executemany(
                "DELETE FROM records WHERE log = ? AND kind = ? AND id = ?",
                [(log, *key) for key in change.removed],
            )
        if change.newly_named:
            sql.executemany(
                NAME_USER,
                [(user, campaign) for user in change.newly_named],
            )
        if change.undoes is not None:
            sql.execute("DELETE FROM undo WHERE log = ? AND seq = ?", (log, change.undoes))
        if change.overwritten is not None:
            sql.execute("INSERT INTO undo VALUES (?, ?, ?)", (log, entry.seq, change.overwritten))
        for channel, body in change.posts:
            outbox.owe(sql, campaign, channel, entry.at, body)
        if change.receipt:
            sql.execute("INSERT OR REPLACE INTO receipts VALUES (?, ?, ?, ?)", change.receipt)
        if change.charged_to:
            sql.execute(
                "INSERT OR IGNORE INTO storage_shares VALUES (?, ?)", (change.charged_to, campaign)
            )
        sql.execute(
            "UPDATE campaigns SET bytes = bytes + ? WHERE id = ?", (size([entry]), campaign)
        )
        if change.changes_board:
            boards.outdate(sql, campaign)
        if change.rescheduled:
            sql.execute(
                "UPDATE campaigns SET next_tick = ? WHERE id = ?", (change.next_tick, campaign)
            )
        if change.then:
            change.then(sql)

    await database.transaction(write)


async def delete(database: Database, campaign: int) -> None:
    """Its log and its records wait for `bulk.erase`. The rest follows by foreign keys."""
    await database.write(_DELETE, campaign)


async def ids(database: Database) -> set[int]:
    return {campaign for (campaign,) in await database.read("SELECT id FROM campaigns")}


async def records(database: Database, campaign: int) -> Sequence[tuple[str, str]]:
    """The kind and body of each of a campaign's records."""
    return await database.read(f"SELECT kind, body FROM records WHERE log = {LOG_OF}", campaign)

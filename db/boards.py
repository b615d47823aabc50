"""Where each campaign's board is, and whether it is out of date."""

import sqlite3
from typing import NamedTuple

from db.connection import Database


class BoardRow(NamedTuple):
    campaign: int
    channel: int | None
    message: int | None
    shown: str | None
    changes: int
    wanted: int
    """0, or 1 if a new message is owed, or the time of the first try to send that."""

    @property
    def was_tried(self) -> bool:
        return self.wanted > 1


def find(sql: sqlite3.Connection, campaign: int) -> BoardRow | None:
    found = sql.execute("SELECT * FROM boards WHERE campaign = ?", (campaign,)).fetchone()
    return BoardRow(*found) if found else None


def want(sql: sqlite3.Connection, campaign: int, old: BoardRow | None = None) -> None:
    """Owe the campaign a new board, in place of any that it has, or of an `old` campaign's."""
    row = old or BoardRow(campaign, None, None, None, changes=0, wanted=0)
    sql.execute("INSERT OR IGNORE INTO boards VALUES (?, ?, ?, ?, ?, ?)", row)
    sql.execute(
        "UPDATE boards SET changes = changes + 1, wanted = max(wanted, 1) WHERE campaign = ?",
        (campaign,),
    )


def outdate(sql: sqlite3.Connection, campaign: int) -> None:
    sql.execute(
        "UPDATE boards SET changes = changes + 1 WHERE campaign = ? AND (message OR wanted)",
        (campaign,),
    )


async def outdated(database: Database) -> list[int]:
    rows = await database.read(
        "SELECT campaign FROM boards JOIN campaigns ON id = campaign"
        " WHERE changes AND gone_since IS NULL"
    )
    return [campaign for (campaign,) in rows]


async def get(database: Database, campaign: int) -> BoardRow | None:
    rows = await database.read(
        "SELECT boards.* FROM boards JOIN campaigns ON id = campaign"
        " WHERE campaign = ? AND gone_since IS NULL",
        campaign,
    )
    return BoardRow(*rows[0]) if rows else None


async def note_try(database: Database, campaign: int, at: int) -> None:
    await database.write(
        "UPDATE boards SET wanted = ? WHERE campaign = ? AND wanted <= 1", at, campaign
    )


async def give_up(database: Database, read: BoardRow) -> None:
    """Owe nothing more until the campaign changes again."""
    await database.write(
        "UPDATE boards SET changes = max(changes - ?, 0) WHERE campaign = ?",
        read.changes,
        read.campaign,
    )


async def settle(database: Database, read: BoardRow, message: int, shown: str) -> None:
    """Changes that were made since the row was `read` stay owed, as does a new board."""
    await database.write(
        "UPDATE boards SET channel = campaign, shown = ?, changes = max(changes - ?, 0),"
        " wanted = iif(message IS ?, wanted, 0), message = ? WHERE campaign = ?",
        shown,
        read.changes,
        message,
        message,
        read.campaign,
    )


async def never_offered(database: Database) -> set[int]:
    rows = await database.read("SELECT id FROM campaigns EXCEPT SELECT campaign FROM boards")
    return {campaign for (campaign,) in rows}


async def note_offer(database: Database, campaign: int) -> None:
    await database.write("INSERT OR IGNORE INTO boards (campaign) VALUES (?)", campaign)

"""Finding and removing what is held about a user."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from db import boards, outbox
from db.connection import Database
from db.ledger import LOG_OF

# Each column of JSON outside the ledger, and what picks out its row within a campaign.
_COLUMNS = {
    "records": ("body", "kind", "id"),
    "undo": ("overwritten", "seq"),
    "outbox": ("body", "id"),
    "saved_replies": ("body", "id"),
    "receipts": ("body", "interaction"),
}


class Row(NamedTuple):
    table: str
    key: Sequence[object]
    body: str


async def campaigns_naming(database: Database, user: int) -> list[int]:
    found = await database.read("SELECT campaign FROM named_users WHERE user = ?", user)
    return [campaign for (campaign,) in found]


async def rows_naming(database: Database, campaign: int, user: int) -> list[Row]:
    rows = []
    for table, (column, *key) in _COLUMNS.items():
        found = await database.read(
            f"SELECT {column}, {', '.join(key)} FROM {table}"
            f" WHERE {_of_campaign(table)} AND instr({column}, ?)",
            campaign,
            user,
        )
        rows += [Row(table, row[1:], row[0]) for row in found]
    return rows


async def forget(
    database: Database,
    campaign: int,
    user: int,
    rows: Sequence[Row],
    post: tuple[int, str] | None,
) -> None:
    """Write the rows that no longer name the user, and owe the table a post."""

    def write(sql: sqlite3.Connection) -> None:
        for table, (column, *key) in _COLUMNS.items():
            where = " AND ".join(f"{name} = ?" for name in key)
            sql.executemany(
                f"UPDATE {table} SET {column} = ? WHERE {_of_campaign(table)} AND {where}",
                [(row.body, campaign, *row.key) for row in rows if row.table == table],
            )
        sql.execute("DELETE FROM saved_replies WHERE campaign = ? AND reader = ?", (campaign, user))
        # A form may have picked the user from a list, where "someone" would be no answer.
        sql.execute("DELETE FROM drafts WHERE campaign = ? AND instr(body, ?)", (campaign, user))
        sql.execute("DELETE FROM unwarned WHERE campaign = ? AND gm = ?", (campaign, user))
        sql.execute("DELETE FROM named_users WHERE campaign = ? AND user = ?", (campaign, user))
        boards.outdate(sql, campaign)
        if post:
            outbox.owe(sql, campaign, campaign, *post)

    await database.transaction(write)


async def empty_journal(database: Database) -> None:
    """Until this is done, the files still hold earlier versions of what was erased."""
    await database.write("PRAGMA wal_checkpoint(TRUNCATE)")


def _of_campaign(table: str) -> str:
    return f"log = {LOG_OF}" if table in ("records", "undo") else "campaign = ?"

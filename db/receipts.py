"""Answers that are owed to interactions whose changes have been committed."""

import sqlite3
from typing import NamedTuple

from db import outbox
from db.connection import Database


class ReceiptRow(NamedTuple):
    interaction: int
    campaign: int
    body: str
    rerouted_at: int | None = None


async def outstanding(database: Database, *, rerouted_since: int) -> list[ReceiptRow]:
    """Those still owed or lately rerouted. Older ones are dropped."""
    if await database.read("SELECT 1 FROM receipts WHERE rerouted_at < ?", rerouted_since):
        await database.write("DELETE FROM receipts WHERE rerouted_at < ?", rerouted_since)
    return [ReceiptRow(*row) for row in await database.read("SELECT * FROM receipts")]


async def owed(database: Database, interaction: int) -> ReceiptRow | None:
    rows = await database.read(
        "SELECT * FROM receipts WHERE interaction = ? AND rerouted_at IS NULL", interaction
    )
    return ReceiptRow(*rows[0]) if rows else None


async def remove(database: Database, interaction: int) -> None:
    await database.write("DELETE FROM receipts WHERE interaction = ?", interaction)


async def reroute(
    database: Database, interaction: int, at: int, post: tuple[int, int, str] | None
) -> None:
    """Note that an answer has gone another way: as `post` (campaign, channel, body), if given."""

    def write(sql: sqlite3.Connection) -> None:
        sql.execute("UPDATE receipts SET rerouted_at = ? WHERE interaction = ?", (at, interaction))
        if post:
            campaign, channel, body = post
            outbox.owe(sql, campaign, channel, at, body)

    await database.transaction(write)

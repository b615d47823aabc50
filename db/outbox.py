"""Posts owed, the proposal cards they became, and private replies waiting to be read."""

import json
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from db.connection import Database
from db.ledger import NAME_USER

REPLIES_KEPT = 10
SECRET = "json_extract(body, '$.secret') IS 1"


class Owed(NamedTuple):
    id: int
    campaign: int
    channel: int
    at: int
    body: str


class CardRow(NamedTuple):
    message: int
    campaign: int
    proposal: int
    version: int


def owe(sql: sqlite3.Connection, campaign: int, channel: int, at: int, body: str) -> None:
    """Add a post, in the transaction of whatever gave rise to it."""
    sql.execute(
        "INSERT INTO outbox (campaign, channel, at, body) VALUES (?, ?, ?, ?)",
        (campaign, channel, at, body),
    )


async def channels(database: Database) -> list[int]:
    """Where posts are owed, the longest waiting first."""
    rows = await database.read(
        "SELECT channel FROM outbox JOIN campaigns ON campaigns.id = campaign"
        " WHERE gone_since IS NULL GROUP BY channel ORDER BY min(outbox.id)"
    )
    return [channel for (channel,) in rows]


async def first_posts(database: Database) -> set[int]:
    """The posts that can have been on their way: the oldest, or the oldest behind held secrets."""
    rows = await database.read(f"SELECT min(id) FROM outbox GROUP BY channel, campaign, {SECRET}")
    return {id for (id,) in rows}


async def next_owed(database: Database, channel: int, held: Sequence[int] = ()) -> Owed | None:
    """The channel's oldest post, passing over the secrets of the `held` campaigns."""
    rows = await database.read(
        "SELECT outbox.id, campaign, channel, at, body"
        " FROM outbox JOIN campaigns ON campaigns.id = campaign"
        " WHERE channel = ? AND gone_since IS NULL"
        f" AND NOT (campaign IN (SELECT value FROM json_each(?)) AND {SECRET})"
        " ORDER BY outbox.id LIMIT 1",
        channel,
        json.dumps(held),
    )
    return Owed(*rows[0]) if rows else None


async def rewrite(database: Database, post: int, body: str) -> None:
    await database.write("UPDATE outbox SET body = ? WHERE id = ?", body, post)


async def finish(database: Database, post: int) -> None:
    await database.write("DELETE FROM outbox WHERE id = ?", post)


async def add_card(database: Database, card: CardRow) -> None:
    await database.write("INSERT OR REPLACE INTO cards VALUES (?, ?, ?, ?)", *card)


async def remove_card(database: Database, message: int) -> None:
    await database.write("DELETE FROM cards WHERE message = ?", message)


async def cards(database: Database, shard: int, shards: int) -> list[int]:
    """The message of every card in the servers of one shard."""
    rows = await database.read(
        "SELECT message FROM cards JOIN campaigns ON id = campaign"
        " WHERE gone_since IS NULL AND (guild >> 22) % ? = ?",
        shards,
        shard,
    )
    return [message for (message,) in rows]


async def cards_of(database: Database, campaign: int) -> list[CardRow]:
    rows = await database.read("SELECT * FROM cards WHERE campaign = ?", campaign)
    return [CardRow(*row) for row in rows]


async def card_on(database: Database, message: int) -> CardRow | None:
    rows = await database.read("SELECT * FROM cards WHERE message = ?", message)
    return CardRow(*rows[0]) if rows else None


async def card_for(database: Database, campaign: int, version: int) -> CardRow | None:
    rows = await database.read(
        "SELECT * FROM cards WHERE campaign = ? AND version = ?", campaign, version
    )
    return CardRow(*rows[0]) if rows else None


async def save_reply(database: Database, campaign: int, reader: int, body: str) -> None:
    """Its reader may only have looked at the campaign, which must now be found by /forget-me."""

    def write(sql: sqlite3.Connection) -> None:
        sql.execute(NAME_USER, (reader, campaign))
        sql.execute(
            "DELETE FROM saved_replies WHERE campaign = ? AND reader = ? AND body = ?",
            (campaign, reader, body),
        )
        sql.execute(
            "INSERT INTO saved_replies (campaign, reader, body) VALUES (?, ?, ?)",
            (campaign, reader, body),
        )
        sql.execute(
            "DELETE FROM saved_replies WHERE id IN (SELECT id FROM saved_replies"
            " WHERE campaign = ? AND reader = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            (campaign, reader, REPLIES_KEPT),
        )

    await database.transaction(write)


async def saved_replies(
    database: Database, campaign: int, reader: int
) -> Sequence[tuple[int, str]]:
    return await database.read(
        "SELECT id, body FROM saved_replies WHERE campaign = ? AND reader = ? ORDER BY id",
        campaign,
        reader,
    )


async def remove_saved_reply(database: Database, reply: int) -> None:
    await database.write("DELETE FROM saved_replies WHERE id = ?", reply)

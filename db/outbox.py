"""Posts owed, the proposal cards they became, and private replies waiting to be read."""

from collections.abc import Sequence
from typing import NamedTuple

from db.connection import Database

LETTERS_KEPT = 10


class CardRow(NamedTuple):
    message: int
    campaign: int
    proposal: int
    version: int


async def add(database: Database, campaign: int, channel: int, at: int, body: str) -> None:
    await database.write(
        "INSERT INTO outbox (campaign, channel, at, body) VALUES (?, ?, ?, ?)",
        campaign,
        channel,
        at,
        body,
    )


async def channels(database: Database) -> list[int]:
    return [channel for (channel,) in await database.read("SELECT DISTINCT channel FROM outbox")]


async def last_id(database: Database) -> int:
    ((last,),) = await database.read("SELECT coalesce(max(id), 0) FROM outbox")
    return int(last)


async def owed(database: Database, channel: int) -> Sequence[tuple[int, int, int, str]]:
    """The id, campaign, time and body of a channel's oldest posts."""
    return await database.read(
        "SELECT id, campaign, at, body FROM outbox WHERE channel = ? ORDER BY id LIMIT 10", channel
    )


async def finish(database: Database, post: int) -> None:
    await database.write("DELETE FROM outbox WHERE id = ?", post)


async def add_card(database: Database, card: CardRow) -> None:
    await database.write("INSERT OR REPLACE INTO cards VALUES (?, ?, ?, ?)", *card)


async def remove_card(database: Database, message: int) -> None:
    await database.write("DELETE FROM cards WHERE message = ?", message)


async def cards(database: Database) -> list[CardRow]:
    return [CardRow(*row) for row in await database.read("SELECT * FROM cards")]


async def card_on(database: Database, message: int) -> CardRow | None:
    rows = await database.read("SELECT * FROM cards WHERE message = ?", message)
    return CardRow(*rows[0]) if rows else None


async def card_for(database: Database, campaign: int, version: int) -> CardRow | None:
    rows = await database.read(
        "SELECT * FROM cards WHERE campaign = ? AND version = ?", campaign, version
    )
    return CardRow(*rows[0]) if rows else None


async def add_letter(database: Database, campaign: int, reader: int, body: str) -> None:
    async with database.transaction() as sql:
        await sql.execute(
            "INSERT INTO letters (campaign, reader, body) VALUES (?, ?, ?)",
            (campaign, reader, body),
        )
        await sql.execute(
            "DELETE FROM letters WHERE id IN (SELECT id FROM letters"
            " WHERE campaign = ? AND reader = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            (campaign, reader, LETTERS_KEPT),
        )


async def letters(database: Database, campaign: int, reader: int) -> Sequence[tuple[int, str]]:
    return await database.read(
        "SELECT id, body FROM letters WHERE campaign = ? AND reader = ? ORDER BY id",
        campaign,
        reader,
    )


async def remove_letter(database: Database, letter: int) -> None:
    await database.write("DELETE FROM letters WHERE id = ?", letter)

"""Campaigns whose channel is gone: since when, and which GMs have yet to hear of it."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from db.connection import Database


class CampaignLocation(NamedTuple):
    channel: int
    guild: int
    gone_since: int | None
    warnings: int


_PLACES = "SELECT id, guild, gone_since, warnings FROM campaigns"


async def places(database: Database, guild: int | None = None) -> list[CampaignLocation]:
    query = (_PLACES,) if guild is None else (f"{_PLACES} WHERE guild = ?", guild)
    found = await database.read(*query)
    return [CampaignLocation(*row) for row in found]


async def place(database: Database, campaign: int) -> CampaignLocation | None:
    found = await database.read(f"{_PLACES} WHERE id = ?", campaign)
    return CampaignLocation(*found[0]) if found else None


async def warn(database: Database, lost: CampaignLocation, gms: Iterable[int]) -> None:
    """Store how a lost campaign's count stands, and owe each of its GMs a warning."""

    def write(sql: sqlite3.Connection) -> None:
        sql.execute(
            "UPDATE campaigns SET gone_since = ?, warnings = ? WHERE id = ?",
            (lost.gone_since, lost.warnings, lost.channel),
        )
        sql.executemany(
            "INSERT OR REPLACE INTO unwarned (campaign, gm) VALUES (?, ?)",
            [(lost.channel, gm) for gm in gms],
        )

    await database.transaction(write)


def stop_count(sql: sqlite3.Connection, campaign: int) -> None:
    """The campaign has a channel again."""
    sql.execute("UPDATE campaigns SET gone_since = NULL, warnings = 0 WHERE id = ?", (campaign,))
    sql.execute("DELETE FROM unwarned WHERE campaign = ?", (campaign,))


async def unwarned(database: Database) -> set[tuple[int, int]]:
    """The server and the GM of every warning owed."""
    return set(
        await database.read("SELECT guild, gm FROM unwarned JOIN campaigns ON id = campaign")
    )


async def owed_to(database: Database, guild: int, gm: int) -> list[CampaignLocation]:
    found = await database.read(
        f"{_PLACES} JOIN unwarned ON id = campaign WHERE guild = ? AND gm = ?", guild, gm
    )
    return [CampaignLocation(*row) for row in found]


async def awaiting_dm(database: Database, campaign: int) -> list[int]:
    found = await database.read(
        "SELECT gm FROM unwarned WHERE campaign = ? AND NOT dm_refused", campaign
    )
    return [gm for (gm,) in found]


async def mark_dm_refused(database: Database, campaign: int, gm: int) -> None:
    await database.write(
        "UPDATE unwarned SET dm_refused = 1 WHERE campaign = ? AND gm = ?", campaign, gm
    )


async def mark_warned(database: Database, campaign: int, gm: int) -> None:
    await database.write("DELETE FROM unwarned WHERE campaign = ? AND gm = ?", campaign, gm)

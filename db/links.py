"""Which campaigns a server has, and which other channels they are played in."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from db import outbox
from db.connection import Database

_LINKS = """
    SELECT linked.value AS channel, campaign
    FROM records INDEXED BY records_of_links CROSS JOIN logs ON log = logs.id
    CROSS JOIN json_each(body, '$.channels') AS linked
    WHERE kind = 'links' AND campaign IS NOT NULL
"""


class Link(NamedTuple):
    channel: int
    campaign: int
    guild: int


async def campaigns_by_channel(database: Database) -> dict[int, int]:
    return await database.reading(lambda sql: dict(sql.execute(_LINKS)))


async def every(database: Database) -> list[Link]:
    query = f"SELECT channel, campaign, guild FROM ({_LINKS}) CROSS JOIN campaigns ON id = campaign"
    return [Link(*row) for row in await database.read(query)]


async def campaigns_naming(database: Database, guild: int, user: int) -> list[int]:
    """A server's campaigns that still have their channel, and in which the user may have a part."""
    found = await database.read(
        "SELECT campaign FROM named_users CROSS JOIN campaigns ON id = campaign"
        " WHERE guild = ? AND user = ? AND gone_since IS NULL ORDER BY campaign",
        guild,
        user,
    )
    return [campaign for (campaign,) in found]


def owe(
    sql: sqlite3.Connection, campaign: int, channels: Iterable[int], at: int, body: str
) -> None:
    """Owe each of these channels the same post."""
    for channel in channels:
        outbox.owe(sql, campaign, channel, at, body)

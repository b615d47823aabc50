"""Giving a campaign the id of another channel."""

import sqlite3
from collections.abc import Sequence

from db import boards, outbox, retention
from db.campaigns import WITH_RECORDS
from db.connection import Database

# Read from the schema, so that a new table moves with the rest.
_KEYED_BY_CAMPAIGN = """
    SELECT tables.name, keys."from"
    FROM sqlite_master AS tables, pragma_foreign_key_list(tables.name) AS keys
    WHERE tables.type = 'table' AND (keys."table" = 'campaigns' OR keys."from" = 'campaign')
"""
_OWED_TO_OLD = f"campaign = :new AND channel = :old AND NOT ({outbox.SECRET})"


async def states_naming(database: Database, guild: int, user: int) -> Sequence[tuple[int, str]]:
    """The id and the state record of each of a server's campaigns whose state holds this id."""
    return await database.read(
        f"SELECT campaign, body FROM {WITH_RECORDS} WHERE kind = 'state' AND guild = ?"
        " AND instr(body, ?)",
        guild,
        user,
    )


def move(
    sql: sqlite3.Connection, old: int, new: int, farewell: tuple[int, str] | None, *, sending: bool
) -> None:
    """Finish the transaction of a move's operation, which has just been written under the old id.

    The old channel is owed the `farewell`, and the edits that close its cards. With no farewell,
    it is out of the bot's reach and is owed nothing. While the bot is `sending` there, it also
    keeps its oldest post, the only one that can be on its way or have arrived unrecorded.
    """
    ids = {"old": old, "new": new}
    sql.execute("PRAGMA defer_foreign_keys = ON")
    for table, column in [("campaigns", "id"), *sql.execute(_KEYED_BY_CAMPAIGN)]:
        sql.execute(f'UPDATE "{table}" SET "{column}" = :new WHERE "{column}" = :old', ids)
    retention.stop_count(sql, new)
    boards.outdate(sql, new)
    (oldest,) = sql.execute(f"SELECT min(id) FROM outbox WHERE {_OWED_TO_OLD}", ids).fetchone()
    ids["stays"] = oldest if farewell and sending and oldest else 0
    # Every pending proposal has a new card, so any earlier one still owed is out of date.
    sql.execute(
        f"DELETE FROM outbox WHERE {_OWED_TO_OLD} AND id != :stays"
        " AND json_extract(body, '$.asks[1]') IN"
        " (SELECT json_extract(body, '$.replaces') FROM outbox WHERE campaign = :new)",
        ids,
    )
    sql.execute(
        f"UPDATE outbox SET channel = :new WHERE {_OWED_TO_OLD} AND id != :stays"
        " AND json_extract(body, '$.replaces') IS NULL",
        ids,
    )
    if farewell:
        outbox.owe(sql, new, old, *farewell)
    else:
        sql.execute(f"DELETE FROM outbox WHERE {_OWED_TO_OLD}", ids)
        sql.execute("DELETE FROM cards WHERE campaign = :new", ids)

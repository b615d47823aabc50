"""What users have typed into forms, kept until it has been accepted."""

import json
import re
import sqlite3
from typing import Any

from db.connection import Database
from db.ledger import NAME_USER

KEPT = 10
"""For each user in each campaign."""
_AN_ID = re.compile(r"\b(?:[0-9]{13,18}|[1-8][0-9]{18})\b")
"""It may be a user's, whom /forget-me must then find here."""


async def save(
    database: Database,
    campaign: int,
    user: int,
    id: int,
    draft: object,
    replacing: int | None = None,
) -> int:
    """Each version has a new id, so a button can only ever mean the one that it was shown with.

    That is its interaction's. A counter would show players how many forms a GM had filled in.
    """

    body = json.dumps(draft)

    def write(sql: sqlite3.Connection) -> int:
        sql.execute("DELETE FROM drafts WHERE id = ? AND user = ?", (replacing, user))
        sql.execute(
            "REPLACE INTO drafts (id, campaign, user, body) VALUES (?, ?, ?, ?)",
            (id, campaign, user, body),
        )
        sql.executemany(NAME_USER, [(int(named), campaign) for named in _AN_ID.findall(body)])
        sql.execute(
            "DELETE FROM drafts WHERE id IN (SELECT id FROM drafts"
            " WHERE user = ? AND campaign = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            (user, campaign, KEPT),
        )
        return id

    return await database.transaction(write)


async def load(database: Database, campaign: int, user: int, id: int) -> Any:
    """None if it is gone, or is someone else's."""
    rows = await database.read(
        "SELECT body FROM drafts WHERE id = ? AND campaign = ? AND user = ?", id, campaign, user
    )
    return json.loads(rows[0][0]) if rows else None


async def take(database: Database, id: int) -> bool:
    """Remove a draft. False if another press has already done so."""
    return await database.transaction(
        lambda sql: bool(sql.execute("DELETE FROM drafts WHERE id = ?", (id,)).rowcount)
    )


async def forget(database: Database, user: int) -> list[int]:
    """Returns the campaigns in which the user had any."""
    rows = await database.transaction(
        lambda sql: sql.execute(
            "DELETE FROM drafts WHERE user = ? RETURNING campaign", (user,)
        ).fetchall()
    )
    return [campaign for (campaign,) in rows]

"""Which campaigns' ticks and timeouts are due."""

import json
from typing import NamedTuple

from db.connection import Database


class Tick(NamedTuple):
    id: int
    due: int
    in_use: bool


async def due(database: Database, now: int) -> list[Tick]:
    rows = await database.read(
        "SELECT id, next_tick, used_before IS next_tick FROM campaigns"
        " WHERE next_tick <= ? AND gone_since IS NULL ORDER BY next_tick",
        now,
    )
    return [Tick(id, when, bool(in_use)) for id, when, in_use in rows]


async def note_use(database: Database, campaigns: list[int]) -> None:
    await database.write(
        "UPDATE campaigns SET used_before = next_tick"
        " WHERE id IN (SELECT value FROM json_each(?)) AND used_before IS NOT next_tick",
        json.dumps(campaigns),
    )


async def set_after(database: Database, moment: int) -> list[int]:
    """Campaigns whose next tick and last operation are both later than `moment`."""
    rows = await database.read(
        "SELECT id FROM campaigns WHERE next_tick > ? AND ? <"
        " (SELECT at FROM ledger WHERE log = (SELECT id FROM logs WHERE campaign = campaigns.id)"
        " ORDER BY seq DESC LIMIT 1)",
        moment,
        moment,
    )
    return [id for (id,) in rows]


class Timeout(NamedTuple):
    id: int
    due: int


async def timed_out(database: Database, now: int) -> list[Timeout]:
    """Campaigns that have waited on a stopped clock for as long as they allow."""
    rows = await database.read(
        "SELECT campaign, json_extract(body, '$.stop.times_out') AS due"
        " FROM records INDEXED BY records_timing_out"
        " CROSS JOIN logs ON log = logs.id CROSS JOIN campaigns ON campaigns.id = campaign"
        " WHERE kind = 'schedule' AND due IS NOT NULL AND due <= ?"
        " AND next_tick IS NOT NULL AND gone_since IS NULL ORDER BY due",
        now,
    )
    return [Timeout(*row) for row in rows]

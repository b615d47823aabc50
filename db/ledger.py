"""Reading a campaign's history, a bounded slice at a time."""

from typing import NamedTuple

from db.connection import Database

NEWEST = 2**62


class LedgerRow(NamedTuple):
    seq: int
    number: int | None
    key: str
    actor: int
    at: int
    secrets: str | None
    about: str
    events: str


_COLUMNS = "seq, number, key, actor, at, secrets, about, events"


async def seq_of(database: Database, campaign: int, number: int) -> int:
    """Where the latest public entry numbered `number` or lower stands; 0 if there is none."""
    rows = await database.read(
        "SELECT seq FROM ledger WHERE campaign = ? AND number <= ? ORDER BY number DESC LIMIT 1",
        campaign,
        number,
    )
    return int(rows[0][0]) if rows else 0


async def latest(
    database: Database,
    campaign: int,
    *,
    up_to: int = NEWEST,
    limit: int,
    public: bool = False,
    about: int | None = None,
) -> list[LedgerRow]:
    """Entries from `up_to` backwards; only those with a public part, if asked."""
    source, parameters = "ledger WHERE campaign = ?", [campaign]
    if about is not None:
        source = (
            "mentions CROSS JOIN ledger USING (campaign, seq) WHERE campaign = ? AND record = ?"
        )
        parameters.append(about)
    if public:
        source += " AND number IS NOT NULL" if about is None else " AND public"
    rows = await database.read(
        f"SELECT {_COLUMNS} FROM {source} AND seq <= ? ORDER BY seq DESC LIMIT ?",
        *parameters,
        up_to,
        limit,
    )
    return [LedgerRow(*row) for row in rows]


async def latest_secrets(database: Database, campaign: int, limit: int) -> list[str]:
    rows = await database.read(
        "SELECT secrets FROM ledger WHERE campaign = ? AND secrets IS NOT NULL"
        " ORDER BY seq DESC LIMIT ?",
        campaign,
        limit,
    )
    return [secrets for (secrets,) in rows]


async def last_change(database: Database, campaign: int) -> tuple[LedgerRow, str] | None:
    """The entry that undo would reverse, and what it overwrote."""
    rows = await database.read(
        f"SELECT {_COLUMNS}, overwritten FROM undo CROSS JOIN ledger USING (campaign, seq)"
        " WHERE campaign = ? ORDER BY undo.seq DESC LIMIT 1",
        campaign,
    )
    return (LedgerRow(*rows[0][:-1]), rows[0][-1]) if rows else None

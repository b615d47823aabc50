"""Which command tree each application was last sent."""

from db.connection import Database


async def synced(database: Database, application: int) -> str | None:
    rows = await database.read(
        "SELECT digest FROM synced_commands WHERE application = ?", application
    )
    return str(rows[0][0]) if rows else None


async def mark_synced(database: Database, application: int, digest: str) -> None:
    await database.write(
        "INSERT OR REPLACE INTO synced_commands VALUES (?, ?)", application, digest
    )

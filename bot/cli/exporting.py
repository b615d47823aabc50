"""`gadgeteer export`: one campaign's GM export, read from the database without Discord."""

import asyncio
import tempfile
from pathlib import Path
from random import Random

from bot.common.errors import Refusal
from bot.engine.transaction import RandomSources
from bot.runtime.errors import HostError
from bot.store import export
from bot.store.export import Export
from bot.store.store import Store
from db.backup import backup, files_of


def export_campaign(database: Path, channel: int, target: Path) -> str:
    """Write the file, and say what it holds."""
    if not database.is_file():
        raise HostError(f"There is no database at {database}. Check GADGETEER_DATABASE.")
    if target.exists() and any(map(target.samefile, files_of(database))):
        raise HostError(f"{target} is the database itself. Name another file.")
    # A running bot cannot change a copy, and an old one can be migrated without harm.
    with tempfile.TemporaryDirectory(dir=database.parent) as scratch:
        copy = Path(scratch, database.name)
        backup(database, copy)
        name, file = asyncio.run(_read(copy, channel))
    target.touch(mode=0o600)
    target.write_bytes(file.data)
    cut = "" if file.complete else " The oldest log entries did not fit, and are left out."
    return f"Exported {name} to {target}, as {file.extension}. It holds the secrets.{cut}"


async def _read(database: Path, channel: int) -> tuple[str, Export]:
    store = await Store.open(database, RandomSources(Random(), Random()))
    try:
        if channel not in store.known:
            raise HostError(
                f"No campaign has the channel {channel}. The bot's warning to the GMs gives the"
                " id of one that was deleted."
            )
        campaign = await store.campaign(channel)
        return campaign.state.name, await export.for_gm(store.database, campaign)
    except Refusal as refusal:
        raise HostError(str(refusal)) from refusal
    finally:
        await store.close()

"""One process to a database, and nobody but its owner to read it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.runtime.errors import HostError
from db.backup import files_of

OTHERS = 0o077


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """The operating system frees the lock however its holder dies."""
    if database.is_dir():
        raise HostError(f"{database} is a folder. Set GADGETEER_DATABASE to a file inside it.")
    database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        held = FileLock(f"{database}.lock", mode=0o600).acquire(blocking=False)
    except Timeout as error:
        raise HostError(f"Gadgeteer is already running on {database}. Stop it first.") from error
    with held:
        yield


def exposed(database: Path) -> list[Path]:
    """The database's files that other users of this machine could open."""
    if sys.platform == "win32":
        return []  # Its modes are made up. A file there takes its folder's access list.
    return [part for part in files_of(database) if part.stat().st_mode & OTHERS]

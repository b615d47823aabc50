"""Copies of the database: making one, checking one, and putting one back."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

JOURNALS = ("-wal", "-shm", "-journal")


class BackupError(Exception):
    """A copy that cannot be made or used. The message is for whoever hosts the bot."""


def backup(source: Path, target: Path) -> None:
    """Copy a database, even one in use, to a single file that only its owner can read.

    The target appears whole or not at all.
    """
    if target.exists() and source.exists() and target.samefile(source):
        raise BackupError(f"{target} is the database itself. Name another file.")
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            draft = Path(scratch, target.name)
            draft.touch(mode=0o600)
            with closing(_read(source)) as original, closing(sqlite3.connect(draft)) as copy:
                original.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise BackupError(f"Could not copy {source} to {target}: {error}.") from error


def check(path: Path, *, newest: int) -> None:
    """Refuse anything but a sound Gadgeteer database of schema version `newest` or older."""
    try:
        with closing(_read(path)) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    except sqlite3.Error as error:
        raise BackupError(f"{path} is damaged, or is not a database: {error}.") from error
    if verdict != "ok":
        raise BackupError(f"{path} is damaged: {verdict}. Use another backup.")
    if version > newest:
        raise BackupError(
            f"{path} is from a newer Gadgeteer (format {version}; this one reads up to {newest}). "
            "Upgrade Gadgeteer first."
        )
    if version < 1 or "campaigns" not in tables:
        raise BackupError(f"{path} is not a Gadgeteer database.")


def restore(source: Path, database: Path, *, newest: int) -> Path | None:
    """Put a backup in place of a database that nothing has open. Returns where the old one went."""
    check(source, newest=newest)
    if database.exists() and database.samefile(source):
        raise BackupError(f"{source} is the database itself. Name a backup.")
    incoming = _beside(database, ".incoming")
    backup(source, incoming)
    try:
        _restart_purge_counts(incoming)
        kept = _keep(database) if database.exists() else None
        # SQLite would replay the old database's journal into the new one.
        for suffix in JOURNALS:
            _beside(database, suffix).unlink(missing_ok=True)
        incoming.replace(database)
    except (OSError, sqlite3.Error) as error:
        incoming.unlink(missing_ok=True)
        raise BackupError(f"Could not replace {database}: {error}.") from error
    return kept


def dated(database: Path, label: str) -> Path:
    """An unused name in the `backups` folder beside the database. Names sort by age."""
    stamp = f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
    return database.parent / "backups" / f"{database.stem}-{label}-{stamp}.db"


def rotate(database: Path, label: str, *, keep: int) -> list[Path]:
    """Delete all but the newest `keep` of the copies that `dated` named with this label."""
    prefix = f"{database.stem}-{label}-"
    folder = dated(database, label).parent
    copies = sorted((c for c in folder.glob("*.db") if c.name.startswith(prefix)), reverse=True)
    for copy in copies[keep:]:
        copy.unlink()
    return copies[keep:]


def files_of(database: Path) -> list[Path]:
    """The database and its journals, as far as they exist."""
    return [part for suffix in ("", *JOURNALS) if (part := _beside(database, suffix)).exists()]


def _restart_purge_counts(database: Path) -> None:
    """A lost campaign's 30 days run from its GMs' first warning, so they get a new one."""
    with closing(sqlite3.connect(database)) as connection, connection:
        columns = connection.execute("SELECT name FROM pragma_table_info('campaigns')").fetchall()
        if ("warnings",) in columns:  # An older schema gets it, as 0, when it is migrated.
            connection.execute("UPDATE campaigns SET warnings = 0")


def _keep(database: Path) -> Path:
    kept = dated(database, "replaced")
    try:
        backup(database, kept)
    except BackupError:
        # Damage is the usual reason to restore, and the bytes may still be worth salvaging.
        for part in files_of(database):
            copy = _beside(kept, part.name.removeprefix(database.name))
            copy.touch(mode=0o600)
            shutil.copyfile(part, copy)
    return kept


def _read(path: Path) -> sqlite3.Connection:
    if not path.is_file():
        raise BackupError(f"There is no file at {path}.")
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)

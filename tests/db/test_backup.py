import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from db.backup import BackupError, backup, check, dated, restore, rotate


def open_database(path, *names, version=1):
    connection = sqlite3.connect(path, isolation_level=None)
    connection.executescript(
        f"PRAGMA journal_mode = WAL; PRAGMA user_version = {version}; CREATE TABLE campaigns (name)"
    )
    connection.executemany("INSERT INTO campaigns VALUES (?)", [(name,) for name in names])
    return connection


def make(path, *names, version=1):
    open_database(path, *names, version=version).close()
    return path


def names_in(path):
    with closing(sqlite3.connect(path)) as connection:
        return [name for (name,) in connection.execute("SELECT name FROM campaigns")]


def test_a_backup_taken_during_a_write_holds_what_was_committed(tmp_path):
    live, copy = tmp_path / "what? #1.db", tmp_path / "new" / "copy.db"
    with closing(open_database(live, "Patrol")) as connection:
        connection.execute("BEGIN IMMEDIATE")
        connection.execute("INSERT INTO campaigns VALUES ('Half done')")
        backup(live, copy)
    check(copy, newest=1)
    assert list(copy.parent.iterdir()) == [copy]
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert names_in(copy) == ["Patrol"]


def test_a_failed_backup_leaves_the_earlier_one(tmp_path):
    earlier = make(tmp_path / "copy.db", "Patrol")
    (tmp_path / "live.db").write_text("not a database, whatever its name")
    with pytest.raises(BackupError, match="Could not copy"):
        backup(tmp_path / "live.db", earlier)
    with pytest.raises(BackupError, match="no file"):
        backup(tmp_path / "missing.db", earlier)
    with pytest.raises(BackupError, match="the database itself"):
        backup(earlier, earlier)
    assert names_in(earlier) == ["Patrol"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["copy.db", "live.db"]


def test_restore_keeps_what_it_replaces_with_the_journal_of_a_crash(tmp_path):
    database = tmp_path / "crashed.db"
    with closing(open_database(tmp_path / "live.db", "Only in the journal")):
        shutil.copy(tmp_path / "live.db", database)
        shutil.copy(tmp_path / "live.db-wal", tmp_path / "crashed.db-wal")
    kept = restore(make(tmp_path / "copy.db", "Patrol"), database, newest=1)
    assert names_in(database) == ["Patrol"]
    assert names_in(kept) == ["Only in the journal"]


def test_restore_keeps_a_damaged_database_byte_for_byte(tmp_path):
    database = tmp_path / "live.db"
    database.write_bytes(b"wreckage" * 100)
    kept = restore(make(tmp_path / "copy.db", "Patrol"), database, newest=1)
    assert kept.read_bytes() == b"wreckage" * 100
    assert names_in(database) == ["Patrol"]


def test_restore_on_a_new_host(tmp_path):
    database = tmp_path / "data" / "live.db"
    assert restore(make(tmp_path / "copy.db", "Patrol"), database, newest=1) is None
    assert names_in(database) == ["Patrol"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: None, "no file"),
        (lambda path: path.touch(), "not a Gadgeteer database"),
        (lambda path: path.write_text('{"format": 1}' * 20), "not a database"),
        (lambda path: make(path, version=2), "newer Gadgeteer"),
        (lambda path: path.write_bytes(make(path, "x" * 20_000).read_bytes()[:9000]), "damaged"),
    ],
)
def test_restore_refuses_a_bad_file_and_changes_nothing(tmp_path, spoil, cause):
    database = make(tmp_path / "live.db", "Patrol")
    before = database.read_bytes()
    spoil(tmp_path / "copy.db")
    with pytest.raises(BackupError, match=cause):
        restore(tmp_path / "copy.db", database, newest=1)
    assert database.read_bytes() == before


def test_rotation_deletes_only_the_oldest_of_its_own_label(tmp_path):
    database = make(tmp_path / "live.db")
    copies = []
    for label in ("replaced", "backup", "backup", "backup"):
        copies.append(dated(database, label))
        backup(database, copies[-1])
    assert rotate(database, "backup", keep=2) == [copies[1]]
    assert [copy.exists() for copy in copies] == [True, False, True, True]

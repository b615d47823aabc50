"""A long log is read, written and erased in pieces, and none is lost or doubled at a seam."""

import json
import sqlite3
import threading
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.campaign import importing
from bot.dice.roll_under import Outcome
from bot.engine.events import Event, EventRoll, Importance
from bot.runtime import background
from bot.store import history, rows
from db import bulk, campaigns, ledger
from tests.cogs.exports import exported
from tests.stored import load_entry

LIKE_A_SEAM = st.lists(st.sampled_from(["],[1,", '"', "news", "\\", "é"])).map("".join)
EVENTS = st.builds(
    Event,
    st.integers(0, 9),
    st.sampled_from(["news", "passed"]),
    st.sampled_from(Importance),
    LIKE_A_SEAM,
    st.tuples(st.integers(1, 3)),
    st.tuples(st.integers(1, 3)),
    st.booleans(),
    st.none(),
    st.none() | st.just(EventRoll("3d", (1, 2, 3), 6, 9, Outcome.SUCCESS)),
)


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr(rows, "BATCH_EVENTS", 2)
    monkeypatch.setattr(rows, "BATCH_CHARACTERS", 7)
    monkeypatch.setattr(ledger, "CHARACTERS_A_READ", 1)
    monkeypatch.setattr(ledger, "LONGEST_PLAIN", 1)
    monkeypatch.setattr(bulk, "SECONDS_A_TRANSACTION", 0)


def test_any_text_survives_the_batches(small_pieces):
    @settings(derandomize=True, max_examples=100, deadline=None)
    @given(st.lists(EVENTS, max_size=9))
    def check(events):
        row = background.finish(rows.entry_row(1, 1, "key", 0, 0, events))
        assert row.events == rows.EVENTS.dump_json(events).decode()
        assert len(list(rows.event_batches(row.events))) == max(len(events), 1)
        assert load_entry(row).events == events
        seen = {id for event in events if not event.secret for id in event.about}
        assert json.loads(row.about) == {str(id): id in seen for e in events for id in e.about}

    check()


async def thirty_paydays(table):
    await table.start(funds="1000")
    await table.gm.run("campaign income", income="7")
    await table.gm.run("time advance", by="30 weeks")
    await table.ann.run("roll", dice="3d", secret=True)


async def log_of(table, channel):
    found = await ledger.latest(table.bot.store.database, channel.id, limit=99)
    return [event for row in found for event in rows.EVENTS.validate_json(row.events)]


def rows_of(table, channel):
    """The campaign's own row, and those of its log or of any log that is nobody's."""
    logs = "SELECT id FROM logs WHERE campaign = ? OR campaign IS NULL"
    with closing(sqlite3.connect(table.database)) as sql:
        found = sql.execute("SELECT * FROM campaigns WHERE id = ?", (channel.id,)).fetchall()
        for name in ("ledger", "mentions", "undo"):
            found += sql.execute(f"SELECT * FROM {name} WHERE log IN ({logs})", (channel.id,))
        return found


@pytest.mark.parametrize("for_gm", [True, False])
async def test_the_pages_hold_each_event_once(table, small_pieces, for_gm):
    await thirty_paydays(table)
    shown, place = [], history.Place()
    while place:
        page = await history.page(table.bot.store.database, table.channel.id, place, for_gm=for_gm)
        shown += [event for entry in page.entries for event in entry.events]
        place = page.older
    assert len(shown) > 30
    assert shown == [e for e in await log_of(table, table.channel) if for_gm or not e.secret]


async def test_a_long_log_is_imported_and_deleted_whole(table, small_pieces):
    await thirty_paydays(table)
    before, copy = await log_of(table, table.channel), table.new_channel("copy")
    await table.gm.run("campaign import", file=await exported(table.gm), channel=copy)
    assert (await log_of(table, copy))[1:] == before

    await table.gm.click(await table.gm.run("campaign delete"), "Delete")
    assert not rows_of(table, table.channel)
    assert (await log_of(table, copy))[1:] == before


async def test_an_import_does_not_begin_on_the_event_loop(table, monkeypatch):
    await thirty_paydays(table)
    file, threads, install = await exported(table.gm), [], importing.install

    def watched(*args, **options):
        threads.append(threading.current_thread())
        return install(*args, **options)

    monkeypatch.setattr(importing, "install", watched)
    await table.gm.run("campaign import", file=file, channel=table.new_channel("copy"))
    assert threads
    assert threading.main_thread() not in threads


async def test_a_compressed_advance_is_undone(table, small_pieces):
    await table.start(funds="1000")
    await table.gm.run("campaign income", income="7")
    await table.gm.run("time advance", by="30 weeks")
    store = table.bot.store
    assert (await store.campaign(table.channel.id)).state.funds == 1000 + 30 * 7
    await table.gm.click(await table.gm.run("gm undo"), "Undo")
    assert (await store.campaign(table.channel.id)).state.funds == 1000


async def test_a_user_is_forgotten_inside_compressed_entries(table, small_pieces):
    await thirty_paydays(table)
    before = await log_of(table, table.channel)
    assert str(table.ann.id) in repr(before)
    await table.ann.click(await table.ann.run("forget-me"), "Forget me")
    after = await log_of(table, table.channel)
    assert str(table.ann.id) not in repr(after) + repr(rows_of(table, table.channel))
    assert len(after) == len(before)


async def test_an_import_that_fails_at_the_end_leaves_nothing(
    table, small_pieces, monkeypatch, expect_error
):
    await thirty_paydays(table)
    file, copy = await exported(table.gm), table.new_channel("copy")

    async def fail(database, change):
        assert rows_of(table, copy)
        raise ZeroDivisionError

    monkeypatch.setattr(campaigns, "commit", fail)
    with expect_error(""):
        await table.gm.run("campaign import", file=file, channel=copy)
    assert not rows_of(table, copy)


async def test_a_running_campaign_outlives_an_import_that_fails(table, monkeypatch, expect_error):
    await thirty_paydays(table)
    question = await table.gm.run("campaign import", file=await exported(table.gm))
    before = rows_of(table, table.channel)
    monkeypatch.setattr(campaigns, "commit", lambda *_: 1 / 0)
    with expect_error(""):
        await table.gm.click(question, "Replace")
    assert rows_of(table, table.channel) == before


async def test_a_deletion_that_a_crash_cut_short_is_finished_at_the_next_start(table):
    await thirty_paydays(table)
    await campaigns.delete(table.bot.store.database, table.channel.id)
    await table.restart()
    assert not rows_of(table, table.channel)
    assert "no campaign" in await table.gm.run("campaign status")

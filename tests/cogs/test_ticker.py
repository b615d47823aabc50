import sqlite3

from bot.campaign import schedule
from bot.client import create_bot
from bot.engine.characters import Character


async def with_income(table, seat, channel):
    await seat.run("campaign start", name="Patrol", channel=channel)
    await seat.run("campaign income", income="7", channel=channel)


async def test_a_tick_that_fails_backs_off_and_stops_no_other(table, monkeypatch, expect_error):
    elsewhere = table.new_channel("tavern")
    await with_income(table, table.gm, table.channel)
    await with_income(table, table.bob, elsewhere)
    tick = schedule.tick

    def faulty(action, **options):
        tick(action, **options)
        if action.channel == table.channel.id:
            raise ZeroDivisionError

    monkeypatch.setattr(schedule, "tick", faulty)
    with expect_error("tick of campaign") as errors:
        await table.tick()
        await table.wait(seconds=15)
    assert len(errors) == 1
    assert (len(table.posts()), len(table.posts(elsewhere))) == (0, 1)
    assert "failed" not in await table.ann.run("todo")
    await table.ann.run("device add", name="Pump", reliability=12, rate="weekly")
    assert "Pump" in table.last_post  # That posts get through does not mean that the tick does.
    assert "failed, and changed nothing" in await table.gm.run("todo")

    monkeypatch.undo()
    await table.wait(minutes=1)
    assert len(table.posts()) == 2
    assert (table.db.day, table.db.funds) == (8, 7)


async def test_use_that_changes_nothing_is_remembered_across_a_restart(table):
    await table.start()
    for _ in range(3):
        await table.tick()
    await table.ann.run("campaign status")
    await table.restart()
    for _ in range(3):
        await table.tick()
    assert table.posts() == []
    await table.tick()
    assert table.last_post.buttons == ["Keep going"]
    await table.tick()
    assert "paused itself" in table.last_post


async def test_a_database_that_is_full_or_locked_refuses_in_plain_words(table):
    await table.start(funds="100")
    await table.bot.store.database.write("PRAGMA busy_timeout = 0")
    intruder = sqlite3.connect(table.database, isolation_level=None)
    intruder.execute("BEGIN IMMEDIATE")
    assert "locked its database" in await table.gm.run("campaign funds", add="5")
    intruder.close()
    await table.gm.run("campaign funds", add="5")
    assert table.db.funds == 105

    await table.bot.store.database.write("PRAGMA max_page_count = 1")
    skills = ", ".join(f"Lore of the {number}th Galaxy 12" for number in range(30))
    answers = [await table.gm.run("character add", name=f"N{n}", skills=skills) for n in range(6)]
    assert "disk is full" in answers[-1]
    assert "N5" not in table.db.names(Character)


async def test_a_bot_that_never_started_closes(tmp_path):
    await create_bot(tmp_path / "bot.db").close()
    assert list(tmp_path.iterdir()) == []

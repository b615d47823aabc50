"""A critical fault that nobody answers."""

from bot.games.devices.events import TENDING
from tests.cogs.test_aboard import undo
from tests.cogs.test_device import days, with_pump


async def stopped(table, **settings):
    """The pump fails on day 2, with one more day of the advance to come."""
    await with_pump(table, critical=True)
    if settings:
        await table.gm.run("campaign settings", **settings)
    return await days(table, 2, 14)


async def test_the_second_reminder_pings_the_gms(table):
    await stopped(table)
    await table.tick()
    assert table.last_post.pings == [table.ann.id]
    await table.restart()
    await table.tick()
    assert set(table.last_post.pings) == {table.ann.id, table.gm.id}
    assert table.db.day == 2

    await table.gm.click(table.last_post, "Carry on")
    await table.tick()
    assert (table.db.day, table.last_post.pings) == (3, [table.ann.id])


async def test_the_standing_order_is_followed_once_the_hours_are_up(table):
    assert "If nobody acts by" in await stopped(table, wait_hours=24)
    await table.wait(hours=23)
    await table.restart()
    assert table.db.day == 2
    table.dice.load_totals(10, 10)
    await table.wait(hours=1)
    assert (table.db.day, table.db.days_of(TENDING)) == (3, [2, 3])
    entries = len(table.db.entries)
    await table.wait(hours=25)
    assert len(table.db.entries) == entries


async def test_with_no_standing_order_it_carries_on_and_each_stop_has_its_wait(table):
    await stopped(table, wait_hours=24)
    await table.ann.run("device edit", device="Pump", standing_order=False)
    await table.wait(hours=100)
    assert (table.db.day, table.db.rolls, table.db.fault()) == (3, [], ("broken", 1))
    await table.wait(hours=23)
    assert table.db.device().holds_clock
    await table.wait(hours=1)
    assert not table.db.device().holds_clock


async def test_the_wait_starts_afresh_with_the_setting_a_resume_or_an_undo(table):
    async def waits_a_day():
        await table.wait(hours=23)
        assert table.db.day == 2

    await stopped(table)
    await table.wait(hours=30)
    await table.gm.run("campaign settings", wait_hours=24)
    await waits_a_day()
    await table.gm.run("campaign pause")
    await waits_a_day()
    await table.gm.run("campaign resume")
    await waits_a_day()
    table.dice.load_totals(10, 10)
    await table.wait(hours=1)
    await undo(table)
    await waits_a_day()
    await table.gm.run("campaign settings", wait_hours=0)
    await waits_a_day()


async def test_an_answer_in_time_ends_the_wait(table):
    digest = await stopped(table, wait_hours=24)
    table.dice.load_totals(10, 10)
    await table.ann.click(digest, "Patch")
    assert table.db.campaign.schedule.stop is None


async def test_an_import_keeps_the_dock_and_begins_the_wait_again(table):
    await stopped(table, wait_hours=24)
    await table.gm.run("vehicle add", name="Gig")
    await table.gm.run("device add", name="Fan", reliability=9, rate="daily", aboard="Gig")
    await table.gm.run("vehicle dock", vehicle="Gig")
    (file,) = (await table.gm.run("campaign export")).files.items()
    await table.gm.run("campaign pause")
    await table.wait(hours=30)
    elsewhere = table.new_channel("elsewhere")
    await table.gm.run("campaign import", elsewhere, file=file)
    copy = table.db.of(elsewhere)
    await table.wait(hours=23)
    assert (copy.day, copy.device("Fan")) == (2, table.db.device("Fan"))
    table.dice.load_totals(10, 10)
    await table.wait(hours=1)
    assert copy.day == 3

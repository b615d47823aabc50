"""Reliability timers, and work in the field."""

from collections import Counter

from bot.common.users import NOBODY
from bot.games.devices.device import Device
from bot.games.devices.events import BREAKDOWN, PASSED, TENDING
from tests.cogs.consent import confirmed
from tests.cogs.workshop import advance, seat_kim, secrets


async def with_pump(table, **options):
    await seat_kim(table)
    usual = {"name": "Pump", "reliability": 10, "rate": "daily", "tender": "Kim"}
    return await table.gm.run("device add", **usual | options)


async def days(table, count, *rolls):
    table.dice.load_totals(*rolls)
    digest = await advance(table, f"{count} days")
    assert not table.dice.faces, "Fewer rolls were made than the rules call for"
    return digest


async def quiet_days(table, count):
    """Nothing is on the clock, so nothing rolls and there is no digest."""
    await table.gm.run("time advance", by=f"{count} days")
    assert (table.db.rolls, len(table.db.events)) == ([], 1)


async def test_the_worked_example(table):
    card = await with_pump(table)
    assert "rolls against 13" in card
    assert "29%" in card  # (181/216)⁷
    digest = await days(table, 1, 16, 11)
    assert "16 vs 13" in digest
    assert table.db.rolls == [(16, 13), (11, 12)]
    await days(table, 1, 14)
    assert table.db.fault() == 4
    await days(table, 1)
    assert table.db.days_of(BREAKDOWN) == [4]
    assert table.db.fault() == ("broken", 3)
    digest = await days(table, 3, 18, 12, 13)
    assert table.db.rolls == [(18, 12), (12, 12), (13, 13)]
    assert table.db.fault() is None
    assert "1 device passed every roll" in await days(table, 1, 13)


async def test_criticals(table):
    await with_pump(table, reliability=18)
    await days(table, 1, 17, 4)
    assert table.db.fault() is None
    assert table.db.rolls == [(17, 21), (4, 14)]  # 17 fails at 21, with severity 1.
    await days(table, 1, 17, 18)
    assert table.db.fault() == ("broken", 1)
    await days(table, 2, 10, 18)
    assert table.db.rolls == [(10, 14), (18, 21)]
    assert table.db.device().broken


async def test_one_patch_a_fault_as_a_setting(table):
    await with_pump(table)
    await table.gm.run("campaign settings", patch_tries="once")
    await days(table, 3, 14, 10)
    assert table.db.days_of(TENDING) == [2]
    assert table.db.days_of(BREAKDOWN) == [4]


async def test_each_device_rolls_at_its_own_rate(table):
    await with_pump(table, rate="6 hours")
    await table.gm.run("device add", name="Drive", reliability=12, rate="weekly")
    digest = await days(table, 7, *[10] * 29)
    assert Counter(event.about for event in table.db.events if event.is_a(PASSED)) == {
        (table.db.device().id,): 28,
        (table.db.device("Drive").id,): 1,
    }
    page = await table.bob.click(digest, "All rolls")
    assert "1 to 10 of 30" in page
    page = await table.bob.click(page, "Later")
    assert "Day 8: Drive: 10" in await table.bob.click(page, "Later")


async def test_an_absent_or_hopeless_tender(table):
    await with_pump(table, speciality="Mechanic")
    await table.ann.run("character away", name="Kim")
    await days(table, 3, 11)
    assert table.db.rolls == [(11, 10)]
    assert table.db.waits_for("Pump") == [NOBODY]
    await table.ann.run("character back", name="Kim")
    await table.gm.run("device mark", device="Pump", state="broken", severity=13)
    assert "below 3" in await table.ann.run("device fix", device="Pump")
    await days(table, 2)
    await table.gm.click(await table.gm.run("todo"), "Mend")
    assert table.db.fault() is None


async def test_a_critical_device_stops_the_clock_until_its_tender_acts(table):
    await with_pump(table, critical=True)
    table.dice.load_totals(10, 15)
    await table.tick()
    stopped = table.last_post
    assert table.db.day == 3
    assert stopped.pings == [table.ann.id]
    assert "critical device" in await table.gm.run("time advance", by="1 day")

    await table.tick()
    assert table.db.day == 3
    assert table.last_post.pings == [table.ann.id]
    assert "no character" in await table.bob.click(stopped, "Patch")
    assert (await table.bob.click(stopped, "Carry on")).private
    table.dice.load_totals(4, *[10] * 5)
    await table.ann.click(stopped, "Patch")
    assert table.db.fault() is None
    assert table.db.day == 8
    assert "Nothing is wrong" in await table.ann.click(stopped, "Patch")


async def test_fixing_by_hand_once_a_period(table):
    await with_pump(table)
    await table.ann.run("device edit", device="Pump", standing_order=False)
    await days(table, 1, 15)
    assert table.db.waits_for("Pump") == [table.ann.id]
    assert "cannot roll" in await table.ann.run("device fix", device="Pump", rolled="19")
    await table.ann.run("device fix", device="Pump", rolled="13")
    assert [(e.roll.dice, e.roll.total) for e in table.db.events] == [((), 13)]
    assert "one try a period" in await table.ann.run("device fix", device="Pump")
    await days(table, 1)
    await table.gm.run("campaign settings", hand_dice=False)
    assert "turned off" in await table.ann.run("device fix", device="Pump", rolled="3")


async def test_a_players_device_needs_the_gm(table):
    ann, gm = table.ann, table.gm
    await seat_kim(table, "Mechanic (Pumps) 20, Mechanic (Robots) 10")
    await ann.run(
        "device add", name="Robot", reliability=9, rate="3d", tender="Kim", speciality="robots"
    )
    assert "rolls against 11" in table.last_post
    assert table.db.names(Device) == []
    await gm.react(table.last_post, "✅")
    assert "already a device" in await gm.run("device add", name=" ROBOT", reliability=9, rate="1d")
    assert "ambiguous" in await gm.run("device add", name="X", reliability=9, rate="1,5 days")
    assert "Rate cannot" in await gm.run("device add", name="X", reliability=9, rate="1 second")
    assert (await ann.run("device edit", device="Robot", reliability=18)).private
    assert (await table.bob.run("device edit", device="Robot", tender="nobody")).private
    assert "still has a part in: Robot" in await ann.run("character remove", name="Kim")
    await gm.run("device edit", device="Robot", name="Droid", reliability=12, tender="nobody")
    assert "Droid: reliability 12, every 3 days: rolls against 12" in await ann.run("device list")
    await gm.run("device retire", device="Droid")
    assert table.db.names(Device) == []


async def test_field_rolls_need_no_campaign(table):
    def overload(rolled):
        return table.ann.run("field overload", skill="14", rolled=rolled)

    assert "130% (+30%)" in await overload("11")
    assert "no gain" in await overload("14")
    assert "burns out" in await overload("15")
    assert "explodes" in await overload("17")
    table.dice.load(5, 1, 2, 3, 4)
    assert "500%" in await overload("4")
    assert "200%" in await overload("4")  # The margin beats a multiplier of 1.
    assert "900%" in await overload("3")
    assert "vs 15: Success by 0" in await table.ann.run("field salvage", skill="12", rolled="15")
    table.dice.load_totals(10, 13).load(4)
    assert "fails, and may be tried again. It took 4 hours" in await table.ann.run(
        "field modify", skill="12"
    )
    table.secret_dice.load_totals(9, 9)
    assert "holds" in await table.ann.run("field burnout", uses=9)
    assert "burns out" in await table.ann.run("field burnout", uses=10)


async def test_field_work_on_a_device(table):
    ann = table.ann
    await with_pump(table)
    on_pump = {"skill": "Mechanic", "device": "Pump"}
    assert (await table.bob.run("field overload", skill="20", device="Pump")).private
    await ann.run("field modify", **on_pump, change="Bigger bore", rolled="9", rolled_second="15")
    await confirmed(ann, "field overload", **on_pump, rolled="13")
    await ann.run("device show", device="Pump")
    assert table.db.device().notes == ("Modified: Bigger bore",)
    assert table.db.device().overload == 120
    table.secret_dice.load_totals(*[3] * 5)
    for _ in range(4):
        used = await ann.run("device use", device="Pump")
        assert used.text == "Pump is used, and works."
    await ann.run("device use", device="Pump")
    assert table.db.fault() == "burnt out"
    assert "3d rolls 3 against 4 uses" in await secrets(table)
    assert "Only a GM can mend" in await ann.run("device fix", device="Pump")
    assert "intact" in await ann.run("field modify", **on_pump)

    await table.gm.run("device mark", device="Pump", state="mended")
    stripped = await confirmed(ann, "field salvage", **on_pump, part="Rotor", rolled="16")
    assert "vs 18" in stripped
    assert table.db.fault() == "stripped for parts"
    assert "one try" in await ann.run("field salvage", **on_pump, part="rotor")


async def test_a_digest_has_one_line_for_patches_that_go_on_holding(table):
    await with_pump(table)
    digest = await days(table, 4, 14, 10, 10, 10, 10)
    assert digest.text.count("Pump") == 1
    assert "breaks on day 7" in digest
    assert "passed every roll" not in digest

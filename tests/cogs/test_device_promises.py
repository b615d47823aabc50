"""A device does what its card says: it stops the clock, obeys the GM, and asks whom it should."""

import pytest

from bot.common.quantities import DAY
from bot.common.users import NOBODY
from bot.engine.consent import Request
from bot.engine.decrees import Decree
from bot.games.devices.events import BREAKDOWN, FAULT
from tests.cogs.consent import confirmed
from tests.cogs.exports import exported
from tests.cogs.test_device import days, with_pump
from tests.cogs.workshop import advance, seat_kim


async def gm_set(table, figure, to, thing="Pump"):
    return await table.gm.run("gm set", thing=thing, figure=figure, to=to)


async def reimported(table):
    """What a fresh campaign holds, once this one's export is loaded into it."""
    elsewhere = table.new_channel("elsewhere")
    await table.gm.run("campaign import", channel=elsewhere, file=await exported(table.gm))
    return table.db.of(elsewhere)


async def card(table):
    return await table.ann.run("device show", device="Pump")


@pytest.mark.parametrize("seat", ["gm", "ann"])
async def test_a_breakdown_after_a_patch_stops_the_clock(table, seat):
    await with_pump(table, critical=True)
    table.dice.load_totals(15)
    stopped = await advance(table, "4 weeks")
    # The patch holds until day 4, and the next day's patch fails.
    table.dice.load_totals(10, 16)
    await getattr(table, seat).click(stopped, "Patch")
    assert (table.db.day, table.db.fault()) == (4, ("broken", 2))
    assert table.last_post.pings == [table.ann.id]

    table.dice.load_totals(*[10] * 26)
    await table.ann.click(table.last_post, "Repair")
    assert (table.db.day, table.db.fault()) == (29, None)


async def test_a_patch_that_breaks_it_stops_the_clock_and_offers_no_second_try(table):
    await with_pump(table, critical=True)
    table.dice.load_totals(15, 18)
    broken = await table.ann.click(await advance(table, "1 week"), "Patch")
    assert (table.db.day, table.db.device().holds_clock) == (2, True)
    assert broken.buttons == ["Carry on"]
    table.dice.load_totals(*[10] * 6)
    await table.ann.click(broken, "Carry on")
    assert table.db.day == 8


async def test_carry_on_is_good_for_its_own_stop_alone(table):
    await with_pump(table, critical=True)
    table.dice.load_totals(15)
    failing = await advance(table, "1 week")
    table.dice.load_totals(16)
    await table.ann.click(failing, "Carry on")
    assert (table.db.day, table.db.fault()) == (3, ("broken", 2))
    assert (await table.ann.click(failing, "Carry on")).private
    assert (table.db.day, table.db.device().holds_clock) == (3, True)


async def test_carry_on_does_not_release_a_like_stop_at_the_same_moment(table):
    await with_pump(table, critical=True)
    first = await table.gm.run("device mark", device="Pump", state="broken")
    await table.ann.click(first, "Carry on")
    second = await table.gm.run("device mark", device="Pump", state="broken")
    assert (await table.ann.click(first, "Carry on")).private
    assert table.db.device().holds_clock
    await table.ann.click(second, "Carry on")
    assert not table.db.device().holds_clock


async def test_marking_it_broken_stops_the_clock(table):
    await with_pump(table, critical=True)
    marked = await table.gm.run("device mark", device="Pump", state="broken")
    assert marked.pings == [table.ann.id]
    assert "critical device" in await table.gm.run("time advance", by="1 day")


async def test_stripping_it_stops_the_clock_once(table):
    await with_pump(table, critical=True)
    on_pump = {"skill": "Mechanic", "device": "Pump"}
    stripped = await confirmed(table.ann, "field salvage", **on_pump, part="Rotor")
    assert (stripped.pings, table.db.waits_for("Pump")) == ([table.gm.id], [NOBODY])
    assert table.db.device().holds_clock
    await table.gm.click(stripped, "Carry on")
    await table.ann.run("field salvage", **on_pump, part="Valve")
    assert table.db.device().salvaged == ("Rotor", "Valve")
    assert not table.db.device().holds_clock


async def test_burning_it_out_stops_the_clock(table):
    await with_pump(table, critical=True)
    burnt = await confirmed(table.ann, "field overload", skill="12", device="Pump", rolled="14")
    assert table.db.device().holds_clock
    await table.gm.click(burnt, "Mend")
    assert table.db.fault() is None


async def test_only_a_device_that_rolls_says_that_it_can_be_seen_to(table):
    assert "see it roll" in await with_pump(table)
    await gm_set(table, "reliability", "none")
    assert "see it roll" not in await card(table)


@pytest.mark.parametrize(("die", "said"), [(5, "multiplier. It runs at 500%"), (1, "margin. It")])
async def test_a_critical_overload_says_which_bonus_it_used(table, die, said):
    table.dice.load(die)
    assert f"uses the {said}" in await table.ann.run("field overload", skill="14", rolled="4")


async def test_fixing_what_another_tends_asks_them(table):
    await seat_kim(table)
    await table.bob.run("character add", name="Van", skills="Mechanic 12")
    await table.gm.run("device add", name="Pump", reliability=10, rate="daily", tender="Van")
    await table.gm.run("device mark", device="Pump", state="broken")
    asked = await table.ann.run("device fix", device="Pump")
    assert (asked.pings, len(table.db.all(Request))) == ([table.bob.id], 1)
    assert (await table.ann.click(asked, "Agree")).private
    table.dice.load_totals(11)
    await table.bob.click(asked, "Agree")
    assert (table.db.rolls, table.db.fault()) == ([(11, 11)], None)


@pytest.mark.parametrize("subject", ["Kim", "Pump"])
async def test_a_decree_covers_patches_repairs_and_field_work(table, subject):
    async def decreed(outcome, command, **options):
        await table.gm.run("gm decree", thing=subject, outcome=outcome)
        table.dice.load_totals(*[10] * (2 if command == "field modify" else 1))
        answer = await table.ann.run(command, device="Pump", **options)
        if any(label.startswith("Confirm") for label in answer.buttons):
            answer = await table.ann.click(answer, "Confirm")
        assert not table.db.all(Decree)
        return answer

    await with_pump(table)
    await table.ann.run("device edit", device="Pump", standing_order=False)
    await days(table, 1, 15)
    await decreed("critical success", "device fix")
    assert table.db.fault() is None
    await table.gm.run("device mark", device="Pump", state="broken")
    await decreed("failure", "device fix")
    assert table.db.fault() == ("broken", 1)
    await table.gm.run("device mark", device="Pump", state="mended")
    await decreed("success", "field modify", skill="8")
    assert table.db.device().notes == ("Modified.",)
    await decreed("critical failure", "field overload", skill="Mechanic")
    assert table.db.fault() == "blown apart"
    assert "is damaged" in await decreed("failure", "field salvage", skill="12", part="Rotor")


async def test_a_decree_covers_the_roll_to_burn_out(table):
    await with_pump(table)
    await confirmed(table.ann, "field overload", skill="12", device="Pump", rolled="10")
    await table.gm.run("gm decree", thing="Pump", outcome="failure")
    await table.ann.run("device use", device="Pump")
    assert (table.db.fault(), table.db.all(Decree)) == ("burnt out", [])


async def test_a_tender_works_by_default(table):
    await seat_kim(table, "Mechanic (Robots) 15, Electronics 14")
    pump = {"name": "Pump", "reliability": 10, "rate": "daily", "tender": "Kim"}
    refused = await table.gm.run("device add", **pump, speciality="Armoury (Beams)")
    assert "Mechanic (Robots) 15 or Electronics 14" in refused
    added = await table.gm.run("device add", **pump, speciality="Pumps")
    assert "default from Mechanic (Robots) 15 - 4" in added
    assert "default from" in await table.ann.click(await days(table, 1, 14, 9), "All rolls")
    assert table.db.rolls == [(14, 12), (9, 9)]
    overload = await confirmed(
        table.ann, "field overload", skill="Mechanic (Pumps)", device="Pump", rolled="10"
    )
    assert "default from" in overload
    assert table.db.device().overload == 110


async def test_a_devices_news_is_also_about_its_people(table):
    await with_pump(table)
    both = {table.db.device().id, table.db.character().id}
    await days(table, 2, 15, 16)
    assert [set(e.about) for e in table.db.events if e.is_a(FAULT, BREAKDOWN)] == [both, both]
    for command, options in (
        ("device mark", {"state": "mended"}),
        ("field modify", {"skill": "12"}),
        ("device edit", {"standing_order": False}),
        ("device edit", {"tender": "nobody"}),
    ):
        await table.gm.run(command, device="Pump", **options)
        assert set(next(e for e in table.db.events if e.is_news).about) == both


async def test_the_card_the_next_roll_and_an_export_agree_with_gm_set(table):
    await with_pump(table)
    await table.ann.run("character edit", name="Kim", skills="Armoury 10")
    for figure, to, shown in (
        ("reliability", "12", "Reliability 12"),
        ("rate", "2 days", "every 2 days"),
        ("next roll", "day 5", "next rolls on day 5"),
        ("skill", "Armoury", "takes Armoury"),
        ("standing order", "no", "waits to be told"),
        ("critical", "yes", "critical"),
        ("weight", "7 lb", "7 lb"),
        ("price", "$90", "$90"),
        ("overload", "150", "150%"),
        ("uses", "3", "3 uses"),
        ("rival", "yes", "rival's"),
        ("rival", "no", "Working"),
    ):
        await gm_set(table, figure, to)
        assert shown in await card(table)
    stopped = await days(table, 4, 16)
    assert (table.db.rolls, table.db.fault()) == ([(16, 14)], 7)

    await table.ann.click(stopped, "Carry on")
    await gm_set(table, "severity", "4")
    await gm_set(table, "breaks at", "day 6")
    assert "(severity 4), breaks on day 6" in await card(table)
    await gm_set(table, "cause", "melted")
    assert "Melted" in await card(table)
    assert table.db.device().holds_clock
    assert "Clear its cause" in await gm_set(table, "breaks at", "day 9")
    await gm_set(table, "cause", " ")
    table.dice.load_totals(6)
    await table.ann.click(await card(table), "Repair")
    assert table.db.rolls == [(6, 6)]
    assert table.db.device().next_roll == 6 * DAY
    assert (await reimported(table)).device() == table.db.device()

"""Devices that roll per use or never, and tenders who are away."""

from bot.games.devices.rates import Rolls
from bot.games.gurps import LENSMAN
from tests.cogs.test_combine import approve, propose
from tests.cogs.test_device import days, quiet_days, with_pump
from tests.cogs.workshop import seat_kim

PUMP = {"device": "Pump"}


async def with_relief(table, **options):
    """Kim adds 3 to the pump's reliability of 10, and Val adds 2."""
    await with_pump(table, **options)
    await table.bob.run("character add", name="Val", skills="Mechanic 10")
    asked = await table.bob.run("device edit", **PUMP, relief="Val")
    await table.ann.click(asked, "Agree")


async def use(table, *rolls):
    table.dice.load_totals(*rolls)
    answer = await table.ann.run("device use", **PUMP)
    assert not table.dice.faces
    return answer


async def test_a_rate_of_none_keeps_the_reliability(table):
    await with_pump(table, rate="None")
    await quiet_days(table, 7)
    await use(table)
    assert not any(event.roll for event in table.db.log)
    await table.gm.run("gm set", thing="Pump", figure="rate", to="2 days")
    await days(table, 2, 10)
    assert table.db.rolls == [(10, 13)]


async def test_a_device_that_rolls_per_use(table):
    assert "84%" in await with_pump(table, rate="per use")  # 181/216
    await quiet_days(table, 7)
    assert "works" in await use(table, 13)
    assert "failing" in await use(table, 15, 14)
    assert table.db.rolls == [(15, 13), (14, 13)]
    await use(table)
    assert (table.db.rolls, table.db.fault()) == ([], 9)
    await days(table, 5, 10)
    assert table.db.fault() is None
    assert "fails in use" in await use(table, 18)
    assert table.db.fault() == ("broken", 5)


async def test_a_device_marked_failing_breaks_a_period_later(table):
    await with_pump(table, rate="weekly")
    await table.gm.run("device mark", **PUMP, state="failing", severity=4)
    await table.ann.run("device fix", **PUMP, rolled="11")
    assert (table.db.rolls, table.db.fault()) == ([(11, 11)], 15)
    assert (await table.ann.run("device history", **PUMP)).files


async def test_a_relief_rolls_patches_and_answers_while_the_tender_is_away(table):
    await with_relief(table, critical=True)
    assert "Val steps in" in await table.ann.run("character away", name="Kim")
    digest = await days(table, 1, 13)
    assert (table.db.rolls, digest.pings) == ([(13, 12)], [table.bob.id])
    table.dice.load_totals(9)
    await table.bob.click(digest, "Patch")
    assert table.db.rolls == [(9, 9)]
    await table.ann.run("character back", name="Kim")
    await days(table, 1, 10)
    assert table.db.rolls == [(10, 14)]


async def test_the_chance_of_a_week_allows_for_a_return(table):
    await with_relief(table)
    await table.ann.run("character away", name="Kim", **{"for": "4 days"})
    assert "20%" in await table.ann.run("device show", **PUMP)  # (160/216)³ × (181/216)⁴
    await days(table, 7, *[10] * 7)
    assert [target for _, target in table.db.rolls] == [12] * 3 + [13] * 4


async def test_sending_a_tender_away_gives_the_chances(table):
    await with_pump(table, reliability=13, critical=True)
    warning = await table.ann.run("character away", name="Kim")
    assert "1 device untended" in warning
    assert "from 88% to 29%" in warning  # (212/216)⁷ and (181/216)⁷


async def test_a_relief_needs_a_tender_and_can_stand_down(table):
    await with_relief(table)
    assert "has a part in" in await table.gm.run("character remove", name="Val")
    assert (await table.gm.run("device edit", **PUMP, relief="Kim")).private
    await table.bob.run("device edit", **PUMP, relief="nobody")
    assert table.db.device().relief is None
    await table.gm.run("device edit", **PUMP, relief="Val")
    await table.gm.run("device edit", **PUMP, tender="nobody")
    assert table.db.device().relief is None


async def test_a_gm_is_not_asked_about_a_repair_whose_tender_is_back_within_the_week(table):
    await with_pump(table)
    await table.gm.run("device mark", **PUMP, state="broken")
    assert not (await table.ann.run("character away", name="Kim", **{"for": "3 days"})).pings
    assert "no tender" not in await table.ann.run("campaign status")
    await table.ann.run("character away", name="Kim", **{"for": "3 weeks"})
    assert "no tender can repair Pump while Kim is away" in await table.ann.run("campaign status")


async def test_a_combination_keeps_its_worst_parts_rate_crew_and_vehicle(table):
    await with_relief(table, rate="per use")
    await table.gm.run("vehicle add", name="Dauntless")
    await table.gm.run("device edit", **PUMP, aboard="Dauntless")
    await table.gm.run("device add", name="Lamp", reliability=15, rate="weekly")
    pump = table.db.device()
    await propose(table, "Rig", "hasty", "Lamp; Pump", tasks="Mechanic")
    await approve(table, 5)
    rig = table.db.device("Rig")
    assert (rig.reliability, rig.rolls, rig.due) == (10, Rolls.PER_USE, None)
    assert (rig.tender, rig.relief, rig.aboard) == (pump.tender, pump.relief, pump.aboard)
    assert None not in (rig.tender, rig.relief, rig.aboard)


async def test_a_combination_made_in_dock_does_not_roll(table):
    await with_pump(table)
    await table.gm.run("vehicle add", name="Dauntless")
    await table.gm.run("device edit", **PUMP, aboard="Dauntless")
    await table.gm.run("vehicle dock", vehicle="Dauntless")
    await propose(table, "Rig", "hasty", "Pump; Tape", tasks="Mechanic")
    await approve(table, 5)
    assert (table.db.device("Rig").idle, table.db.device("Rig").due) == ("docked", None)


async def test_a_copy_has_its_prototypes_rate_but_not_its_crew_or_vehicle(table):
    await seat_kim(table, tech_stage=4, game=LENSMAN)
    await table.gm.run("vehicle add", name="Dauntless")
    rating = {"reliability": 12, "rate": "per use", "tender": "Kim", "aboard": "Dauntless"}
    await table.gm.run("device add", name="Ray prototype", **rating)
    await table.gm.run("invent add", name="Ray", complexity="average", step="production")
    await table.gm.run("inventory add", item="Ray", copies=1)
    await table.gm.run("inventory use", item="Ray")
    copy = table.db.device("Ray")
    assert (copy.reliability, copy.rolls, copy.due) == (12, Rolls.PER_USE, None)
    assert (copy.tender, copy.aboard) == (None, None)

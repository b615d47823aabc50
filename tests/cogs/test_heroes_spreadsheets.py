"""Gadgets, prices and combinations, loaded from a spreadsheet and edited in the workbook."""

import pytest

from bot.common.quantities import HOUR
from bot.games.combining.combination import Combination, CombinationStage
from bot.games.dc_heroes.gadget import Gadget, GadgetStage, PendingRoll
from tests.cogs.heroes import seat_heroes, with_parts
from tests.cogs.spreadsheets import Book, changes_nothing, load, preview, typed, workbook
from tests.cogs.workshop import advance

PRICES = "Power,Base Cost,Factor Cost\nSwinging,5,2\nFlight,10,3\nheat vision,15,3\nScholar,10,\n"
GADGETS = """Gadget,Design,Owner,Status,APs now,Shots left,Fuel left
Gun,"Body 3, EV 4, Ammo 6",Booster,,EV 2,1,
WINGS,"Body 2, Flight 8, Refuel every 2 days -5",Ted,,,,5 hours
Arm,"Body 3, //Str 5//",Ted,building,Body 3,,
Claw,"Body 3, //Str 5//",Ted,unpaid,,,
Hook,Body 2,Ted,needs parts,,,
Plan,Body 2,Ted,Blueprint,,,
"""


async def edited(table, tab, name, cells):
    book = Book.of(await workbook(table.gm))
    for heading, text in cells.items():
        book.row(tab, name)[heading] = text
    await load(table.gm, book.file)


async def test_loaded_prices_need_no_brackets(table):
    await seat_heroes(table)
    await load(table.gm, typed(PRICES))
    design = "Suit {Body: 2, Flight: 8, Heat Vision: 1, Advantage: Scholar}"
    # (6 + 40 + 17 + 10) ÷ 4
    assert "19 Hero Points" in await table.ann.run("gadget price", design=design, taken_away=True)
    assert await changes_nothing(table.gm, typed(PRICES))
    await edited(table, "Prices", "Flight", {"Base Cost": "30"})
    assert "24 Hero Points" in await table.ann.run("gadget price", design=design, taken_away=True)


async def test_heroes_and_gadgets_come_in_at_any_stage_and_the_clock_plays_them(table):
    await table.start()
    await load(table.gm, typed("Hero,Gadgetry,Hero Points,Genius\nTed,8,10,x\nBooster,,40,\n"))
    await load(table.gm, typed(PRICES))
    await load(table.gm, typed(GADGETS))
    assert (table.db.hero("Ted").genius, table.db.hero("Booster").hero_points) == (True, 40)
    assert [(g.stage.name, g.owed) for g in table.db.all(Gadget)] == [
        ("READY", 0),
        ("READY", 0),
        ("BUILDING", 11),
        ("UNPAID", 11),
        ("PARTS", 2),
        ("SHELVED", 2),
    ]
    gun, wings = table.db.gadget("Gun"), table.db.gadget("WINGS")
    assert (gun.fitted, gun.shots_left, wings.taken_away) == ({"Body": 3, "EV": 2}, 1, False)
    assert await changes_nothing(table.gm, typed(GADGETS))
    assert await changes_nothing(table.gm, await workbook(table.gm))
    await advance(table, "5 hours")
    assert table.db.gadget("WINGS").out_of == "fuel"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('Jet,"Body 2, Flight 8",Ted,,', "No price is known for Flight"),
        ("Jet,Body 2,Clark,,", "no character called"),
        ("Jet,Body 2,Ted,Str 3,", "no Ability called"),
        ('Jet,"Body 2, Ammo 4",Ted,,5', "from 0 to 4 shots"),
    ],
)
async def test_a_bad_gadget_is_reported(table, row, cause):
    await seat_heroes(table)
    assert cause in await preview(table.gm, typed(f"Gadget,Design,For,APs now,Shots left\n{row}\n"))


async def test_an_edit_keeps_the_work_under_way_until_it_calls_the_gadget_ready(table):
    await with_parts(table)
    await table.ann.run("gadget build", gadget="Arm", rolled="10+9")
    work = table.db.gadget("Arm").work
    await edited(table, "Gadgets", "Arm", {"Design": "Body 3, AV 4", "Recipient": "Booster"})
    arm = table.db.gadget("Arm")
    assert (arm.work, arm.cost, [a.name for a in arm.missing]) == (work, 11, ["Body", "AV"])
    await edited(table, "Gadgets", "Arm", {"Status": "ready"})
    assert table.db.gadget("Arm").stage is GadgetStage.READY
    assert not table.db.all(PendingRoll)
    assert table.db.hero("Booster").hero_points == 40


async def test_fuel_that_is_loaded_for_an_unpaid_gadget_is_there_once_it_is_paid_for(table):
    await seat_heroes(table)
    row = 'Belt,"Body 2, Refuel every 2 days -5",Ted,unpaid,5 hours'
    file = typed(f"Gadget,Design,For,Status,Fuel left\n{row}\n")
    await load(table.gm, file)
    await table.gm.run("time advance", by="1 day")
    assert await changes_nothing(table.gm, file)
    await table.ann.run("gadget pay", gadget="Belt")
    assert table.db.gadget("Belt").fuel_until == 29 * HOUR


async def test_a_blueprint_keeps_its_notes_and_owes_no_fees_that_were_paid(table):
    await seat_heroes(table)
    rows = "Arm,Body 3,Ted,unpaid,10,,\nPlan,Body 2,Ted,blueprint,,,Smudged\n"
    await load(table.gm, typed(f"Gadget,Design,For,Status,Fees,Paid,Notes\n{rows}"))
    assert table.db.gadget("Plan").quirks == ("Smudged",)
    await table.gm.run("gm set", thing="Arm", figure="paid", to="13")
    await edited(table, "Gadgets", "Arm", {"Status": "blueprint"})
    assert table.db.gadget("Arm").owed == 3  # 12 ÷ 4


async def test_an_emptied_cost_is_the_rules_price_for_the_rows_design(table):
    await with_parts(table)
    await edited(table, "Gadgets", "Arm", {"HP cost": "50"})
    assert table.db.gadget("Arm").cost == 50
    await edited(table, "Gadgets", "Arm", {"Design": "Body 3", "HP cost": ""})
    assert table.db.gadget("Arm").cost == 3  # 12 ÷ 4


@pytest.mark.parametrize("design", ["Body 3", "Body 3, Dex 2, Str 5"])
async def test_an_old_button_does_not_install_another_ability_after_an_edit(table, design):
    await with_parts(table)
    await table.gm.run("gm set", thing="Arm", figure="Body APs", to="3")
    plan = await table.ann.run("gadget build", gadget="Arm")
    await edited(table, "Gadgets", "Arm", {"Design": design})
    await table.ann.click(plan, "Install Str")
    assert table.db.gadget("Arm").task is None


@pytest.mark.parametrize("design", ["Body 3, Str 5", "Body 3, Str 5, Int 2, Dex 2"])
async def test_an_old_button_does_not_use_another_ability_after_an_edit(table, design):
    await seat_heroes(table)
    await load(table.gm, typed('Gadget,Design,For\nArm,"Body 3, Str 5, Dex 2",Ted\n'))
    choice = await table.ann.run("gadget use", gadget="Arm")
    await edited(table, "Gadgets", "Arm", {"Design": design})
    await table.ann.click(choice, "Dex")
    assert not any(event.roll for event in table.db.log)


async def test_an_ability_that_once_failed_costs_no_fee_after_it_has_been_installed(table):
    await with_parts(table)
    await table.ann.run("gadget build", gadget="Arm", rolled="1+1")
    await advance(table, "1 week")
    for status in ("ready", "building"):
        await edited(table, "Gadgets", "Arm", {"Status": status})
    await table.ann.run("gadget build", gadget="Arm", rolled="10+9")
    arm = table.db.gadget("Arm")
    assert (arm.task.ability, arm.fees) == ("Body", 0)


async def test_combinations_are_added_without_charge_and_their_terms_edited(table):
    await table.start(funds="5k")
    await table.ann.run("character add", name="Kim", skills="Electronics 14")
    await table.gm.run("device add", name="Sensor", reliability=12, rate="weekly")
    await table.gm.run("gm set", thing="Sensor", figure="price", to="$500")
    parts = '"Armor, 20 lb, $1,500; Sensor"'
    file = typed(
        "Combination,Kind,Parts,Builder,Tasks,Paid for\n"
        f"Suit,special,{parts},Kim,Electronics,yes\n"
        f"Rig,hasty,{parts},Kim,Electronics,\n"
        f"Model,production,{parts},Kim,,yes\n"
    )
    await load(table.gm, file)
    assert [job.price for job in table.db.all(Combination)] == [0, 1500, 1900]
    assert table.db.combination("Model").stage is CombinationStage.CATALOGUED
    assert await changes_nothing(table.gm, file)
    assert await changes_nothing(table.gm, await workbook(table.gm))
    await edited(table, "Combinations", "Rig", {"GM's cost": "$750"})
    await table.ann.run("combine next", combination="Suit")
    assert table.db.combination("Suit").under_way
    assert (table.db.combination("Rig").price, table.db.funds) == (250, 5000)


async def test_calling_a_part_paid_gadget_ready_waives_only_the_rest(table):
    await seat_heroes(table)
    await load(table.gm, typed('Gadget,Design,For,Status\nArm,"Body 3, //Str 5//",Ted,unpaid\n'))
    await table.ann.run("gadget pay", gadget="Arm", hero_points=4)
    await edited(table, "Gadgets", "Arm", {"Status": "ready"})
    arm = table.db.gadget("Arm")
    assert (arm.stage, arm.cost, arm.paid) == (GadgetStage.READY, 11, 4)
    await edited(table, "Gadgets", "Arm", {"Status": "unpaid"})
    assert table.db.gadget("Arm").owed == 7

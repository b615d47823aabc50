"""Bringing in projects and copies that already exist, by command, by tapping and by spreadsheet."""

import pytest

from bot.engine.characters import Character
from bot.games.devices.device import Device
from bot.games.gurps import LENSMAN
from bot.games.lensman.project import Project, Step
from bot.games.production.inventory import Stock
from tests.cogs.spreadsheets import Book, changes_nothing, load, preview, typed, workbook
from tests.cogs.workshop import KIM, advance, approved, seat_kim

SUCCESS, FAILURE, CRITICAL_SUCCESS, CRITICAL_FAILURE = 9, 16, 3, 18


async def add(table, step, name="Spy-ray", **options):
    """Average research costs $10,000: 300 man-hours of blueprints, and 50 of prototype."""
    return await table.gm.run("invent add", name=name, complexity="average", step=step, **options)


async def workshop(table):
    await seat_kim(table, tech_stage=4, funds="1m", game=LENSMAN)


@pytest.mark.parametrize(
    ("step", "given", "left"),
    [("theory", 16, 16), ("blueprints", None, 300), ("prototype", 20, 20), ("prototype", 80, 80)],
)
async def test_work_goes_on_from_where_it_was_at_no_charge(table, step, given, left):
    await workshop(table)
    await add(table, step, parts_cost="8k", **({"hours_left": float(given)} if given else {}))
    assert table.db.hours()[0] == left
    await advance(table, "1 day", SUCCESS)
    assert (table.db.hours()[0], table.db.funds) == (left - 8, 1_000_000)


async def test_a_theory_with_no_hours_given_rolls_them(table):
    await workshop(table)
    table.dice.load(1, 2, 3, 4, 5, 5)
    await add(table, "theory")
    assert table.db.hours()[0] == 20


@pytest.mark.parametrize(("left", "rolls"), [(16.0, 1), (8.0, 0)])
async def test_a_theory_past_its_midpoint_has_had_its_roll(table, left, rolls):
    await workshop(table)
    await add(table, "theory", hours_left=left, skills="Physics")
    await advance(table, "2 days", SUCCESS)
    assert (table.db.project().step, len(table.db.secret_rolls)) == (Step.BLUEPRINTS, rolls)


@pytest.mark.parametrize(
    ("step", "before", "after", "minor", "major"),
    [
        ("blueprints", [FAILURE], [], 0, 0),
        ("prototype", [SUCCESS], [], 3, 0),
        ("prototype", [CRITICAL_SUCCESS], [], 0, 0),
        ("prototype", [CRITICAL_FAILURE, FAILURE], [], 3, 1),
        ("testing", [SUCCESS], [SUCCESS], 3, 0),
        ("production", [SUCCESS], [CRITICAL_SUCCESS], 1, 0),
    ],
)
async def test_past_steps_leave_their_gremlins(table, step, before, after, minor, major):
    await workshop(table)
    table.secret_dice.load_totals(*before)
    table.secret_dice.load(5)
    table.secret_dice.load_totals(*after)
    await add(table, step)
    assert [gremlin.major for gremlin in table.db.unseen()] == [False] * minor + [True] * major


async def test_testing_has_a_prototype_and_production_can_build(table):
    await workshop(table)
    await table.gm.run("device add", name="Screen prototype", reliability=12, rate="weekly")
    for name in ("Spy-ray", "Screen"):
        await add(table, "testing", name)
        assert table.db.project(name).prototype == table.db.device(f"{name} prototype").id
    assert len(table.db.all(Device)) == 2
    await add(table, "production", "Radio", base_price="500")
    await table.ann.click(await table.ann.run("invent build", project="Radio"), "Pay $100")
    assert table.db.funds == 999_900


async def test_what_cannot_be_added_changes_nothing(table):
    await workshop(table)
    entries = len(table.db.entries)
    usual = {"name": "Ray", "complexity": "average", "step": "theory"}
    for seat, options, why in [
        (table.ann, {}, "GMs"),
        (table.gm, {"step": "testing", "hours_left": 5.0}, "has no hours"),
        (table.gm, {"complexity": "unimaginable"}, "Give the hours left"),
        (table.gm, {"hidden": True, "character": "Kim"}, "a player's character"),
        (table.gm, {"hidden": True}, "which character"),
    ]:
        assert why in await seat.run("invent add", **usual | options)
    assert "GMs" in await table.ann.run("inventory add", item="Ray", copies=1)
    assert len(table.db.entries) == entries


async def test_copies_with_no_design_are_given_sold_and_used(table):
    await workshop(table)
    await table.gm.run("inventory add", item="Flare", copies=6, price="$40")
    await table.gm.run("inventory add", item="flare", copies=2, holder="Kim")
    assert (table.db.stock("Flare"), table.db.funds) == ((6, [2]), 1_000_000)
    assert "no character" in await table.bob.run("inventory give", item="Flare", to="Kim")
    await table.ann.run("inventory give", item="Flare", to="Kim")
    await table.ann.run("inventory sell", item="Flare", copies=2)
    await table.gm.react(table.last_post, "✅")
    await table.ann.run("inventory use", item="Flare")
    assert (table.db.stock("Flare"), table.db.funds) == ((2, [3]), 1_000_080)
    assert table.db.device("Flare").price == 40


async def test_copies_of_a_design_have_its_price_and_its_gremlins(table):
    await workshop(table)
    await add(table, "production", base_price="500")
    await table.gm.run("gm gremlin", project="Spy-ray", do="add", name="Hum")
    await table.gm.run("inventory add", item="Spy-ray", copies=2)
    await table.gm.run("inventory sell", item="Spy-ray")
    await table.ann.run("inventory use", item="Spy-ray", name="Spare")
    assert table.db.funds == 1_000_500
    assert "Hum" in table.db.device_secrets("Spare").hidden_flaw


async def test_a_gm_is_told_that_the_copies_of_a_hidden_design_are_hidden(table):
    await workshop(table)
    await table.gm.run("character add", name="Helmuth", skills=KIM, hidden=True)
    await add(table, "testing", "Doom", character="Helmuth")
    added = await table.gm.run("inventory add", item="Doom", copies=2)
    assert added.private
    assert "hidden from the players, as Doom is" in added
    assert "hidden" not in await table.gm.run("inventory add", item="Flare", copies=2)


async def test_a_later_design_does_not_take_the_name_of_other_stock(table):
    await workshop(table)
    await table.gm.run("inventory add", item="Spy-ray", copies=2)
    await add(table, "production", base_price="500")
    await table.ann.click(await table.ann.run("invent build", project="Spy-ray"), "Pay")
    await advance(table, "1 week")
    assert (table.db.stock("Spy-ray"), table.db.stock("Spy-ray 2")) == ((2, []), (1, []))


async def test_a_gm_adds_both_by_tapping(table):
    await workshop(table)
    gm = table.gm

    async def new(seat):
        await table.catch_up()
        return await seat.click(table.board, "New…")

    assert not {"Stock", "Invention under way"} & {*(await new(table.ann)).buttons}
    answers = {"Name": "Spy-ray", "Complexity": "average", "Step": "prototype", "Hours left": "20"}
    review = await gm.submit(await gm.click(await new(gm), "Invention under way"), answers)
    await gm.click(review, "Add it")
    assert table.db.hours()[0] == 20
    await gm.submit(await gm.click(await new(gm), "Stock"), {"Item": "Flare", "Copies": "6"})
    form = await gm.tap(await gm.open("Copies of Flare"), "Add copies")
    await gm.submit(form, {"Copies": "2", "Holder": "Kim"})
    assert table.db.stock("Flare") == (6, [2])


PROJECTS = typed(
    "Project,Complexity,Step,Hours left,Lead,Team,Daily wages,Base price,Unseen gremlins\n"
    'Spy-ray,average,prototype,20,Kim,"Kim: 4, Val",,,Hum; Arc (major)\n'
    "Screen,simple,blueprints,,Val,,100,,\n"
    "Radio,simple,production,,Kim,,,500,none\n"
    "Beam,simple,testing,,Kim,,,,\n"
)
STOCK = typed("Item,Qty,Holder,Price\nRadio,6,Kim: 2,\nFlare,3,Val,$40\n")


async def loaded(table):
    await workshop(table)
    await table.bob.run("character add", name="Val", skills=KIM)
    await load(table.gm, PROJECTS)
    await load(table.gm, STOCK)


async def test_a_gms_own_sheets_load_once_and_are_played(table):
    await loaded(table)
    db = table.db
    assert [(g.name, g.major) for g in db.unseen()] == [("Hum", False), ("Arc", True)]
    assert (db.unseen("Radio"), db.funds) == ([], 1_000_000)
    assert (db.stock("Radio"), db.stock("Flare")) == ((4, [2]), (0, [3]))
    assert db.find(Stock, "Radio").design == db.project("Radio").id
    for file in (PROJECTS, STOCK, await workbook(table.gm)):
        assert await changes_nothing(table.gm, file)
    await advance(table, "1 day")
    assert db.hours()[0] == 20 - 4 - 8


async def test_an_edited_workbook_changes_only_what_was_edited(table):
    await loaded(table)
    db, book = table.db, Book.of(await workbook(table.gm))
    await advance(table, "1 day")
    await table.gm.run("inventory sell", item="Radio")
    funds = db.funds
    book.row("Projects", "Spy-ray").update({"Lead": "Val", "Gremlins found": "Hum"})
    book.row("Projects", "Screen").update({"Step": "prototype", "Parts cost": "$900"})
    book.row("Projects", "Beam")["Tested in"] = "trials"
    book.row("Projects", "Radio")["Production lines"] = "2"
    book.row("Stock", "Radio")["Held by"] = "Val: 1"
    await load(table.gm, book.file)
    assert (db.hours()[0], db.project().leaders) == (8, (db.character("Val").id,))
    assert (db.found(), [g.name for g in db.unseen()]) == ([("Hum", "unsolved")], ["Arc"])
    assert db.hours("Screen")[0] == 35.4  # √(5,000 ÷ 4)
    assert db.project("Beam").next_test is not None
    assert (db.project("Radio").lines, db.stock("Radio"), db.funds) == (2, (4, [1]), funds)


async def test_a_workbook_makes_the_same_things_in_another_campaign(table):
    await loaded(table)
    await approved(table, "Unpaid")
    await table.gm.run("character add", name="Helmuth", skills=KIM, hidden=True)
    await add(table, "testing", "Doom", character="Helmuth")
    await table.gm.run("inventory add", item="Doom", copies=2, holder="Helmuth")
    file, other = await workbook(table.gm), table.new_channel("other")
    await table.gm.run("campaign start", other, name="Other", tech_stage=4, funds="5")
    await load(table.gm, file, other)
    here, there = Book.of(file), Book.of(await workbook(table.gm, channel=other))
    for tab in ("Projects", "Stock"):
        assert [row | {"Mark": ""} for row in there[tab]] == [r | {"Mark": ""} for r in here[tab]]
    db = table.db.of(other)
    assert (db.funds, len(db.all(Character)), len(db.all(Device))) == (5, 3, 2)


async def test_bad_rows_name_their_columns(table):
    await workshop(table)
    rows = "A,simple,testing,5,Kim,\nB,simple,theory,-1,Kim,\nC,simple,theory,,Kim,Zed\n"
    shown = await preview(table.gm, typed(f"Project,Complexity,Step,Hours left,Lead,Team\n{rows}"))
    assert all(cause in shown for cause in ("has no hours", "from 0 to", "Zed"))
    shown = await preview(table.gm, typed("Item,Qty,Holder\nFlare,2,Kim: 3\nRope,-1,\n"))
    assert all(cause in shown for cause in ("3 are held", "from 0 to"))
    assert "Apply" not in shown.buttons
    assert not table.db.all(Project)

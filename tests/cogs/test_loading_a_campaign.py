"""A campaign that is already under way comes in from one workbook, and plays on."""

from bot.common.quantities import WEEK
from bot.common.spreadsheets import Page, write_workbook
from bot.engine.characters import Character
from bot.engine.records import Record, Thing
from bot.games.dc_heroes.gadget import Gadget, GadgetStage
from bot.games.devices.device import Device
from bot.games.lensman.project import Project, Step
from bot.games.vehicles.vehicle import Vehicle
from tests.cogs.spreadsheets import Book, changes_nothing, load, workbook

SKILLS = "Physics 16, Engineering 16, Mechanic 16"
# In no useful order, and with a GM's own titles and headings.
SHEETS = {
    "Maintenance": [
        ("System", "Ship", "Rel.", "Check every", "Tended by", "Cost"),
        *(
            (
                f"Beam {n}",
                *(
                    ("Dauntless", "16", "daily", "Thorndyke"),
                    ("Speedster", "15", "2 days", "Worsel"),
                )[n > 20],
                "$1,500",
            )
            for n in range(1, 31)
        ),
    ],
    "Stores": [("Item", "Qty", "Held by", "Price"), ("Space armour", "6", "Worsel: 2", "2.5k")],
    "Research": [
        ("Project", "Complexity", "Stage", "Hours left", "Led by", "Skills", "Parts"),
        ("Spy-ray", "average", "blueprints", "300", "Cardynge", "Physics", "2k"),
        ("Thought screen", "complex", "prototype", "500", "Worsel", "Physics", "20k"),
    ],
    "Gadgets": [
        ("Gadget", "Abilities", "Owner"),
        ("Wings", "Body: 2, Flight: 8 (10/3)", "Ted"),
        ("Gun", "Body: 3, EV: 4, Ammo: 6", "Ted"),
        ("Shield", "Body: 9", "Ted"),
    ],
    "Party": [
        ("Name", "Skills", "Gadgetry", "Hero Points"),
        *((name, SKILLS, "", "") for name in ("Thorndyke", "Cardynge", "Worsel")),
        ("Ted", "", "8", "50"),
    ],
}


def campaign_file():
    return "patrol.xlsx", write_workbook(Page(*sheet) for sheet in SHEETS.items())


def hours_left(table):
    return [project.work.hours_left(table.db.campaign.now) for project in table.db.all(Project)]


def undoable(table):
    return [record for record in table.db.all(Record) if record.undoable]


async def test_one_command_and_one_press_bring_it_in_and_the_next_tick_plays_it(table):
    await table.start(funds="50k")
    db, posts = table.db, len(table.posts())
    await load(table.gm, campaign_file())

    assert (len(table.posts()), table.last_post.pings) == (posts + 1, [])
    assert (db.funds, db.hero("Ted").hero_points) == (50_000, 50)
    assert db.names(Character) == ["Thorndyke", "Cardynge", "Worsel", "Ted"]
    aboard = [device.aboard for device in db.all(Device)]
    assert {v.name: aboard.count(v.id) for v in db.all(Vehicle)} == {
        "Dauntless": 20,
        "Speedster": 10,
    }
    assert [project.step for project in db.all(Project)] == [Step.BLUEPRINTS, Step.PROTOTYPE]
    assert hours_left(table) == [300, 500]
    assert [gadget.stage for gadget in db.all(Gadget)] == [GadgetStage.READY] * 3
    assert db.stock("Space armour") == (4, [2])
    assert await changes_nothing(table.gm, campaign_file())

    await table.tick()
    assert (db.campaign.now, db.funds) == (WEEK, 50_000)
    assert hours_left(table) == [300 - 7 * 8, 500 - 7 * 8]
    rolled = {event.about[0] for event in db.log if event.roll}
    assert rolled == {device.id for device in db.all(Device)}


async def test_one_undo_takes_it_all_back(table):
    await table.start(funds="50k")
    before = undoable(table)
    await load(table.gm, campaign_file())
    await table.gm.click(await table.gm.run("gm undo"), "Undo")
    assert undoable(table) == before


async def test_its_workbook_gives_another_campaign_the_same_rows(table):
    await table.start(funds="50k")
    await load(table.gm, campaign_file())
    await table.tick()
    file, there = await workbook(table.gm), table.new_channel("annex")
    await table.gm.run("campaign start", there, name="Annex", funds="50k")
    await load(table.gm, file, there)
    books = [Book.of(each) for each in (file, await workbook(table.gm, channel=there))]
    ours, theirs = ([row | {"Mark": ""} for rows in b.values() for row in rows] for b in books)
    assert ours == theirs
    assert len(table.db.of(there).all(Thing)) == 42

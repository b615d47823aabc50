"""What a workbook keeps of 4th edition inventions, and of the bugs in devices."""

from bot.games.inventing_4e.invention import Invention
from bot.games.production.flaws import design_of, in_device
from tests.cogs.crafting import built, conceived, do, seat
from tests.cogs.spreadsheets import Book, changes_nothing, load, preview, typed, workbook


async def moved(table):
    """The campaign that the workbook makes in another channel."""
    file, other = await workbook(table.gm), table.new_channel("other")
    await table.gm.run("campaign start", other, name="Other")
    await load(table.gm, file, other)
    return table.db.of(other)


async def test_a_rivals_invention_stays_a_rivals(table):
    await seat(table)
    await conceived(table)
    await table.gm.run("gm set", thing="Scope", figure="rival", to="yes")
    assert (await moved(table)).find(Invention, "Scope").rival


async def test_two_inventions_cannot_share_a_prototype(table):
    await seat(table)
    await built(table)
    sheet = (
        "Invention,Lead,Complexity,Retail,Skills,Step,Prototype\n"
        "Lens,Ada,simple,50,Engineer,built,Scope prototype\n"
    )
    shown = await preview(table.gm, typed(sheet))
    assert "another's prototype" in shown
    assert "Apply" not in shown.buttons


async def modified_copy(table):
    """Spare has one bug from its design, and two from a change."""
    await seat(table, "Engineer 12, Gadgeteer")
    await built(table, bug_dice=(2,))
    await table.gm.run("inventory add", item="Scope", copies=1, holder="Ada")
    await table.ann.run("inventory use", item="Scope", name="Spare", holder="Ada")
    table.secret_dice.load_totals(10).load(4)
    change = {"Change": "It flies.", "Complexity": "average", "Skill": "Engineer"}
    await do(table.ann, "Spare", "Modify as a", change)


def unseen(db):
    return in_device(db.campaign, db.device("Spare"))


async def test_a_devices_unseen_bugs_go_with_the_workbook(table):
    await modified_copy(table)
    assert await changes_nothing(table.gm, await workbook(table.gm))
    assert "Device bugs" not in Book.of(await workbook(table.ann))
    there = await moved(table)
    assert len(unseen(there)) == 3
    assert unseen(there) == unseen(table.db)
    assert design_of(there.campaign, there.device("Spare")).name == "Scope"


async def test_a_gm_edits_a_devices_unseen_bugs_in_secret(table):
    await modified_copy(table)
    await table.gm.run("device add", name="Orb", reliability=12, rate="weekly")
    book, log = Book.of(await workbook(table.gm)), (await table.ann.run("log")).text
    book.row("Device bugs", "Spare").update(
        {"Bugs from its design": "none", "Bugs from modifying": "Bites (major)"}
    )
    book["Device bugs"].append({"Name": "Orb", "Bugs from modifying": "Rattles"})
    assert "Give the skill" in await preview(table.gm, book.file)
    book.row("Device bugs", "Orb")["Modified at skill"] = "12"
    await load(table.gm, book.file)
    assert [str(bug) for bug in unseen(table.db)] == ["Bites (major)"]
    assert [bug.name for bug in in_device(table.db.campaign, table.db.device("Orb"))] == ["Rattles"]
    assert (await table.ann.run("log")).text == log

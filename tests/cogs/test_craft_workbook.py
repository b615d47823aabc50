"""What a workbook keeps of 4th edition inventions, and of the bugs in devices."""

from bot.games.inventing_4e.invention import Invention
from tests.cogs.crafting import built, conceived, seat
from tests.cogs.spreadsheets import load, preview, typed, workbook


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

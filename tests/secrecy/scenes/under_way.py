"""Projects and copies that a GM brings in."""

from tests.cogs.spreadsheets import Book, load, typed, workbook
from tests.cogs.workshop import KIM, seat_kim, status
from tests.secrecy.twins import scene


@scene("invent add", "inventory add")
async def with_or_without_gremlins(table, facts):
    """Neither the rolls of past steps nor a rival's work shows, even in a player's workbook."""
    gm, ann = table.gm, table.ann
    await seat_kim(table, tech_stage=4)
    project = {"complexity": "simple", "step": "testing"}
    await ann.run("invent add", name="Doom", **project)
    await ann.run("inventory add", item="Doom", copies=1)
    table.secret_dice.load_totals(16 if facts.twin else 3)
    await gm.run("invent add", name="Spy-ray", **project)
    await gm.run("inventory add", item="Spy-ray", copies=2)
    if facts.twin:
        await gm.run("character add", name="Helmuth", skills=KIM, hidden=True)
        await gm.run("invent add", name="Doom", complexity="simple", step="theory", hidden=True)
        await gm.run("inventory add", item="Doom", copies=3)
        await gm.run("inventory add", item="Bomb", copies=3, holder="Helmuth")
    secrets = "yes,Arc (major)" if facts.twin else "no,none"
    sheet = f"Project,Complexity,Step,Impossible,Unseen gremlins\nScreen,simple,theory,{secrets}\n"
    await load(gm, typed(sheet))
    await status(table)
    assert [row["Name"] for row in Book.of(await workbook(ann))["Projects"]] == [
        "Spy-ray",
        "Screen",
    ]

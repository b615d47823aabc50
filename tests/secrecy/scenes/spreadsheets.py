"""Workbooks, previews and loads."""

from tests.cogs.spreadsheets import Book, load, preview, typed, workbook
from tests.cogs.workshop import advance, approved, seat_kim
from tests.secrecy.twins import scene


@scene("campaign spreadsheet", "campaign load")
async def workbooks(table, facts):
    gm, ann = table.gm, table.ann
    await seat_kim(table, funds="50k")
    for name in ("Helmuth", "Kim") * facts.twin:
        await gm.run("character add", name=name, skills="Physics 20", hidden=True)
    await gm.run("device add", name="Pump", reliability=12, rate="weekly")
    if facts.twin:
        await gm.run("device add", name="Bomb", reliability=9, rate="weekly", hidden=True)
        await gm.run("gm set", thing="Pump", figure="hidden flaw", to="It leaks")
    await approved(table, secrets="Impossible: yes" * facts.twin)
    await ann.run("invent next", project="Spy-ray")
    await advance(table, "1 hour")
    await workbook(ann)
    await preview(ann, typed("Character,HT\nHelmuth,12\n"))

    book = Book.of(await workbook(gm))
    if facts.twin:
        await preview(gm, typed("Character,HT\nWorsel,12\n"))
        await load(gm, typed("Character,Hidden\nGharlane,yes\n"))
        book.row("Characters", "Helmuth")["HT"] = 14
        book.row("Devices", "Pump")["Hidden flaw"] = "It sparks"
        book.row("Projects", "Spy-ray")["Unseen gremlins"] = "Hum"
        book["Devices"].append({"Name": "Mine", "Aboard": "Raider", "Hidden": "yes"})
        book["Characters"].append({"Name": "Prellin", "Hidden": "yes"})
    book.row("Devices", "Pump")["Reliability"] = 13
    book["Characters"].append({"Name": "Worsel", "HT": 13})
    await load(gm, book.file)
    await workbook(ann)

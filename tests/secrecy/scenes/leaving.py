"""Imports, exports and being forgotten."""

from pathlib import Path

from tests.cogs.workshop import advance, approved, seat_kim
from tests.secrecy.twins import scene

SHEET = "zoe.gcs", (Path(__file__).parents[2] / "sheets/samples/version5.gcs").read_bytes()


@scene(
    "character import",
    "campaign export",
    "campaign accounts",
    "campaign import",
    "campaign delete",
    "forget-me",
)
async def files(table, facts):
    gm, ann = table.gm, table.ann
    await seat_kim(table, funds="50k")
    await gm.run("character add", name="Helmuth", hidden=True)
    for name in ("Zoë Marsh", "Gharlane") * facts.twin:
        await gm.run("character import", file=SHEET, name=name, hidden=True)
    await gm.run("gm reveal", thing="Helmuth")
    await table.bob.run("character import", file=SHEET)
    await approved(table)
    if facts.twin:
        await gm.run("gm decree", thing="Kim", outcome="failure")
    await ann.run("invent next", project="Spy-ray")
    await advance(table, "1 day", 10)
    (whole,) = (await gm.run("campaign export")).files.items()
    await ann.run("campaign import", file=whole)
    await ann.run("campaign delete")
    await gm.click(await gm.run("campaign import", file=whole), "Replace")
    await ann.run("campaign export")
    await ann.run("campaign accounts")
    await ann.run("forget-me")

"""The panels of an invention and of all that comes of it."""

from tests.cogs.workshop import advance, approved, seat_kim
from tests.secrecy.twins import scene


async def look(seat, name, *forms):
    for label in forms:
        assert (await seat.tap(await seat.open(name), label)).modal


@scene()
async def every_panel_and_its_menus(table, facts):
    """Neither gremlins nor a rival's people, skills, projects or copies show in any control."""
    gm, ann, bob = table.gm, table.ann, table.bob
    await seat_kim(table)
    await bob.run("character add", name="Mac", skills="Mechanic 15")
    await approved(table, retail_price="$64", parts_cost="$64")
    await approved(table, "Screen")
    if facts.twin:
        await gm.run("character add", name="Helmuth", skills="Law 18", hidden=True)
        doom = {"name": "Doom", "pitch": "Dooms.", "complexity": "simple", "skills": "Law"}
        await gm.run("invent propose", **doom, character="Helmuth")
        await gm.run("gm set", thing="Screen", figure="impossible", to="yes")
        await gm.run("gm gremlin", project="Spy-ray", do="add", major=True)

    form = await ann.tap(await ann.click(table.board, "New…"), "Invention")
    idea = {"Name": "Doom", "Pitch": "Dooms.", "Complexity": "simple", "Skills": "Law"}
    await ann.click(await ann.submit(form, idea), "Who leads")
    await look(ann, "Screen", "Assign", "Wait for another", "Rush the theory", "missing part")

    await advance(table, "3 days", 9)
    await look(bob, "Spy-ray notebooks", "Hand over")
    await look(ann, "Screen", "Study notebooks")
    await gm.run("gm set", thing="Spy-ray", figure="step", to="testing")
    await ann.tap(await ann.open("Spy-ray"), "Test in ordinary use")
    await ann.click(await ann.tap(await ann.open("Spy-ray"), "Standardise"), "Confirm")
    await gm.run("gm set", thing="Spy-ray", figure="base price", to="$100")
    order = await ann.tap(await ann.open("Spy-ray"), "Build by hand")
    await ann.click(await ann.submit(order, {"Copies": "2"}), "Pay")
    await look(bob, "Spy-ray by hand", "Assign")
    await advance(table, "1 week")
    await look(bob, "Copies of Spy-ray", "Give", "Sell")
    await ann.submit(await ann.tap(await ann.open("Copies of Spy-ray"), "Put to work"))
    await bob.tap(await bob.click(table.board, "GM"), "Inventory")

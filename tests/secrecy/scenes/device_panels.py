from tests.cogs.test_device_panels import SUIT, advance, approve, fill, new, seat_both
from tests.secrecy.twins import scene


@scene("device quote")
async def players_open_the_panels_of_devices_and_combinations(table, facts):
    ann, bob, gm = table.ann, table.bob, table.gm
    await seat_both(table)
    await gm.tap(await new(gm, "Device", {"Name": "Radio", "Reliability": "15"}), "Add it")
    if facts.twin:
        await gm.run("character add", name="Helmuth", skills="Mechanic 18", hidden=True)
        quote = await gm.run("device quote", reliability=6, rate="daily", tender="Helmuth")
        assert quote.private
        shield = {"Name": "Shield", "Reliability": "6", "Tender": "Helmuth (hidden)"}
        panel = await gm.tap(await new(gm, "Hidden device", shield), "Add it")
        await fill(gm, await fill(gm, panel, "Overload"), "Mark broken")
        await gm.run("gm set", thing="Radio", figure="hidden flaw", to="It hums.")
    await ann.run("device quote", reliability=12, rate="daily", tender="Helmuth")
    await ann.tap(await new(ann, "Device", {"Name": "Shield", "Reliability": "20"}), "Propose it")
    await approve(table)

    panel = await fill(ann, await ann.open("Shield"), "Tend it")
    await ann.tap(await ann.open("Radio"), "Use")
    await ann.tap(panel, "Overload")
    rig = {"Name": "Rig", "Parts": "Tape", "Or pick for “Parts”": ["Radio"]}
    await ann.tap(await new(ann, "Hasty", rig), "Propose")
    await approve(table, (4, 16)[facts.twin])
    await ann.tap(await new(ann, "Special", {"Name": "Suit", "Parts": SUIT}), "Propose")
    await approve(table)
    await ann.tap(await ann.tap(await ann.open("Suit"), "Pay"), "Hand over")
    await advance(table, "1 day")
    for seat in (ann, bob):
        for name in ("Shield", "Rig", "Suit"):
            await seat.open(name)
        for label in ("Devices", "Catalogue"):
            await seat.tap(await seat.click(table.board, "GM"), label)

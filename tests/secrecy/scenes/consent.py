from tests.cogs.consent import confirmed
from tests.cogs.workshop import advance, seat_kim
from tests.secrecy.twins import scene


@scene("device use", "field overload", "field salvage", "todo")
async def asking_about_a_device_with_secrets(table, facts):
    """A request is rehearsed before it is stored, which must show nothing and move no dice."""
    ann, bob, gm = table.ann, table.bob, table.gm
    await seat_kim(table)
    await bob.run("character add", name="Val", skills="Mechanic 12")
    await gm.run("device add", name="Pump", reliability=16, rate="weekly", tender="Kim")
    await confirmed(ann, "field overload", skill="Mechanic", device="Pump", rolled="10")
    if facts.twin:
        await gm.run("gm set", thing="Pump", figure="fails in use", to="yes")
        await gm.run("device add", name="Shield", reliability=9, rate="daily", hidden=True)
        await gm.run("field salvage", skill="12", device="Shield", part="Coil")
    await bob.run("field overload", skill="Mechanic", device="Shield")
    use = await bob.run("device use", device="Pump")
    salvage = await bob.run("field salvage", skill="Mechanic", device="Pump", part="Rotor")
    await advance(table, "1 week")
    await ann.run("todo")
    await ann.click(use, "Decline")
    assert "stops working" in await ann.click(salvage, "Agree")

from tests.cogs.test_aboard import SHIP, with_ship
from tests.secrecy.twins import scene


@scene("vehicle dock", "vehicle edit")
async def a_ship_with_a_stowaway_is_tended_docked_and_retired(table, facts):
    ann, gm = table.ann, table.gm
    await with_ship(table, critical=True)
    await gm.run("character crew", name="Crew", skills="Mechanic 12", size=5)
    await gm.run("campaign settings", wait_hours=2)
    if facts.twin:
        secret = {"reliability": 4, "rate": "daily", "tender": "Crew", "critical": True}
        await gm.run("vehicle add", name="Raider", hidden=True)
        await gm.run("device add", name="Gun", aboard="Raider", hidden=True, **secret)
        await gm.run("device add", name="Bomb", aboard="Dauntless", hidden=True, **secret)
        await gm.run("device mark", device="Bomb", state="failing")
        await gm.run("vehicle edit", vehicle="Raider", tender="nobody")
        await gm.run("vehicle dock", vehicle="Raider")
    await ann.run("vehicle dock", vehicle="Raider")
    await ann.run("device edit", device="Pump", aboard="Raider")
    await ann.complete("device edit", "aboard", "")
    await ann.run("vehicle edit", **SHIP, tender="nobody")
    await ann.run("vehicle edit", **SHIP, tender="Kim")
    await gm.run("vehicle edit", **SHIP, relief="Crew")
    await ann.run("character away", name="Kim")
    await gm.run("character away", name="Crew")
    table.dice.load_totals(14)
    await gm.run("time advance", by="2 days")
    await table.wait(hours=2)
    await table.tick()
    await ann.tap(await ann.open("Dauntless"), "Systems")
    await ann.run("vehicle list")
    await gm.run("vehicle edit", **SHIP, mend=True)
    await gm.run("vehicle dock", **SHIP)
    await gm.run("vehicle retire", **SHIP)
    await ann.run("device list")

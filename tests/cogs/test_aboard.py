"""A vehicle and its systems."""

from bot.games.devices.device import Device
from bot.games.devices.events import PASSED
from bot.games.vehicles.vehicle import Vehicle
from tests.cogs.tapped import do, new, offers
from tests.cogs.test_device import days, quiet_days
from tests.cogs.workshop import seat_kim

SHIP = {"vehicle": "Dauntless"}


async def with_ship(table, *names, **options):
    """Kim, at Mechanic 15, tends each system, so that it rolls against 13."""
    await seat_kim(table)
    await table.gm.run("vehicle add", name="Dauntless")
    usual = {"reliability": 10, "rate": "daily", "tender": "Kim", "aboard": "Dauntless"}
    for name in names or ["Pump"]:
        await table.gm.run("device add", name=name, **usual | options)


async def undo(table):
    await table.gm.click(await table.gm.run("gm undo"), "Undo")


async def test_a_docked_ship_takes_up_where_it_left_off(table):
    await with_ship(table, rate="weekly")
    await quiet_days(table, 5)
    await table.gm.run("vehicle dock", **SHIP)
    await quiet_days(table, 30)
    await table.gm.run("vehicle dock", **SHIP, docked=False)
    await days(table, 2, 10)
    assert table.db.days_of(PASSED) == [38]


async def test_in_dock_a_fault_gets_no_worse_and_repairs_go_on(table):
    await with_ship(table, "Pump", "Drive", critical=True)
    await table.gm.run("device mark", device="Pump", state="failing", severity=2)
    await table.gm.run("device mark", device="Drive", state="broken", severity=3)
    assert table.db.fault() == 2
    await table.gm.run("vehicle dock", **SHIP)
    assert "once it is running" in await table.ann.run("device fix", device="Pump")
    digest = await days(table, 10, 13, 12)
    assert table.db.rolls == [(13, 12), (12, 12)]
    assert "no worse while docked" in digest
    await table.gm.run("vehicle dock", **SHIP, docked=False)
    assert (table.db.fault(), table.db.fault("Drive")) == (12, None)


async def test_nothing_happens_to_what_is_mothballed(table):
    await with_ship(table)
    await table.gm.run("device mark", device="Pump", state="broken")
    await table.ann.run("device edit", device="Pump", mothballed=True)
    await table.gm.run("vehicle dock", **SHIP)
    await table.gm.run("vehicle dock", **SHIP, docked=False)
    await quiet_days(table, 10)
    await table.gm.run("device mark", device="Pump", state="mended")
    assert "mothballed" in await table.ann.run("device use", device="Pump")
    await table.ann.run("device edit", device="Pump", mothballed=False)
    await days(table, 1, 10)
    assert table.db.days_of(PASSED) == [12]


async def test_a_device_follows_the_vehicle_that_it_is_put_aboard(table):
    await with_ship(table)
    await table.gm.run("gm set", thing="Dauntless", figure="docked", to="yes")
    await table.gm.run("device add", name="Fan", reliability=12, rate="daily", aboard="Dauntless")
    await table.ann.run("device edit", device="Pump", aboard="none")
    await days(table, 1, 10)
    assert table.db.rolls == [(10, 13)]
    await table.ann.run("device edit", device="Pump", aboard="Dauntless")
    assert table.db.device().due is None
    await undo(table)
    assert table.db.device().due is not None


async def test_systems_outlast_their_vehicle(table):
    await with_ship(table)
    await table.ann.run("device add", name="Fan", reliability=12, rate="daily", aboard="Dauntless")
    await table.gm.run("vehicle dock", **SHIP)
    before = table.db.device()
    await table.gm.run("vehicle retire", **SHIP)
    assert (table.db.device().aboard, table.db.device().mothballed) == (None, True)
    for _ in ("the card as it was", "a fresh one"):
        if table.db.pending:
            await table.gm.react(table.last_post, "✅")
    assert table.db.device("Fan").aboard is None
    while not table.db.all(Vehicle):
        await undo(table)
    assert table.db.device() == before


async def test_hidden_ships_and_stowaways(table):
    gm = table.gm
    await with_ship(table)
    await gm.run("vehicle add", name="Raider", hidden=True)
    usual = {"reliability": 12, "rate": "daily"}
    refused = await gm.run("device add", name="Gun", aboard="Raider", **usual)
    assert refused.private
    assert table.db.names(Device) == ["Pump"]
    await gm.run("device add", name="Gun", aboard="Raider", hidden=True, **usual)
    await gm.run("device add", name="Bomb", aboard="Dauntless", hidden=True, **usual)
    await gm.run("device mark", device="Bomb", state="broken")
    assert "Nothing is wrong" in await gm.run("vehicle edit", **SHIP, mend=True)

    await gm.run("gm reveal", thing="Raider")
    raider, gun = table.db.vehicle("Raider"), table.db.device("Gun")
    assert (raider.hidden, gun.hidden, gun.aboard) == (False, True, raider.id)
    await gm.run("gm reveal", thing="Gun")
    assert table.db.device("Gun").rival
    await gm.run("vehicle give", vehicle="Raider", player=table.ann)
    assert not table.db.device("Gun").rival


async def test_an_order_for_all_needs_each_tenders_consent(table):
    await with_ship(table, "Pump", "Fan")
    await table.bob.run("character add", name="Val", skills="Mechanic 10")
    asked = await table.bob.run("vehicle edit", **SHIP, tender="Val")
    assert asked.pings == [table.ann.id]
    await table.ann.click(asked, "Agree")
    assert {device.tender for device in table.db.all(Device)} == {table.db.character("Val").id}
    assert (await table.bob.run("vehicle dock", **SHIP)).pings == [table.gm.id]
    assert (await table.bob.run("vehicle edit", **SHIP, mend=True)).private
    assert not table.db.vehicle("Dauntless").docked


async def test_a_ship_is_run_by_tapping(table):
    ann, gm = table.ann, table.gm
    await seat_kim(table)
    await table.bob.run("character add", name="Val", skills="Mechanic 10")
    await gm.tap(await new(table, gm, "Vehicle", {"Name": "Dauntless"}), "Add it")
    await gm.tap(
        await do(gm, "Dauntless", "Add a system", {"Name": "Pump", "Reliability": "10"}), "Add it"
    )
    await gm.run("device add", name="Fan", reliability=12, rate="daily")
    await do(gm, "Fan", "Put aboard", {})
    await do(ann, "Dauntless", "Tend all", {})
    await do(gm, "Dauntless", "Relief for all", {})
    kim, val, ship = table.db.character(), table.db.character("Val"), table.db.vehicle("Dauntless")
    assert {(d.tender, d.relief, d.aboard) for d in table.db.all(Device)} == {
        (kim.id, val.id, ship.id)
    }
    await do(gm, "Fan", "Mark failing", {})
    await table.catch_up()
    assert "Dauntless: 1 of 2 systems sound" in table.board
    assert "Drop the relief" in offers(
        await ann.choose(await do(ann, "Dauntless", "Systems"), "Fan")
    )
    await do(gm, "Dauntless", "Mend all")
    await do(gm, "Dauntless", "Dock")
    assert {(d.fault, d.due) for d in table.db.all(Device)} == {(None, None)}
    assert "Refit" not in offers(await gm.open("Dauntless"))
    panel = await do(gm, "Dauntless", "Area and TL", {"Area": "300", "TL": "8"})
    assert "Refit" in offers(panel)


async def test_a_fitting_asks_for_the_area_and_tl(table):
    ann, paint = table.ann, {"features": "blackout paint"}
    await seat_kim(table)
    assert "area and TL" in await table.gm.run("vehicle add", name="Mule", **paint)
    await ann.run("vehicle add", name="Mule", tl=8)
    await table.gm.react(table.last_post, "✅")
    assert "Mule's area." in await ann.run("vehicle refit", vehicle="Mule", **paint)
    await ann.run("vehicle edit", vehicle="Mule", area=300.0)
    assert "GMs can" in await ann.run("vehicle edit", vehicle="Mule", area=3.0)
    await ann.run("vehicle refit", vehicle="Mule", **paint)
    await table.gm.react(table.last_post, "✅")
    assert (await table.gm.run("gm set", thing="Mule", figure="area", to="none")).private
    assert table.db.fitted() == [(0, 60, 0)]


async def test_the_board_the_list_and_the_digest_go_by_vehicle(table):
    await with_ship(table, "Pump", "Fan")
    await table.gm.run("vehicle add", name="Speedster")
    await table.gm.run("device add", name="Drive", reliability=9, rate="daily", aboard="Speedster")
    await table.gm.run("device add", name="Urn", reliability=9, rate="daily")
    await table.gm.run("gm set", thing="Speedster", figure="name", to="Gig")
    digest = await days(table, 1, 18, 10, 12, 12)
    await table.catch_up()
    for card in (digest, table.board, await table.ann.run("device list")):
        words = ("Dauntless: 1 of 2", "Pump", "Gig: 0 of 1", "Drive", "Elsewhere", "Urn")
        places = [card.text.index(word) for word in words]
        assert places == sorted(places)

"""Devices and vehicles in a spreadsheet."""

from bot.games.devices.device import Device
from bot.games.vehicles.vehicle import Vehicle
from tests.cogs.spreadsheets import Book, changes_nothing, load, preview, typed, workbook
from tests.cogs.test_device import days
from tests.cogs.workshop import seat_kim

LIST = typed(
    "System,Ship,Rel.,Check every,Tended by,Relief,Critical?,Status,Severity,Beyond repair\n"
    "Pump,Dauntless,10,daily,kim,Val,x,Failing,3,\n"
    "Beam,Dauntless,9,per use,,,,BROKEN,,\n"
    "Exciter,,13,none,,,,ok,,\n"
    "Coil,,,,,,,,,burnt out\n"
)


async def loaded(table):
    await seat_kim(table, funds="10k")
    await table.bob.run("character add", name="Val", skills="Mechanic 10")
    await load(table.gm, LIST)


async def test_devices_come_in_as_they_stand_and_the_clock_plays_them(table):
    await loaded(table)
    faults = [table.db.fault(name) for name in table.db.names(Device)]
    assert faults == [2, ("broken", 1), None, "burnt out"]
    assert (table.db.names(Vehicle), table.db.funds) == (["Dauntless"], 10_000)
    assert table.db.device().relief == table.db.character("Val").id
    assert await changes_nothing(table.gm, LIST)
    assert await changes_nothing(table.gm, await workbook(table.gm))
    await days(table, 1)
    assert table.db.fault() == ("broken", 3)


async def test_a_workbook_mends_docks_and_fits(table):
    await loaded(table)
    book = Book.of(await workbook(table.gm))
    book.row("Devices", "Pump").update(Status="working", Tender="Val", Relief="Kim")
    book.row("Devices", "Coil")["Status"] = "working"
    book.row("Vehicles", "Dauntless").update(
        Docked="yes", Area=300, TL=8, Fittings="blackout paint"
    )
    await load(table.gm, book.file)
    pump = table.db.device()
    assert (pump.fault, pump.due, pump.relief) == (None, None, table.db.character().id)
    assert table.db.fault("Coil") is None
    assert (table.db.fitted("Dauntless"), table.db.funds) == ([(0, 60, 0)], 10_000)


async def test_a_hidden_row_adds_a_hidden_vehicle_and_no_open_device_boards_it(table):
    await seat_kim(table)
    await load(table.gm, typed("System,Ship,Rel.,Hidden\nGun,Raider,12,yes\n"))
    assert table.db.vehicle("Raider").hidden
    shown = await preview(table.gm, typed("System,Ship,Rel.\nFan,Raider,12\n"))
    assert "Raider is hidden" in shown
    assert "Apply" not in shown.buttons


async def test_a_row_changes_a_vehicles_area_and_its_body_area_together(table):
    await table.start()
    await table.gm.run("vehicle add", name="Mule", area=300, body_area=200)
    for heading, first, second in (("Area,Body area", 100, 50), ("Body area,Area", 400, 500)):
        await load(table.gm, typed(f"Vehicle,{heading}\nMule,{first},{second}\n"))
        build = table.db.vehicle("Mule").build
        assert {build.area, build.body_area} == {first, second}

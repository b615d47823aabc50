"""Lists as GMs keep them, and as their spreadsheets save them."""

import io
from decimal import Decimal

import pytest
import xlsxwriter

from bot.common.quantities import DAY, HOUR, WEEK
from bot.common.spreadsheets import read_sheets
from bot.engine.records import Thing
from bot.games.dc_heroes.proposals import known_costs
from bot.games.devices.device import Device
from bot.games.vehicles.vehicle import Vehicle
from tests.cogs.spreadsheets import changes_nothing, load, preview, sample, typed

SHIP = sample("ship.csv")[1].decode()
# Its vehicle, reliability, seconds between rolls, tender, and whether it is critical.
DEVICES = {
    "Bergenholm": ("Dauntless", 14, DAY, "Thorndyke", True),
    "Air plant": ("Dauntless", 12, WEEK, "Thorndyke", True),
    "Primary beam A": ("Dauntless", 9, 6 * HOUR, "Cardynge", False),
    "Primary beam B": ("Dauntless", 9, 6 * HOUR, "Cardynge", False),
    "Galley": ("Dauntless", 11, 2 * WEEK, None, False),
    "Café urn": ("Dauntless", 8, WEEK, None, False),
    "Spare exciter": (None, 13, None, None, False),
    "Drive": ("Speedster", 15, DAY, "Kinnison", True),
}


async def seat(table, *names):
    await table.start()
    for name in names:
        await table.gm.run("character add", name=name, skills="Mechanic 15")


def figures(table, device):
    names = {thing.id: thing.name for thing in table.db.campaign.all(Thing)}
    rate = device.rate if device.due is not None else None
    return (
        names.get(device.aboard),
        device.reliability,
        rate,
        names.get(device.tender),
        device.critical,
    )


async def test_the_ship_waits_for_a_tender_who_is_missing(table):
    await seat(table, "Thorndyke", "Cardynge")
    shown = await preview(table.gm, sample("ship.csv"))
    for line in ("“System” → Name", "“Rel.” → Reliability", "“Check every” → Rate", "1 row cannot"):
        assert line in shown
    assert "Adds 2 vehicles" in shown
    assert "Row 13 “Tended by” (E): There is no character called “Kinnison”" in shown
    assert "Apply" not in shown.buttons
    assert "Drive" not in shown

    await table.gm.run("character add", name="Kinnison", skills="Mechanic 15")
    await table.gm.click(await table.gm.click(shown, "Check again"), "Apply")
    assert table.db.names(Device) == list(DEVICES)


@pytest.mark.parametrize(
    "file",
    [
        sample("ship.csv"),
        sample("ship-windows.csv"),
        (
            "ship.txt",
            SHIP.replace(", runs", "\0")
            .replace(",", "\t")
            .replace("\0", ", runs")
            .encode("utf-16"),
        ),
        ("ship.csv", SHIP.replace("\n", "\r").encode("utf-8-sig")),
    ],
    ids=["plain", "windows", "unicode text", "old mac"],
)
async def test_the_ship_loads_once(table, file):
    await seat(table, "Thorndyke", "Cardynge", "Kinnison")
    await load(table.gm, file)
    db = table.db
    assert {device.name: figures(table, device) for device in db.all(Device)} == DEVICES
    assert db.names(Vehicle) == ["Dauntless", "Speedster"]
    faults = {device.name: device.broken for device in db.all(Device) if device.fault}
    assert faults == {"Air plant": False, "Primary beam A": True}
    assert db.device("Café urn").notes == ("=not a formula",)
    assert db.device("Bergenholm").notes == ("rebuilt, runs hot",)
    for name in ("ship.csv", "ship-windows.csv"):
        assert await changes_nothing(table.gm, sample(name))


async def test_prices_load_once_and_spare_a_design_its_brackets(table):
    await table.start()
    await load(table.gm, sample("powers.csv"))
    costs = {
        name.lower(): (cost.base, cost.factor)
        for name, cost in known_costs(table.db.campaign).items()
    }
    assert costs == {"swinging": (5, 2), "flight": (10, 3), "heat vision": (15, 3)}
    assert await changes_nothing(table.gm, sample("powers.csv"))
    await table.ann.run("character add", name="Ted", gadgetry=8, wealth=8)
    await table.ann.run("gadget propose", design="Wings {Body 2, Flight: 8}", taken_away=True)
    assert "GM: react" in table.last_post


@pytest.mark.parametrize(
    ("rows", "weight", "price"),
    [
        ("Device;Weight;Price\nPump;2,5;1.250,50", "2.5", "1250.50"),
        ("Device;Weight;Price\nPump;0,125 lb;1 250,5", "0.125", "1250.50"),
        ('Device,Weight,Price\nPump,"1,250","$1,250.50"', "1250", "1250.50"),
        ("Device,Weight,Price\nPump,2.5E+00,1.25E+03\nTotal,2.5,1250\n---,,", "2.5", "1250"),
        ("Device;Weight (tons);Price (k)\nPump;2,5;3", "5000", "3000"),
    ],
)
async def test_decimal_commas_and_units_in_headings(table, rows, weight, price):
    await table.start()
    await load(table.gm, typed(rows))
    (pump,) = table.db.all(Device)
    assert (pump.weight, pump.price) == (Decimal(weight), Decimal(price))


@pytest.mark.parametrize("rows", ["Pump;1,250;2,5", "Pump;1.250;2,5", "Pump;1,250;3"])
async def test_three_places_are_not_guessed_at_where_commas_may_be_decimal(table, rows):
    await table.start()
    shown = await preview(table.gm, typed(f"Device;Weight;Price\n{rows}"))
    assert "may be thousands or decimals" in shown


async def test_a_merged_cell_counts_for_each_of_its_rows(table):
    await table.start()
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.merge_range("B2:C2", "Our ships")
        sheet.write_row("B4", ("Ship", "System"))
        sheet.merge_range("B5:B6", "Dauntless")
        sheet.write_column("C5", ("Pump", "Drive"))
    await load(table.gm, ("ships.xlsx", file.getvalue()))
    ship = table.db.vehicle("Dauntless").id
    assert [(d.name, d.aboard) for d in table.db.all(Device)] == [("Pump", ship), ("Drive", ship)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_short_file_keeps_its_symbols(encoding):
    (sheet,) = read_sheets('Name,Notes\r\n"$1,500",€20\r\n'.encode(encoding), "list")
    assert sheet.rows[2] == {0: "$1,500", 1: "€20"}


async def test_a_sheet_of_something_else_is_left_out(table):
    await table.start()
    shown = await preview(table.gm, typed("Tavern,Ale,Price\nThe Boar,brown,2\n"))
    assert "cannot tell what this holds" in shown


async def test_a_full_stop_makes_no_second_ship(table):
    await table.start()
    await load(table.gm, typed("System,Ship\nPump,Dauntless\nDrive,dauntless.\n"))
    assert table.db.names(Vehicle) == ["Dauntless"]

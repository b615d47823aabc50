"""Vehicles in a spreadsheet, and the devices, whose rows can add a vehicle."""

from dataclasses import replace
from typing import Any

from bot.engine.tabs import Column, Row, Tab, blaming, field_column, nested_column, rename
from bot.engine.transaction import Transaction
from bot.games.devices.tabs import devices_tab
from bot.games.vehicles import garage
from bot.games.vehicles.vehicle import Build, Vehicle


def _of_build(name: str, heading: str = "", **options: Any) -> Column[Vehicle]:
    return nested_column("build", Build, name, heading, **options)


AREA = _of_build("area", also=("Surface", "Surface area"), hint="in square feet")
BODY_AREA = _of_build("body_area")
FITTINGS: Column[Vehicle] = Column(
    "Fittings",
    lambda vehicle, _: "; ".join(map(str, vehicle.fittings)),
    garage.read_fittings_or_none,
    also=("Features",),
    hint="such as blackout paint; they need the area and TL",
)


def _add_bare(tx: Transaction, name: str, hidden: bool) -> Vehicle:
    name = tx.new_name(Vehicle, name, hidden=hidden)
    return tx.put(Vehicle(id=tx.new_id(hidden=hidden), name=name, hidden=hidden, build=Build()))


def _update(tx: Transaction, vehicle: Vehicle, row: Row) -> None:
    """A GM's list of what is fitted waives any requirement."""
    fittings = row.get(FITTINGS, ()) if FITTINGS in row else vehicle.fittings
    build = vehicle.build
    if AREA in row and BODY_AREA in row:
        # Cells are set one at a time, and neither may be checked against the other's old figure.
        build = replace(build, area=None, body_area=None)
    bare = row.applied_to(replace(vehicle, build=build, fittings=()))
    with blaming(FITTINGS):
        bare.build.priced(fittings)
        garage.store(tx, replace(bare, fittings=fittings))


VEHICLES = Tab[Vehicle](
    title="Vehicles",
    noun="vehicle",
    also=("Ship", "Ships", "Vessel"),
    entries=lambda view: view.all(Vehicle),
    columns=(
        AREA,
        _of_build("tl", also=("Tech level",)),
        _of_build("dr"),
        _of_build("armour_weight", also=("Armor weight",)),
        BODY_AREA,
        _of_build("streamlining"),
        _of_build("hydrodynamics"),
        FITTINGS,
        field_column(Vehicle, "docked", also=("In dock",)),
        field_column(Vehicle, "rival"),
    ),
    add=lambda tx, row: _update(tx, _add_bare(tx, row.name, row.hidden), row),
    update=_update,
    rename=rename,
)

DEVICES = devices_tab(_add_bare)

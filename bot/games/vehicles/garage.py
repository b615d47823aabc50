"""Adding and docking vehicles, handing them over, dropping their husks and retiring them."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from typing import ClassVar

from bot.common.cards import Section, mention, section
from bot.common.errors import Refusal
from bot.common.names import fold
from bot.common.users import NOBODY
from bot.engine import approval, figures
from bot.engine.fields import value
from bot.engine.figures import FigureEditor
from bot.engine.transaction import Transaction
from bot.engine.views import PublicView, View
from bot.games.devices import aboard
from bot.games.vehicles import refits
from bot.games.vehicles.rules.hull import Fitting
from bot.games.vehicles.rules.quote import require_met, without_husk
from bot.games.vehicles.rules.reading import read_fittings
from bot.games.vehicles.vehicle import Build, Fittings, Vehicle, listed, totals


@value
class VehicleProposal(approval.Proposal):
    kind: ClassVar[str] = "vehicle proposal"
    title: ClassVar[str] = "Vehicle"

    terms: Build
    fittings: Fittings = ()

    def __post_init__(self) -> None:
        if self.fittings:
            _ = self.terms.hull  # Refuses if the area or TL is missing.


def add(
    tx: Transaction,
    name: str,
    build: Build,
    fittings: tuple[Fitting, ...],
    *,
    waive: bool = False,
    hidden: bool = False,
) -> Vehicle | VehicleProposal:
    """A vehicle that the table already has, so nothing is paid."""
    if hidden or waive:
        tx.require_gm("add hidden vehicles" if hidden else "waive a requirement")
    name = tx.new_name(Vehicle, name, hidden=hidden)
    if not waive:
        require_met(build.priced(fittings).unmet, "A GM can add it anyway, with “waive”.")
    if not tx.is_gm(tx.user):
        return approval.submit(tx, VehicleProposal(name=name, terms=build, fittings=fittings))
    id = tx.new_id(hidden=hidden)
    return _admit(tx, Vehicle(id=id, name=name, hidden=hidden, build=build, fittings=fittings))


def give(tx: Transaction, vehicle: Vehicle, owner: int) -> Vehicle:
    if vehicle.hidden:
        raise Refusal(f"{vehicle.name} is hidden. Reveal it first, with /gm reveal.")
    tx.met.add(owner)
    former = "" if vehicle.owner in (NOBODY, owner) else f", in place of {mention(vehicle.owner)}"
    ours = " It is no longer a rival's." if vehicle.rival else ""
    tx.tell(f"{vehicle.name} now belongs to {mention(owner)}{former}.{ours}", vehicle)
    for asked in refits.pending(tx, vehicle):
        if vehicle.owner != owner != asked.proposer and not tx.is_gm(asked.proposer):
            approval.lapse(tx, asked, f"{vehicle.name} has a new owner")
    for device in aboard.systems(tx, vehicle) if vehicle.rival else ():
        tx.put(replace(device, rival=False))
    return refits.update(tx, replace(vehicle, owner=owner, rival=False))


def store(tx: Transaction, vehicle: Vehicle) -> Vehicle:
    """Store a changed vehicle, and stop or start its systems if it has docked or left dock."""
    refits.update(tx, vehicle)
    aboard.follow_docking(tx, vehicle)
    return vehicle


def dock(tx: Transaction, vehicle: Vehicle, docked: bool) -> Vehicle:
    if vehicle.docked == docked:
        raise Refusal(f"{vehicle.name} is {'already' if docked else 'not'} docked.")
    if docked:
        news = "docks. Its systems make no reliability rolls and get no worse, and repairs go on"
    else:
        news = "leaves dock. Its systems take up where they left off"
    tx.tell(f"{vehicle.name} {news}.", vehicle)
    return store(tx, replace(vehicle, docked=docked))


def measure(tx: Transaction, vehicle: Vehicle, area: Decimal | None, tl: int | None) -> Vehicle:
    """Fill in a vehicle's area or TL. Changing either is for a GM, since prices rest on them."""
    old = vehicle.build
    new = replace(old, area=old.area if area is None else area, tl=old.tl if tl is None else tl)
    if old.area not in (None, new.area) or old.tl not in (None, new.tl):
        tx.require_gm("change a vehicle's area or TL")
    tx.tell(f"{vehicle.name}: {new}.", vehicle)
    return refits.update(tx, replace(vehicle, build=new))


def jettison(tx: Transaction, vehicle: Vehicle) -> Vehicle:
    kept = without_husk(vehicle.fittings)
    if kept == vehicle.fittings:
        raise Refusal(f"{vehicle.name} has no exo-husk. /vehicle refit can add one.")
    tx.tell(f"{vehicle.name} jettisons its husk{lost_with_husk(vehicle)}.", vehicle)
    return refits.update(tx, replace(vehicle, fittings=kept))


def lost_with_husk(vehicle: Vehicle) -> str:
    """Follows "its husk"."""
    lost = "; ".join(str(replace(f, on_husk=False)) for f in vehicle.fittings if f.on_husk)
    return f", and with it: {lost}" if lost else ""


def retire(tx: Transaction, vehicle: Vehicle) -> None:
    tx.require_gm("retire a vehicle")
    for asked in refits.pending(tx, vehicle):
        approval.lapse(tx, asked, "the vehicle has been retired")
    tx.tell(f"{vehicle.name} is retired.", vehicle)
    aboard.unload(tx, vehicle)
    tx.discard(vehicle)


def _admit(tx: Transaction, vehicle: Vehicle) -> Vehicle:
    tx.tell(f"{vehicle.name} joins the campaign's vehicles.", vehicle)
    return tx.put(vehicle)


def describe(asked: VehicleProposal, view: PublicView) -> list[Section]:
    priced = asked.terms.priced(asked.fittings)
    return [
        section("Hull", [str(asked.terms)]),
        section("Approving waives", priced.unmet),
        listed("Already fitted, at no charge", priced),
        totals("Fittings in all", priced),
    ]


def enact(asked: VehicleProposal, tx: Transaction) -> None:
    tx.new_name(Vehicle, asked.name)
    owner = NOBODY if asked.rival else asked.proposer
    _admit(
        tx,
        Vehicle(
            **approval.identity(asked), owner=owner, build=asked.terms, fittings=asked.fittings
        ),
    )


def read_fittings_or_none(text: str) -> tuple[Fitting, ...]:
    return () if fold(text) == figures.NONE else read_fittings(text)


def editors(vehicle: Vehicle, view: View) -> Iterable[FigureEditor]:
    def set_to(tx: Transaction, text: str) -> None:
        refits.update(tx, replace(vehicle, fittings=read_fittings_or_none(text)))

    yield FigureEditor("fittings", "; ".join(map(str, vehicle.fittings)) or figures.NONE, set_to)

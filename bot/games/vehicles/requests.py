"""What needs the consent of a vehicle's owner, or of a GM if it is nobody's."""

from typing import ClassVar

from bot.common.errors import Refusal
from bot.common.users import NOBODY
from bot.engine.consent import Party, Request, RequestTerms
from bot.engine.fields import UserId, value
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.vehicles import garage, refits
from bot.games.vehicles.rules.figures import show_entered
from bot.games.vehicles.rules.refit import Refit
from bot.games.vehicles.vehicle import Area, Vehicle


def _owner(vehicle: Vehicle) -> tuple[Party, ...]:
    return (() if vehicle.owner == NOBODY else (vehicle.owner,),)


@value
class VehicleRequest(Request):
    def vehicle(self, view: View) -> Vehicle:
        return view.get(Vehicle, self.thing)


@value
class Give(VehicleRequest):
    kind: ClassVar[str] = "give vehicle request"

    to: UserId

    def terms(self, view: View) -> RequestTerms:
        vehicle = self.vehicle(view)
        if self.to == NOBODY:
            raise Refusal(f"Whoever was to have {vehicle.name} has left.")
        detail = f"It would belong to {view.who(self.to)}."
        return RequestTerms(f"hand over {vehicle.name}", detail, _owner(vehicle))

    def carry_out(self, tx: Transaction) -> Vehicle:
        return garage.give(tx, self.vehicle(tx), self.to)


@value
class Jettison(VehicleRequest):
    kind: ClassVar[str] = "jettison request"

    def terms(self, view: View) -> RequestTerms:
        vehicle = self.vehicle(view)
        detail = f"It loses its husk{garage.lost_with_husk(vehicle)}."
        return RequestTerms(f"jettison {vehicle.name}'s husk", detail, _owner(vehicle), final=True)

    def carry_out(self, tx: Transaction) -> Vehicle:
        return garage.jettison(tx, self.vehicle(tx))


@value
class Dock(VehicleRequest):
    kind: ClassVar[str] = "dock request"

    docked: bool

    def terms(self, view: View) -> RequestTerms:
        vehicle = self.vehicle(view)
        what = f"dock {vehicle.name}" if self.docked else f"take {vehicle.name} out of dock"
        detail = f"Its systems {'stop' if self.docked else 'start'} rolling."
        return RequestTerms(what, detail, _owner(vehicle))

    def carry_out(self, tx: Transaction) -> Vehicle:
        return garage.dock(tx, self.vehicle(tx), self.docked)


@value
class Measure(VehicleRequest):
    kind: ClassVar[str] = "measure vehicle request"

    area: Area | None
    tl: int | None

    def terms(self, view: View) -> RequestTerms:
        vehicle = self.vehicle(view)
        given = [] if self.area is None else [f"{show_entered(self.area)} sf"]
        given += [] if self.tl is None else [f"TL{self.tl}"]
        return RequestTerms(f"enter {vehicle.name} as {', '.join(given)}", "", _owner(vehicle))

    def carry_out(self, tx: Transaction) -> Vehicle:
        return garage.measure(tx, self.vehicle(tx), self.area, self.tl)


@value
class ProposeRefit(VehicleRequest):
    """Once its owner agrees, the refit goes to the GMs like any other."""

    kind: ClassVar[str] = "refit request"

    refit: Refit
    waive: bool = False

    def terms(self, view: View) -> RequestTerms:
        vehicle = self.vehicle(view)
        detail = " ".join(("If a GM then approves it:", *refits.changes(vehicle, self.refit)))
        parties = () if vehicle.owner == NOBODY else _owner(vehicle)
        return RequestTerms(f"propose a refit of {vehicle.name}", detail, parties)

    def carry_out(self, tx: Transaction) -> object:
        return refits.propose(tx, self.vehicle(tx), self.refit, waive=self.waive)

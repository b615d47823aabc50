"""A vehicle's panel, and the vehicle and the refit under the board's New…"""

from contextlib import suppress
from functools import partial
from typing import Any

from bot.common.errors import Refusal
from bot.common.users import NOBODY
from bot.engine.panels import Action, Panel, Viewer
from bot.engine.state import CampaignState
from bot.games.devices.aboard import mendable, systems
from bot.games.devices.offers import has_asked
from bot.games.devices.panels import NEW_SYSTEM, crew_for
from bot.games.vehicles import refits, requests
from bot.games.vehicles.cards import summary_card
from bot.games.vehicles.rules.features import FEATURES
from bot.games.vehicles.rules.quote import has_husk
from bot.games.vehicles.rules.refit import plan_refit
from bot.games.vehicles.vehicle import Vehicle

# One that is priced from the user's book has to be typed, and so does a variant of another.
PICKS = tuple(
    feature.as_typed
    for feature in FEATURES
    if "$" not in feature.example and "(" not in feature.name
)
_BARE_HULL = {"dr": "0", "streamlining": "none", "hydrodynamics": "none"}
"""What /vehicle add takes for granted, so that the quote checks it too."""


def _owns(vehicle: Vehicle, you: Viewer) -> bool:
    return you.is_gm or vehicle.owner == you.user


def _may_ask(vehicle: Vehicle, you: Viewer, kind: str) -> bool:
    return you.is_gm or not (vehicle.rival or has_asked(you, vehicle, kind))


def _can_refit(vehicle: Vehicle, you: Viewer) -> bool:
    """Another player's vehicle can be refitted too, once they agree."""
    return not vehicle.build.missing and _may_ask(vehicle, you, requests.ProposeRefit.kind)


def _dock(label: str, *, docked: bool) -> Action[Vehicle]:
    return Action(
        label,
        "vehicle dock",
        when=lambda v, you: (
            v.docked != docked
            and (v.docked or systems(you.view, v))
            and _may_ask(v, you, requests.Dock.kind)
        ),
        given={"docked": "yes" if docked else "no"},
    )


def _crew(label: str, option: str) -> Action[Vehicle]:
    crew = partial(crew_for, relief=option == "relief")
    return Action(
        label, "vehicle edit", (option,), when=crew, choices={option: crew}, required=(option,)
    )


def _measurements(vehicle: Vehicle, _: Viewer) -> dict[str, str]:
    known = {"area": vehicle.build.area, "tl": vehicle.build.tl}
    return {option: str(figure) for option, figure in known.items() if figure is not None}


def _refittable(_: object, you: Viewer) -> list[str]:
    """Their own come first."""
    vehicles = sorted(you.view.all(Vehicle), key=lambda v: (v.owner != you.user, v.owner != NOBODY))
    return [vehicle.label for vehicle in vehicles if _can_refit(vehicle, you)]


def _addable(vehicle: Vehicle, you: Viewer) -> list[str]:
    """The features that it can take with no waiver."""
    aboard = refits.expected(you.view, you.user, vehicle)

    def fits(feature: str) -> bool:
        with suppress(Refusal):
            return not plan_refit(vehicle.build.hull, aboard, feature, None).unmet
        return False

    return list(filter(fits, PICKS))


def _removable(vehicle: Vehicle, you: Viewer) -> list[str]:
    return list(dict.fromkeys(map(str, refits.expected(you.view, you.user, vehicle))))


VEHICLE: Panel[Vehicle] = Panel(
    Vehicle,
    (
        Action("Systems", "device list", when=lambda v, you: systems(you.view, v)),
        _dock("Dock", docked=True),
        _dock("Leave dock", docked=False),
        _crew("Tend all", "tender"),
        Action(
            "Area and TL",
            "vehicle edit",
            ("area", "tl"),
            when=lambda v, you: v.build.missing and _may_ask(v, you, requests.Measure.kind),
            filled=_measurements,
            required=("area", "tl"),
        ),
        Action(
            "Refit",
            "vehicle refit",
            ("features", "remove", "waive"),
            when=_can_refit,
            picks={"features": _addable, "remove": _removable},
            preview="vehicle estimate",
            confirm="Propose it",
        ),
        Action("Details", "vehicle show", when=lambda vehicle, _: vehicle.fittings),
        Action(
            "Jettison its husk",
            "vehicle jettison",
            when=lambda vehicle, _: has_husk(vehicle.fittings),
            gm=True,
            preview="vehicle show",
            confirm="Jettison it",
        ),
        # The command itself asks a player to confirm.
        Action(
            "Jettison the husk",
            "vehicle jettison",
            when=lambda v, you: not you.is_gm and _owns(v, you) and has_husk(v.fittings),
        ),
        NEW_SYSTEM,
        _crew("Relief for all", "relief"),
        Action(
            "Give away",
            "vehicle give",
            ("player",),
            when=lambda vehicle, you: _owns(vehicle, you) and not vehicle.hidden,
        ),
        Action("Shaped charge", "vehicle show", ("divisor",), required=("divisor",)),
        Action(
            "Mend all",
            "vehicle edit",
            when=lambda vehicle, you: mendable(you.view, vehicle),
            gm=True,
            given={"mend": "yes"},
        ),
        Action("Retire", "vehicle retire", gm=True, preview="vehicle show", confirm="Retire it"),
    ),
    card=summary_card,
)

HOME: Panel[CampaignState] = Panel(
    CampaignState,
    (
        Action(
            "Vehicle",
            "vehicle add",
            ("name", "area", "tl", "features"),
            when=lambda _, you: len(you.view.public.all(Vehicle)) < Vehicle.most,
            given=_BARE_HULL,
            picks={"features": lambda *_: PICKS},
            more={
                "Hull": ("dr", "armour_weight", "body_area", "streamlining", "hydrodynamics"),
                "As GM": ("waive", "hidden"),
            },
            preview="vehicle quote",
            confirm="Add it",
            proposes=True,
            new=True,
        ),
        Action(
            "Refit",
            "vehicle refit",
            ("vehicle", "features", "remove", "waive"),
            when=_refittable,
            filled=lambda state, you: {"vehicle": _refittable(state, you)[0]},
            choices={"vehicle": _refittable},
            picks={"features": lambda *_: PICKS},
            preview="vehicle estimate",
            confirm="Propose it",
            new=True,
        ),
        Action("Vehicles", "vehicle list", when=lambda _, you: you.view.public.all(Vehicle)),
    ),
)

PANELS: tuple[Panel[Any], ...] = (VEHICLE, HOME)

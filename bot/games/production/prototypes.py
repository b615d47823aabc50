"""The device that a design's prototype becomes."""

from typing import Any

from bot.common.errors import Refusal
from bot.engine.fields import MAX_NAME
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.devices import fleet
from bot.games.devices.device import Device
from bot.games.production.design import Design


def prototype_name(design: Design) -> str:
    return f"{design.name[: MAX_NAME - 10]} prototype"


def unclaimed(view: View, design: Design) -> list[Device]:
    """The devices that could be its prototype: as hidden as it is, and no other design's."""
    taken = {other.prototype for other in view.all(Design) if other.id != design.id}
    return [d for d in view.all(Device) if d.hidden == design.hidden and d.id not in taken]


def require_unclaimed(view: View, design: Design, device: Device) -> None:
    if device not in unclaimed(view, design):
        raise Refusal(
            f"{device.name} is another's prototype, or is not as hidden as the {design.noun}."
        )


def deliver(tx: Transaction, design: Design, **rating: Any) -> Device:
    """Its lead keeps it. `rating` has any fields of the device that the game sets."""
    device = Device(
        id=tx.new_id(hidden=design.hidden),
        name=fleet.free_name(tx, prototype_name(design), hidden=design.hidden),
        hidden=design.hidden,
        rival=design.rival,
        keeper=design.leaders[0],
        notes=design.flaws,
        **rating,
    )
    return fleet.install(tx, device)

"""The device that a design's prototype becomes."""

from typing import Any

from bot.engine.fields import MAX_NAME
from bot.engine.transaction import Transaction
from bot.games.devices import fleet
from bot.games.devices.device import Device
from bot.games.production.design import Design


def prototype_name(design: Design) -> str:
    return f"{design.name[: MAX_NAME - 10]} prototype"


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

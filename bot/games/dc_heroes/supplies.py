"""A gadget's ammo and fuel: spending them, running out, and reloading."""

from dataclasses import replace

from bot.common.errors import Refusal
from bot.common.quantities import counted, read_duration
from bot.engine.characters import Character, require_owner
from bot.engine.fields import read_whole
from bot.engine.transaction import Transaction
from bot.games.dc_heroes import service
from bot.games.dc_heroes.gadget import Gadget, GadgetStage
from bot.games.dc_heroes.rules.fuel import Measure


def show_fuel(gadget: Gadget, now: int) -> str:
    left = gadget.fuel_left(now)
    return gadget.fuel.show(left) if gadget.fuel and left else "0"


def levels(gadget: Gadget, now: int) -> list[str]:
    lines = []
    if ammo := gadget.blueprint.ammo:
        lines.append(f"Ammo: {gadget.shots_left:,} of {counted(ammo, 'shot')} left.")
    if fuel := gadget.fuel:
        lines.append(f"Fuel: {show_fuel(gadget, now)} left, of {fuel.show(fuel.capacity)}.")
    return lines


def can_reload(gadget: Gadget, now: int) -> bool:
    low = gadget.fuel is not None and gadget.fuel_left(now) < gadget.fuel.capacity
    return gadget.stage is GadgetStage.READY and (low or gadget.shots_left != gadget.design.ammo)


def require_loaded(gadget: Gadget) -> None:
    if gadget.out_of:
        how = "Reload it with /gadget reload" if gadget.free_reloads else "Ask a GM to reload it"
        raise Refusal(f"{gadget.name} is out of {gadget.out_of}. {how}.")


def require_range(gadget: Gadget, distance: int, now: int) -> None:
    if not gadget.counts(Measure.DISTANCE):
        raise Refusal(f"{gadget.name}'s fuel is not counted in distance. Leave that out.")
    if distance > gadget.fuel_left(now):
        raise Refusal(f"{gadget.name} has fuel for only {show_fuel(gadget, now)}.")


def spend(tx: Transaction, gadget: Gadget, distance: int) -> Gadget:
    """Take the shot and the fuel for one use, in which the gadget went `distance`."""
    gadget = replace(
        gadget,
        shots_fired=gadget.shots_fired + (gadget.blueprint.ammo is not None),
        fuel_used=gadget.fuel_used + (1 if gadget.counts(Measure.SHOTS) else distance),
    )
    gadget = service.store(tx, gadget)
    _tell_levels(tx, gadget)
    return gadget


def _tell_levels(tx: Transaction, gadget: Gadget) -> None:
    """Line for line as on its card, so that its panel does not repeat them."""
    for line in levels(gadget, tx.now):
        tx.tell(line, gadget, tx.get(Character, gadget.recipient))


def run_dry(tx: Transaction, gadget: Gadget) -> None:
    gadget = tx.put(gadget.with_fuel_left(0, tx.now))
    tx.tell(f"{gadget.name} is out of fuel.", gadget, tx.get(Character, gadget.recipient))


def reload(tx: Transaction, gadget: Gadget) -> None:
    user = tx.get(Character, gadget.recipient)
    require_owner(tx, user, f"reload {gadget.name}")
    if not levels(gadget, tx.now):
        raise Refusal(f"{gadget.name} has no Ammo, and no fuel that is counted.")
    if not can_reload(gadget, tx.now):
        state = "full" if gadget.stage is GadgetStage.READY else "not in use"
        raise Refusal(f"{gadget.name} is {state}, so it needs no reloading.")
    if not gadget.free_reloads:
        tx.require_gm(f"reload {gadget.name}, since its reloads are not free")
    gadget = service.store(tx, replace(gadget, shots_fired=0, fuel_used=0, fuel_until=None))
    tx.tell(f"{gadget.name} is reloaded.", gadget, user)
    _tell_levels(tx, gadget)


def with_fuel(gadget: Gadget, left: int, now: int) -> Gadget:
    if not (fuel := gadget.fuel):
        raise Refusal(f"{gadget.name} has no fuel that is counted.")
    if not 0 <= left <= fuel.capacity:
        raise Refusal(f"{gadget.name} holds from 0 to {fuel.show(fuel.capacity)} of fuel.")
    return gadget.with_fuel_left(left, now)


def read_fuel(gadget: Gadget, text: str) -> int:
    """An amount of this gadget's fuel, as `show_fuel` gives it or as a bare number."""
    if gadget.counts(Measure.TIME) and text.strip() != "0":
        return read_duration(text)
    unit = gadget.fuel.unit if gadget.fuel else ""
    return read_whole(text.lower().strip().removesuffix("s").removesuffix(unit))


def with_shots(gadget: Gadget, left: int) -> Gadget:
    if (ammo := gadget.blueprint.ammo) is None:
        raise Refusal(f"{gadget.name}'s design has no Ammo.")
    if not 0 <= left <= ammo:
        raise Refusal(f"{gadget.name} holds from 0 to {counted(ammo, 'shot')}.")
    return replace(gadget, shots_fired=ammo - left)

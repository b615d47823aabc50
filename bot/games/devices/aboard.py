"""A vehicle's systems: putting devices aboard, and acting on all of them at once."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.common.errors import Refusal
from bot.common.quantities import counted
from bot.engine.characters import Character, require_owner, require_same_side
from bot.engine.events import ROUTINE, Importance
from bot.engine.records import Thing
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.devices import fleet
from bot.games.devices.carrier import Carrier
from bot.games.devices.device import Device
from bot.games.devices.events import REPAIRED
from bot.games.gurps.characters import stats

MOST_NAMED = 3


def everything_on(view: View, carrier: Carrier) -> list[Device]:
    return [device for device in view.all(Device) if device.aboard == carrier.id]


def systems(view: View, carrier: Carrier) -> list[Device]:
    """What an order for the whole vehicle means. A device that is hidden on it is no part of it."""
    return [device for device in everything_on(view, carrier) if device.hidden == carrier.hidden]


def by_carrier(view: View, devices: Iterable[Device]) -> dict[Carrier | None, list[Device]]:
    """In the order given, but for what is aboard nothing, which comes last."""
    groups: dict[int | None, list[Device]] = {}
    for device in devices:
        groups.setdefault(device.aboard, []).append(device)
    return {own[0].carrier(view): own for id, own in sorted(groups.items(), key=lambda g: not g[0])}


def some_names(things: Sequence[Thing]) -> str:
    more = f" and {len(things) - MOST_NAMED:,} more" if len(things) > MOST_NAMED else ""
    return ", ".join(thing.name for thing in things[:MOST_NAMED]) + more


def move(tx: Transaction, device: Device, carrier: Carrier | None) -> Device:
    fleet.require_at_the_table(tx, device)
    where = f"aboard {carrier.name}" if carrier else "aboard no vehicle"
    if device.aboard == (carrier and carrier.id):
        return device
    moved = fleet.store_figures(replace(device, aboard=carrier.id if carrier else None), device, tx)
    docked = ", which is docked" if moved.docked else ""
    tx.tell(f"{device.name} is now {where}{docked}.", device, *filter(None, [carrier]))
    return moved


def mothball(tx: Transaction, device: Device, mothballed: bool) -> Device:
    fleet.require_at_the_table(tx, device)
    if device.mothballed == mothballed:
        return device
    how = "is mothballed, and makes no rolls" if mothballed else "is out of mothballs"
    tx.tell(f"{device.name} {how}.", device, *device.concerned(tx))
    return fleet.store_figures(replace(device, mothballed=mothballed), device, tx)


def follow_docking(tx: Transaction, carrier: Carrier) -> None:
    """Stop or start the devices aboard a vehicle that has just been stored."""
    for device in everything_on(tx, carrier):
        if device.docked != carrier.docked:
            tx.put(device.settled(tx))


def unload(tx: Transaction, carrier: Carrier) -> None:
    """A vehicle's devices outlast it. Those that were docked must not start up unasked."""
    for hidden in (False, True):
        if devices := [each for each in everything_on(tx, carrier) if each.hidden == hidden]:
            kept = "Mothballed" if carrier.docked else "Still running"
            tx.tell(f"{kept}, aboard no vehicle: {some_names(devices)}.", *devices, carrier)
        for device in devices:
            ashore = replace(device, aboard=None, mothballed=device.mothballed or carrier.docked)
            tx.put(ashore.settled(tx))


def mend_all(tx: Transaction, carrier: Carrier) -> None:
    tx.require_gm("mend a vehicle's systems")
    if not (faulty := mendable(tx, carrier)):
        raise Refusal(f"Nothing is wrong with {carrier.name}'s systems.")
    tx.tell(f"The GM mends {carrier.name}'s systems: {some_names(faulty)}.", carrier)
    for device in faulty:
        tx.tell(f"{device.name} is mended.", device, kind=REPAIRED.ranked(Importance.ROUTINE))
        tx.put(fleet.marked(tx, device, None))


def mendable(view: View, carrier: Carrier) -> list[Device]:
    return [device for device in systems(view, carrier) if device.fault and not device.benched]


def open_to(devices: list[Device], person: Character | None, *, relief: bool) -> list[Device]:
    """Those that would change if this person became their tender, or their relief."""
    if person is None:
        return [device for device in devices if (device.relief if relief else device.tender)]
    able = (d for d in devices if d.tender != person.id and stats(person).attempt(d.skill))
    return [d for d in able if not relief or (d.tender and d.relief != person.id)]


def tend_all(tx: Transaction, carrier: Carrier, person: Character | None, *, relief: bool) -> None:
    post, name = "relief tender" if relief else "tender", person.name if person else "Nobody"
    if person:
        require_same_side(carrier, person)
        require_owner(tx, person, "change what that character tends")
    if not (devices := open_to(systems(tx, carrier), person, relief=relief)):
        needs = "another tender, and a skill" if relief else "a skill"
        why = f" Each needs {needs} that {name} has." if person else ""
        raise Refusal(f"That would change the {post} of none of {carrier.name}'s systems.{why}")
    told = len(tx.events)
    for device in devices:
        (fleet.set_relief if relief else fleet.set_tender)(tx, device, person)
    # Each device's own line is for its log, and the table is told once.
    tx.events[told:] = [event._replace(importance=ROUTINE.importance) for event in tx.events[told:]]
    count = counted(len(devices), "system")
    tx.tell(f"{name} is now the {post} of {count} aboard {carrier.name}.", carrier)
    if person and (left := [d for d in systems(tx, carrier) if not stats(person).attempt(d.skill)]):
        tx.tell(f"{name} lacks the skill for {some_names(left)}.", carrier, person)

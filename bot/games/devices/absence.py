"""What becomes of the devices that someone tends, when they go away or rest."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from bot.common.quantities import counted, show_chance
from bot.engine.characters import Character
from bot.engine.transaction import Context, Transaction
from bot.engine.views import View
from bot.games.devices.aboard import MOST_NAMED, some_names
from bot.games.devices.device import Device
from bot.games.devices.maintenance import chance_of_a_sound_week


def warn(person: Character, tx: Transaction) -> None:
    """Hidden devices are told of apart, so that the table's count leaves them out."""
    theirs = [d for d in tx.all(Device) if person.id in (d.tender, d.relief) and _needs_tending(d)]
    if not theirs:
        return
    staying = _had_they_stayed(person, tx)
    theirs = [d for d in theirs if (tender := d.on_duty(staying)) and tender.id == person.id]
    for hidden in (False, True):
        devices = [device for device in theirs if device.hidden == hidden]
        for line in _lines(person, devices, staying, tx):
            tx.tell(line, person, secret=hidden)


def _had_they_stayed(person: Character, tx: Transaction) -> View:
    """`tx.before` will not do: when a rest is forced during an advance, it is days old."""
    trial = Transaction(tx, Context(at=tx.at, dice=tx.dice))
    trial.put(replace(person, away=None, back_at=None))
    return trial


def _needs_tending(device: Device) -> bool:
    return device.fault is not None or (device.is_rolled_for and not device.idle)


def _lines(person: Character, devices: list[Device], staying: View, tx: View) -> Iterator[str]:
    """Critical ones first, and then those that lose the most."""
    chances = {
        d.id: (chance_of_a_sound_week(staying, d), chance_of_a_sound_week(tx, d)) for d in devices
    }

    def rank(device: Device) -> tuple[bool, Fraction]:
        was, now = chances[device.id]
        return not device.critical, Fraction(-1) if was is None or now is None else now - was

    devices = sorted(devices, key=rank)
    relieved: defaultdict[str, list[Device]] = defaultdict(list)
    untended: list[Device] = []
    for device in devices:
        other = device.on_duty(tx)
        (relieved[other.name] if other and not other.away else untended).append(device)
    if untended:
        count = counted(len(untended), "device")
        yield f"⚠️ {person.name} leaves {count} untended: {some_names(untended)}."
    for name, own in relieved.items():
        yield f"{name} steps in for {some_names(own)}."
    changed = (
        f"{device.name}{' (critical)' if device.critical else ''} from {show_chance(was)} to"
        f" {show_chance(now)}"
        for device in devices
        for was, now in [chances[device.id]]
        if was is not None and now is not None and was != now
    )
    if told := list(changed):
        more = f"; and {len(told) - MOST_NAMED:,} more" if len(told) > MOST_NAMED else ""
        yield f"The chance of lasting the week goes: {'; '.join(told[:MOST_NAMED])}{more}."

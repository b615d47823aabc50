"""Using a campaign's devices, and modifying, overloading and stripping them in the field.

Whose consent each needs is in `requests`.
"""

from collections.abc import Callable
from dataclasses import replace

from bot.common.errors import Refusal, quoted
from bot.common.names import clean, fold
from bot.dice.roll_under import Outcome, require_attempt
from bot.engine.characters import Character
from bot.engine.decrees import take_decree
from bot.engine.events import MILESTONE
from bot.engine.records import Thing
from bot.engine.transaction import Transaction
from bot.games.devices.device import Device, DeviceSecrets
from bot.games.devices.fleet import require_at_the_table, wreck
from bot.games.devices.maintenance import condition, roll_for_use
from bot.games.devices.rules import field
from bot.games.devices.settings import DeviceSettings
from bot.games.gurps.rolls import open_check


def use(
    tx: Transaction, device: Device, misbehaves: Callable[[Device], bool] = lambda _: False
) -> Device:
    """One use, which is when a hidden flaw or an overload shows.

    `misbehaves` makes a game's own roll for the use, and tells of any trouble that comes of it.
    """
    require_at_the_table(tx, device)
    _require_intact(tx, device)
    if device.mothballed:
        raise Refusal(f"{device.name} is mothballed. Take it out of mothballs first.")
    people = device.concerned(tx)
    secrets = tx.maybe(DeviceSecrets, device.id) or DeviceSecrets(id=device.id)
    if secrets.fails_in_use:
        tx.put(replace(secrets, fails_in_use=False))
        tx.tell(f"{device.name} fails in use.", device, *people, kind=MILESTONE)
        return wreck(tx, device, "out of order")
    if secrets.hidden_flaw:
        tx.tell(f"{device.name} has a hidden flaw: {secrets.hidden_flaw}", secrets)
    if device.overload is not None:
        if _burns_out(tx, device, secrets):
            tx.tell(f"{device.name} burns out.", device, *people, kind=MILESTONE)
            return wreck(tx, device, "burnt out")
        device = tx.put(replace(device, uses=device.uses + 1))
    device = roll_for_use(tx, device)
    if device.broken:
        tx.tell(f"{device.name} fails in use.", device, *people, kind=MILESTONE)
    elif not misbehaves(device):
        failing = f" It is {condition(tx, device)}." if device.fault else ""
        tx.tell(f"{device.name} is used, and works.{failing}", device)
    return tx.get(Device, device.id)


def modify(
    tx: Transaction,
    device: Device,
    by: Character | None,
    skill: int,
    change: str,
    rolled: tuple[str | None, str | None],
) -> Device:
    require_at_the_table(tx, device)
    if device.fault:
        raise Refusal(f"Only an intact device can be modified, and {device.name} has a fault.")
    require_attempt(skill, "the modification")
    fated = take_decree(tx, device, by, by_hand=None not in rolled)
    first, second = (open_check(tx, device, skill, dice, fated=fated) for dice in rolled)
    result = field.modify((first, second), tx.open_dice(device))
    tx.tell(f"Modifying {device.name}: {result}", *_subjects(tx, device, by))
    if not result.succeeded:
        return device
    tx.tell("The GM says how far the change can go.", device)
    note = f"Modified: {clean(change)}" if clean(change) else "Modified."
    return tx.put(replace(device, notes=(*device.notes, note)))


def overload(
    tx: Transaction, device: Device, by: Character | None, skill: int, rolled: str | None
) -> Device:
    require_at_the_table(tx, device)
    _require_intact(tx, device)
    if device.overload is not None:
        raise Refusal(f"{device.name} is already overloaded.")
    require_attempt(skill, "the overload")
    result = field.overload(open_check(tx, device, skill, rolled, also=[by]), tx.open_dice(device))
    tx.tell(f"Overloading {device.name}: {result}", *_subjects(tx, device, by))
    if not result.check.succeeded:
        return wreck(tx, device, "blown apart" if result.check.critical else "burnt out")
    tx.tell(
        f"{device.name} will roll to burn out before each use. To fix its life instead, give it"
        " “uses left” with “Set a figure” on its panel.",
        device,
        secret=True,
    )
    return tx.put(replace(device, overload=result.percent, overloaded_by=tx.user, uses=0))


def salvage(
    tx: Transaction, donor: Device, by: Character | None, skill: int, part: str, rolled: str | None
) -> Device:
    """Take a part from a dead device, or from a working one, which then stops."""
    require_at_the_table(tx, donor)
    if fold(part) in map(fold, donor.salvaged):
        raise Refusal(f"There is one try for each part, and {quoted(part)} has had it.")
    require_attempt(skill + field.SALVAGE_BONUS, "the salvage")
    check = open_check(tx, donor, skill + field.SALVAGE_BONUS, rolled, also=[by])
    verb = "Salvaging" if donor.broken else "Cannibalising"
    tx.tell(
        f"{verb} {clean(part)} from {donor.name}: {field.salvaged(check)}",
        *_subjects(tx, donor, by),
    )
    if not donor.broken:
        tx.tell(f"{donor.name} stops working.", *_subjects(tx, donor, by))
    return wreck(tx, replace(donor, salvaged=(*donor.salvaged, clean(part))), "stripped for parts")


def _subjects(tx: Transaction, device: Device, by: Character | None) -> list[Thing]:
    others = (person for person in device.concerned(tx) if person != by)
    return [device, *filter(None, [by]), *others]


def _burns_out(tx: Transaction, device: Device, secrets: DeviceSecrets) -> bool:
    if secrets.uses_left is not None:
        tx.put(replace(secrets, uses_left=secrets.uses_left - 1 if secrets.uses_left else None))
        return not secrets.uses_left
    roll = field.burn_out(device.uses, tx.dice.secret)
    if ruling := take_decree(tx, device):
        holds = ruling in (Outcome.SUCCESS, Outcome.CRITICAL_SUCCESS)
        if not (fitting := field.burn_out_as_ruled(device.uses, holds, tx.dice.secret)):
            tx.tell(f"{device.name}'s roll to burn out is a {ruling}.", device, secret=True)
            return not holds
        roll = fitting
    tx.tell(
        f"{device.name}, overloaded: {roll}",
        device,
        secret=not tx.settings.part(DeviceSettings).open_rolls,
    )
    return roll.quits


def _require_intact(tx: Transaction, device: Device) -> None:
    if device.broken:
        raise Refusal(f"{device.name} is {condition(tx, device)}, and useless until it is mended.")

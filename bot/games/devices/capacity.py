"""How many devices a campaign holds, and how often they roll. Hidden ones are counted apart."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

from bot.common.errors import Refusal
from bot.common.quantities import DAY
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.devices.device import Device

MOST_ROLLS_A_DAY = 800
TOO_MANY_ROLLS = f"A campaign's devices can roll at most {MOST_ROLLS_A_DAY} times a day in all."
TOO_MANY_DEVICES = f"a campaign holds at most {Device.most} devices, so one must be retired first"


def is_full(view: View, *, hidden: bool) -> bool:
    return sum(device.hidden == hidden for device in view.unordered(Device)) >= Device.most


def fits(view: View, device: Device) -> bool:
    """Whether a new or changed device keeps within the day's rolls, or at least adds none."""
    old = view.maybe(Device, device.id)
    counted = old and old.hidden == device.hidden and old.on_the_clock
    if not device.on_the_clock or (old and counted and old.rate <= device.rate):
        return True
    peers = [p for p in view.unordered(Device) if p.hidden == device.hidden and p is not old]
    # A fault changes nothing here, or mending one could take a campaign past the limit.
    rates = Counter([each.rate for each in (device, *peers) if each.on_the_clock])
    return sum(Fraction(count * DAY, rate) for rate, count in rates.items()) <= MOST_ROLLS_A_DAY


def require_rolls(view: View, device: Device) -> None:
    if not fits(view, device):
        raise Refusal(f"{TOO_MANY_ROLLS} Choose a slower rate for this one or another.")


def fitted(tx: Transaction, device: Device) -> Device:
    """Finished work cannot be refused, so a device that would roll too often awaits a rating."""
    if fits(tx, device):
        return device
    tx.tell(f"{TOO_MANY_ROLLS} {device.name} makes none until a GM rates it.", device)
    return replace(device, reliability=None, unrated=True)


def before_reveal(device: Device, view: View) -> None:
    require_rolls(view, replace(device, hidden=False))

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
    return len(_devices(view, hidden)) >= Device.most


def fits(view: View, device: Device) -> bool:
    """Whether a new or changed device keeps within the day's rolls, or at least adds none."""
    old = view.maybe(Device, device.id)
    more = _rolls(device) - (_rolls(old) if old and old.hidden == device.hidden else 0)
    if more <= 0:
        return True
    rates = Counter([peer.rate for peer in _devices(view, device.hidden) if peer.on_the_clock])
    rolls = sum(Fraction(DAY * count, rate) for rate, count in rates.items())
    return rolls + more <= MOST_ROLLS_A_DAY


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


def _devices(view: View, hidden: bool) -> list[Device]:
    return [device for device in view.unordered(Device) if device.hidden == hidden]


def _rolls(device: Device) -> Fraction:
    """A fault changes nothing here, or mending one could take a campaign past the limit."""
    return Fraction(DAY if device.on_the_clock else 0, device.rate)

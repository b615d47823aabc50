"""How each device stands, in an icon and a few words, for the board and the list."""

from collections.abc import Iterable
from enum import StrEnum

from bot.common.cards import strong
from bot.common.quantities import counted
from bot.dice.roll_under import LOWEST_SKILL
from bot.engine.views import View
from bot.games.devices.carrier import Carrier
from bot.games.devices.device import Device, Fault
from bot.games.devices.maintenance import prospect
from bot.games.devices.rules import reliability


class Icon(StrEnum):
    """Worst first."""

    BROKEN = "🔴"
    WRECKED = "💥"
    FAILING = "🟡"
    BENCHED = "⚪"
    IDLE = "💤"
    SOUND = "🟢"


def icon_of(device: Device) -> Icon:
    if (fault := device.fault) is None:
        return Icon.IDLE if device.idle else Icon.SOUND
    if fault.cause:
        return Icon.BENCHED if device.benched else Icon.WRECKED
    return Icon.BROKEN if device.broken else Icon.FAILING


def in_trouble(devices: Iterable[Device]) -> list[tuple[Device, Fault]]:
    """What stops the clock comes first, and then the worst."""
    order = list(Icon)

    def rank(pair: tuple[Device, Fault]) -> tuple[int, ...]:
        device, fault = pair
        state = order.index(icon_of(device))
        soonest = fault.breaks_at or 0
        return (
            not device.holds_clock,
            device.mothballed,
            state,
            not device.critical,
            soonest,
            -fault.severity,
        )

    return sorted(((device, device.fault) for device in devices if device.fault), key=rank)


def tally(devices: list[Device]) -> str:
    sound = sum(device.fault is None for device in devices)
    return f"{sound} of {counted(len(devices), 'system')} sound"


def heading(carrier: Carrier | None, devices: list[Device], *, alone: bool) -> str:
    """Over one vehicle's systems, or over those aboard none. `alone` says there are no others."""
    if carrier is None:
        return tally(devices) if alone else f"Elsewhere: {tally(devices)}"
    return f"{carrier.label}{', docked' if carrier.docked else ''}: {tally(devices)}"


def trouble_line(view: View, device: Device, fault: Fault) -> str:
    if fault.breaks_at is not None:
        how = f"failing, {prospect(view.short_day, device, fault.breaks_at)}"
    else:
        how = fault.cause or f"broken, {_repair(view, device, fault)}"
    return f"{icon_of(device)} {strong(device.label)}: {how}"


def _repair(view: View, device: Device, fault: Fault) -> str:
    tender, skill = device.on_duty(view), device.tender_skill(view)
    if device.mothballed or tender is None:
        return "mothballed" if device.mothballed else "untended"
    if tender.away:
        return f"{tender.name} is {tender.away}"
    if skill is None or (at := reliability.fix_skill(skill.level, fault.severity)) < LOWEST_SKILL:
        return f"beyond {tender.name}'s skill"
    return f"{tender.name} {'repairs' if device.standing_order else 'can repair'} at {at}"

"""Cards about devices."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from bot.campaign.board import EVERYTHING, MOST_LINES
from bot.campaign.digest import with_decisions
from bot.campaign.verbs import CampaignVerb
from bot.common.cards import MENU_OPTIONS, Card, Menu, Option, Section, section, strong
from bot.common.quantities import counted, show_chance, show_money, show_rate, show_weight
from bot.common.wording import sentence
from bot.engine.characters import Character
from bot.engine.fields import MAX_NAME
from bot.engine.records import Thing
from bot.engine.views import PublicView, ThingView, View
from bot.games.devices.aboard import by_carrier, everything_on
from bot.games.devices.carrier import Carrier
from bot.games.devices.device import Device
from bot.games.devices.fleet import rating_line
from bot.games.devices.maintenance import chance_of_a_sound_week, condition
from bot.games.devices.rates import Rolls
from bot.games.devices.rules.reliability import chance_of_no_fault
from bot.games.devices.states import Icon, heading, icon_of, in_trouble, tally, trouble_line

MOST_LISTED = 6
MOST_RATED = 4
"""A list of no more devices than this has room for their ratings."""
NAMES_LENGTH = 200
MOST_VEHICLES = 4
MOST_ON_A_PANEL = 3


def device_card(view: ThingView, device: Device) -> Card:
    lines = [
        f"{icon_of(device)} {strong(sentence(condition(view, device)))}",
        f"{sentence(rating_line(view, device))}.",
        *_outlook(view, device),
    ]
    if carrier := device.carrier(view):
        lines.append(f"Aboard {carrier.label}{', which is docked' if carrier.docked else ''}.")
    if device.relief and device.tender:
        tender, relief = (view.get(Character, id) for id in (device.tender, device.relief))
        lines.append(f"{relief.name} tends it while {tender.name} is away.")
    if device.is_rolled_for and not device.tender:
        lines.append("Nobody will patch or repair it until it has a tender.")
    if device.tender and not device.standing_order:
        lines.append("Its tender waits to be told to fix it.")
    if device.overload is not None:
        lines.append(f"Overloaded to {device.overload:,}%; {counted(device.uses, 'use')} so far.")
    if device.weight is not None:
        lines.append(f"Weighs {show_weight(device.weight)}.")
    if device.price is not None:
        lines.append(f"Worth {show_money(device.price)}.")
    card = Card(
        title=device.label,
        lines=tuple(lines),
        sections=(section("Notes", device.notes),),
        footer=""
        if view.now or device.due is None
        else "To see it roll now, a GM can advance time, under GM on the board.",
    )
    return with_decisions(view, device, card)


def quote_card(view: View, device: Device) -> Card:
    lines = [f"{sentence(rating_line(view, device))}.", *_outlook(view, device)]
    if device.tender is None:
        lines.append("It has no tender, so nobody will patch or repair it.")
    return Card(title="A new device", lines=tuple(lines))


def _outlook(view: View, device: Device) -> Iterator[str]:
    if (chance := chance_of_a_sound_week(view, device)) is not None:
        yield f"Chance of lasting the week without a fault: {show_chance(chance)}."
        yield f"It next rolls on {view.day(max(device.next_roll, view.now))}."
    elif device.is_rolled_for and device.idle:
        yield f"It makes no reliability rolls while it is {device.idle}."
    elif device.rolls is Rolls.PER_USE and not device.fault and (target := device.target(view)):
        yield f"Chance of a use without a fault: {show_chance(chance_of_no_fault(target, 1))}."
    if device.is_rolled_for or device.fault:
        yield f"A patch or repair takes {device.skill}, and can be tried {show_rate(device.rate)}."
    if device.fault and device.fault.next_try and device.fault.next_try > view.now:
        yield f"The next try is on {view.day(device.fault.next_try)}."


def list_card(view: PublicView) -> Card:
    """It fits a phone however many there are, so its menu leads to the rest."""
    if not (devices := view.all(Device)):
        return Card(title="Devices", lines=("None yet. Tap New… on the board to add one.",))
    if not any(device.aboard for device in devices):
        return _list_of(view, "Devices", devices)
    groups = _groups(view, devices, MOST_LISTED, NAMES_LENGTH)
    carriers = [carrier for carrier in by_carrier(view, devices) if carrier]
    menu = open_menu([*carriers[:MOST_VEHICLES], *_worst_first(devices)])
    return Card(title="Devices", sections=tuple(groups), menus=(menu,))


def systems_card(view: ThingView, carrier: Carrier) -> Card:
    title = f"Aboard {carrier.label}{', docked' if carrier.docked else ''}"
    if not (devices := everything_on(view, carrier)):
        return Card(title=title, lines=("No devices yet.",))
    return _list_of(view, title, devices)


def _list_of(view: View, title: str, devices: list[Device]) -> Card:
    trouble, sound = in_trouble(devices), [device for device in devices if not device.fault]
    lines = [trouble_line(view, *each) for each in trouble[:MOST_LISTED]]
    if rest := [device for device, _ in trouble[MOST_LISTED:]]:
        lines.append(f"Also {_names(rest)}")
    running = [device for device in sound if not device.idle]
    if len(devices) <= MOST_RATED:
        working = [f"{strong(device.name)}: {rating_line(view, device)}" for device in running]
    else:
        working = [_names(running)]
    return Card(
        title=title,
        lines=(f"{tally(devices)}.",),
        sections=(
            section("In trouble", lines),
            section(f"{Icon.SOUND} Working", working),
            section(f"{Icon.IDLE} Not running", [_names([d for d in sound if d.idle])]),
        ),
        menus=(open_menu(_worst_first(devices)),),
    )


def _worst_first(devices: list[Device]) -> list[Device]:
    return [*(device for device, _ in in_trouble(devices)), *(d for d in devices if not d.fault)]


def _groups(view: View, devices: list[Device], most: int, names: int = 0) -> Iterator[Section]:
    """A section for each vehicle. They share `most` lines, and `names` letters for sound ones."""
    groups = by_carrier(view, _worst_first(devices))
    shown = list(groups.items())[:MOST_VEHICLES]
    among = {carrier and carrier.id for carrier, _ in shown}
    worst = dict(in_trouble(device for device in devices if device.aboard in among)[:most])
    for carrier, own in shown:
        lines = [trouble_line(view, device, worst[device]) for device in own if device in worst]
        if left := sum(device.fault is not None for device in own) - len(lines):
            lines.append(f"…and {left:,} more." if lines else f"{left:,} in trouble.")
        for icon in (Icon.SOUND, Icon.IDLE) if names else ():
            if sound := [device for device in own if icon_of(device) is icon]:
                lines.append(f"{icon} {_names(sound, max(names // len(shown), MAX_NAME + 2))}")
        title = heading(carrier, own, alone=len(groups) == 1)
        yield section(title, lines or [f"{Icon.SOUND} Nothing needs fixing."])
    if rest := [device for own in list(groups.values())[MOST_VEHICLES:] for device in own]:
        yield section("The rest", [f"{tally(rest)}."])


def _names(devices: list[Device], room: int = NAMES_LENGTH) -> str:
    """As many as fit a few lines, and a count of the rest."""
    lengths = accumulate(len(device.name) + 2 for device in devices)
    named = [d.name for d, length in zip(devices, lengths, strict=True) if length <= room]
    rest = len(devices) - len(named)
    return ", ".join(named) + (f" and {rest:,} more" if rest else "")


def open_menu(things: Sequence[Thing]) -> Menu:
    """The way from a list to its things' panels."""
    options = [Option(thing.label, thing.id) for thing in things]
    if len(options) > MENU_OPTIONS:
        options[MENU_OPTIONS - 1 :] = [Option("Everything else…", EVERYTHING)]
    return Menu("Open…", CampaignVerb.PANEL_PICK, (0,), tuple(options))


def board_section(view: View) -> Section:
    """A game has one section, so the later vehicles' headings are lines of the first's."""
    first, *others = [*_groups(view, view.all(Device), MOST_LINES)] or [section("", ())]
    later = (line for each in others for line in (strong(each.heading), *each.lines))
    return section(first.heading, (*first.lines, *later))


def systems_section(view: View, carrier: Carrier) -> Section:
    """For a vehicle's own card."""
    devices = everything_on(view, carrier)
    lines = (line for each in _groups(view, devices, MOST_ON_A_PANEL) for line in each.lines)
    return section(tally(devices), lines)


def status_section(view: PublicView) -> Section:
    lines: list[str] = []
    for carrier, own in by_carrier(view, view.all(Device)).items():
        where = f"{carrier.name}: " if carrier else "Elsewhere: " if lines else ""
        faults = [f"{device.name} is {condition(view, device)}." for device in own if device.fault]
        lines += [f"{where}{len(own) - len(faults)} of {counted(len(own), 'device')} sound."]
        lines += faults
    return section("Devices", lines)


def tended_section(view: ThingView, person: Character) -> Section:
    tended = (device.label for device in view.all(Device) if device.tender == person.id)
    relieved = ", ".join(device.label for device in view.all(Device) if device.relief == person.id)
    return section("Tends", [", ".join(tended), f"As relief: {relieved}" if relieved else ""])

"""Adding, changing and retiring devices."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import StrEnum
from typing import Annotated, ClassVar

from bot.common.cards import Section, section
from bot.common.errors import Refusal
from bot.common.names import clean
from bot.engine import approval, figures
from bot.engine.characters import (
    Character,
    given_to,
    own_characters,
    require_owner,
    require_same_side,
)
from bot.engine.events import Importance
from bot.engine.fields import CharacterId, Flag, Id, Period, Ref, SkillName, unchecked, value
from bot.engine.figures import FigureEditor
from bot.engine.naming import numbered
from bot.engine.records import Thing
from bot.engine.transaction import Transaction
from bot.engine.views import GMView, PublicView, View
from bot.games.devices import capacity
from bot.games.devices.carrier import Carrier
from bot.games.devices.device import Device, DeviceSecrets, Fault, Reliability
from bot.games.devices.events import BREAKDOWN, FAULT, REPAIRED
from bot.games.devices.rates import Rate, Rolls, WhenItRolls
from bot.games.gurps.characters import required_skill
from bot.games.gurps.rules.skills import skill_key

_TO_RERATE = "change a device's name, reliability, rate, skill or importance"
OWN_DEVICES = Device.most // 4
OWN_ROLLS_A_DAY = capacity.MOST_ROLLS_A_DAY // 4


class Mark(StrEnum):
    BROKEN = "broken"
    FAILING = "failing"
    MENDED = "mended"


@value
class Rating:
    hints: ClassVar[Mapping[str, str]] = {
        "reliability": "What its maintenance rolls are based on. Higher is better.",
        "rate": "How often it rolls, such as daily or weekly.",
        "skill": "What tending and repairing it take.",
        "critical": "Whether its faults stop the clock until someone acts.",
        "rolls": "Whether it rolls as time passes, each time that it is used, or never.",
    }

    reliability: Reliability
    rate: Period
    skill: SkillName = "Mechanic"
    critical: Flag = False
    rolls: WhenItRolls = Rolls.ON_THE_CLOCK


@value
class DeviceProposal(approval.Proposal):
    kind: ClassVar[str] = "device proposal"
    title: ClassVar[str] = "Device"

    terms: Rating
    tender: CharacterId | None = None
    aboard: Annotated[Id, Ref("vehicle", loose=True)] | None = None


def mechanic(speciality: str | None) -> str:
    """The skill meant by a speciality such as "Bergenholms", or a whole "Armoury (Beams)"."""
    if speciality is None or not speciality.strip():
        return "Mechanic"
    whole = "(" in speciality or skill_key(speciality) == "mechanic"
    return clean(speciality if whole else f"Mechanic ({speciality})")


def add(
    tx: Transaction,
    name: str,
    rating: Rating,
    tender: Character | None,
    *,
    aboard: Carrier | None = None,
    hidden: bool = False,
) -> Device | DeviceProposal:
    if hidden:
        tx.require_gm("add hidden devices")
    asked = DeviceProposal(
        name=tx.new_name(Device, name, hidden=hidden),
        hidden=hidden,
        terms=rating,
        tender=tender.id if tender else None,
        aboard=aboard.id if aboard else None,
    )
    device = _from_proposal(tx, asked)
    require_may_board(tx, device)
    check(tx, device)
    if not tx.is_gm(tx.user):
        return approval.submit(tx, asked)
    return install(tx, replace(device, id=tx.new_id(hidden=hidden)))


def quote(view: View, rating: Rating, tender: str | None) -> Device:
    """The device that `add` would put to work now."""
    person = view.find(Character, tender) if tender else None
    if person:
        required_skill(person, rating.skill)
    device = _from_proposal(
        view, DeviceProposal(name="Quote", terms=rating, tender=person.id if person else None)
    )
    return replace(device, next_roll=view.now + device.rate)


def install(tx: Transaction, device: Device, *also: Thing) -> Device:
    """Put a new device to work, a period before its first roll. `also` is what it came from."""
    by_player = tx.clock_time is None and not tx.is_gm(tx.user)
    if by_player and tx.maybe(Device, device.id) is None:
        device = replace(device, added_by=tx.user)
        _require_share(tx, device)
    fresh = replace(capacity.fitted(tx, device), next_roll=tx.now + device.rate, idle_since=None)
    device = tx.put(fresh.settled(tx))
    where = f" aboard {carrier.name}" if (carrier := device.carrier(tx)) else ""
    tx.tell(f"{device.name} is put to work{where}.", device, *device.concerned(tx), *also)
    return device


def _require_share(view: View, device: Device) -> None:
    """One player can put to work only so much, so that the campaign has room for the others."""
    own = [device, *(peer for peer in view.public.all(Device) if peer.added_by == device.added_by)]
    if len(own) > OWN_DEVICES or sum(each.events_a_day for each in own) > OWN_ROLLS_A_DAY:
        raise Refusal(
            f"One player can put to work at most {OWN_DEVICES} devices, which roll"
            f" {OWN_ROLLS_A_DAY} times a day in all. A GM can do it for you."
        )


def free_name(view: View, name: str, *, hidden: bool = False) -> str:
    """The name, numbered if a device already has it."""
    return numbered(name, (device for device in view.all(Device) if device.hidden == hidden))


def set_skill_before_crew(tx: Transaction, device: Device, skill: str, *, new_relief: bool) -> None:
    """So that a crew named along with a skill is checked against it. `rerate` must follow."""
    tx.require_gm(_TO_RERATE)
    tx.put(replace(device, skill=skill, relief=None if new_relief else device.relief))


def rerate(tx: Transaction, old: Device, new: Device) -> Device:
    """A GM's change to a device's figures."""
    tx.require_gm(_TO_RERATE)
    tx.changed_name(old, new.name)
    changes = figures.differences(old, new.at_rate(old.roll_rate))
    if new.roll_rate != old.roll_rate:
        changes.append(f"rate {old.roll_rate} → {new.roll_rate}")
    if old.needs_rating and new.reliability is None:
        changes.append("it needs no reliability rolls")
    store_figures(replace(new, unrated=False), old, tx)
    tx.tell(f"{old.name}: {'; '.join(changes) or 'no change'}.", old, *old.concerned(tx))
    return tx.get(Device, old.id)


def store_figures(new: Device, old: Device, tx: Transaction) -> Device:
    """A faster rate, or a first reliability, brings the next roll within one period."""
    if (new.roll_rate, new.reliability) != (old.roll_rate, old.reliability):
        soonest = old.running_time(tx.now) + new.rate
        counting = old.due is not None or (old.idle and old.on_the_clock)
        new = unchecked(new, next_roll=min(old.next_roll, soonest) if counting else soonest)
        capacity.require_rolls(tx, new)
    if (new.skill, new.tender, new.relief) != (old.skill, old.tender, old.relief):
        check_people(tx, new)
    if new.aboard != old.aboard:
        require_may_board(tx, new)
    if new.fault and old.fault and new.fault != old.fault:
        new = replace(new, fault=_edited_fault(new, new.fault, old.fault, tx.now))
    return tx.put(new.settled(tx))


def _edited_fault(device: Device, new: Fault, old: Fault, now: int) -> Fault:
    """What has a cause is broken, and what has just come to be simply broken can be repaired."""
    if new.cause and new.breaks_at != old.breaks_at and new.breaks_at is not None:
        raise Refusal(f"{device.name} is {new.cause} already. Clear its cause first.")
    broken = bool(new.cause) or new.breaks_at is None
    if broken and old.breaks_at is not None:
        return device.alarmed(replace(new, breaks_at=None, next_try=now))
    return replace(new, next_try=now) if old.cause and not new.cause else new


def editors(device: Device, view: View) -> Iterable[FigureEditor]:
    def set_to(tx: Transaction, text: str) -> None:
        store_figures(device.at_rate(Rate.read(text)), device, tx)

    yield FigureEditor("rate", str(device.roll_rate), set_to)


def require_may_board(tx: Transaction, device: Device) -> None:
    if (carrier := device.carrier(tx)) is None:
        return
    if carrier.hidden and not device.hidden:
        raise Refusal(
            f"{carrier.name} is hidden, so only a hidden device can be aboard it. Reveal it first."
        )
    if carrier.rival:
        tx.require_gm("put a device aboard a rival's vehicle")


def require_at_the_table(tx: Transaction, device: Device) -> None:
    """Refuse someone with no character, and any player if the device is a rival's."""
    if device.rival:
        tx.require_gm("work on a device that is not the table's")
    elif not tx.is_gm(tx.user):
        own_characters(tx.public, tx.user)


def set_tender(tx: Transaction, device: Device, tender: Character | None) -> Device:
    require_at_the_table(tx, device)
    if tender:
        require_owner(tx, tender, "change what that character tends")
        device = given_to(tx, device, tender.owner)
    before = [person for person in device.concerned(tx) if person != tender]
    volunteered = device.is_nobodys(tx) and not tx.is_gm(tx.user)
    device = replace(
        device,
        tender=tender.id if tender else None,
        relief=device.relief if tender and tender.id != device.relief else None,
        tender_volunteered=volunteered and bool(tender),
    )
    check(tx, device)
    tx.tell(
        f"{tender.name if tender else 'Nobody'} now tends {device.name}.",
        device,
        *filter(None, [tender]),
        *before,
    )
    return tx.put(device)


def set_relief(tx: Transaction, device: Device, relief: Character | None) -> Device:
    require_at_the_table(tx, device)
    if relief:
        require_owner(tx, relief, "change what that character tends")
    device = replace(device, relief=relief.id if relief else None)
    check(tx, device)
    name = relief.name if relief else "Nobody"
    text = f"{name} will tend {device.name} while its tender is away."
    tx.tell(text, device, *filter(None, [relief]))
    return tx.put(device)


def set_standing_order(tx: Transaction, device: Device, standing: bool) -> Device:
    if device.tender is None:
        raise Refusal(f"Nobody tends {device.name}. Name a tender first.")
    tender = tx.get(Character, device.tender)
    if (acting := device.on_duty(tx)) and acting.owner == tx.user:
        tender = acting
    require_owner(tx, tender, "give that standing order")
    how = "without being asked" if standing else "only when told to"
    tx.tell(f"{tender.name} will patch and repair {device.name} {how}.", device, tender)
    return tx.put(replace(device, standing_order=standing))


def mark(tx: Transaction, device: Device, state: Mark, severity: int = 1) -> Device:
    tx.require_gm("mark a device broken, failing or mended")
    if state is Mark.MENDED and device.fault is None:
        raise Refusal(f"Nothing is wrong with {device.name}.")
    if state is Mark.MENDED:
        fault, kind, how = None, REPAIRED.ranked(Importance.NEWS), f"{state}"
    else:
        fault = device.alarmed(new_fault(tx, device, severity, broken=state is Mark.BROKEN))
        kind, how = BREAKDOWN if state is Mark.BROKEN else FAULT, f"{state} (severity {severity})"
    tx.tell(f"The GM marks {device.name} as {how}.", device, *device.concerned(tx), kind=kind)
    return tx.put(marked(tx, device, fault))


def new_fault(view: View, device: Device, severity: int, *, broken: bool) -> Fault:
    if broken:
        return Fault(severity=severity, next_try=view.now)
    start = device.running_time(view.now)
    return Fault(severity=severity, breaks_at=start + device.rate, next_try=start)


def marked(view: View, device: Device, fault: Fault | None) -> Device:
    """In the state that a GM has given it, at the start of a period."""
    device = replace(device, fault=fault, times_marked=device.times_marked + 1)
    start = view.now if device.broken else device.running_time(view.now)
    return replace(device, next_roll=start + device.rate)


def wreck(tx: Transaction, device: Device, cause: str) -> Device:
    """Break a device beyond any repair roll. `cause` follows "it is"."""
    if device.fault and device.fault.cause:
        fault = replace(device.fault, cause=cause)
    else:
        fault = device.alarmed(Fault(severity=0, cause=cause))
    tx.tell(f"{device.name} is {cause}.", device, kind=BREAKDOWN.ranked(Importance.TRIVIAL))
    return tx.put(replace(device, fault=fault, overload=None, uses=0))


def retire(tx: Transaction, device: Device) -> None:
    tx.require_gm("retire a device")
    tx.discard(device)
    tx.tell(f"{device.name} is retired.", device, *device.concerned(tx))


def rating_line(view: View, device: Device) -> str:
    rolls = device.is_rolled_for
    line = f"reliability {device.reliability}, {device.roll_rate}"
    if not rolls:
        rated = f"reliability {device.reliability}, but " if device.reliability else ""
        line = f"{rated}no {'' if rated else 'reliability '}rolls"
    if person := device.on_duty(view):
        skill = device.tender_skill(view)
        note = person.away or ("relief" if person.id == device.relief else "")
        line += f", tended by {person.name}{f' ({note})' if note else ''}"
        line += f" with {skill}" if skill and skill.by_default else ""
    line += f": rolls against {device.target(view)}" if rolls else ""
    return f"{line}{', critical' if device.critical else ''}"


def check(view: View, device: Device) -> None:
    check_people(view, device)
    capacity.require_rolls(view, device)


def check_people(view: View, device: Device) -> None:
    if device.relief is not None and device.tender in (None, device.relief):
        raise Refusal(f"A relief stands in for a tender, so {device.name} needs another as that.")
    for id in filter(None, (device.tender, device.relief)):
        person = view.get(Character, id)
        require_same_side(device, person)
        required_skill(person, device.skill)


def _from_proposal(view: View, asked: DeviceProposal) -> Device:
    terms = asked.terms
    return Device(
        **approval.identity(asked),
        tender=asked.tender,
        aboard=asked.aboard if asked.aboard and view.maybe(Carrier, asked.aboard) else None,
        reliability=terms.reliability,
        rolls=terms.rolls,
        rate=terms.rate,
        skill=terms.skill,
        critical=terms.critical,
    )


def describe(asked: DeviceProposal, view: PublicView) -> list[Section]:
    device = _from_proposal(view, asked)
    lines = [f"With {rating_line(view, device)}."]
    if carrier := device.carrier(view):
        lines.append(f"It goes aboard {carrier.name}.")
    if asked.tender is None:
        lines.append("It has no tender, so nobody will patch or repair it.")
    return [section("Terms", lines)]


def enact(asked: DeviceProposal, tx: Transaction) -> None:
    tx.new_name(Device, asked.name)
    check(tx, device := _from_proposal(tx, asked))
    install(tx, device)


def briefing(secrets: DeviceSecrets, campaign: GMView) -> list[str]:
    lines = [
        "It will fail when it is used." if secrets.fails_in_use else "",
        f"Hidden flaw: {secrets.hidden_flaw}" if secrets.hidden_flaw else "",
        f"Uses left while overloaded: {secrets.uses_left}."
        if secrets.uses_left is not None
        else "",
    ]
    return [line for line in lines if line]

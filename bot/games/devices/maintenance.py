"""Reliability rolls, and the patches and repairs that follow a fault."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import starmap
from math import prod

from bot.common.cards import Button
from bot.common.errors import Refusal
from bot.common.quantities import WEEK
from bot.common.users import NOBODY
from bot.dice.roll_under import LOWEST_SKILL, Outcome, require_attempt
from bot.engine.characters import Character, require_owner, require_same_side
from bot.engine.decisions import Decision
from bot.engine.events import ROLL, Importance
from bot.engine.fields import unchecked
from bot.engine.stale import require_fresh, stamp
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.devices.device import Device, Fault
from bot.games.devices.events import BREAKDOWN, CURED, FAULT, PASSED, REPAIRED, TENDING
from bot.games.devices.fleet import require_at_the_table
from bot.games.devices.rates import Rolls
from bot.games.devices.rules import reliability
from bot.games.devices.settings import DeviceSettings, PatchTries
from bot.games.devices.verbs import DeviceVerb
from bot.games.gurps.characters import required_skill
from bot.games.gurps.rolls import numbers, open_check
from bot.games.gurps.rules.defaults import SkillLevel


def roll_when_due(device: Device, tx: Transaction) -> None:
    now, fault = tx.now, device.fault
    if fault is None:
        fault = _roll_and_patch(tx, device, Importance.TRIVIAL)
    elif fault.breaks_at is not None and fault.breaks_at <= now:
        tx.tell(f"{device.name} breaks down.", device, *device.concerned(tx), kind=BREAKDOWN)
        fault = device.alarmed(Fault(severity=fault.severity, next_try=now))
    else:
        fault = _by_standing_order(tx, device, fault)
    tx.put(unchecked(device, fault=fault, next_roll=now + device.rate))


def roll_for_use(tx: Transaction, device: Device) -> Device:
    """One that rolls per use does so now, unless it is idle or has a fault already."""
    if device.rolls is not Rolls.PER_USE or not device.reliability or device.fault or device.idle:
        return device
    fault = _roll_and_patch(tx, device, Importance.NEWS)
    return tx.put(replace(device, fault=fault, next_roll=tx.now + device.rate))


def _roll_and_patch(tx: Transaction, device: Device, importance: Importance) -> Fault | None:
    """`importance` is that of a roll that passes."""
    fault = _roll(tx, device, importance)
    if fault is None or fault.stops_clock:
        return fault
    return _by_standing_order(tx, device, fault, max(importance, Importance.ROUTINE))


def _roll(tx: Transaction, device: Device, importance: Importance) -> Fault | None:
    check = open_check(tx, device, device.target(tx) or 0)
    if check.succeeded:
        tx.tell(
            f"{device.name}: {ROLL}", device, kind=PASSED.ranked(importance), roll=numbers(check)
        )
        return None
    severity = reliability.severity(check)
    result = "; it stops dead." if check.critical else ""
    tx.tell(
        f"{device.name}: {ROLL}{result}",
        device,
        *device.concerned(tx),
        kind=FAULT,
        roll=numbers(check),
    )
    breaks_at = None if check.critical else tx.now + device.rate
    return device.alarmed(Fault(severity=severity, breaks_at=breaks_at, next_try=tx.now))


def _by_standing_order(
    tx: Transaction, device: Device, fault: Fault, importance: Importance = Importance.ROUTINE
) -> Fault | None:
    skill = device.tender_skill(tx) if device.standing_order else None
    mechanic = device.on_duty(tx)
    if skill is None or mechanic is None or not fault.can_be_tried(tx.now):
        return fault
    if fault.breaks_at is None and device.fault is None:
        return fault  # It has only just stopped, and a repair takes the period that follows.
    if reliability.fix_skill(skill.level, fault.severity) < LOWEST_SKILL:
        return fault
    return _try(tx, device, fault, mechanic, skill, importance)


def _try(
    tx: Transaction,
    device: Device,
    fault: Fault,
    mechanic: Character,
    skill: SkillLevel,
    importance: Importance,
    rolled: str | None = None,
) -> Fault | None:
    """One patch or repair roll. Returns what is still wrong."""
    target = reliability.fix_skill(skill.level, fault.severity)
    check = open_check(tx, device, target, rolled, also=[mechanic])
    severity, later = fault.severity, tx.now + device.rate
    left: Fault | None
    kind = TENDING
    if fault.breaks_at is None:
        verb = "repair"
        result = "it works again" if check.succeeded else "it is still broken"
        kind = REPAIRED if check.succeeded else TENDING
        left = None if check.succeeded else Fault(severity=severity, next_try=later)
    else:
        verb = "patch"
        if check.outcome is Outcome.CRITICAL_SUCCESS:
            kind, result, left = CURED, "the fault is cured", None
        elif check.outcome is Outcome.CRITICAL_FAILURE:
            kind, result = BREAKDOWN, "it breaks now"
            left = device.alarmed(Fault(severity=severity, next_try=later))
        else:
            again = (
                check.succeeded
                and tx.settings.part(DeviceSettings).patch_tries is PatchTries.EACH_PERIOD
            )
            breaks_at = fault.breaks_at + device.rate * check.succeeded
            fate = "holds until" if check.succeeded else "will break on"
            result = f"it {fate} {tx.day(breaks_at)}"
            left = Fault(severity=severity, breaks_at=breaks_at, next_try=later if again else None)
    default = f" with {skill}" if skill.by_default else ""
    text = f"{device.name}, {mechanic.name}'s {verb}{default}: {ROLL}; {result}."
    tx.tell(text, device, mechanic, kind=kind.ranked(importance), roll=numbers(check))
    return left


def fix(tx: Transaction, device: Device, mechanic: Character, rolled: str | None) -> Device:
    """A patch or repair that a player chooses. Whose consent it needs is in `requests`."""
    if (fault := device.fault) is None:
        raise Refusal(f"Nothing is wrong with {device.name}.")
    require_at_the_table(tx, device)
    require_same_side(device, mechanic)
    if mechanic.away:
        raise Refusal(f"{mechanic.name} is {mechanic.away}. Name someone else with /device fix.")
    if fault.cause:
        raise Refusal(f"{device.name} is {fault.cause}. Only a GM can mend it, with /device mark.")
    if device.idle and not device.broken:
        raise Refusal(f"{device.name} is {device.idle}. It can be patched once it is running.")
    if fault.next_try is None:
        raise Refusal(f"{device.name} cannot be patched again. It can be repaired once it breaks.")
    if not fault.can_be_tried(tx.now):
        raise Refusal(f"There is one try a period. The next is on {tx.day(fault.next_try)}.")
    skill = required_skill(mechanic, device.skill)
    require_attempt(reliability.fix_skill(skill.level, fault.severity), f"fixing {device.name}")
    return _store_try(tx, device, _try(tx, device, fault, mechanic, skill, Importance.NEWS, rolled))


def _store_try(tx: Transaction, device: Device, left: Fault | None) -> Device:
    next_roll = tx.now + device.rate if left is None else device.next_roll
    return tx.put(replace(device, fault=left, next_roll=next_roll))


def _stop(view: View, device: Device, fault: Fault) -> int:
    """What tells one of a device's stops of the clock from another."""
    return stamp((view.now, device.broken, fault.cause, device.times_marked))


def carry_on(tx: Transaction, device: Device, stop: int) -> Device:
    """Let the clock go on past a critical device's fault."""
    if device.fault is None or not device.holds_clock:
        raise Refusal(f"The clock is not waiting for {device.name}.")
    again = f"{device.name} has stopped the clock again since. /todo has a fresh button."
    require_fresh(stop, _stop(tx, device, device.fault), again)
    if (acting := device.on_duty(tx)) is None:
        tx.require_gm("let the clock go on")
    elif tx.get(Character, device.tender or 0).owner != tx.user:
        require_owner(tx, acting, "let the clock go on")
    return _leave(tx, device, device.fault)


def _leave(tx: Transaction, device: Device, fault: Fault) -> Device:
    tx.tell(f"{device.name} is left as it is, and time goes on.", device, *device.concerned(tx))
    return tx.put(replace(device, fault=replace(fault, stops_clock=False)))


def time_out(device: Device, tx: Transaction) -> None:
    """Nobody has answered, so its tender follows their standing order, or else it is left."""
    fault = device.fault
    assert fault  # Nothing else holds the clock.
    # A try always gives a new fault, or none.
    if (left := _by_standing_order(tx, device, fault, Importance.NEWS)) is fault:
        _leave(tx, device, fault)
    else:
        _store_try(tx, device, left)


def prospect(day: Callable[[int], str], device: Device, breaks_at: int) -> str:
    """What a failing device has ahead of it."""
    return f"no worse while {device.idle}" if device.idle else f"breaks on {day(breaks_at)}"


def condition(view: View, device: Device) -> str:
    if (fault := device.fault) is None:
        return device.idle or "working"
    if fault.breaks_at is not None:
        return f"failing (severity {fault.severity}), {prospect(view.day, device, fault.breaks_at)}"
    return fault.cause or f"broken (severity {fault.severity})"


def chance_of_a_sound_week(view: View, device: Device) -> Fraction | None:
    """The chance that a running device passes every roll in the next seven days.

    Each roll has the help of whoever will be there for it.
    """
    if device.fault or device.idle or not device.on_the_clock:
        return None
    times = range(max(device.next_roll, view.now), view.now + WEEK + 1, device.rate)
    targets = Counter(device.target(view, at) or 0 for at in times)
    return prod(starmap(reliability.chance_of_no_fault, targets.items()), start=Fraction(1))


def _tender_can_fix(view: View, device: Device, fault: Fault, at: int | None = None) -> bool:
    skill = None if fault.cause else device.tender_skill(view, at)
    return skill is not None and reliability.fix_skill(skill.level, fault.severity) >= LOWEST_SKILL


def decisions(device: Device, view: View) -> list[Decision]:
    name, args = device.name, (device.id,)
    if device.needs_rating:
        rate = Button(f"Rate {name}", DeviceVerb.RATE, args)
        return [Decision(f"give {name} a reliability, or none.", NOBODY, (rate,))]
    if (fault := device.fault) is None or device.mothballed:
        return []
    able = _tender_can_fix(view, device, fault)
    acting = device.on_duty(view)
    who = acting.owner if acting and able and not device.rival else NOBODY
    attempt = Button(f"{'Repair' if device.broken else 'Patch'} {name}", DeviceVerb.FIX, args, True)
    attempts = (attempt,) if able and device.can_be_fixed(view.now) else ()
    mend = Button(f"Mend {name} (GM)", DeviceVerb.MEND, args, for_gms=True)
    if device.holds_clock:
        # The state and the day tell one stop from the next, so that each has its ping.
        state = fault.cause or ("broken" if device.broken else "failing")
        text = f"{name} is {state}, and the clock waits for you on {view.day(view.now)}."
        go_on = Button("Carry on", DeviceVerb.CARRY_ON, (*args, _stop(view, device, fault)))
        return [Decision(text, who, (*(attempts if able else (mend,)), go_on))]
    if device.broken and not able and not fault.cause:
        if _tender_can_fix(view, device, fault, view.now + WEEK):
            return []
        why = f" while {acting.name} is {acting.away}" if acting and acting.away else ""
        text = f"no tender can repair {name}{why}."
        if acting is None:
            text = f"{name} is broken, and has no tender. A player can repair it from its panel."
        return [Decision(text, NOBODY, (mend,))]
    if attempts and not device.standing_order:
        return [Decision(f"{name} has a fault to fix.", who, attempts)]
    return []

"""The digest's section on maintenance: a line for each device that had trouble, worst first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.campaign.digest import rows_of
from bot.common.cards import Section, section, strong
from bot.common.quantities import counted
from bot.engine.characters import Character
from bot.engine.events import Event
from bot.engine.records import Thing
from bot.engine.views import PublicView
from bot.games.devices.aboard import by_carrier, everything_on, some_names
from bot.games.devices.device import Device
from bot.games.devices.events import BREAKDOWN, CURED, FAULT, PASSED, REPAIRED, TENDING
from bot.games.devices.history import State, state_after, state_of
from bot.games.devices.maintenance import prospect
from bot.games.devices.states import heading
from bot.games.gurps import GURPS

KINDS = (PASSED, FAULT, BREAKDOWN, TENDING, CURED, REPAIRED)

FEWEST_LINES, MOST_LINES = 1, 10

_WORST_FIRST = {
    State.BROKEN: ("🔴", "broken"),
    State.FAILING: ("🟡", "failing"),
    State.WORKING: ("🟢", "mended"),
}


class _Trouble(NamedTuple):
    thing: Thing
    state: State
    events: Sequence[Event]


def maintenance(view: PublicView, events: Sequence[Event], room: int) -> Section:
    troubles = _troubles(view, events)
    passed = {event.about[0] for event in events if event.is_a(PASSED)}
    healthy = len(passed - {trouble.thing.id for trouble in troubles})
    noun = "device" if not healthy or view.plays(*GURPS) else "gadget"
    tail = [f"{counted(healthy, noun)} passed every roll."] if healthy else []
    full = [_line(view, trouble) for trouble in troubles[:MOST_LINES]]
    while True:
        told, rest = (
            [*_by_vehicle(view, troubles, full)],
            [*_by_state(troubles[len(full) :]), *tail],
        )
        # Or the rest would read as part of the last vehicle's.
        divider = [strong("The rest")] if rest and len(told) > len(full) else []
        lines = [*told, *divider, *rest]
        if len(full) <= FEWEST_LINES or rows_of(lines) <= room:
            return section("Maintenance rolls", lines)
        full.pop()


def _by_vehicle(view: PublicView, troubles: Sequence[_Trouble], lines: list[str]) -> Iterator[str]:
    """The lines of the first few troubles, under their vehicles' names if any has one."""
    line_of = {trouble.thing.id: line for trouble, line in zip(troubles, lines, strict=False)}
    things = [trouble.thing for trouble in troubles[: len(lines)]]
    aboard = [thing for thing in things if isinstance(thing, Device) and thing.aboard]
    for carrier, own in by_carrier(view, aboard).items():
        assert carrier
        yield strong(heading(carrier, everything_on(view, carrier), alone=False))
        yield from (line_of.pop(device.id) for device in own)
    if aboard and line_of:
        yield strong("Elsewhere")
    yield from line_of.values()


def _troubles(view: PublicView, events: Sequence[Event]) -> list[_Trouble]:
    own = defaultdict(list)
    for event in events:
        if event.is_a(*KINDS) and not event.is_a(PASSED):
            own[event.about[0]].append(event)
    found = []
    for thing in view.all(Thing):
        # A gadget has no lesser fault: an Ability that fails its roll is broken.
        state = state_of(thing) if isinstance(thing, Device) else State.BROKEN
        set_aside = isinstance(thing, Device) and (thing.mothballed or thing.benched)
        if thing.id in own or (not set_aside and (thing.broken or state is State.FAILING)):
            found.append(_Trouble(thing, state, own[thing.id]))
    return sorted(found, key=_rank)


def _rank(trouble: _Trouble) -> tuple[int, bool, bool, bool]:
    """By state; then what is critical, what has just broken, and what has any news."""
    critical = isinstance(trouble.thing, Device) and trouble.thing.critical
    broke = State.BROKEN in map(state_after, trouble.events)
    return list(_WORST_FIRST).index(trouble.state), not critical, not broke, not trouble.events


def _by_state(troubles: Sequence[_Trouble]) -> Iterator[str]:
    for state, (icon, word) in _WORST_FIRST.items():
        if things := [trouble.thing for trouble in troubles if trouble.state is state]:
            yield f"{icon} Also {word}: {some_names(things)}"


def _line(view: PublicView, trouble: _Trouble) -> str:
    thing, state, events = trouble
    icon, _ = _WORST_FIRST[state]
    if not isinstance(thing, Device):
        told = (
            f"{view.word(event).removesuffix('.')} ({view.short_day(event.at)})."
            for event in events
        )
        return f"{icon} {' '.join(told) or f'{strong(thing.name)}: still broken'}"
    faults = [n for n, event in enumerate(events) if event.is_a(FAULT)]
    latest = events[faults[-1] :] if faults else events
    parts = [_failed_roll(view, latest[0], len(faults))] if faults else []
    parts.append(_standing(view, thing, latest))
    return f"{icon} {strong(thing.name)}: {'; '.join(filter(None, parts))}"


def _failed_roll(view: PublicView, fault: Event, faults: int) -> str:
    roll = fault.roll
    assert roll
    earlier = f"{faults:,} faults, the last " if faults > 1 else ""
    dead = ", stopped dead" if state_after(fault) is State.BROKEN else ""
    anyway = " (always fails)" if roll.total <= roll.target else ""
    return f"{earlier}{roll.total}{anyway} vs {roll.target} on {view.short_day(fault.at)}{dead}"


def _standing(view: PublicView, device: Device, events: Sequence[Event]) -> str:
    """How things stand now. `events` are those from its latest fault on."""
    if (fault := device.fault) is None:
        return _mending(view, events[-1])
    still = "" if events and events[0].is_a(FAULT) else "still "
    if fault.breaks_at is not None:
        return f"{still}failing, {prospect(view.short_day, device, fault.breaks_at)}"
    broke = next((n for n, e in enumerate(events) if state_after(e) is State.BROKEN), None)
    tries = sum(event.is_a(TENDING) for event in events[broke or 0 :])
    failed = f", {counted(tries, 'repair')} failed" if tries else ""
    if broke is None or not events[broke].is_a(BREAKDOWN):
        return f"still {fault.cause or 'broken'}{failed}"
    how = "a patch broke it" if events[broke].roll else "broke"
    return f"{how} on {view.short_day(events[broke].at)}{failed}"


def _mending(view: PublicView, last: Event) -> str:
    if not last.is_a(CURED, REPAIRED):
        return "working again"
    mechanic = view.maybe(Character, last.about[-1])
    did = "cured" if last.is_a(CURED) else "repaired"
    return f"{mechanic.name if mechanic else 'someone'} {did} it on {view.short_day(last.at)}"

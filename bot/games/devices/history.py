"""A device's recent weeks: its maintenance rolls, and when it was failing or broken."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, NamedTuple

from bot.common.calendar_charts import Band, calendar_axes, draw_band
from bot.common.cards import Card, Tone, those
from bot.common.charts import AMBER, BLUE, INK, RED, RULE, TYPE_SIZE, Chart, finished
from bot.common.quantities import DAY, WEEK, counted, show_duration
from bot.common.wording import sentence
from bot.dice.roll_under import Outcome
from bot.engine.events import Event
from bot.engine.views import ThingView
from bot.games.devices.device import Device
from bot.games.devices.events import BREAKDOWN, CURED, FAULT, PASSED, REPAIRED
from bot.games.devices.maintenance import condition

if TYPE_CHECKING:
    from matplotlib.axes import Axes

RECENT = 4 * WEEK


class State(StrEnum):
    WORKING = "working"
    FAILING = "failing"
    BROKEN = "broken"


class Spell(NamedTuple):
    start: int
    end: int
    state: State


# Each has its own height too, so that a spell too short for its word is not told by colour alone.
_LOOKS = {State.WORKING: (BLUE, 1.0), State.FAILING: (AMBER, 0.7), State.BROKEN: (RED, 0.4)}


def state_of(device: Device) -> State:
    return State.BROKEN if device.broken else State.FAILING if device.fault else State.WORKING


def state_after(event: Event) -> State | None:
    """None if the event changes nothing."""
    if event.is_a(FAULT):
        dead = event.roll and event.roll.outcome is Outcome.CRITICAL_FAILURE
        return State.BROKEN if dead else State.FAILING
    if event.is_a(BREAKDOWN):
        return State.BROKEN
    return State.WORKING if event.is_a(PASSED, CURED, REPAIRED) else None


def spells(device: Device, events: Sequence[Event], now: int) -> list[Spell]:
    """From the first event that shows its state. What came before that is not known."""
    known = [(event.at, state) for event in events if (state := state_after(event))]
    turns = [next(run) for _, run in groupby(known, key=lambda pair: pair[1])]
    ends = pairwise([*turns, (now, state_of(device))])
    return [Spell(start, end, state) for (start, state), (end, _) in ends]


def history_card(
    view: ThingView, device: Device, events: Sequence[Event]
) -> tuple[Card, Chart | None]:
    """`events` are the device's own, oldest first."""
    title, now = f"{device.label}: recent weeks", f"It is {condition(view, device)}."
    tone = Tone.SECRET if device.hidden else Tone.PLAIN
    if not (found := spells(device, events, view.now)):
        quiet = f"It has made no maintenance roll in the last {show_duration(RECENT)}."
        return Card(title=title, lines=(now, quiet), tone=tone), None
    rolls = [event for event in events if event.roll and event.is_a(PASSED, FAULT)]
    faults = sum(event.is_a(FAULT) for event in rolls)
    lost = {state: sum(s.end - s.start for s in found if s.state is state) for state in State}
    lines = (
        now,
        f"Since {view.day(found[0].start)}: {counted(len(rolls), 'roll')}, {faults:,} failed.",
        *those(
            *(
                (lost[state], f"{sentence(state)} for {show_duration(lost[state])} in all.")
                for state in (State.FAILING, State.BROKEN)
            )
        ),
    )
    course = ", ".join(f"{spell.state} from {view.short_day(spell.start)}" for spell in found)
    alt = f"{device.name}'s rolls and condition. {' '.join(lines)} It was {course}."
    return Card(title=title, lines=lines, tone=tone), finished(_draw(view, rolls, found), alt)


def _draw(view: ThingView, events: Sequence[Event], found: Sequence[Spell]) -> "Axes":
    """Each roll against its target, above a strip that shows the device's condition."""
    start = max(min(found[0].start, view.now - DAY), 0)
    axes = calendar_axes(5.4, start, max(view.now, start + DAY), view.short_day, left=0.09)
    rolls = [(event.at, event.roll, event.is_a(FAULT)) for event in events if event.roll]
    axes.set(ylim=(-1, 25), yticks=range(3, 19, 3))
    axes.grid(axis="y", color=RULE)
    targets = [min(max(roll.target, 2), 18) + 0.5 for _, roll, _ in rolls]
    axes.step([at for at, *_ in rolls], targets, where="mid", color=INK, label="limit")
    for failed, label, marker, colour in ((False, "passed", "o", BLUE), (True, "failed", "X", RED)):
        points = [(at, roll.total) for at, roll, fault in rolls if fault is failed]
        axes.plot(
            [at for at, _ in points],
            [total for _, total in points],
            marker,
            color=colour,
            markersize=(14 if failed else 9) / (1 if len(rolls) < 60 else 2),
            label=label,
            clip_on=False,
        )
    for spell in found:
        colour, height = _LOOKS[spell.state]
        draw_band(axes, Band(spell.start, spell.end, colour, "", height), -1, 2.6)
    for state, (colour, _) in _LOOKS.items():
        axes.plot([], [], color=colour, linewidth=14 * _LOOKS[state][1], label=state)
    handles, labels = axes.get_legend_handles_labels()
    down_each_column = (1, 3, 2, 4, 0, 5)
    axes.legend(
        [handles[n] for n in down_each_column],
        [labels[n] for n in down_each_column],
        loc="upper center",
        ncols=3,
        fontsize=TYPE_SIZE,
        frameon=False,
        handlelength=0.9,
        columnspacing=1.2,
        borderpad=0,
        labelcolor=INK,
    )
    return axes

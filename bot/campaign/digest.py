"""What the table is told: the digest of an advance, and the news of a single action."""

from collections.abc import Iterable, Sequence

from bot.campaign import hooks
from bot.campaign.action import Action
from bot.campaign.card import Button, Card, Section, Tone, mention, section, sentence
from bot.campaign.events import Event, Topic
from bot.campaign.hooks import Decision
from bot.campaign.records import Record
from bot.campaign.state import View
from bot.campaign.values import NOBODY
from bot.rules.quantities import counted, show_money

# A digest must be readable on a phone.
MOST_LINES = 8
MOST_BUTTONS = 3


def waiting(view: View, records: Iterable[Record] | None = None) -> list[Decision]:
    """The open decisions, with those that hold the clock first."""
    records = view.all(Record) if records is None else records
    urgent_first = sorted(records, key=lambda record: not record.holds_clock)
    return [decision for record in urgent_first for decision in hooks.decisions(record, view)]


def under_way(view: View) -> list[str]:
    return [line for record in view.all(Record) if (line := hooks.progress(record, view))]


def funds_line(view: View) -> str | None:
    table = view.table
    if table.budgeted:
        return f"Funds: {show_money(table.funds)}"
    return f"Spent so far: {show_money(-table.funds)} (no budget)" if table.funds < 0 else None


def ask(decision: Decision) -> str:
    return f"{sentence(mention(decision.who))}: {decision.text}"


def news(action: Action) -> Card:
    """The public events of the action so far, and the decisions that they have raised."""
    lines = [e.text for e in action.events if not e.secret and e.topic is not Topic.ROUTINE]
    raised = _raised(action)
    return Card(
        lines=tuple(lines),
        sections=(section("Next", map(ask, raised)),) if raised else (),
        buttons=_buttons(raised),
        pings=_pings(action, raised),
    )


def digest(action: Action, events: Sequence[Event], number: int) -> Card | None:
    """One card for the advance that made these events, unless nothing was on the clock."""
    view = action.public
    events = [event for event in events if not event.secret]
    records = view.all(Record)
    if len(events) <= 1 and not any(record.under_way or record.stalled for record in records):
        return None
    decisions = waiting(view, records)
    happened = [dated(view, event) for event in events if event.topic is Topic.NEWS]
    stopped = any(record.holds_clock for record in records)
    return Card(
        title=f"{view.table.name}: {view.day(view.now)}",
        lines=("The clock has stopped for a critical device.",) if stopped else (),
        sections=(
            _short("Decisions", [ask(decision) for decision in decisions]),
            _maintenance(view, events),
            _short("News", happened),
            _short("Under way", under_way(view)),
        ),
        footer=funds_line(view) or "",
        tone=Tone.WAITING if decisions else Tone.PLAIN,
        buttons=(*_buttons(decisions), Button("All rolls", "log.digest", (number,)), _TODO),
        pings=_pings(action, _raised(action)),
    )


def reminder(action: Action) -> Card:
    view = action.public
    decisions = waiting(view, (record for record in view.all(Record) if record.holds_clock))
    return Card(
        title=f"{view.table.name}: still {view.day(view.now)}",
        lines=("The clock is stopped for a critical device, so this tick adds no time.",),
        sections=(_short("Decisions", [ask(decision) for decision in decisions]),),
        tone=Tone.WAITING,
        buttons=_buttons(decisions),
        pings=_pings(action, decisions),
    )


def secrets_card(view: View, events: Iterable[Event]) -> Card | None:
    """An action's secret events, for the GM-only channel."""
    lines = [dated(view, e) for e in events if e.secret and e.topic is not Topic.PASSED]
    if not lines:
        return None
    return Card(title=f"{view.table.name}: for GMs only", lines=tuple(lines), tone=Tone.SECRET)


_TODO = Button("My to-do", "todo")


def _raised(action: Action) -> list[Decision]:
    """Public decisions that were not open before the action."""
    before, after = action.before.public, action.public
    raised = []
    for old, new in action.changes():
        if new is not None and not new.hidden and (now := list(hooks.decisions(new, after))):
            earlier = hooks.decisions(old, before) if old and not old.hidden else ()
            known = {(decision.text, decision.who) for decision in earlier}
            raised += [d for d in now if not d.announced and (d.text, d.who) not in known]
    return raised


def _pings(action: Action, decisions: Iterable[Decision]) -> tuple[int, ...]:
    users: list[int] = []
    for decision in decisions:
        if decision.who != NOBODY:
            users.append(decision.who)
        elif not action.is_gm(action.user):
            users += action.table.gms
    return tuple(user for user in dict.fromkeys(users) if user not in (action.user, NOBODY))


def _buttons(decisions: Iterable[Decision]) -> tuple[Button, ...]:
    return tuple(button for decision in decisions for button in decision.buttons)[:MOST_BUTTONS]


def dated(view: View, event: Event) -> str:
    return f"{sentence(view.day(event.at))}: {event.text}"


def _short(heading: str, lines: Sequence[str], *tail: str | None) -> Section:
    more = len(lines) - MOST_LINES
    return section(
        heading, (*lines[:MOST_LINES], f"…and {more:,} more." if more > 0 else "", *tail)
    )


def _maintenance(view: View, events: Sequence[Event]) -> Section:
    shown = [event for event in events if event.topic in (Topic.FAULT, Topic.TENDING)]
    healthy = {e.about[0] for e in events if e.topic is Topic.PASSED} - {e.about[0] for e in shown}
    tending = 0
    if len(shown) > MOST_LINES:
        tending = sum(event.topic is Topic.TENDING for event in shown)
        shown = [event for event in shown if event.topic is Topic.FAULT]
    return _short(
        "Maintenance rolls",
        [dated(view, event) for event in shown],
        f"Tenders made {counted(tending, 'patch or repair roll')}." if tending else None,
        f"{counted(len(healthy), 'device')} passed every roll." if healthy else None,
    )

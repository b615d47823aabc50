"""What the table is told: the digest of an advance, and the news of a single action."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice, zip_longest

from bot.campaign import hooks
from bot.campaign.action import Action
from bot.campaign.card import Button, Card, Section, Tone, mention, section, sentence, strong
from bot.campaign.events import Event, Topic
from bot.campaign.hooks import Decision
from bot.campaign.records import Game, Record, Thing
from bot.campaign.state import View
from bot.campaign.values import NOBODY
from bot.rules.quantities import counted, show_money

# A digest must be readable on a phone.
MOST_LINES = 8
MOST_BUTTONS = 5

_TROUBLE = (Topic.FAULT, Topic.BREAKDOWN, Topic.TENDING)
_TODO = Button("My to-do", "todo")


def waiting(view: View, records: Iterable[Record] | None = None) -> list[Decision]:
    """The open decisions, with those that hold the clock first."""
    records = view.all(Record) if records is None else records
    urgent_first = sorted(records, key=lambda record: not record.holds_clock)
    return [decision for record in urgent_first for decision in hooks.decisions(record, view)]


def under_way(view: View, records: Iterable[Record] | None = None) -> list[str]:
    records = view.all(Record) if records is None else records
    return [line for record in records if (line := hooks.progress(record, view))]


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
    happened = [event for event in events if event.topic is Topic.NEWS]
    # What waits for a decision has been said once already.
    going = under_way(view, [r for r in records if r.under_way or not waiting(view, [r])])
    stopped = any(record.holds_clock for record in records)
    return Card(
        title=f"{view.table.name}: {view.day(view.now)}",
        lines=("The clock has stopped for a critical device.",) if stopped else (),
        sections=(
            _decisions(decisions),
            _maintenance(view, events, [thing for thing in view.all(Thing) if thing.broken]),
            _short("News", (dated(view, event) for event in happened), len(happened)),
            _short("Under way", going, len(going), rest=" in /campaign status"),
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
        sections=(_decisions(decisions),),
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
    """Each decision's first button comes before any second one."""
    rounds = zip_longest(*(decision.buttons for decision in decisions))
    return tuple(islice(filter(None, chain.from_iterable(rounds)), MOST_BUTTONS))


def dated(view: View, event: Event) -> str:
    return f"{strong(sentence(view.day(event.at)))}: {event.text}"


def _short(heading: str, lines: Iterable[str], count: int, *tail: str, rest: str = "") -> Section:
    """The first few of `count` lines. `rest` says where the others are, if not in the log."""
    more = f"…and {count - MOST_LINES:,} more{rest}." if count > MOST_LINES else ""
    return section(heading, (*islice(lines, MOST_LINES), more, *tail))


def _decisions(decisions: Sequence[Decision]) -> Section:
    return _short("Decisions", map(ask, decisions), len(decisions), rest=" in /campaign status")


def _maintenance(view: View, events: Sequence[Event], broken: Sequence[Thing]) -> Section:
    trouble = [event for event in events if event.topic in _TROUBLE]
    passed = {event.about[0] for event in events if event.topic is Topic.PASSED}
    held = [event for event in events if event.topic is Topic.HELD]
    healthy = passed - {event.about[0] for event in (*trouble, *held)}
    noun = "device" if not healthy or view.plays(Game.LENSMAN) else "gadget"
    tail = [f"{counted(len(healthy), noun)} passed every roll."] if healthy else []
    if len(trouble) > MOST_LINES:
        tally = Counter(event.topic for event in trouble)
        tending = counted(tally[Topic.TENDING] + len(held), "patch or repair roll")
        tail.insert(0, f"{sentence(tending)}; {counted(tally[Topic.BREAKDOWN], 'breakdown')}.")
        trouble = [event for event in trouble if event.topic is Topic.FAULT]
    elif held:
        tail.insert(0, f"{counted(len(held), 'more patch')} held.")
    count, down = len(trouble), {thing.id for thing in broken}
    # What still matters is kept: the faults of what is broken now, then the latest.
    kept = sorted(trouble, key=lambda event: (event.about[0] not in down, -event.at))[:MOST_LINES]
    lines = (dated(view, event) for event in trouble if event in kept)
    if broken:
        tail.insert(0, f"{strong('Broken now')}: {', '.join(thing.name for thing in broken)}.")
    return _short("Maintenance rolls", lines, count, *tail)

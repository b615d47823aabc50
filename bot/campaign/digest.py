"""What the table is told: the digest of an advance, and the news of a single operation."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, islice
from typing import NamedTuple

from bot.campaign.verbs import CampaignVerb
from bot.common.cards import FENCE, Button, Card, Section, Tone, mention, section, strong
from bot.common.quantities import counted, show_money
from bot.common.users import NOBODY
from bot.common.wording import sentence
from bot.engine import clock, stops
from bot.engine.characters import Character
from bot.engine.decisions import Decision
from bot.engine.events import Event, Importance
from bot.engine.records import Record, Thing
from bot.engine.transaction import Transaction
from bot.engine.views import GMView, PublicView, ThingView, View
from bot.engine.work import Job, stall

# A digest must be readable on a phone.
ROWS, LETTERS_A_ROW = 30, 39
ROWS_A_BUTTON = 2
ROWS_TO_ASK = 3
"""The heading of the decisions, and the pings."""
LINES_KEPT = 2
"""For the work under way, out of any rows beyond those for trouble."""
ROWS_FOR_TROUBLE = 16
FEWEST_DECISIONS = 3
"""In a crowded digest. Whoever is pinged for another finds it under My to-do."""
MOST_NEWS = 12
MOST_LINES = 8
MOST_BUTTONS = 5

_ROW = re.compile(rf"\S(?:.{{,{LETTERS_A_ROW - 1}}}(?!\S)|\S{{,{LETTERS_A_ROW - 1}}})")
ON_THE_BOARD = " on the board"
_TODO = Button("My to-do", CampaignVerb.TODO)


def waiting(view: View, records: Iterable[Record] | None = None) -> list[Decision]:
    """The open decisions, with those that hold the clock first."""
    records = view.in_play() if records is None else records
    urgent_first = sorted(records, key=lambda record: not record.holds_clock)
    return [decision for record in urgent_first for decision in _open(view, record)]


def _open(view: View, record: Record) -> list[Decision]:
    found = [each._replace(holds_clock=record.holds_clock) for each in view.decisions(record)]
    if not found and isinstance(record, Job) and (stalled := stall(view, record)):
        found = [stalled]
    return [
        each._replace(addressee=view.who(each.who), buttons=each.buttons or _way_in(view, record))
        for each in found
    ]


def _way_in(view: View, record: Record) -> tuple[Button, ...]:
    """For a decision that no one button settles."""
    if not (isinstance(record, Thing) and view.catalog.card_of(record)):
        return ()
    return (Button(f"Open {record.label}", CampaignVerb.PANEL_OPEN, (record.id,)),)


def under_way(view: View, records: Iterable[Record] | None = None) -> list[str]:
    records = view.in_play() if records is None else records
    return [line for record in records if (line := view.progress(record))]


def funds_line(view: View) -> str | None:
    state = view.state
    if state.budgeted:
        return f"Funds: {show_money(state.funds)}"
    return f"Spent so far: {show_money(-state.funds)} (no budget)" if state.funds < 0 else None


def decision_line(decision: Decision) -> str:
    return f"{sentence(decision.addressee or mention(decision.who))}: {decision.text}"


def news(view: PublicView, events: Iterable[Event], raised: Sequence[Decision]) -> Card:
    """An operation's public events, and the decisions that they have raised."""
    lines = [view.word(event) for event in events if event.is_news and not event.secret]
    return Card(
        lines=tuple(lines),
        sections=(section("Next", map(decision_line, raised)),) if raised else (),
        buttons=_buttons(view, raised),
    )


def digest(view: PublicView, events: Sequence[Event], number: int) -> Card | None:
    """One card for the advance that made these events, unless nothing was on the clock."""
    events = [event for event in events if not event.secret]
    records = view.in_play()
    if len(events) <= 1 and not any(record.under_way or record.stalled for record in records):
        return None
    decisions = waiting(view, records)
    stopped = clock.held_by(view)
    lines = (f"The clock has stopped for {stopped}.", *stops.deadline(view)) if stopped else ()
    # What waits for a decision has been said once already.
    going = [r for r in records if r.under_way or not waiting(view, [r])]
    work = under_way(view, sorted(going, key=lambda record: not isinstance(record, Job)))
    holding = sum(decision.holds_clock for decision in decisions)
    for most in (MOST_LINES, min(max(FEWEST_DECISIONS, holding), MOST_LINES)):
        asked, buttons = (
            _decisions(decisions, most),
            _buttons(view, decisions, min(most, MOST_BUTTONS)),
        )
        room = ROWS - rows_of((*lines, *asked.lines)) - ROWS_A_BUTTON * len(buttons)
        room -= ROWS_TO_ASK if decisions else 0
        report = _report(view, events, work, room)
        few = max(len(decisions), len(buttons)) <= FEWEST_DECISIONS
        if few or sum(rows_of(part.lines) for part in report) <= room:
            break
    return Card(
        title=f"{view.state.name}: {view.day(view.now)}",
        lines=lines,
        sections=(asked, *report),
        footer=funds_line(view) or "",
        tone=Tone.WAITING if decisions else Tone.PLAIN,
        buttons=(*buttons, Button("All rolls", CampaignVerb.LOG_DIGEST, (number,)), _TODO),
    )


def _report(
    view: PublicView, events: Sequence[Event], going: Sequence[str], room: int
) -> tuple[Section, ...]:
    """Share out the room: to milestones and losses, to each game's section, then to the rest."""
    own = [game.digest for game in view.catalog.games if game.digest]
    theirs = [kind for each in own for kind in each.kinds]
    stories = _stories(view, [e for e in events if e.is_news and not e.is_a(*theirs)])
    lines = [_story_line(view, story) for story in stories[:MOST_NEWS]]
    great = sum(story.event.importance is Importance.MILESTONE for story in stories[:MOST_NEWS])
    # One row each is for saying what was left out.
    room -= rows_of(lines[:great]) + (len(stories) > great) + bool(going)

    kept = rows_of((*going[:LINES_KEPT], *lines[great : great + 1]))
    kept = min(kept, max(room - ROWS_FOR_TROUBLE, 0))
    drawn = []
    for each in own:
        drawn.append(each.draw(view, events, room - kept))
        room -= rows_of(drawn[-1].lines)
    first_news = rows_of(lines[great : great + 1])
    for_work = max(room - first_news, min(room, rows_of(going[:LINES_KEPT])))
    work = going[: _fitting(going[:MOST_LINES], for_work)]
    told = great + _fitting(lines[great:], room - rows_of(work))
    # One short line takes no more room than saying that it was left out.
    if rows_of(going[len(work) :]) == 1:
        work = going
    if len(lines) == len(stories) and rows_of(lines[told:]) == 1:
        told = len(lines)
    in_order = [lines[n] for n in sorted(range(told), key=lambda n: stories[n].place)]
    return (
        _part_of("News", in_order, len(stories), " under All rolls"),
        *drawn,
        _part_of("Under way", work, len(going), ON_THE_BOARD),
    )


class _Story(NamedTuple):
    event: Event
    place: int
    times: int


def _stories(view: PublicView, events: Sequence[Event]) -> list[_Story]:
    """The news, weightiest first. One person's run of like rolls is told once, by its last."""
    people = {person.id for person in view.all(Character)}
    latest: dict[object, _Story] = {}
    for place, event in enumerate(events):
        repeats = event.roll and event.importance < Importance.MILESTONE
        own = repeats and len(event.about) == 1 and event.about[0] in people
        key = (event.about, event.kind) if own else place
        earlier = latest.pop(key, None)
        latest[key] = _Story(event, place, earlier.times + 1 if earlier else 1)

    seen: Counter[object] = Counter()

    def rank(story: _Story) -> tuple[int, bool, int, bool]:
        """Outcomes before rolls and payments; a turn for each subject; things before people."""
        event = story.event
        weight = -event.importance, bool(event.roll or event.money)
        seen[weight, event.about[:1]] += 1
        return *weight, seen[weight, event.about[:1]], people.issuperset(event.about)

    ranks = {story.place: rank(story) for story in reversed(latest.values())}
    return sorted(latest.values(), key=lambda story: (ranks[story.place], -story.place))


def _story_line(view: PublicView, story: _Story) -> str:
    when = strong(sentence(view.short_day(story.event.at)))
    earlier = f" ({story.times:,} such rolls.)" if story.times > 1 else ""
    return f"{when}: {view.word(story.event)}{earlier}"


def rows_of(lines: Iterable[str]) -> int:
    """About how many rows of a phone's screen these lines take."""
    bare = ("".join(line.split(FENCE)[::2]) + "@someone" * line.count("<@") for line in lines)
    return sum(len(_ROW.findall(line)) for line in bare)


def _fitting(lines: Sequence[str], room: int) -> int:
    """How many of the first lines fit."""
    return sum(rows <= room for rows in accumulate(rows_of([line]) for line in lines))


def _part_of(heading: str, shown: Sequence[str], count: int, rest: str) -> Section:
    left = count - len(shown)
    more = f"…and {left:,} more{rest}." if shown else f"{counted(left, 'item')}{rest}."
    return section(heading, (*shown, more if left > 0 else ""))


def reminder(view: PublicView, decisions: Sequence[Decision], *, again: bool) -> Card:
    limit = stops.deadline(view)
    setting = (
        ""
        if limit
        else " To limit such waits, tap GM on the board, then “Wait on a critical fault”."
    )
    to_gms = (f"GMs: the last reminder went unanswered. These buttons work for you too.{setting}",)
    return Card(
        title=f"{view.state.name}: still {view.day(view.now)}",
        lines=(
            f"The clock is stopped for {clock.held_by(view)}, so this tick adds no time.",
            *limit,
            *(to_gms if again else ()),
        ),
        sections=(_decisions(decisions),),
        tone=Tone.WAITING,
        buttons=(*_buttons(view, decisions), *([_TODO] if decisions[1:] else [])),
    )


def secrets_card(view: GMView, events: Iterable[Event]) -> Card | None:
    """An operation's secret events, for the GM-only channel."""
    lines = [dated(view, e) for e in events if e.secret and e.importance > Importance.TRIVIAL]
    if not lines:
        return None
    return Card(title=f"{view.state.name}: for GMs only", lines=tuple(lines), tone=Tone.SECRET)


def raised_by(tx: Transaction) -> list[Decision]:
    """Public decisions that were not open before the operation."""
    before, after = tx.before.public, tx.public
    raised = []
    changes = tx.changes()
    if any(isinstance(new, Character) for _, new in changes):
        # Work that was waiting for someone can lose its date without itself changing.
        changes += [(j, j) for j in after.all(Job) if j.stalled and before.maybe(Job, j.id) == j]
    for old, new in changes:
        if new is not None and not new.hidden and (now := _open(after, new)):
            earlier = _open(before, old) if old and not old.hidden else ()
            known = {(decision.text, decision.who) for decision in earlier}
            raised += [d for d in now if not d.announced and (d.text, d.who) not in known]
    return raised


def pings_for(tx: Transaction, decisions: Iterable[Decision]) -> tuple[int, ...]:
    users: list[int] = []
    for decision in decisions:
        if decision.who != NOBODY:
            users.append(decision.who)
        elif not tx.is_gm(tx.user):
            users += tx.state.gms
    return tuple(user for user in dict.fromkeys(users) if user not in (tx.user, NOBODY))


def _buttons(
    view: View, decisions: Sequence[Decision], most: int = MOST_BUTTONS
) -> tuple[Button, ...]:
    """Every way to start the clock again, then the first button of each other decision.

    Only a lone decision has all of its own, so that no Veto is beside another thing's Approve.
    """
    if len(offering := [decision for decision in decisions if decision.buttons]) == 1:
        return offering[0].buttons[:most]
    holding = [decision for decision in offering if decision.holds_clock][:MOST_LINES]
    kept = [button for decision in holding for button in decision.buttons]
    firsts = [decision.buttons[0] for decision in offering if not decision.holds_clock]
    return tuple(_named(view, button) for button in (*kept, *firsts[: max(most - len(kept), 0)]))


def _named(view: View, button: Button) -> Button:
    """A decision's button has its subject's id first."""
    thing = view.maybe(Thing, int(button.args[0]))
    if thing is None or thing.name in button.label:
        return button
    return button._replace(label=f"{button.label}: {thing.name}")


def dated(view: View, event: Event) -> str:
    return f"{strong(sentence(view.day(event.at)))}: {view.word(event)}"


def first_few(heading: str, lines: Iterable[str], count: int, *, rest: str = "") -> Section:
    """The first few of `count` lines. `rest` says where the others are, if not in the log."""
    return _part_of(heading, list(islice(lines, MOST_LINES)), count, rest)


def _decisions(decisions: Sequence[Decision], most: int = MOST_LINES) -> Section:
    shown = [decision_line(decision) for decision in decisions[:most]]
    return _part_of("Decisions", shown, len(decisions), " under My to-do")


def with_decisions(view: ThingView, thing: Thing, card: Card) -> Card:
    """A thing's card, ending with whom it waits for and their buttons."""
    decisions = waiting(view, [thing])
    buttons: list[Button] = [button for decision in decisions for button in decision.buttons]
    next_up: Section = section("Next", map(decision_line, decisions))
    return replace(
        card,
        sections=(*card.sections, next_up),
        buttons=(*buttons, *card.buttons),
        tone=Tone.SECRET if thing.hidden else Tone.WAITING if decisions else card.tone,
    )

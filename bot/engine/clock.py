"""Game time. The clock knows only that records fall due; what then happens is theirs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import heapify, heappop, heappush
from itertools import count

from bot.common.errors import Refusal
from bot.common.quantities import DAY, MONTH, YEAR, show_duration
from bot.common.wording import sentence
from bot.engine.events import ROUTINE
from bot.engine.records import Record
from bot.engine.transaction import Transaction
from bot.engine.views import View, creation_order, remembered
from bot.engine.work import reconsider

LONGEST_ADVANCE = 10 * YEAR
LAST_MOMENT = 500 * YEAR
MOST_EVENTS = 50_000
SPARE_ENTRIES = 100


@remembered
def holding(view: View) -> Sequence[Record]:
    """What the clock is waiting for. Nothing hidden can stop it, or players would know."""
    return [record for record in view.public.in_play() if record.holds_clock]


def held_by(view: View) -> str | None:
    return next((record.holds_clock_as for record in holding(view)), None)


def longest_advance(view: View) -> int:
    events_a_day = sum(record.events_a_day for record in view.in_play())
    return min(LONGEST_ADVANCE, int(MOST_EVENTS / max(events_a_day, 1)) * DAY)


def advance(tx: Transaction, seconds: int) -> None:
    """A GM orders an advance. The pipeline runs it once the operation is done."""
    tx.require_gm("move the clock")
    if held := held_by(tx):
        raise Refusal(f"The clock has stopped for {held}. Deal with it from /todo.")
    if seconds <= 0:
        raise Refusal("Time only moves forward. To go back, use /gm undo.")
    if tx.now + seconds > LAST_MOMENT:
        raise Refusal("A campaign's clock goes no further than 500 years.")
    if seconds > (longest := longest_advance(tx)):
        raise Refusal(
            f"One advance of this campaign can cover at most {show_duration(longest)}."
            " Make it in several steps."
        )
    order(tx, seconds)


def advance_to_news(tx: Transaction) -> None:
    tx.require_gm("move the clock")
    waiting = [record for record in tx.public.in_play() if record.due is not None]
    if not waiting:
        raise Refusal("Nothing is on the clock. /time advance moves it by a set amount.")
    # Work always ends in news. A sound device may give none for years.
    horizon = max([MONTH, *((record.due or 0) - tx.now for record in waiting)])
    if any(record.under_way for record in waiting):
        horizon = LONGEST_ADVANCE
    advance(tx, min(horizon, longest_advance(tx)))
    tx.until_news = True


def order(tx: Transaction, seconds: int) -> None:
    tx.put(replace(tx.state, advancing_to=tx.now + seconds))


def can_run(view: View) -> bool:
    return view.state.advancing_to is not None and not holding(view)


def run(tx: Transaction) -> Iterator[None]:
    """Resolve events in order until the advance is over, or something stops it.

    It can be paused after each event, so that a long advance lets other campaigns be served.
    """
    target = tx.state.advancing_to or tx.now
    start, stop, held = tx.now, target, False
    queue = _Queue(tx)
    while record := queue.pop(until=stop):
        told = len(tx.events)
        on_due = tx.catalog.type_of(record).on_due
        assert on_due  # A type with `due` cannot be declared without one.
        on_due(record, tx)
        if tx.staffing_changed:
            yield from reconsider(tx)
        if queue.take_changes():
            stop, held = tx.now, True
        if tx.until_news and any(event.is_news and not event.secret for event in tx.events[told:]):
            stop = target = tx.now
        yield
    tx.clock_time = None
    rest = target if held and target > stop else None
    tx.put(replace(tx.state, now=stop, advancing_to=rest))
    passed = f"{sentence(show_duration(stop - start))} passed" if stop > start else "No time passed"
    tx.tell(f"{passed}. It is now {tx.day(stop)}.", kind=ROUTINE)


class _Queue:
    """Records by when they fall due; ties go to the one created first."""

    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        self._heap: list[tuple[int, tuple[bool, int, str], int, Record]] = []
        self._pushes = count()
        self._seen = len(tx.touched)
        tx.clock_time = tx.now
        for record in tx.in_play():
            self._push(record)
        self._longest = 2 * len(self._heap) + SPARE_ENTRIES

    def _push(self, record: Record) -> None:
        if (due := record.due) is not None:
            when = max(due, self._tx.now)
            heappush(self._heap, (when, creation_order(record), next(self._pushes), record))

    def pop(self, *, until: int) -> Record | None:
        """The next record that falls due, with the clock moved to its time."""
        while self._heap and self._heap[0][0] <= until:
            when, _, _, record = heappop(self._heap)
            if self._is_current(record):
                self._tx.clock_time = when
                return record
        return None

    def take_changes(self) -> bool:
        """Queue what the last event changed, and say whether any of it holds the clock."""
        held = False
        for record in self._tx.put_since(self._seen):
            self._push(record)
            held = held or (record.holds_clock and not record.hidden)
        self._seen = len(self._tx.touched)
        if len(self._heap) > self._longest:
            # Old versions of what is due far ahead would pile up, and slow garbage collection.
            self._heap = [entry for entry in self._heap if self._is_current(entry[-1])]
            heapify(self._heap)
            self._longest = 2 * len(self._heap) + SPARE_ENTRIES
        return held

    def _is_current(self, record: Record) -> bool:
        return self._tx.maybe(type(record), record.id) is record

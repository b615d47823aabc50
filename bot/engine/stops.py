"""A stopped clock, in real time: how long the table has waited, and when it waits no longer."""

from dataclasses import replace
from datetime import UTC, datetime

from bot.common.cards import real_time
from bot.common.quantities import HOUR, counted
from bot.engine.clock import holding
from bot.engine.stale import stamp
from bot.engine.state import Schedule, Stop
from bot.engine.transaction import Transaction
from bot.engine.views import View


def note(tx: Transaction) -> None:
    """Begin, keep or end the wait, after anything that the players have seen happen."""
    if all(event.secret for event in tx.events):
        return
    if (stop := _present(tx)) != tx.schedule.stop:
        tx.put(replace(tx.schedule, stop=stop))


def _present(tx: Transaction) -> Stop | None:
    """Whoever is newly asked gets the whole wait, as all do after a pause or an import."""
    public, schedule = tx.public, tx.schedule
    asked = tuple(
        stamp((record.id, tx.now, decision.text))
        for record in holding(tx)
        for decision in public.decisions(record)
    )
    if not asked:
        return None
    old = schedule.stop if tx.before.maybe(Schedule) else None
    hours = tx.settings.wait_hours if schedule.next_tick else None
    if old and old.hours == hours and set(asked) <= set(old.decisions):
        return replace(old, decisions=asked)
    times_out = hours and int(tx.at.timestamp()) + hours * HOUR
    reminders = old.reminders if old and not set(asked).isdisjoint(old.decisions) else 0
    return Stop(decisions=asked, reminders=reminders, hours=hours, times_out=times_out)


def count_reminder(tx: Transaction) -> int:
    """How many the table will have had, with the one that is about to be posted."""
    stop = _present(tx)
    assert stop  # Whatever holds the clock asks for a decision.
    tx.put(replace(tx.schedule, stop=replace(stop, reminders=stop.reminders + 1)))
    return stop.reminders + 1


def deadline(view: View) -> tuple[str, ...]:
    """A line that says when the wait ends, if it does."""
    if (stop := view.schedule.stop) is None or stop.times_out is None:
        return ()
    when = real_time(datetime.fromtimestamp(stop.times_out, UTC))
    return (f"If nobody acts by {when}, standing orders apply and the clock goes on.",)


def time_out(tx: Transaction) -> None:
    """End a wait that has run its length. The pipeline then goes on with the advance."""
    stop = tx.schedule.stop
    if stop is None or stop.times_out is None or stop.times_out > tx.at.timestamp():
        return
    tx.put(replace(tx.schedule, stop=None))
    tx.tell(f"Nobody has acted for {counted(stop.hours or 0, 'hour')}, so the clock stops waiting.")
    for record in holding(tx):
        tx.catalog.type_of(record).on_timeout(record, tx)

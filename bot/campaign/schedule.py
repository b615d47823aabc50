"""The weekly tick: when it comes, and what it does."""

from dataclasses import replace
from datetime import datetime

from bot.campaign import namesakes
from bot.campaign.digest import pings_for, reminder, waiting
from bot.campaign.verbs import CampaignVerb
from bot.common.calendar import WEEKDAYS, next_weekly
from bot.common.cards import Button, Card, Post, Tone, mention, real_time
from bot.common.errors import Refusal
from bot.common.quantities import DAY, counted
from bot.common.zones import is_offset
from bot.engine import clock, consent, stops
from bot.engine.clock import LAST_MOMENT
from bot.engine.state import Schedule
from bot.engine.transaction import Transaction

IDLE_TICKS = 4
"""A silent table with no work under way pauses after this many ticks."""
SILENT_TICKS = 12
"""And any silent table after this many, since trials never end and upkeep goes on being paid."""
REMINDERS_BEFORE_THE_GMS = 1


def describe(schedule: Schedule) -> str:
    if schedule.next_tick is None:
        return "The weekly tick is paused. A GM can resume it, under GM on the board."
    fixed = ", which has no summer time" if is_offset(schedule.zone) else ""
    return (
        f"The tick advances {counted(schedule.days, 'game day')} every"
        f" {WEEKDAYS[schedule.weekday]} at {schedule.hour:02}:00 {schedule.zone}{fixed}."
        f" The next is {real_time(schedule.next_tick)}."
    )


def running_from(schedule: Schedule, after: datetime) -> Schedule:
    # A host's clock can jump back, and no tick may come twice.
    after = max(after, schedule.last_tick or after)
    due = next_weekly(after, weekday=schedule.weekday, hour=schedule.hour, zone=schedule.zone)
    return replace(schedule, next_tick=due)


def reschedule(
    tx: Transaction,
    *,
    weekday: int | None,
    hour: int | None,
    zone: str | None,
    days: int | None,
    skip: bool,
) -> None:
    tx.require_gm("change the schedule")
    old = tx.schedule
    new = replace(
        old,
        weekday=old.weekday if weekday is None else weekday,
        hour=old.hour if hour is None else hour,
        zone=zone or old.zone,
        days=days or old.days,
    )
    if old.next_tick is None:
        if skip:
            raise Refusal("The tick is paused, so there is none to skip.")
    elif (new.weekday, new.hour, new.zone) != (old.weekday, old.hour, old.zone):
        new = running_from(new, tx.at)
    if skip and new.next_tick:
        tx.tell(f"The tick of {real_time(new.next_tick)} is skipped.")
        new = running_from(new, new.next_tick)
    tx.tell(describe(tx.put(new)))


def pause(tx: Transaction) -> None:
    tx.require_gm("pause the campaign")
    if tx.schedule.next_tick is None:
        raise Refusal("The tick is already paused. /campaign resume restarts it.")
    tx.tell(describe(tx.put(replace(tx.schedule, next_tick=None))))


def resume(tx: Transaction) -> None:
    tx.require_gm("resume the campaign")
    if tx.schedule.next_tick is not None:
        raise Refusal(f"The tick is not paused. {describe(tx.schedule)}")
    tx.tell(f"Resumed. {describe(tx.put(running_from(tx.schedule, tx.at)))}")


def keep_going(tx: Transaction) -> None:
    """Anyone's answer to the warning. Like any public action, it ends the silence."""
    if tx.schedule.next_tick is None:
        raise Refusal(describe(tx.schedule))
    if not tx.metadata.idle_ticks:
        raise Refusal(f"The tick is not about to pause. {describe(tx.schedule)}")
    tx.tell(f"{mention(tx.user)} keeps the tick going. {describe(tx.schedule)}")


def tick(tx: Transaction, *, in_use: bool) -> None:
    """Run the tick that is due, once, however many were missed."""
    schedule = tx.schedule
    if schedule.next_tick is None or schedule.next_tick > tx.at:
        return
    tx.put(running_from(replace(schedule, last_tick=schedule.next_tick), tx.at))
    namesakes.tell_apart(tx)
    consent.expire(tx)
    if tx.now + schedule.days * DAY > LAST_MOMENT:
        _pause_itself(tx, "A campaign's clock goes no further than 500 years")
        return
    if held := clock.held_by(tx):
        _remind(tx)
        tx.tell(f"The tick adds no time: the clock is stopped for {held}.")
    else:
        clock.order(tx, schedule.days * DAY)
    working = not held and any(record.under_way for record in tx.public.in_play())
    _count_silence(tx, in_use=in_use, working=working)


def _remind(tx: Transaction) -> None:
    again = stops.count_reminder(tx) > REMINDERS_BEFORE_THE_GMS
    decisions = waiting(tx.public, clock.holding(tx))
    gms = tuple(filter(None, tx.state.gms)) if again else ()
    pings = tuple(dict.fromkeys((*pings_for(tx, decisions), *gms)))
    tx.posts.append(Post(card=replace(reminder(tx.public, decisions, again=again), pings=pings)))


def _count_silence(tx: Transaction, *, in_use: bool, working: bool) -> None:
    """Each count rises by one at most, so the tick before a pause always gives the warning."""
    old = tx.metadata
    silent = 0 if in_use else old.idle_ticks + 1
    without_work = 0 if working else min(old.ticks_without_work + 1, silent)
    tx.put(replace(old, idle_ticks=silent, ticks_without_work=without_work))
    left = min(SILENT_TICKS - silent, IDLE_TICKS - without_work)
    if left <= 0:
        _pause_itself(tx, f"Nobody has played here for {silent} ticks")
    elif left == 1:
        _announce(
            tx,
            f"Nobody has played here for {silent} ticks. Unless someone does, the tick will"
            " pause after the next one.",
            Button("Keep going", CampaignVerb.KEEP_GOING, primary=True),
        )


def _pause_itself(tx: Transaction, cause: str) -> None:
    tx.put(replace(tx.schedule, next_tick=None))
    resume_button = Button("Resume", CampaignVerb.RESUME, primary=True)
    _announce(tx, f"{cause}, so the tick has paused itself.", resume_button)


def _announce(tx: Transaction, notice: str, button: Button) -> None:
    tx.tell(notice)
    tx.posts.append(Post(card=Card(lines=(notice,), buttons=(button,), tone=Tone.WAITING)))

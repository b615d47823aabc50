"""A length of time in a command, rolled if it has dice."""

from bot.campaign import roster
from bot.common.calendar import end_day
from bot.common.errors import Refusal, quoted
from bot.dice.durations import Duration, roll_duration
from bot.engine import clock
from bot.engine.characters import Character
from bot.engine.fields import read_moment
from bot.engine.records import Record
from bot.engine.transaction import Transaction


def settle(tx: Transaction, text: str, about: Record) -> Duration:
    """Any roll goes in the log, and is as secret as what it is about."""
    duration = roll_duration(text, tx.open_dice(about))
    if duration.working:
        tx.tell(f"Rolled {duration.working}.", *([about] if about.id else []))
    return duration


def advance(tx: Transaction, text: str) -> Duration:
    tx.require_gm("move the clock")
    duration = settle(tx, text, tx.state)
    clock.advance(tx, duration.seconds)
    return duration


def away(tx: Transaction, character: Character, text: str | None) -> Character:
    """For a length of time, until a day, or until called back."""
    return roster.send_away(tx, character, None if text is None else _absence(tx, character, text))


def _absence(tx: Transaction, character: Character, text: str) -> int | None:
    if not (day := end_day(text)):
        return settle(tx, text, character).seconds
    if day.lower() == "called back":
        return None
    back = read_moment(day, tx.settings.start_date, tx.now)
    if back <= tx.now:
        raise Refusal(f"{quoted(day)} is not after today, which is {tx.day(tx.now)}.")
    return back - tx.now

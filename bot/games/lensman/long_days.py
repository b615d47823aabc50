"""Sixteen-hour days: the HT rolls, the fatigue, and the breaks that restore it."""

from dataclasses import replace
from typing import ClassVar

from bot.campaign.roster import leave
from bot.common.errors import Refusal
from bot.common.quantities import DAY, WEEK, counted
from bot.dice import roll
from bot.engine.characters import LONG_DAY, WORKING_DAY, Absence, Character, require_owner
from bot.engine.events import ROLL, ROUTINE
from bot.engine.fields import Second, value
from bot.engine.records import Record
from bot.engine.transaction import Transaction
from bot.engine.work import bookings
from bot.games.gurps.characters import stats
from bot.games.gurps.rolls import numbers, open_check

FATIGUE_FOR_HALF_A_NIGHT = 2


@value
class Morning(Record):
    """The next HT roll of the character with the same id."""

    kind: ClassVar[str] = "morning"

    at: Second

    @property
    def due(self) -> int:
        return self.at

    @property
    def events_a_day(self) -> float:
        return 1


def works_long_days(person: Character) -> bool:
    return person.working_day == LONG_DAY


def set_long_days(tx: Transaction, character: Character, long: bool) -> Character:
    require_owner(tx, character, "set that character's working day")
    if works_long_days(character) == long:
        raise Refusal(
            f"{character.name} already works {LONG_DAY if long else WORKING_DAY}-hour days."
        )
    if long and not tx.maybe(Morning, character.id):
        tx.put(Morning(id=character.id, hidden=character.hidden, at=_next_roll(tx, character)))
    every = "week" if stats(character).doesnt_sleep else "morning"
    rolls = f", with a HT roll each {every}" if long else ""
    tx.tell(
        f"{character.name} works {LONG_DAY if long else WORKING_DAY}-hour days{rolls}.", character
    )
    return tx.put(replace(character, working_day=LONG_DAY if long else WORKING_DAY))


def take_break(tx: Transaction, character: Character, rolled: str | None = None) -> Character:
    require_owner(tx, character, "give that character a break")
    if character.away or not stats(character).fatigue_lost:
        why = f"is {character.away}" if character.away else "has lost no fatigue"
        raise Refusal(f"{character.name} {why}, so there is no break to take.")
    return _rest(tx, character, "takes a break", rolled)


def _rest(tx: Transaction, character: Character, how: str, rolled: str | None = None) -> Character:
    days = int(roll("1d", tx.open_dice(character), rolled=tx.hand_dice(rolled)).total)
    dice = "1d" if rolled is None else "1d, rolled by hand"
    tx.tell(f"{character.name} {how} for {counted(days, 'day')} ({dice}).", character)
    return leave(tx, replace(character, away=Absence.RESTING, back_at=tx.now + days * DAY))


def _next_roll(tx: Transaction, character: Character) -> int:
    return tx.now + (WEEK if stats(character).doesnt_sleep else DAY)


def roll_ht(morning: Morning, tx: Transaction) -> None:
    character = tx.get(Character, morning.id)
    if not works_long_days(character):
        tx.drop(morning)
        return
    tx.put(replace(morning, at=_next_roll(tx, character)))
    if sum(hours for _, hours in bookings(tx.view_for(character), character)) <= WORKING_DAY:
        return
    check = open_check(tx, character, stats(character).ht)
    text = f"{character.name}'s HT roll for long days: {ROLL}"
    if check.succeeded:
        tx.tell(text, character, kind=ROUTINE, roll=numbers(check))
        return
    lost = min(stats(character).fatigue_lost + FATIGUE_FOR_HALF_A_NIGHT, stats(character).fatigue)
    tx.tell(
        f"{text}; {stats(character).fatigue - lost} of {stats(character).fatigue} fatigue left.",
        character,
        roll=numbers(check),
    )
    character = tx.put(
        character.with_part(replace(stats(character), fatigue_lost=lost)), affects_work=False
    )
    if lost >= stats(character).fatigue:
        _rest(tx, character, "is exhausted, and must rest")

"""Success rolls made in play. They all come through here, so a GM can decree any of them.

A roll is made for a `thing`, and `also` lists its other subjects: whoever makes or leads it, and
what it is made on. Where one step takes several rolls, call `take_decree` once with all of their
subjects, and pass its result to each roll as `fated`.
"""

from collections.abc import Iterable, Sequence
from itertools import product
from random import Random

from bot.dice.roll_under import Check, Outcome, judge
from bot.engine.decrees import take_decree
from bot.engine.events import ROLL, EventRoll
from bot.engine.records import Thing
from bot.engine.transaction import Transaction
from bot.games.gurps.rules import success

SUCCESS_ROLL = "3d"


def open_check(
    tx: Transaction,
    thing: Thing,
    skill: int,
    rolled: str | None = None,
    *,
    also: Iterable[Thing | None] = (),
    fated: Outcome | None = None,
) -> Check:
    """A roll that players see. The caller tells it."""
    check = success.check(skill, tx.open_dice(thing), tx.hand_dice(rolled))
    return as_decreed(tx, check, thing, *also, fated=fated)


def as_decreed(
    tx: Transaction, check: Check, *subjects: Thing | None, fated: Outcome | None = None
) -> Check:
    decreed = take_decree(tx, *subjects, by_hand=check.by_hand)
    return check if check.by_hand else _as_ruled(tx, fated or decreed, check)


def secret_check(
    tx: Transaction,
    thing: Thing,
    skill: int,
    what: str,
    *,
    also: Sequence[Thing | None] = (),
    fated: Outcome | None = None,
    shown: bool = False,
) -> Check:
    """A roll that the GM makes behind the screen. The players see its dice only if `shown`."""
    check = as_decreed(tx, success.check(skill, tx.dice.secret), thing, *also, fated=fated)
    about = (thing, *(other for other in also if other and (thing.hidden or not other.hidden)))
    tx.tell(f"{thing.name}, {what} roll: {ROLL}", *about, roll=numbers(check), secret=not shown)
    return check


def _as_ruled(tx: Transaction, outcome: Outcome | None, check: Check) -> Check:
    if outcome is None or outcome is check.outcome:
        return check
    return _dice_giving(outcome, check.skill, tx.dice.secret)


def _dice_giving(outcome: Outcome, skill: int, rng: Random) -> Check:
    """Dice that could have fallen that way, so the ruling cannot be told from luck."""
    throws = [d for d in product(range(1, 7), repeat=3) if judge(sum(d), skill) is outcome]
    good = outcome in (Outcome.SUCCESS, Outcome.CRITICAL_SUCCESS)
    dice = rng.choice(throws) if throws else (1, 1, 1) if good else (6, 6, 6)
    return Check(dice, sum(dice), skill, outcome)


def numbers(check: Check) -> EventRoll:
    return EventRoll(SUCCESS_ROLL, *check)


def word(roll: EventRoll) -> str:
    return str(Check(roll.dice, roll.total, roll.target, roll.outcome))

"""A GM's ruling on how the next roll will fall, in any game.

A roll's subjects are what it is made for, whoever makes or leads it, and what it is made on.
Whatever makes a roll calls `take_decree` once with all of them, the most particular first.
"""

from typing import ClassVar

from bot.dice.roll_under import Outcome
from bot.engine.fields import value
from bot.engine.records import Secret, Thing
from bot.engine.transaction import Transaction
from bot.engine.views import GMView


@value
class Decree(Secret):
    """How the GM has ruled that a thing's next roll will fall."""

    kind: ClassVar[str] = "decree"

    outcome: Outcome
    mid_roll: bool = False
    """Whether it only finishes a roll that has begun, and so lapses when another begins."""


def decree(tx: Transaction, name: str, outcome: Outcome | None) -> None:
    tx.require_gm("decree a roll")
    thing = tx.find(Thing, name)
    if outcome is not None:
        tx.put(Decree(id=thing.id, outcome=outcome))
    elif standing := tx.maybe(Decree, thing.id):
        tx.drop(standing)
    ruling = f"be a {outcome}" if outcome else "fall as the dice say"
    tx.tell(
        f"The next roll that {thing.label} makes, leads or is the object of will {ruling}."
        " That leaves out a roll that is made but not yet shown.",
        thing,
        secret=True,
    )


def take_decree(
    tx: Transaction, *subjects: Thing | None, by_hand: bool = False, rolling_on: bool = False
) -> Outcome | None:
    """Use up the decree on each of a roll's subjects, and return the first.

    None stays armed. The GMs are told of one that loses to another, or to dice rolled `by_hand`.
    `rolling_on` marks a further throw of the same roll: see `keep_for_next_throw`.
    """
    ruling = None
    for subject in filter(None, subjects):
        if (standing := tx.maybe(Decree, subject.id)) is None:
            continue
        tx.drop(standing)
        if standing.mid_roll and not rolling_on:
            continue
        if by_hand:
            _tell_lapsed(tx, subject, "the dice were rolled by hand")
        elif ruling is None:
            ruling = standing.outcome
        elif ruling is not standing.outcome:
            _tell_lapsed(tx, subject, f"another decree made the same roll a {ruling}")
    return ruling


def keep_for_next_throw(tx: Transaction, subject: Thing, outcome: Outcome) -> None:
    """Hold a ruling that takes more than one throw. Only a throw that is `rolling_on` gets it."""
    tx.put(Decree(id=subject.id, outcome=outcome, mid_roll=True))


def _tell_lapsed(tx: Transaction, subject: Thing, why: str) -> None:
    tx.tell(f"The decree on {subject.label} has lapsed: {why}.", subject, secret=True)


def briefing(standing: Decree, campaign: GMView) -> list[str]:
    roll = "If it rolls on, its last roll" if standing.mid_roll else "Its next roll"
    return [f"{roll} will be a {standing.outcome}."]

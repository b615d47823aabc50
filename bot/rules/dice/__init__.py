"""Dice as people type them."""

from random import Random
from typing import NamedTuple

from bot.rules.dice import render
from bot.rules.dice.evaluate import Result, evaluate, evaluate_by_hand
from bot.rules.dice.notation import Amount, Request
from bot.rules.dice.parse import parse
from bot.rules.faces import half_die, throw

__all__ = ["Roll", "half_die", "roll", "throw"]


class Roll(NamedTuple):
    """What was asked for, and one result for each time it was rolled."""

    request: Request
    results: tuple[Result, ...]
    by_hand: bool

    @property
    def total(self) -> Amount:
        """The total; for separate rolls such as “6#3d”, of them all."""
        return sum([result.total for result in self.results])

    def __str__(self) -> str:
        """The outcome on the first line, then the working."""
        headline = render.headline(self.request, self.results)
        if self.by_hand:
            headline += " (rolled by hand)"
        room = render.LONGEST_REPLY - len(headline) - 1
        return f"{headline}\n{render.working(self.request, self.results, room=room)}"


def roll(text: str, rng: Random, *, rolled: str | None = None) -> Roll:
    """Roll dice notation, or work it out from the faces that a player `rolled` by hand."""
    request = parse(text)
    if rolled is None:
        return Roll(request, evaluate(request, rng), False)
    return Roll(request, evaluate_by_hand(request, rolled), True)

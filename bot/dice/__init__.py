"""Dice as people type them."""

from dataclasses import dataclass
from random import Random

from bot.dice import render
from bot.dice.evaluate import Result, evaluate, evaluate_by_hand
from bot.dice.faces import half_die, throw
from bot.dice.notation import Amount, RollRequest
from bot.dice.parse import parse

__all__ = ["Roll", "half_die", "roll", "throw"]


@dataclass(slots=True)
class Roll:
    """What was asked for, and one result for each time it was rolled."""

    request: RollRequest
    results: list[Result]
    by_hand: bool

    @property
    def total(self) -> Amount:
        """The total; for separate rolls such as “6#3d”, of them all."""
        return sum([result.total for result in self.results])

    def __str__(self) -> str:
        return render.reply(self.request, self.results, by_hand=self.by_hand)


def roll(text: str, rng: Random, *, rolled: str | None = None) -> Roll:
    """Roll dice notation, or work it out from the faces that a player `rolled` by hand."""
    request = parse(text)
    if rolled is None:
        return Roll(request, evaluate(request, rng), False)
    return Roll(request, evaluate_by_hand(request, rolled), True)

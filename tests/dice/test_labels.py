"""Words after a roll that ask for something are refused, unless a # marks them as a label."""

from random import Random

import pytest

from bot.common.errors import Refusal
from bot.dice import roll

INSTRUCTIONS = [
    *("crit", "CRIT!", "(crit)", "crits", "critical", "critical hit", "crit damage", "fire, crit"),
    *("crit on 19", "crit range 19", "crit 19", "maxed"),
    *("again", "roll again", "(again)", "once more", "one more time", "repeat", "separately"),
    *("secret", "secretly", "in private", "(private)"),
]


@pytest.mark.parametrize("words", INSTRUCTIONS)
def test_an_instruction_is_refused_and_can_be_marked_as_a_label(words):
    with pytest.raises(Refusal, match="put # before it"):
        roll(f"2d6+3 {words}", Random(1))
    assert roll(f"2d6+3 # {words}", Random(1)).request.label == words


@pytest.mark.parametrize(
    "words",
    ["critter bite", "crit table", "against the guard", "repeating crossbow", "secret door"],
)
def test_a_label_that_only_looks_like_one_is_kept(words):
    assert roll(f"2d6+3 {words}", Random(1)).request.label == words

import os
from collections import Counter
from itertools import count
from random import Random

import pytest

from bot.dice.faces import half_die, throw
from bot.dice.randomness import BLOCK, BufferedRandom
from tests.loaded_dice import Loaded


class Bytes(Random):
    """Gives exactly these bytes, in order."""

    def __init__(self, values):
        self.left = bytes(values)

    def randbytes(self, n):
        assert n <= len(self.left)
        drawn, self.left = self.left[:n], self.left[n:]
        return drawn


def test_every_face_has_the_same_number_of_bytes():
    for sides in range(1, 257):
        fair = 256 // sides * sides
        rng = Bytes(reversed(range(256)))
        assert throw(fair, sides, rng) == [byte % sides + 1 for byte in reversed(range(fair))]
        assert not rng.left


def test_large_dice_reject_unfair_values_too():
    rng = Bytes(b"".join(value.to_bytes(2) for value in (65_000, 64_999, 0)))
    assert throw(2, 1000, rng) == [1000, 1]


@pytest.mark.parametrize("sides", [2, 6, 20, 100, 129, 256, 257, 1000])
def test_faces_are_uniform(sides):
    seen = Counter(throw(200 * sides, sides, Random(sides)))
    assert sorted(seen) == list(range(1, sides + 1))
    chi_squared = sum((count - 200) ** 2 / 200 for count in seen.values())
    assert chi_squared < sides - 1 + 4 * (2 * (sides - 1)) ** 0.5


def test_half_a_die_rounds_up():
    rng = Loaded().load(1, 2, 3, 4, 5, 6)
    assert [half_die(rng) for _ in range(6)] == [1, 1, 2, 2, 3, 3]


def test_buffered_randomness_hands_out_each_of_the_systems_bytes_at_most_once(monkeypatch):
    serial = count()
    monkeypatch.setattr(
        os, "urandom", lambda size: b"".join(next(serial).to_bytes(4) for _ in range(size // 4))
    )
    rng, sizes = BufferedRandom(), [4, 400, BLOCK, 3 * BLOCK, 12] * 3
    drawn = [rng.randbytes(size) for size in sizes]
    assert [len(each) for each in drawn] == sizes
    words = [each[at : at + 4] for each in drawn for at in range(0, len(each), 4)]
    assert len(set(words)) == len(words)

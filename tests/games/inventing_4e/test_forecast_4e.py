import pytest

from bot.games.inventing_4e.rules.forecast import doubt
from tests.games.inventing_4e.played_out import SITUATIONS, compare


@pytest.mark.parametrize("situation", SITUATIONS)
def test_forecasts_agree_with_play(situation):
    gaps = compare(situation, 50)
    assert max(gaps.values()) <= 1, gaps


def test_each_failure_makes_a_flawed_theory_likelier():
    # Against 10, there are 108 successes (4 of them critical), 104 failures and 4 critical ones.
    assert doubt(10, ()) == pytest.approx(4 / 112)
    assert doubt(10, (10,)) == pytest.approx(4 * 208 / (4 * 208 + 108 * 104))

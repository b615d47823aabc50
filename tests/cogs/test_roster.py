"""Changes to a character that need a GM's word, or that a GM makes."""

import pytest

from bot.games.gurps.rules.inventors import Inventor
from tests.cogs.workshop import seat_kim


@pytest.mark.parametrize(
    ("was", "asked", "waits"),
    [
        ("ordinary", "gadgeteer", True),
        ("ordinary", "quick", True),
        ("gadgeteer", "quick", True),
        ("gadgeteer", "ordinary", False),
        ("quick", "gadgeteer", False),
    ],
)
async def test_in_play_only_a_better_kind_of_inventor_waits_for_a_gm(table, was, asked, waits):
    await seat_kim(table, skills=f"Physics 14; {Inventor(was).advantage}")
    await table.gm.run("time advance", by="1 day")
    await table.ann.run("character edit", name="Kim", inventor=asked)
    if waits:
        assert table.db.stats().inventor == was
        await table.gm.react(table.last_post, "✅")
    assert table.db.stats().inventor == asked


async def test_one_whose_absence_a_gm_has_cleared_does_not_come_back_again(table):
    await seat_kim(table)
    await table.ann.run("character away", name="Kim", for_="3 days")
    await table.gm.run("gm set", thing="Kim", figure="away", to="none")
    assert table.db.character().back_at is None
    await table.gm.run("time advance", by="1 week")
    assert "Kim is back" not in await table.ann.run("log")

"""The skill that is typed for work on a device."""

import pytest

from tests.cogs.crafting import do, seat


@pytest.mark.parametrize(("typed", "level"), [("-6", 12), ("+2", 20), (" - 1", 17), ("", 18)])
async def test_a_modifier_after_a_speciality_counts(table, typed, level):
    await seat(table, "Engineer (Electronics) 18, Mechanic 12, Gadgeteer")
    await table.gm.run("device add", name="Orb", reliability=12, rate="weekly", tender="Ada")
    table.secret_dice.load_totals(9)
    answers = {"Complexity": "simple", "Skill": f"Engineer (Electronics){typed}"}
    await do(table.ann, "Orb", "Analyse", answers)
    assert table.db.secret_rolls == [(9, level)]

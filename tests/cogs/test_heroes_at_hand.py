"""A hero's gun fires at one press, and a panel says why it offers no use or no Wealth Check."""

from tests.cogs.heroes import seat_heroes, with_parts

GUN = {"design": "Gun {Body: 4, EV: 6, Range: 4, Ammo: 6, R#: 2}", "taken_away": True}


async def test_a_guns_range_is_not_something_to_choose(table):
    await seat_heroes(table)
    await table.gm.run("gadget add", **GUN, recipient="Ted")
    assert "Gun's EV" in await table.ann.run("gadget use", gadget="Gun", rolled="6+5")
    await table.ann.run("gadget use", gadget="Gun", ability="Range", rolled="6+5")
    assert table.db.gadget("Gun").uses == 2


async def test_cards_say_that_the_check_is_spent_and_the_user_is_at_the_bench(table):
    bought = await with_parts(table)
    assert "returns on day 8" in await table.ann.run("character show", name="Ted")
    assert "Wealth Check" not in await table.ann.run("character show", name="Booster")
    await table.gm.run("gadget add", **GUN, recipient="Ted")
    await table.ann.click(bought, "Install Body")
    assert "work on Arm" in await table.ann.run("gadget show", gadget="Gun")
    await table.ann.run("character away", name="Ted")
    assert "work on Arm" not in await table.ann.run("gadget show", gadget="Gun")

"""However a tender comes to be away, the table is told what that leaves untended."""

from tests.cogs.test_device import with_pump
from tests.cogs.workshop import advance, approved

WARNING = "Kim leaves 1 device untended: Pump"


async def test_a_gms_figure_warns_once(table):
    await with_pump(table, reliability=13)
    await table.gm.run("gm set", thing="Kim", figure="away", to="away")
    assert WARNING in table.last_post
    assert "from 88% to 29%" in table.last_post  # (212/216)⁷ and (181/216)⁷
    await table.gm.run("gm set", thing="Kim", figure="ht", to="12")
    assert "untended" not in table.last_post


async def test_a_break_warns(table):
    await with_pump(table)
    await table.gm.run("gm set", thing="Kim", figure="fatigue lost", to="2")
    assert WARNING in await table.ann.run("character rest", name="Kim")


async def test_a_forced_rest_goes_by_who_is_on_duty_that_day(table):
    await with_pump(table, rate="weekly", reliability=13)
    await table.bob.run("character add", name="Val", skills="Mechanic 10")
    await table.gm.run("device edit", device="Pump", tender="Val", relief="Kim")
    await approved(table, terms="Theory hours: 200")
    await table.ann.run("invent next", project="Spy-ray")
    await table.ann.run("character hours", name="Kim", hours=16)
    await table.gm.run("gm set", thing="Kim", figure="fatigue lost", to="7")
    await table.bob.run("character away", name="Val", **{"for": "30 hours"})
    table.dice.load_totals(17, 17)
    told = await advance(table, "2 days")
    assert "must rest" in told
    assert "untended" not in told  # Val was back by then.


async def test_a_forced_rest_warns_in_the_digest(table):
    await with_pump(table, rate="weekly")
    await approved(table, terms="Theory hours: 200")
    await table.ann.run("invent next", project="Spy-ray")
    await table.ann.run("character hours", name="Kim", hours=16)
    await table.gm.run("gm set", thing="Kim", figure="fatigue lost", to="9")
    table.dice.load_totals(17)
    assert WARNING in await advance(table, "1 day")

"""Whatever play can reach ticks, exports and imports, and play reaches nothing past a limit."""

import sqlite3
from contextlib import closing

from bot.common.quantities import HOUR
from bot.engine.characters import Character
from bot.games.dc_heroes.proposals import GadgetProposal
from bot.games.devices.device import Device
from bot.games.lensman.project import Project
from bot.games.production.inventory import Stock
from tests.cogs.exports import exported
from tests.cogs.paying import bought
from tests.cogs.workshop import advance, approved, seat_kim

HOURLY = "Research cost: 100\nBase price: 50\nReliability: 18\nReliability rate: hourly"


async def held(table, kind, channel=None):
    return (await table.bot.store.campaign((channel or table.channel).id)).all(kind)


async def names(table, kind, channel=None):
    return [thing.name for thing in await held(table, kind, channel)]


async def imported(table, file=None):
    there = table.new_channel("copy")
    file = file or await exported(table.gm)
    assert "Imported" in await table.gm.run("campaign import", there, file=file)
    return there


async def forget(seat):
    await seat.click(await seat.run("forget-me"), "Forget me")


async def set_figure(table, thing, figure, to):
    return await table.gm.run("gm set", thing=thing, figure=figure, to=to)


async def in_production(table):
    await seat_kim(table)
    await approved(table, "Radio", parts_cost="50", terms=HOURLY)
    await set_figure(table, "Radio", "step", "production")
    await table.gm.run("device retire", device="Radio prototype")
    await bought(table.ann, "invent build", project="Radio", copies=2)
    await advance(table, "1 week")


async def fill(table, kind, count, **figures):
    """Many things at once, as many commands would leave them."""

    def operation(action):
        for number in range(count):
            action.put(kind(id=action.new_id(), name=f"Spare {number}", **figures))

    at = (await table.bot.store.campaign(table.channel.id)).schedule.next_tick
    await table.bot.store.act(table.channel.id, operation, key=f"fill {kind.kind}", at=at)


async def test_things_named_for_forgotten_users_keep_different_names(table):
    await seat_kim(table)
    for name in (f"<@{table.ann.id}>", f"<@{table.bob.id}>", "Someone 2"):
        await table.gm.run("character add", name=name, skills="Physics 12")
    await table.gm.run("character add", name=f"<@{table.bob.id}>", skills="Law 9", hidden=True)
    await forget(table.ann)
    await forget(table.bob)

    expected = ["Kim", "someone", "someone 3", "Someone 2", "someone"]
    assert await names(table, Character) == expected
    assert await names(table, Character, await imported(table)) == expected


async def test_a_design_that_names_two_forgotten_users_still_loads(table):
    await table.start()
    await table.gm.run("character add", name="Ted", gadgetry=8, wealth=6)
    design = f"Arm {{Body: 3, Str: 9, Owes <@{table.ann.id}> -5, Owes <@{table.bob.id}> -5}}"
    await table.gm.run("gadget propose", design=design, taken_away=True)
    await forget(table.ann)
    await forget(table.bob)
    await table.restart()
    (asked,) = await held(table, GadgetProposal, await imported(table))
    assert str(asked.blueprint).count("Owes someone") == 2


async def test_namesakes_that_are_already_stored_are_told_apart(table):
    await table.start()
    for name in ("someone", "twin"):
        await table.gm.run("device add", name=name, reliability=18, rate="weekly")

    def make_twins():
        with closing(sqlite3.connect(table.database)) as database, database:
            database.execute("UPDATE records SET body = replace(body, 'twin', 'someone')")

    await table.restart(make_twins)
    assert await names(table, Device, await imported(table)) == ["someone", "someone 2"]
    await table.tick()
    assert await names(table, Device) == ["someone", "someone 2"]


async def test_names_stay_different_when_an_import_forgets_a_stranger(table):
    await seat_kim(table)
    for name in ("someone", f"<@{table.ann.id}>"):
        await table.gm.run("device add", name=name, reliability=18, rate="weekly")
    name, data = await exported(table.gm)
    stranger = data.replace(b"%d" % table.ann.id, b"%d" % 10**17)
    there = await imported(table, (name, stranger))
    assert await names(table, Device, there) == ["someone", "someone 2"]


async def test_copies_on_order_are_added_to_a_full_store(table):
    await in_production(table)
    await bought(table.ann, "invent build", project="Radio", copies=3)
    assert "1,000,000" in await set_figure(table, "Radio (item)", "in store", "1000001")
    await set_figure(table, "Radio (item)", "in store", "1000000")
    there = await imported(table)
    await table.tick()
    for channel in (table.channel, there):
        assert [stock.in_store for stock in await held(table, Stock, channel)] == [1_000_003]


async def test_no_sale_is_over_the_largest_amount(table):
    await in_production(table)
    for seat in (table.gm, table.ann):
        answer = await seat.run("inventory sell", item="Radio", copies=2, price=str(10**15))
        assert "at most $1,000,000,000,000,000" in answer
    assert [stock.in_store for stock in await held(table, Stock)] == [2]


async def test_no_way_to_a_device_gets_past_800_rolls_a_day(table):
    await in_production(table)
    await fill(table, Device, 33, reliability=30, rate=HOUR)  # 792 rolls, with no room for 24.
    assert "800 times" in await table.ann.run("inventory use", item="Radio")
    assert [stock.in_store for stock in await held(table, Stock)] == [2]

    await table.gm.run("device add", name="Spy", reliability=12, rate="hourly", hidden=True)
    assert "800 times" in await table.gm.run("gm reveal", thing="Spy")

    await approved(table, "Ray", parts_cost="50", terms=HOURLY)
    await set_figure(table, "Ray", "step", "prototype")
    await table.ann.run("invent next", project="Ray")
    await advance(table, "5 days", 10)
    (prototype,) = [d for d in await held(table, Device) if d.name == "Ray prototype"]
    assert prototype.needs_rating


async def test_a_campaign_past_the_days_rolls_takes_any_edit_that_adds_none(table):
    await seat_kim(table)
    await fill(table, Device, 40, reliability=30, rate=HOUR)
    await table.gm.run("device edit", device="Spare 0", tender="Kim")
    await set_figure(table, "Spare 0", "reliability", "12")
    await set_figure(table, "Spare 0", "rate", "daily")
    assert "800 times" in await set_figure(table, "Spare 0", "rate", "12 hours")
    first = (await held(table, Device, await imported(table)))[0]
    assert (first.tender is not None, first.reliability, first.rate) == (True, 12, 24 * HOUR)


async def test_a_full_campaign_renames_things_but_starts_no_more(table):
    await seat_kim(table)
    await approved(table, "Ray", parts_cost="50", terms=HOURLY)
    await set_figure(table, "Ray", "step", "prototype")
    await fill(table, Character, 99)
    await fill(table, Device, 300)
    await set_figure(table, "Kim", "name", "Kinnison")
    await set_figure(table, "Spare 0 (device)", "name", "Pump")
    assert (await names(table, Character))[0] == "Kinnison"
    assert (await names(table, Device))[0] == "Pump"

    assert "300 devices" in await table.ann.run("invent next", project="Ray")
    assert "300 devices" in await set_figure(table, "Ray", "step", "testing")
    await table.gm.run("device retire", device="Pump")
    await table.ann.run("invent next", project="Ray")
    assert [project.under_way for project in await held(table, Project)] == [True]

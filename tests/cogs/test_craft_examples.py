"""The worked examples of 4th edition inventing."""

import pytest

from bot.common.quantities import DAY, HOUR
from bot.games.inventing_4e.invention import Step
from bot.games.production.batches import Batch
from tests.cogs.crafting import (
    advance,
    approve,
    attempt,
    bugs,
    conceived,
    do,
    invention,
    propose,
    seat,
    secrets,
    spent,
)


def time_left(table):
    return invention(table).due - table.db.campaign.now


async def ordinary(table):
    await seat(table)
    await table.bob.run("character add", name="Bea", skills="Engineer 20")
    await conceived(table, terms={"variant": 2, "description": 1, "tools": -2})
    await do(table.bob, "Scope", "Assign")
    await attempt(table, 3, 4)
    assert time_left(table) == 3.5 * DAY
    await advance(table, "4 days", 14)
    await attempt(table, 4, 5)
    assert time_left(table) == 4.5 * DAY
    table.secret_dice.load_totals(11).load(3, 4)
    await advance(table, "5 days")


async def test_an_ordinary_invention(table):
    await ordinary(table)
    assert table.db.secret_rolls == [(9, 13), (14, 12), (11, 12)]
    assert (invention(table).step, bugs(table), spent(table)) == (Step.BUILT, (1, 4), 104_000)


async def test_one_tl_ahead(table):
    await seat(table, "Engineer 24")
    await table.gm.run("character crew", name="Techs", size=3, skills="Engineer 14")
    await conceived(
        table, complexity="complex", retail="$40,000", tls_ahead=1, precedent="working model"
    )
    await do(table.gm, "Scope", "Assign", {"Character": "Techs"})
    await attempt(table, 5)
    assert [-e.money for e in table.db.events if e.money] == [750_000, 120_000]
    assert time_left(table) == 35 * DAY
    table.secret_dice.load_totals(7).load(5)
    await advance(table, "35 days")
    assert table.db.secret_rolls == [(9, 10), (7, 10)]
    assert (bugs(table), spent(table)) == ((0, 2), 870_000)


async def test_a_gadgeteer_two_tls_ahead(table):
    await seat(table, "Engineer 22, Gadgeteer")
    await conceived(table, retail="$3,000", tls_ahead=2)
    await attempt(table, 2, 3)
    assert [-e.money for e in table.db.events if e.money] == [600_000, 21_000]
    table.secret_dice.load_totals(9).load(4)
    await advance(table, "5 days")
    assert table.db.secret_rolls == [(9, 10), (9, 10)]
    assert ["Gadget Bugs Table" in bug.description for bug in secrets(table).bugs] == [True] * 2
    await table.ann.click(await do(table.ann, "Scope", "Build by hand"), "Pay")
    assert spent(table) == 621_000 + 4_200


@pytest.mark.parametrize(("scrounging", "cost", "minutes"), [(True, 300, 242), (False, 2950, 182)])
async def test_a_quick_gadgeteer(table, scrounging, cost, minutes):
    await seat(table, "Engineer 17, Scrounging 15, Quick Gadgeteer")
    await propose(table, complexity="complex", retail="$45,000")
    table.dice.load(2)
    table.secret_dice.load_totals(9, 10)
    await approve(table)
    panel = await table.ann.open("Scope")
    if scrounging:
        table.dice.load_totals(8).load(4)
        panel = await table.ann.click(panel, "Scrounge: Scope")
        assert (table.db.rolls, spent(table)) == ([(8, 9)], 0)
    table.dice.load(3)
    await table.ann.click(panel, f"Pay ${cost:,}")
    assert table.db.secret_rolls == [(9, 13), (10, 13)]
    done = invention(table)
    assert (done.step, done.minutes, spent(table)) == (Step.BUILT, minutes, cost)
    assert (bugs(table), table.db.campaign.now) == ((0, 0), 0)


async def test_a_production_line(table):
    await ordinary(table)
    ann, before = table.ann, spent(table)
    by_hand = await do(ann, "Scope", "Build by hand")
    assert "18 man-hours" in by_hand
    assert "Pay $400" in by_hand.buttons
    assert "Pay $2,000" in (await do(ann, "Scope", "Hire labour to build")).buttons
    await ann.click(await do(ann, "Scope", "Set up a line"), "Pay $40,000")
    assert "Pay $400" in (await do(ann, "Scope", "Build on the line")).buttons
    await ann.click(await do(ann, "Scope", "Hire labour for the line", {"Copies": "70"}), "Pay")
    assert spent(table) - before == 110_000
    (batch,) = table.db.all(Batch)
    assert batch.work.hours_left(table.db.campaign.now) == pytest.approx(360, abs=0.01)
    await table.gm.run("time advance", by=f"{(45 * DAY + HOUR) // HOUR} hours")
    assert table.db.stock("Scope") == (70, [])

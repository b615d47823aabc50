"""Bugs that surface in use, and what the table is told along the way."""

import pytest

from bot.games.devices import fleet
from bot.games.devices.device import Device
from bot.games.inventing_4e.gadgets import unseen_bugs
from bot.games.production.flaws import in_device
from tests.cogs.crafting import (
    advance,
    approve,
    attempt,
    bugs,
    built,
    conceived,
    do,
    invention,
    propose,
    seat,
    spent,
)

CHANGE = {"Change": "It flies.", "Complexity": "average", "Skill": "Engineer"}


async def use(table, device, roll):
    table.secret_dice.load_totals(roll)
    return await table.ann.run("device use", device=device)


async def modified(table, device, roll=10, bug_die=(4,)):
    """Against 10, so that a 10 leaves 1d/2 bugs."""
    table.secret_dice.load_totals(roll).load(*bug_die)
    await do(table.ann, device, "Modify as a", CHANGE)


async def orb(table):
    await seat(table, "Engineer 12, Mechanic 12, Gadgeteer")
    await table.gm.run("device add", name="Orb", reliability=12, rate="weekly", tender="Ada")


def unseen(table, device):
    return in_device(table.db.campaign, table.db.device(device))


async def test_a_bug_that_surfaces_is_told_instead_of_that_it_works(table):
    await seat(table, "Engineer 20, Gunner 10")
    await built(table, bug_dice=(2, 1))
    await table.gm.run("gm set", thing="Scope", figure="operating skill", to="Gunner")
    assert "and works" in await use(table, "Scope prototype", 14)
    major = next(bug for bug in unseen(table, "Scope prototype") if bug.major)
    used = await use(table, "Scope prototype", 15)
    assert used.text == f"Scope prototype is used, and a bug surfaces. {major}"
    assert table.db.device("Scope prototype").notes == (f"Flaw: {major}",)
    assert (invention(table).known, bugs(table)) == ((major,), (0, 1))


async def test_a_bug_that_surfaces_in_a_copy_leaves_that_copy_alone(table):
    await seat(table, "Engineer 20, Gunner 10")
    await built(table)
    await table.gm.run("gm set", thing="Scope", figure="operating skill", to="Gunner")
    await table.ann.click(await do(table.ann, "Scope", "Build by hand", {"Copies": "2"}), "Pay")
    await advance(table, "3 days")
    for name in ("Left", "Right"):
        await table.ann.run("inventory use", item="Scope", name=name)
    [bug] = unseen(table, "Left")
    await use(table, "Left", 15)
    assert [unseen(table, each) for each in ("Left", "Right")] == [(), (bug,)]
    assert (invention(table).known, bugs(table)) == ((), (0, 1))
    assert "and works" in await use(table, "Left", 15)
    assert table.db.device("Left").notes == (f"Flaw: {bug}",)


async def test_the_bugs_of_a_modification_surface_in_use(table):
    await orb(table)
    await modified(table, "Orb")
    first, second = unseen(table, "Orb")
    assert first.name in await table.gm.run("gm secrets")
    assert "and works" in await use(table, "Orb", 16)
    assert "a bug surfaces" in await use(table, "Orb", 17)
    assert table.db.device("Orb").notes == ("Modified: It flies.", f"Flaw: {first}")
    assert unseen(table, "Orb") == (second,)
    await do(table.gm, "Orb", "Clear its unseen bugs")
    assert "and works" in await use(table, "Orb", 17)


async def test_a_modified_prototype_takes_one_roll_and_keeps_its_bugs_from_the_design(table):
    await seat(table, "Engineer 12, Gadgeteer")
    await built(table, bug_dice=(1,))
    await modified(table, "Scope prototype")
    before = len(table.db.secret_rolls)
    await use(table, "Scope prototype", 17)
    assert table.db.secret_rolls[before:] == [(17, 12)]
    assert len(unseen_bugs(table.db.campaign, table.db.device("Scope prototype"))) == 1
    assert (invention(table).known, bugs(table)) == ((), (0, 0))


async def test_the_bugs_of_a_modification_surface_in_a_lensman_prototype(table):
    await seat(table, "Engineer 12, Gadgeteer")
    await table.gm.run("invent add", name="Ray", complexity="simple", step="testing")
    await modified(table, "Ray prototype")
    assert "a bug surfaces" in await use(table, "Ray prototype", 17)


async def test_each_quick_failure_brings_a_button_for_the_next_try(table):
    await seat(table, "Engineer 14, Scrounging 12, Quick Gadgeteer")
    await propose(table)
    table.secret_dice.load_totals(9, 13, 13, 13)
    await approve(table)
    card = table.last_post
    for roll in (14, 14, 9):
        table.dice.load_totals(roll)
        card = await table.ann.click(card, "Scrounge")
    for _ in range(3):
        card = await table.ann.click(card, card.buttons[0])
    assert invention(table).attempts == 3


async def test_an_assistant_without_the_skill_is_told_so(table):
    await seat(table)
    await table.bob.run("character add", name="Ben", skills="Mechanic 20")
    await conceived(table)
    assert "adds nothing to it without Engineer" in await do(table.bob, "Scope", "Assign")


async def test_a_quote_shows_the_inventors_own_roll_before_it_is_proposed(table):
    await seat(table)
    await built(table)
    idea = {"complexity": "simple", "retail": "$50"}
    quote = await table.ann.run("craft quote", skills="Engineer", **idea)
    assert "Against 14" in quote
    assert "Facilities: $5,000" in quote
    assert "did you mean Engineer" in await table.ann.run("craft quote", skills="Enginer", **idea)


async def test_no_attempt_begins_without_room_for_its_prototype(table, monkeypatch):
    await seat(table)
    await conceived(table)
    await table.gm.run("device add", name="Orb", reliability=12, rate="weekly")
    monkeypatch.setattr(Device, "most", 1)
    assert "cannot go on" in await attempt(table)
    assert (invention(table).attempts, spent(table)) == (0, 0)


@pytest.mark.parametrize("flawed", ["yes", "no"])
async def test_a_players_share_of_devices_tells_nothing_of_a_theory(table, monkeypatch, flawed):
    await seat(table, "Engineer 14, Quick Gadgeteer")
    await propose(table)
    table.secret_dice.load_totals(9)
    await approve(table)
    await table.gm.run("gm set", thing="Scope", figure="flawed theory", to=flawed)
    monkeypatch.setattr(fleet, "OWN_DEVICES", 0)
    table.secret_dice.load_totals(9)
    assert "One player can put to work" in await do(table.ann, "Scope", "Pay")
    assert (invention(table).attempts, spent(table)) == (0, 0)


async def test_a_fix_reaches_the_copies_in_stock_and_not_those_at_work(table):
    await seat(table, "Engineer 20, Gunner 10")
    await built(table)
    await table.gm.run("gm set", thing="Scope", figure="operating skill", to="Gunner")
    await table.ann.click(await do(table.ann, "Scope", "Build by hand", {"Copies": "2"}), "Pay")
    await advance(table, "3 days")
    await table.ann.run("inventory use", item="Scope", name="Early")
    await table.ann.run("craft next", project="Scope")
    await advance(table, "1 week", 6)
    await table.ann.run("inventory use", item="Scope", name="Late")
    assert [len(unseen(table, name)) for name in ("Early", "Late")] == [1, 0]

"""A project's card, its rolls and its export agree with each other, and with the GM's word."""

import pytest

from bot.engine.decrees import Decree
from bot.games.lensman.project import Project
from bot.games.production.batches import Batch
from bot.games.production.inventory import Stock
from tests.cogs.exports import exported
from tests.cogs.paying import bought
from tests.cogs.test_invent_prices import RAY, at, gm_set, with_copies
from tests.cogs.workshop import advance, approved, seat_kim, secrets, set_terms, status


async def assert_export_agrees(table):
    there = table.new_channel("copy")
    await table.gm.run("campaign import", channel=there, file=await exported(table.gm))
    for kind in (Project, Batch, Stock):
        assert table.db.of(there).all(kind) == table.db.all(kind)


@pytest.mark.parametrize(
    ("step", "figure", "to", "hours", "target"),
    [
        ("theory", "theory hours", "40", 40, 12),
        ("theory", "theory modifier", "-5", 24, 9),
        ("theory", "complexity", "complex", 24, 10),
        ("theory", "seen in use", "yes", 24, 14),
        ("theory", "theory skills", "Mechanic", 24, 13),
        ("theory", "hours left", "16", 16, 12),
        ("blueprints", "research cost", "1600", 120, 15),
        ("blueprints", "retail price", "400", 60, 16),
        ("blueprints", "lab", "10k", 90, 18),
        ("blueprints", "blueprint skills", "Physics", 90, 14),
        ("prototype", "workshop tech stage", "4", 15, 15),
        ("prototype", "prototype skill", "Physics", 30, 14),
    ],
)
async def test_a_figure_set_during_the_work(table, step, figure, to, hours, target):
    await at(table, step)
    if step != "blueprints":
        await table.ann.run("invent next", **RAY, **{"rolled": "24"} if step == "theory" else {})
    await gm_set(table, figure, to)
    card = await status(table)
    assert f"{hours} man-hours left" in card
    assert f"rolls against {target}" in card
    await assert_export_agrees(table)
    await advance(table, f"{hours * 3} hours", 8)
    assert table.db.rolls[0] == (8, target)
    assert table.db.project().step != step


async def test_undoing_a_figure_restores_the_hours_once(table):
    await at(table, "blueprints")
    await set_terms(table, await status(table), "Research cost: 1600")
    assert table.db.hours()[0] == 120
    await table.gm.click(await table.gm.run("gm undo"), "Undo")
    assert table.db.hours()[0] == 90


async def test_a_new_skill_changes_who_works(table):
    await at(table, "blueprints")
    await gm_set(table, "blueprint skills", "Cooking")
    assert table.db.hours() == (90, None)
    assert table.db.waits_for("Spy-ray") == [table.ann.id]


@pytest.mark.parametrize(
    ("step", "command", "figure", "to", "difference"),
    [
        ("theory", "next", "research cost", "600", "$300 less"),
        ("prototype", "next", "parts cost", "1000", "$100 more"),
        ("production", "line", "base price", "400", "$2,000 less"),
        ("production", "build", "base price", "400", "$20 less"),
    ],
)
async def test_changing_a_paid_cost_says_the_difference(
    table, step, command, figure, to, difference
):
    await at(table, step)
    if (answer := await table.ann.run(f"invent {command}", **RAY)).buttons:
        await table.ann.click(answer, "Pay")
    funds = table.db.funds
    assert difference in await gm_set(table, figure, to)
    assert table.db.funds == funds


async def test_a_prototype_takes_its_projects_reliability(table):
    await at(table, "testing")
    await gm_set(table, "reliability", "13")
    assert "reliability 13" in await status(table)
    await advance(table, "1 day")
    assert [target for _, target in table.db.rolls] == [13]


async def test_a_batch_follows_its_lines_and_its_hours(table):
    await at(table, "production")
    await gm_set(table, "lines", "1")
    await bought(table.ann, "invent build", **RAY, copies=16, paid_labour=True)
    await gm_set(table, "lines", "2")
    assert table.db.hours("Spy-ray on the line", Batch) == (48, 4)
    assert "Cancel them first" in await gm_set(table, "lines", "0")
    await assert_export_agrees(table)
    await advance(table, "3 days")
    await bought(table.ann, "invent build", **RAY, on_line=False)
    await gm_set(table, "hours left", "40", "Spy-ray by hand")
    await advance(table, "1 week")
    assert table.db.milestones == [9]


async def test_copies_follow_their_designs_name_and_any_count_can_be_set(table):
    await with_copies(table)
    await table.ann.run("inventory give", item="Spy-ray", to="Kim")
    await gm_set(table, "name", "Eye")
    await gm_set(table, "with Kim", "5", "Eye (item)")
    await gm_set(table, "in store", "7", "Eye (item)")
    assert "Eye: 7 in store, 5 with Kim" in await table.ann.run("inventory list")
    await assert_export_agrees(table)


async def test_the_gm_is_told_once_of_each_stop_in_hidden_work(table):
    def stops():
        return [e for e in table.db.log if e.secret and "work has stopped" in e.sentence]

    await seat_kim(table)
    await table.gm.run("character add", name="Helmuth", skills="Physics 18", hidden=True)
    doom = {"name": "Doom", "pitch": "Dooms.", "complexity": "simple", "skills": "Physics"}
    await table.gm.run("invent propose", **doom, character="Helmuth")
    assert stops() == []
    assert "stalled: Helmuth is away" in await table.gm.run("character away", name="Helmuth")
    await table.gm.run("character back", name="Helmuth")
    table.secret_dice.load_totals(10)
    await table.gm.run("time advance", by="1 week")
    await table.gm.run("character add", name="Val", skills="Law 9")
    assert table.posts() == []
    assert len(stops()) == 2
    assert "blueprints, waiting: nobody on the team has Engineering" in await secrets(table)
    await gm_set(table, "step", "testing", "Doom")
    assert "Doom (hidden): testing, not being tested" in await secrets(table)


async def test_the_card_shows_rushed_hours_and_only_orders_still_to_come(table):
    await at(table, "blueprints")
    await table.ann.run("invent rush", **RAY, step="blueprints", percent=10)
    await table.ann.run("invent rush", **RAY, step="prototype", percent=20)
    await advance(table, "2 weeks", 10)
    card = await status(table)
    assert "24 man-hours" in card
    assert "Blueprints:" not in card
    await table.ann.run("invent next", **RAY)
    assert table.db.hours()[0] == 24
    assert "Ordered in advance" not in await status(table)


@pytest.mark.parametrize("step", ["theory", "production"])
async def test_work_that_nobody_takes_up_is_not_said_to_begin(table, step):
    await at(table, step)
    await table.ann.run("character away", name="Kim")
    start = table.ann.run if step == "theory" else lambda *a, **k: bought(table.ann, *a, **k)
    answer = await start("invent next" if step == "theory" else "invent build", **RAY)
    assert "begins" not in answer
    assert "obody is free yet" in answer


async def test_a_due_date_warns_of_long_days(table):
    await at(table, "blueprints")
    assert "long days" not in await status(table)
    await table.ann.run("character hours", name="Kim", hours=16)
    assert "due day 6 (later, if long days" in await status(table)


@pytest.mark.parametrize(
    ("step", "subject"),
    [
        ("theory", "Kim"),
        ("blueprints", "Kim"),
        ("prototype", "Kim"),
        ("testing", "Kim"),
        ("testing", "Spy-ray prototype"),
    ],
)
async def test_a_decree_covers_the_next_roll_of_its_subject(table, step, subject):
    await at(table, step)
    await table.ann.run("invent next", **RAY)
    await table.gm.run("gm decree", thing=subject, outcome="critical success")
    await advance(table, "12 days", 18)
    assert next(e.roll.outcome for e in table.db.events if e.roll) == "critical success"
    assert table.db.all(Decree) == []


async def test_events_name_all_whom_they_concern(table):
    await seat_kim(table)
    await table.bob.run("character add", name="Val", skills="Engineering 18")
    await approved(table, retail_price="$64", parts_cost="10", terms="Base price: 5")
    await table.bob.run("invent assign", **RAY)
    await advance(table, "2 days", 10)
    assert "blueprints are finished" in await table.bob.run("log", about="Val")
    await gm_set(table, "step", "production")
    await bought(table.ann, "invent build", **RAY)
    await advance(table, "1 day")
    await table.ann.run("inventory give", item="Spy-ray", to="Val")
    await table.gm.run("inventory sell", item="Spy-ray", holder="Val")
    for name in ("Val", "Spy-ray", "Spy-ray (item)"):
        assert "Sold 1 copy" in await table.bob.run("log", about=name)

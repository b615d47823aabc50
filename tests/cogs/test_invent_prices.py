"""Nothing is charged unseen, and each stage of an invention leads on to the next."""

import pytest

from bot.engine.approval import Proposal
from bot.games.lensman.project import Project
from bot.games.production.batches import Batch
from tests.cogs.paying import bought
from tests.cogs.workshop import advance, approved, seat_kim, set_terms, status, terms_as_text

RAY = {"project": "Spy-ray"}


async def gm_set(table, figure, to, thing="Spy-ray"):
    return await table.gm.run("gm set", thing=thing, figure=figure, to=to)


async def at(table, step, terms="Base price: 500"):
    """The $900 prototype takes 30 man-hours, so a copy takes 10, or 3 on a line."""
    await seat_kim(table, tech_stage=1, funds="100k")
    await approved(table, parts_cost="$900", terms=f"Research cost: 900\n{terms}")
    if step != "theory":
        return await gm_set(table, "step", step)
    return None


async def with_copies(table):
    await at(table, "production")
    await bought(table.ann, "invent build", **RAY, copies=4)
    return await advance(table, "5 days")


@pytest.mark.parametrize(("command", "more"), [("next", {}), ("order", {"step": "theory"})])
async def test_workers_cannot_be_hired_for_another_step(table, command, more):
    await at(table, "theory")
    assert "only for the prototype" in await table.ann.run(
        f"invent {command}", **RAY, **more, hire=3
    )
    assert (table.db.project().hire, table.db.funds) == (0, 100_000)


@pytest.mark.parametrize(("command", "more"), [("next", {}), ("order", {"step": "prototype"})])
async def test_hiring_shows_its_price_first(table, command, more):
    await at(table, "prototype")
    price = await table.ann.run(f"invent {command}", **RAY, **more, hire=3)
    assert (price.buttons, table.db.funds) == (["Pay $4,500"], 100_000)
    await table.ann.click(price, "Pay")
    assert (table.db.paid, table.db.project().work.hired) == (4500, 3)


async def test_an_order_waits_if_its_price_has_risen(table):
    await at(table, "blueprints")
    assert "$900" in await table.ann.run("invent order", **RAY, step="prototype")
    await gm_set(table, "parts cost", "2000")
    digest = await advance(table, "2 weeks", 10)
    assert (table.db.funds, table.db.project().work) == (100_000, None)
    assert "Pay $2,000: Spy-ray" in digest.buttons
    await gm_set(table, "parts cost", "800")
    assert table.db.paid == 800


async def test_a_step_with_no_price_cannot_be_ordered(table):
    await seat_kim(table)
    await approved(table)
    assert "no price yet" in await table.ann.run("invent order", **RAY, step="prototype")
    assert table.db.project().paid_ahead == ()


async def test_a_line_is_bought_once_for_each_price_shown(table):
    await at(table, "production")
    assert "Only Kim's player" in await table.bob.run("invent line", **RAY)
    first, second = [await table.ann.run("invent line", **RAY) for _ in range(2)]
    assert (first.buttons, table.db.funds) == (["Pay $10,000"], 100_000)
    for price in (first, first, second):
        await table.ann.click(price, "Pay")
    assert (table.db.project().lines, table.db.funds) == (1, 90_000)
    another = await table.ann.run("invent line", **RAY)
    assert "Another" in another
    await gm_set(table, "base price", "600")
    await table.ann.click(another, "Pay")
    assert table.db.funds == 90_000


async def test_an_old_button_buys_no_more_copies(table):
    await at(table, "production")
    price = await table.ann.run("invent build", **RAY, copies=2)
    assert (price.buttons, table.db.funds) == (["Pay $200"], 100_000)
    await table.ann.click(price, "Pay")
    await advance(table, "1 week")
    await table.ann.click(price, "Pay")
    assert (table.db.funds, table.db.all(Batch)) == (99_800, [])


@pytest.mark.parametrize("seat", ["ann", "gm"])
async def test_abandoning_a_design_says_what_ends(table, seat):
    await at(table, "production")
    await bought(table.ann, "invent line", **RAY)
    await bought(table.ann, "invent build", **RAY, copies=5)
    question = await getattr(table, seat).run("invent abandon", **RAY)
    assert "1 production line" in question
    assert "5 copies on order" in question
    assert table.db.project().step == "production"
    await getattr(table, seat).click(question, "Confirm")
    assert table.db.all(Project) == table.db.all(Batch) == []


async def test_two_sales_stand_side_by_side_each_at_its_own_price(table):
    await with_copies(table)
    await table.ann.run("inventory sell", item="Spy-ray", copies=2)
    first = table.last_post
    await table.ann.run("inventory sell", item="Spy-ray")
    form = await terms_as_text(table, table.last_post)
    await table.gm.submit(form, {"Terms": "Price each: 70"})
    second = table.last_post
    assert "for $70" in second
    assert "yet to decide" in await table.ann.run("inventory sell", item="Spy-ray", copies=2)
    assert len(table.db.all(Proposal)) == 2
    await table.gm.react(second, "✅")
    await table.gm.react(first, "✅")
    assert (table.db.funds, table.db.stock("Spy-ray")) == (99_600 + 1070, (1, []))
    await table.ann.run("inventory use", item="Spy-ray", name="Last")
    assert table.db.device("Last").price == 500


async def test_buttons_alone_lead_from_testing_to_a_sale(table):
    ann = table.ann
    await at(table, "testing", terms="")
    await ann.click(table.last_post, "Test:")
    digest = await advance(table, "1 week", 10)
    assert table.ann.id not in digest.pings
    stopped = await ann.click(await ann.click(digest, "My to-do"), "Stop testing")
    final = await ann.click(await ann.click(stopped, "Standardise"), "Confirm")
    await set_terms(table, final, "Base price: 500")
    offer = table.last_post
    await ann.click(await ann.click(offer, "Build a copy"), "Pay $100")
    digest = await advance(table, "2 days")
    await ann.submit(await ann.click(digest, "Sell"), {"Price": "$450"})
    await table.gm.react(table.last_post, "✅")
    assert table.db.funds == 100_350
    assert table.db.waits_for("Spy-ray") == table.db.waits_for("Spy-ray (item)") == []


async def test_copies_can_simply_be_kept(table):
    await table.ann.click(await table.ann.click(await with_copies(table), "My to-do"), "Keep")
    assert table.db.waits_for("Spy-ray (item)") == []
    assert (await table.ann.run("inventory list")).buttons == ["Sell: Spy-ray"]


async def test_a_broken_prototype_is_not_tested(table):
    await at(table, "testing")
    await table.gm.run("device mark", device="Spy-ray prototype", state="broken")
    assert "Repair it" in await table.ann.run("invent test", **RAY)
    assert table.db.project().next_test is None
    assert (await status(table)).buttons == ["Standardise: Spy-ray", "Terms (GM)"]

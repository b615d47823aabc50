"""Finding and fixing gremlins, and what a design passes on."""

from bot.engine.consent import Request
from bot.games.devices.device import Device
from bot.games.production.batches import Batch
from tests.cogs.consent import confirmed
from tests.cogs.paying import bought
from tests.cogs.workshop import advance, approved, seat_kim, secrets, status
from tests.stored import day_of


async def in_trials(table, *gremlins):
    """Tests roll against 11. The design took 120 man-hours, and the $1,600 prototype 40."""
    await seat_kim(table, tech_stage=1, funds="100k")
    await approved(table, retail_price="$1,600", parts_cost="$1,600", terms="Base price: 500")
    await table.gm.run("gm set", thing="Spy-ray", figure="step", to="testing")
    for name in gremlins:
        await table.gm.run(
            "gm gremlin", project="Spy-ray", do="add", name=name, major=name.isupper()
        )
    await table.ann.run("invent test", project="Spy-ray")


async def test_a_critical_success_finds_them_all_and_does_not_say_so(table):
    await in_trials(table, "Hum", "Glow")
    digest = await advance(table, "1 week", 4)
    assert sorted(name for name, _ in table.db.found()) == ["Glow", "Hum"]
    assert " all " not in digest
    assert table.db.unseen() == []


async def test_a_major_gremlin_takes_a_fifth_to_redesign_and_refit(table):
    await in_trials(table, "ARC")
    await advance(table, "1 week", 11)
    assert (table.db.project().task, table.db.hours()[0]) == ("redesign", 24)
    await table.ann.run("invent test", project="Spy-ray", how="stop")
    await advance(table, "3 days", 16)
    assert table.db.found() == [("ARC", "unsolved")]
    assert table.db.rolls == [(16, 15)]
    digest = await advance(table, "36 hours", 4)
    assert table.db.found() == [("ARC", "solved")]
    await table.ann.click(digest, "Pay $320")
    assert (table.db.paid, table.db.hours()[0]) == (320, 8)
    assert (await table.ann.click(digest, "Pay $320")).private
    await advance(table, "1 day")
    assert table.db.found() == [("ARC", "fixed")]


async def test_a_botched_fix_is_billed_and_its_gremlin_returns(table):
    await in_trials(table, "Hum")
    await table.ann.run("invent order", project="Spy-ray", step="refit")
    await advance(table, "13 days", 10, 18)
    assert table.db.paid == 80
    assert table.db.found() == [("Hum", "fixed")]
    await advance(table, "1 day", 10)
    assert table.db.found() == [("Hum", "fixed"), ("Hum", "unsolved")]


async def test_an_accident_halts_the_project_until_the_gm_rules(table):
    await in_trials(table, "ARC")
    table.secret_dice.load_totals(12)
    await table.tick()
    digest = table.last_post
    assert table.db.project().mishap == "an accident"
    assert "ARC" not in digest
    assert digest.pings == [table.gm.id]
    assert "the likely cause is ARC" in await secrets(table)
    assert "halted" in await table.ann.run("invent standardise", project="Spy-ray")
    await advance(table, "3 weeks")
    assert sum(event.roll is not None for event in table.db.log) == 1
    assert (await table.ann.click(digest, "Sound")).private
    await table.gm.click(digest, "Sound")
    assert day_of(table.db.project().next_test) == 36


async def test_a_destroyed_prototype_is_rebuilt_with_its_solved_fixes(table):
    await in_trials(table, "Hum", "ARC")
    await table.gm.run("gm gremlin", project="Spy-ray", do="reveal", gremlin="hum")
    await advance(table, "1 week", 10, 18)
    assert table.db.project().mishap == "a breakage"
    assert table.db.found()[1] == ("ARC", "unsolved")
    assert table.db.fault("Spy-ray prototype") == "broken in testing"
    await table.gm.click(await status(table), "Destroyed")
    assert table.db.names(Device) == []
    await table.ann.run("invent next", project="Spy-ray")
    assert table.db.paid == 1600
    await advance(table, "5 days", 10)
    assert table.db.found()[0] == ("Hum", "fixed")
    assert table.db.funds == 98_400


async def test_using_a_prototype_gives_that_week_its_roll(table):
    await in_trials(table, "Hum")
    await table.ann.run("invent test", project="Spy-ray", how="stop")
    await table.ann.run("device use", device="Spy-ray prototype")
    await advance(table, "3 weeks", 10, 10)
    assert [name for name, _ in table.db.found()] == ["Hum"]
    assert [roll for roll in table.db.rolls if roll[1] == 11] == [(10, 11)]


async def test_flaws_become_permanent_and_pass_to_copies_and_variants(table):
    ann = table.ann
    await in_trials(table, "Hum", "Glow")
    assert "standardised first" in await ann.run("invent build", project="Spy-ray")
    await table.gm.run("gm gremlin", project="Spy-ray", do="reveal", gremlin="Hum")
    warning = await ann.run("invent standardise", project="Spy-ray")
    assert "makes these permanent: Hum" in warning
    await ann.click(warning, "Standardise anyway")
    assert table.db.found() == [("Hum", "permanent")]
    await bought(ann, "invent build", project="Spy-ray", paid_labour=True)
    assert table.db.paid == 500
    await advance(table, "2 days")
    copy = await ann.run("inventory use", item="Spy-ray", name="Kim's ray")
    assert "Flaw: Hum" in copy
    assert "Glow" not in copy
    assert table.db.device_secrets("Kim's ray").hidden_flaw.startswith("Glow")

    await ann.run("invent variant", project="Spy-ray", name="Long ray", pitch="More range.")
    assert "12 man-hours" in table.last_post
    assert "40 man-hours" in table.last_post
    await table.gm.react(table.last_post, "✅")
    await advance(table, "2 days", 18)
    assert table.db.project("Long ray").step == "prototype"
    assert "Flaw: Hum" in await status(table, "Long ray")
    assert [g.name for g in table.db.unseen("Long ray") if g.inherited] == ["Glow"]
    assert (
        sum(not g.inherited for name in ("Spy-ray", "Long ray") for g in table.db.unseen(name)) == 3
    )


async def test_a_prototype_is_its_leads_and_a_ruling_is_made_once(table):
    bob, prototype = table.bob, {"device": "Spy-ray prototype"}
    await in_trials(table, "ARC")
    await bob.run("character add", name="Val", skills="Mechanic 15")
    await bob.run("field salvage", skill="99", part="Tube", **prototype)
    assert len(table.db.all(Request)) == 1
    await bob.run("device use", **prototype)
    assert len(table.db.all(Request)) == 2
    tending = await bob.run("device edit", tender="Val", **prototype)
    await bob.run("field overload", skill="Mechanic", **prototype)
    assert len(table.db.all(Request)) == 4
    await table.ann.click(tending, "Agree")
    assert table.db.device("Spy-ray prototype").tender == table.db.character("Val").id
    await table.ann.run("device edit", tender="nobody", **prototype)
    assert table.db.device("Spy-ray prototype").tender is None

    await advance(table, "1 week", 12)
    card = await status(table)
    await table.gm.click(card, "Sound")
    assert "not waiting" in await table.gm.click(card, "Destroyed")
    await table.ann.run("character edit", name="Kim", drop_skills="Physics")
    assert "stops: Kim lacks Physics" in await advance(table, "1 week")


async def test_an_order_for_refits_stands_and_a_line_takes_one_workers_hours(table):
    ann = table.ann
    await in_trials(table, "Hum", "Glow")
    await ann.run("invent order", project="Spy-ray", step="refit")
    await advance(table, "10 days", 4, 10, 10)
    assert [fix for _, fix in table.db.found()] == ["fixed", "fixed"]
    question = await ann.run("invent standardise", project="Spy-ray")
    assert (question.private, table.db.project().step) == (True, "testing")
    await ann.click(question, "Confirm")
    await bought(ann, "invent line", project="Spy-ray")
    await ann.run("invent assign", project="Spy-ray", hours=0)
    assert "Nobody on the team" in await ann.run("invent build", project="Spy-ray")
    await table.gm.run("character crew", name="Techs", size=50, skills="Mechanic 12")
    await table.gm.run("invent assign", project="Spy-ray", character="Techs")
    await bought(ann, "invent build", project="Spy-ray", copies=10)
    await advance(table, "1 day")
    assert [(batch.built, batch.ordered) for batch in table.db.all(Batch)] == [
        (2, 10)
    ]  # 4 hours each.
    await confirmed(ann, "invent build", project="Spy-ray", copies=0)
    assert table.db.all(Batch) == []

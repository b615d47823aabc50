"""The source's three stories, played through the commands."""

from tests.cogs.paying import bought
from tests.cogs.workshop import advance, approved, propose, seat_kim, set_terms, status


async def test_the_castaways_radio_and_its_tube(table):
    ann, bob, gm = table.ann, table.bob, table.gm
    await seat_kim(table, "Engineering (Ultrawave) 22, Mechanic 15, Electronics Operation 15")
    await bob.run("character add", name="Nadia", skills="Engineer/TL5 (Ultrawave) 14, Mechanic 13")
    castaway = "Basic equipment: no\nBlueprint skills: Engineering (ultrawave)"
    known = {"skills": "Electronics Operation", "retail_price": "$500", "terms": castaway}
    await approved(table, "Radio", parts_cost="$2,500", **known)
    assert "67.1 man-hours" in table.posts()[-2]
    assert "158.1 man-hours" in table.posts()[-2]

    await ann.click(await bob.run("invent assign", project="radio"), "Agree")
    card = await status(table, "Radio")
    assert "rolls against 17" in card
    assert table.db.hours("Radio") == (67.1, 9)
    table.secret_dice.load_totals(10).load(2)  # One minor gremlin.
    assert "Day 9: Radio: the blueprints are finished" in await advance(table, "9 days")

    await approved(table, "Tube", parts_cost="$500", part_of="Radio", **known)
    assert "70.7 man-hours" in table.posts()[-2]
    assert "Tube (blueprints)" in await status(table, "Radio")
    assert "needs a part" in await ann.run("invent next", project="Radio")
    assert "part of itself" in await ann.run("invent needs", project="Tube", part="Radio")
    await ann.run("invent order", project="Tube", step="prototype")
    digest = await advance(table, "4 weeks", 4, 10)
    assert table.db.project("Tube").built

    await ann.click(digest, "Pay $2,500")
    assert (table.db.paid, table.db.hours("Radio")[0]) == (2_500, 158.1)
    assert "rolls against 14" in await status(table, "Radio")  # Mechanic 15 and 13.
    await advance(table, "10 days", 10)
    assert table.db.project("Radio").built

    (suggested,) = await gm.complete("gm gremlin", "gremlin", "", project="Radio")
    await gm.run("gm gremlin", project="Radio", do="change", gremlin=suggested, name="Howl")
    await ann.run("invent test", project="Radio", how="ordinary use")
    digest = await advance(table, "8 days", 12, 10)
    assert (12, 12) in table.db.secret_rolls
    assert [name for name, _ in table.db.found("Radio")] == ["Howl"]
    said = " ".join(event.sentence for event in table.db.events)
    assert "redesign for Howl, 3.4 man-hours" in said  # 3 h 21 min
    await ann.click(digest, "Pay $125")
    assert (table.db.paid, table.db.hours("Radio")[0]) == (125, 7.9)
    await advance(table, "1 day")
    assert table.db.found("Radio") == [("Howl", "fixed")]
    assert "Spent so far: $3,125" in await ann.run("campaign status")


async def test_the_notebooks(table):
    await seat_kim(table, "Physics 16, Engineering 16", tech_stage=2, funds="200k")
    card = await propose(table, "Blaster", complexity="complex", stages_ahead=3)
    assert "$175,000" in card
    assert "12 (skill 16, complex -4)" in card
    await set_terms(table, card, "Theory hours: 64")
    await table.gm.react(table.last_post, "✅")

    granted = await table.gm.run("gm notebooks", project="Blaster", cost_saving=25, time_saving=60)
    assert granted.private
    assert "25%" not in table.last_post
    card = await status(table, "Blaster")
    assert "14 (skill 16, average -2)" in card
    await table.ann.click(card, "Pay $85,000")
    assert table.db.paid == 63_750
    assert table.db.hours("Blaster")[0] == 25.6

    # Hour 12.8 of the work falls 1.6 days in.
    table.secret_dice.load_totals(10)
    await table.gm.run("time advance", by="1 day 14 hours 23 minutes")
    assert table.db.secret_rolls == []
    await table.gm.run("time advance", by="1 minute")
    assert table.db.secret_rolls == [(10, 14)]
    assert "874.6 man-hours" in await advance(table, "2 days")  # 3 × √85,000


async def test_fifty_engineers_up_to_a_production_line(table):
    ann, gm = table.ann, table.gm
    skills = "Physics 20, Engineering 20, Mechanic 14"
    await seat_kim(table, skills, tech_stage=6, funds="5m")
    await gm.run("character crew", name="Engineers", size=49, skills=skills.replace("20", "16"))
    card = await propose(table, "Sunbeam", complexity="amazing", stages_ahead=1, parts_cost="10k")
    for figure in ("$150,000", "1,161.9 man-hours", "158.1 man-hours"):
        assert figure in card
    await set_terms(table, card, "Research cost: $60,000\nLab: 10m")
    card = table.last_post
    assert "734.8 man-hours" in card
    assert "cost -2, lab +5" in card
    assert "100 man-hours" in card
    await gm.react(card, "✅")

    assert (await ann.run("invent assign", project="Sunbeam", character="Engineers")).private
    await gm.run("invent assign", project="Sunbeam", character="Engineers")
    await ann.run("invent next", project="Sunbeam", rolled="1 1 1 1 2 2")
    assert table.db.hours("Sunbeam")[0] == 400
    await advance(table, "1 day", 8)
    assert "21 (skill 18, cost -2, lab +5)" in await status(table, "Sunbeam")
    table.secret_dice.load_totals(10).load(1)
    await advance(table, "44 hours")
    assert table.db.project("Sunbeam").step == "blueprints"  # 1.84 days
    await advance(table, "6 minutes")
    assert table.db.project("Sunbeam").step == "prototype"

    await ann.run("invent next", project="Sunbeam")
    await advance(table, "6 hours", 10)
    await ann.run("invent next", project="Sunbeam")
    digest = await advance(table, "8 days", 10, 10)
    assert "36.7 man-hours" in digest
    await ann.click(digest, "Pay $500")
    assert (table.db.paid, table.db.hours("Sunbeam")[0]) == (500, 5)
    await advance(table, "1 hour")

    question = await ann.run("invent standardise", project="Sunbeam")
    standardised = await ann.click(question, "Confirm")
    assert standardised.pings == [gm.id]
    assert "base price" in await ann.run("invent build", project="Sunbeam")
    await set_terms(table, standardised, "Base price: $42,000\nReliability: 14")
    by_hand = await bought(ann, "invent build", project="Sunbeam", copies=2)
    assert table.db.paid == 16_800
    assert "33.3 man-hours each" in by_hand
    await bought(ann, "invent line", project="Sunbeam")
    assert table.db.paid == 840_000
    on_line = await bought(ann, "invent build", project="Sunbeam", copies=8, paid_labour=True)
    assert table.db.paid == 168_000
    assert "10 man-hours each" in on_line
    await advance(table, "1 week")
    assert table.db.stock("Sunbeam") == (2 + 5, [])  # 56 hours of one line
    await advance(table, "3 days")
    assert table.db.stock("Sunbeam") == (10, [])

    await ann.run("inventory give", item="Sunbeam", to="Kim", copies=3)
    assert "7 in store, 3 with Kim" in await ann.run("inventory list")
    assert "only 3 copies" in await ann.run(
        "inventory sell", item="Sunbeam", holder="Kim", copies=4
    )
    await ann.run("inventory sell", item="Sunbeam", copies=2)
    await gm.react(table.last_post, "✅")
    assert (table.db.paid, table.db.stock("Sunbeam")) == (-84_000, (5, [3]))
    assert "Reliability 14, daily" in await ann.run("inventory use", item="Sunbeam", holder="Kim")
    # 5,000,000 - 60,000 - 10,000 - 500 - 16,800 - 840,000 - 168,000 + 84,000
    assert table.db.funds == 3_988_700

"""Lensman inventing, played from the board."""

from bot.games.lensman.project import Project, Step
from bot.games.production.batches import Batch
from tests.cogs.tapped import do, new, offers
from tests.cogs.workshop import KIM, advance, approved, seat_kim

SPY_RAY = {"Name": "Spy-ray", "Pitch": "A tight ultrawave beam.", "Complexity": "average"}


async def pass_time(table, by, *secret_rolls):
    table.secret_dice.load_totals(*secret_rolls)
    form = await table.gm.tap(await table.gm.click(table.board, "GM"), "Advance time")
    await table.gm.submit(form, {"By": by})


async def in_production(table, copies=0):
    await seat_kim(table)
    await table.bob.run("character add", name="Mac", skills="Mechanic 15")
    await approved(table, parts_cost="$100")
    for figure, to in (("base price", "$500"), ("step", "production")):
        await table.gm.run("gm set", thing="Spy-ray", figure=figure, to=to)
    if copies:
        await table.ann.click(
            await do(table.ann, "Spy-ray", "Build by hand", {"Copies": str(copies)}), "Pay"
        )
        await advance(table, "8 weeks")


async def test_from_a_new_character_to_a_sale_with_no_command(table):
    gm, ann, bob, db = table.gm, table.ann, table.bob, table.db
    await table.start(funds="50k", tech_stage=1)
    await new(table, ann, "Character", {"Name": "Kim", "Skills": KIM})
    await new(table, bob, "Character", {"Name": "Mac", "Skills": "Mechanic 15"})

    quote = await new(table, ann, "Invention", SPY_RAY | {"Or pick": "Physics"})
    quote = await ann.submit(await ann.click(quote, "Figures"), {"Parts cost": "$2,500"})
    for figure in ("$10,000", "300 man-hours", "100 man-hours", "$2,500"):
        assert figure in quote
    assert not db.pending
    await ann.click(quote, "Propose it")
    await gm.react(table.last_post, "✅")

    table.dice.load(4, 4, 4, 4, 4, 4)  # 24 man-hours: 3 days.
    await do(ann, "Spy-ray", "Pay $10,000")
    await do(bob, "Spy-ray", "Assign", {})
    table.secret_dice.load_totals(9, 9).load(1)  # One gremlin.
    await pass_time(table, "41 days")  # The blueprints take 300 ÷ 8 = 37.5 days more.
    await do(ann, "Spy-ray", "Pay $2,500")
    assert db.hours() == (100, 48)  # Two mechanics: 6.25 days.
    await pass_time(table, "1 week", 9)

    await do(ann, "Spy-ray", "Test: ")
    await pass_time(table, "1 week", 8)
    await pass_time(table, "2 days", 9)  # A minor redesign: 5% of 300 man-hours.
    await do(ann, "Spy-ray", "Pay $125")  # 5% of the parts.
    await pass_time(table, "1 day")
    await ann.click(await do(ann, "Spy-ray", "Standardise"), "Confirm")
    assert (db.project().step, db.project().flaws) == (Step.PRODUCTION, ())

    costs = await gm.tap(await do(gm, "Spy-ray", "Terms"), "Costs")
    await gm.submit(costs, {"Base price": "$1,000"})
    price = await do(ann, "Spy-ray", "Build by hand", {"Copies": "3"})
    await ann.click(price, "Pay $600")  # 20% of the base price each.
    await pass_time(table, "3 days")  # A third of 100 man-hours each, at 16 a day.
    await table.catch_up()
    assert "1 of 3 built" in table.board
    await pass_time(table, "4 days")
    await ann.submit(await ann.tap(await ann.open("Copies of Spy-ray"), "Sell"), {"Copies": "2"})
    assert "Sale of Spy-ray" in table.last_post
    await gm.react(table.last_post, "✅")
    assert db.stock("Spy-ray") == (1, [])
    assert db.funds == 50_000 - 10_000 - 2_500 - 125 - 600 + 2_000


async def test_the_quote_follows_each_form(table):
    await seat_kim(table)
    ann = table.ann
    quote = await new(table, ann, "Invention", SPY_RAY)
    assert "Propose it" not in quote.buttons
    quote = await ann.submit(
        await ann.click(quote, "Correct it"), {"Skills": "Law", "Or pick": "Physics"}
    )
    assert "nobody on the team has Law" in quote
    quote = await ann.submit(await ann.click(quote, "Figures"), {"Retail price": "$400"})
    assert "60 man-hours" in quote  # 3 × √400
    assert "Research cost" not in quote
    await ann.click(quote, "Propose it")
    assert table.db.pending[0].terms.theory_skills == ("Law", "Physics")


async def test_the_unimaginable_can_be_proposed_without_a_price(table):
    await seat_kim(table)
    answers = SPY_RAY | {"Complexity": "unimaginable", "Skills": "Physics"}
    await table.ann.click(await new(table, table.ann, "Invention", answers), "Propose it")
    assert len(table.db.pending) == 1


async def test_each_is_offered_only_what_is_theirs_to_do(table):
    await seat_kim(table)
    await approved(table)
    assert offers(await table.bob.open("Spy-ray")) == {"Forecast", "History", "Board"}
    leads, gms = [offers(await seat.open("Spy-ray")) for seat in (table.ann, table.gm)]
    assert {"Rush the theory", "Abandon", "Propose a missing part"} <= leads <= gms
    assert {"Terms", "Add a gremlin", "Grant notebooks"} <= gms - leads


async def test_no_rush_is_offered_that_would_leave_no_roll(table):
    await seat_kim(table, skills="Physics 14, Mechanic 6")
    await approved(table)
    form = await table.ann.tap(await table.ann.open("Spy-ray"), "Rush the prototype")
    assert [option["value"] for option in form.fields["Percent"]["options"]] == ["5", "10", "15"]


async def test_a_gm_confirms_before_a_tap_abandons_a_project(table):
    await seat_kim(table)
    await approved(table)
    warning = await do(table.gm, "Spy-ray", "Abandon")
    assert table.db.names(Project) == ["Spy-ray"]
    await table.gm.click(warning, "Confirm")
    assert table.db.names(Project) == []


async def test_a_batch_takes_more_hands_and_can_be_cancelled(table):
    await in_production(table)
    await table.ann.click(await do(table.ann, "Spy-ray", "Build by hand", {}), "Pay $100")
    await do(table.bob, "Spy-ray by hand", "Assign", {"Hours": "4"})
    assert [shift.hours for shift in table.db.all(Batch)[0].work.booked] == [8, 4]
    await table.ann.click(await do(table.ann, "Spy-ray by hand", "Cancel"), "Confirm")
    assert not table.db.all(Batch)


async def test_a_returned_sale_is_edited_but_not_beyond_what_was_agreed(table):
    await in_production(table, copies=3)
    ann, bob = table.ann, table.bob
    await bob.submit(await bob.tap(await bob.open("Copies of Spy-ray"), "Sell…"), {"Copies": "2"})
    todo = await ann.click(table.board, "My to-do")
    await ann.click(await ann.choose(todo, "who asks to"), "Agree")
    await table.gm.react(next(p for p in table.posts() if "GM: react" in p), "✏️")
    await do(bob, "Sale of Spy-ray", "Edit", {"Copies": "3"})
    assert table.db.pending[0].returned
    await do(bob, "Sale of Spy-ray", "Edit", {"Price": "$300"})
    before = table.db.funds
    await table.gm.react(table.last_post, "✅")
    assert table.db.funds - before == 600


async def test_a_sale_lapses_once_its_copies_have_gone(table):
    await in_production(table, copies=3)
    for _ in range(2):
        await do(table.ann, "Copies of Spy-ray", "Sell", {})
    await do(table.ann, "Copies of Spy-ray", "Give", {"To": "Mac", "Copies": "2"})
    assert [sale.name for sale in table.db.pending] == ["Sale of Spy-ray"]


async def test_a_gm_confirms_before_a_tap_cancels_copies(table):
    await in_production(table)
    await table.ann.click(await do(table.ann, "Spy-ray", "Build by hand", {}), "Pay $100")
    review = await do(table.gm, "Spy-ray by hand", "Cancel its copies")
    assert table.db.all(Batch)
    await table.gm.click(review, "no refund")
    assert not table.db.all(Batch)

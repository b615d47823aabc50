"""A button is offered only while it would work."""

from tests.cogs.test_testing import in_trials
from tests.cogs.workshop import approved, seat_kim


async def set_funds(table, to):
    await table.gm.run("gm set", thing="campaign", figure="funds", to=to)


async def test_paying_is_offered_once_the_funds_can_meet_the_price(table):
    await seat_kim(table, funds="99")
    await approved(table, terms="Research cost: 100\nBase price: 1000", parts_cost="100")
    short = await table.ann.run("todo")
    assert "$100" in short
    assert short.buttons == ["Open Spy-ray"]
    await set_funds(table, "100")
    await table.ann.click(await table.ann.run("todo"), "Pay $100")
    assert table.db.funds == 0

    await table.gm.run("gm set", thing="Spy-ray", figure="step", to="production")
    quote = await table.ann.run("invent line", project="Spy-ray")
    assert "$20,000" in quote
    assert not quote.buttons


async def test_standardising_anyway_is_not_offered_during_a_refit(table):
    await in_trials(table, "Hum", "Glow")
    await table.ann.run("invent order", project="Spy-ray", step="refit")
    table.secret_dice.load_totals(4, 10, 10)
    for _ in range(2):  # Both gremlins show, and then the first is solved.
        await table.gm.run("time next")
    assert [fix for _, fix in table.db.found()] == ["refit paid for", "unsolved"]
    refused = await table.ann.run("invent standardise", project="Spy-ray")
    assert "Standardise once it is done" in refused
    assert not refused.buttons

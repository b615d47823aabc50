"""Propose a gadget, approve it with a reaction, and let the weekly tick build and maintain it."""

from tests.cogs.workshop import propose, seat_kim


async def test_the_main_job(table):
    elsewhere = table.new_channel("tavern")
    await table.bob.run("campaign start", channel=elsewhere, name="Other game")
    await seat_kim(table, tech_stage=1, funds="50k")
    card = await propose(table, parts_cost="$2,500")
    assert card.pings == [table.gm.id]
    assert "$10,000" in card
    assert "300 man-hours" in card  # 3 × √10,000
    assert "100 man-hours" in card  # √(10,000 ÷ 1)

    await table.ann.react(card, "✅")
    await table.bob.react(card, "✅")  # A GM, but of the other channel.
    assert len(table.posts()) == 1
    assert "no project" in await table.ann.run("invent status", project="Spy-ray")

    await table.restart()
    await table.gm.react(card, "✅")
    await table.gm.react(card, "✅")
    assert "Approved by" in card
    _, approval = table.posts()
    assert approval.pings == [table.ann.id]

    table.dice.load(4, 4, 4, 4, 4, 4)
    assert "24 man-hours" in await table.ann.click(approval, "Pay $10,000")
    second_tap = await table.ann.click(approval, "Pay $10,000")
    assert second_tap.private
    assert "$40,000" in await table.ann.run("campaign status")

    # The theory takes 3 days and the blueprints 37.5, so the sixth tick finishes them.
    await table.ann.run("invent order", project="spy-ray", step="prototype")
    await table.gm.run("gm set", thing="Spy-ray", figure="reliability", to="12")
    table.secret_dice.load_totals(10, 10)
    table.secret_dice.load(1)  # One gremlin.
    table.secret_dice.load_totals(10)
    for week in range(1, 9):
        before = len(table.posts())
        await table.tick()
        assert len(table.posts()) == before + 1
        assert f"Patrol: day {7 * week + 1}" in table.last_post

    # The prototype takes 12.5 days more: 53 in all.
    digest = table.last_post
    assert "Day 54: Spy-ray: the prototype is finished" in digest
    assert "Maintenance rolls" in digest
    assert "$37,500" in digest
    assert "testing" in await table.ann.run("invent status", project="Spy-ray")
    assert "Spy-ray prototype: " in await table.ann.click(digest, "All rolls")
    assert "Unseen" in await table.gm.run("gm secrets")
    assert not any("gremlin" in post.text.lower() for post in table.posts())

    before = len(table.posts())
    await table.restart()
    await table.wait(minutes=5)
    assert len(table.posts()) == before

    assert not any("Spy-ray" in post for post in table.posts(elsewhere))
    assert "Spy-ray" not in await table.bob.run("campaign status", channel=elsewhere)
    assert await table.bob.complete("invent status", "project", "", channel=elsewhere) == []

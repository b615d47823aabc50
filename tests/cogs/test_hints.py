"""What the table is told speaks of the controls on screen, and leads to them."""

from bot.games.dc_heroes import DC_HEROES
from bot.games.gurps import LENSMAN
from tests.cogs.tapped import offers
from tests.cogs.workshop import advance, approved, seat_kim


async def test_work_that_lacks_a_skill_leads_to_assign(table):
    await seat_kim(table)
    await table.bob.run("character add", name="Worsel", skills="Chemistry 15")
    await approved(table, skills="Chemistry")
    asked = table.last_post
    assert not asked.tappable
    for card in (asked, await table.ann.click(table.board, "My to-do")):
        assert "Tap “Assign” on its panel" in card
        panel = await table.ann.click(card, "Open Spy-ray")
        assert panel.private
        assert "Assign" in offers(panel)
        assert "Open Spy-ray" not in panel.buttons


async def test_a_digest_says_why_work_has_stalled_and_opens_it(table):
    await seat_kim(table)
    await approved(table)
    await table.ann.click(table.last_post, "Pay")
    await table.bob.run("character add", name="Worsel", skills="Physics 15")
    await table.ann.run("character away", name="Kim")
    digest = await advance(table, "1 day")
    assert "stalled: Kim is away" in digest
    assert not digest.tappable
    assert "Assign" in offers(await table.bob.click(digest, "Open Spy-ray"))


async def test_a_hero_without_wealth_is_led_to_the_control_that_gives_it(table):
    await table.start(game=DC_HEROES)
    await table.ann.run("character add", name="Zed", gadgetry=10)
    await table.ann.run("gadget propose", design="Arm {Body: 3, //Str: 5//}", taken_away=True)
    await table.gm.react(table.last_post, "✅")
    assert "“Hero's figures” on their panel" in table.last_post
    assert not table.last_post.tappable
    assert "Hero's figures" in offers(await table.ann.open("Zed"))


async def test_a_refusal_on_a_panel_says_where_to_tap(table):
    await seat_kim(table)
    await approved(table)
    pay = await table.ann.open("Spy-ray")
    await table.gm.run("campaign funds", add="$1")
    refused = await table.ann.click(pay, "Pay $10,000")
    assert "with “Funds…” on the GM's board" in refused
    assert not refused.tappable


async def test_a_new_character_is_asked_for_what_the_tables_game_needs(table):
    await table.start(game=LENSMAN)
    assert "give them skills." in await table.ann.run("character add", name="Kim")

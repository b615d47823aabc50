"""DC Heroes, played from the board."""

import pytest

from bot.engine.characters import Character
from bot.games.dc_heroes import DC_HEROES
from bot.games.dc_heroes.characters import hero
from bot.games.dc_heroes.gadget import Gadget, GadgetStage
from bot.games.dc_heroes.proposals import GadgetProposal
from tests.cogs.heroes import ARM, seat_heroes, with_parts
from tests.cogs.tapped import do, new, offers


async def pass_time(table, by):
    form = await table.gm.tap(await table.gm.click(table.board, "GM"), "Advance time")
    await table.gm.submit(form, {"By": by})
    await table.catch_up()


def points(table):
    return {person.name: hero(person).hero_points for person in table.db.all(Character)}


async def test_from_new_characters_to_a_repair_with_no_command(table):
    ann, bob, gm = table.ann, table.bob, table.gm
    await table.start(game=DC_HEROES)
    ted = {"Name": "Ted", "Gadgetry": "8", "Wealth": "6", "Hero points": "10"}
    booster = {"Name": "Booster", "Wealth": "10", "Hero points": "8"}
    for seat, typed in ((ann, ted), (bob, booster)):
        await seat.click(await new(table, seat, "Hero", typed), "Add it")

    quote = await new(table, ann, "Gadget", {"Design": ARM, "Recipient": "Booster"})
    assert quote.private
    assert "11 Hero Points" in quote
    assert not table.db.all(GadgetProposal)
    await ann.click(quote, "Propose it")
    await gm.react(table.last_post, "✅")

    table.dice.load(10, 9)
    await do(bob, "Arm", "Buy the parts", {})
    table.secret_dice.load(10, 9, 10, 9)
    await do(ann, "Arm", "Install all in turn")
    await table.catch_up()
    assert "Arm: installing Body" in table.board
    await pass_time(table, "2 weeks")
    assert table.db.gadget("Arm").stage is GadgetStage.UNPAID

    await do(bob, "Arm", "Pay a share", {})
    await do(ann, "Arm", "Pay a share", {})
    assert points(table) == {"Ted": 7, "Booster": 0}

    table.dice.load(2, 3)  # The usual R# is 5.
    await do(bob, "Arm", "Use")
    await table.catch_up()
    assert "🔴 Arm: Str broken" in table.board
    table.secret_dice.load(10, 9)
    await ann.click(await do(ann, "Arm", "Plan a repair", {}), "Repair Str")
    await pass_time(table, "1 week")
    assert table.db.gadget("Arm").fitted == {"Body": 3, "Str": 5}
    assert "🔴" not in table.board

    await do(ann, "Arm", "Build a copy", {})
    await do(ann, "Arm 2", "Build a copy", {})
    assert table.db.names(Gadget) == ["Arm", "Arm 2", "Arm 3"]


async def test_a_design_is_picked_priced_and_edited_before_it_is_proposed_once(table):
    await seat_heroes(table)
    typed = {"Design": "Rig\nBody: 4\nSwinging: 6", "Or pick": ["AV: 4"]}
    form = await table.ann.click(await new(table, table.ann, "Gadget", typed), "Give the prices")
    quote = await table.ann.submit(form, {"Swinging": "5/2"})
    assert not table.db.all(GadgetProposal)
    form = await table.ann.click(quote, "Edit the design")
    quote = await table.ann.submit(form, {"Design": form.form["Design"].replace("Rig", "Line")})
    await table.restart()
    await table.ann.click(quote, "Propose it")
    design = table.db.find(GadgetProposal, "Line").design
    assert design.name == "Line"
    assert [(a.name, a.aps) for a in design.abilities] == [("Body", 4), ("Swinging", 6), ("AV", 4)]


async def test_an_emptied_design_comes_back_to_be_edited(table):
    await seat_heroes(table)
    assert "Correct it" in (await new(table, table.ann, "Gadget", {"Design": ""})).buttons


async def test_each_is_offered_only_what_they_may_do(table):
    await with_parts(table)
    builders = {"Plan the work", "Install with your own dice", "Build a copy", "Give away", "Scrap"}
    anns = offers(await table.ann.open("Arm"))
    assert builders <= anns
    assert not anns & {"Use", "Pay a share", "Stop work", "Distract", "Change builder"}
    assert not offers(await table.bob.open("Arm")) & builders
    assert builders | {"Distract"} <= offers(await table.gm.open("Arm"))
    assert "Gadget" not in (await table.bob.click(table.board, "New…")).buttons
    assert "Wealth Check" not in offers(await table.ann.open("Ted"))
    assert "Wealth Check" not in offers(await table.ann.open("Booster"))


async def test_a_hero_rolls_wealth_and_changes_figures_from_their_panel(table):
    await seat_heroes(table)
    table.dice.load(3, 3, 6, 5)
    await do(table.bob, "Booster", "Wealth Check…", {"Difficulty": "10"})
    await do(table.bob, "Booster", "Roll doubles again")
    assert "17" in table.last_post
    await do(table.bob, "Booster", "Hero's figures", {"Gadgetry": "3"})
    await do(table.bob, "Booster", "Genius and Leadership", {"Leadership": "yes"})
    booster = hero(table.db.all(Character)[1])
    assert (booster.gadgetry, booster.wealth, booster.hero_points) == (3, 10, 40)
    assert (booster.leadership, booster.genius) == (True, False)


@pytest.mark.parametrize("at_first", [0, 5])
async def test_no_hero_points_are_still_shown(table, at_first):
    await table.start()
    await table.ann.run("character add", name="Ted", hero_points=at_first)
    await table.gm.run("gm set", thing="Ted", figure="hero points", to="0")
    assert "0 Hero Points" in await table.ann.open("Ted")


async def test_a_long_blueprint_is_shown_whole(table):
    words = "has a very long name that goes on and on"
    notes = [
        f"Drawback: {letter} {words}, and {words}".replace(",", "") for letter in "BCDEFGHIJKLMNOP"
    ]
    await seat_heroes(table)
    design = f"Rig {{Body: 3, {', '.join(notes)}, Ammo: 7, Last of all +5}}"
    await table.ann.run("gadget propose", design=design, taken_away=True)
    card = table.last_post
    assert "Last of all +5\n}" in card
    await table.gm.react(card, "✅")
    assert "Last of all +5\n}" in await table.ann.open("Rig")


async def test_a_heros_panel_leads_with_their_own_game(table):
    await seat_heroes(table)
    panel = await table.ann.open("Ted")
    assert panel.buttons[:2] == ["Design a gadget…", "Wealth Check…"]
    assert not offers(panel) & {"Skills", "Health"}

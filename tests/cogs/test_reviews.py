"""A review tries the real command, and the board and its panels need no command to be known."""

from bot.campaign.panels import CLEAR
from bot.engine.approval import Proposal
from bot.engine.records import Thing
from bot.games.dc_heroes import DC_HEROES
from cogs.shared.forms import CORRECT
from tests.cogs.test_panel_comforts import propose, with_kim


async def review(table, seat, label, answers):
    await table.catch_up()
    form = await seat.click(await seat.click(table.board, "New…"), label)
    return await seat.submit(form, answers)


def names(table, kind=Thing):
    return [thing.name for thing in table.bot.store.cached(table.channel.id).all(kind)]


async def test_a_review_refuses_what_its_confirmation_would(table):
    await with_kim(table)
    answers = {"Name": "Ray", "Complexity": "unimaginable", "Step": "theory"}
    refused = await review(table, table.gm, "Invention under way", answers)
    assert "Give the hours left" in refused
    assert "Add it" not in refused.buttons
    mended = await table.gm.submit(await table.gm.click(refused, CORRECT), {"Hours left": "90"})
    assert names(table) == ["Kim"]
    await table.gm.click(mended, "Add it")
    assert names(table) == ["Kim", "Ray"]


async def test_a_review_that_passes_changes_and_posts_nothing(table):
    await with_kim(table)
    before = (len(table.db.entries), len(table.posts()))
    shown = await review(table, table.ann, "Vehicle", {"Name": "Speeder", "Area": "200"})
    assert (len(table.db.entries), len(table.posts())) == before
    assert names(table) == ["Kim"]
    await table.ann.click(shown, "Propose it")
    assert names(table, Proposal) == ["Speeder"]


async def test_a_menu_can_be_cleared_after_a_cancelled_form(table):
    await with_kim(table)
    panel = await table.ann.open("Kim")
    assert (await table.ann.choose(panel, "Rename…")).modal
    before = (panel.text, panel.menus)
    again = await table.ann.choose(panel, CLEAR.label)
    assert (again.text, again.menus) == before


async def test_the_public_board_names_controls_and_not_commands(table):
    await table.start(game=DC_HEROES)
    await table.gm.run("character add", name="Ted", gadgetry=9, player=table.ann)
    await table.ann.run("gadget propose", design="Grapple {Body: 3}", taken_away=True)
    await table.gm.react(table.last_post, "✅")
    await table.catch_up()
    assert "has no Wealth" in table.board
    assert "/" not in table.board.text


async def test_help_is_on_a_players_own_board(table):
    await with_kim(table)
    shown = await table.ann.tap(await table.ann.click(table.board, "GM"), "Help")
    assert shown.private
    topic = await table.ann.choose(shown, "Invent something")
    assert "invent propose" in topic


async def test_the_terms_say_which_form_has_one_that_is_unset(table):
    await with_kim(table)
    await propose(table)
    terms = await table.gm.tap(await table.gm.open("Ray"), "Terms")
    assert "Base price" in terms.text.partition("Costs")[2].partition("Skills")[0]


async def test_the_board_names_the_control_that_adds_someone(table):
    await with_kim(table)
    await propose(table)
    await table.gm.react(table.last_post, "✅")
    await table.ann.run("invent assign", project="Ray", hours=0)
    await table.catch_up()
    assert "Tap “Assign” on its panel" in table.board

"""Panels offer what would work, say where to tap, and cost the table few messages."""

from bot.engine.characters import Character
from bot.engine.consent import Request
from bot.games.dc_heroes import DC_HEROES
from bot.games.gurps import LENSMAN
from tests.cogs.test_board import edits
from tests.cogs.workshop import KIM


async def with_kim(table):
    await table.start(game=LENSMAN, funds="1m")
    await table.gm.run("character add", name="Kim", skills=KIM, player=table.ann)


async def propose(table, name="Ray", pitch="A beam."):
    options = {"complexity": "simple", "skills": "Physics"}
    return await table.ann.run("invent propose", name=name, pitch=pitch, **options)


async def set_term(table, form, answers):
    terms = await table.gm.tap(await table.gm.open("Ray"), "Terms")
    await table.gm.submit(await table.gm.click(terms, form), answers)


async def test_a_pick_clears_the_boards_menu_and_changes_nothing_on_it(table):
    await with_kim(table)
    await table.catch_up()
    before = (table.board.text, table.board.menus, table.board.buttons)
    await table.catch_up()
    edited = edits(table)
    panel = await table.ann.choose(table.board, "Kim")
    assert panel.private
    assert "Rename…" in (*panel.buttons, *panel.entries)
    assert edits(table) == edited + 1
    assert (table.board.text, table.board.menus, table.board.buttons) == before


async def test_a_player_is_told_what_the_gm_button_is(table):
    await with_kim(table)
    assert "your own copy" in await table.ann.click(table.board, "GM")
    assert "your own copy" not in await table.gm.click(table.board, "GM")


async def test_undo_is_offered_only_with_something_to_undo(table):
    await table.start()
    home = await table.gm.click(table.board, "GM")
    assert "Undo" not in (*home.buttons, *home.entries)
    await table.gm.run("character add", name="Kim", skills=KIM)
    preview = await table.gm.tap(await table.gm.click(table.board, "GM"), "Undo")
    home = await table.gm.click(preview, "Undo")
    assert not table.db.all(Character)
    assert "Undo" not in (*home.buttons, *home.entries)


async def test_nothing_can_be_proposed_beyond_a_players_share(table):
    await with_kim(table)
    for number in range(10):
        assert "Invention" in (await table.ann.click(table.board, "New…")).buttons
        await propose(table, f"Ray {number}")
    assert (await table.ann.click(table.board, "New…")).buttons == ["Back"]
    assert "Skills…" not in (await table.ann.open("Kim")).buttons


async def test_an_unchanged_proposal_keeps_its_card(table):
    await table.start()
    await table.gm.run("time advance", by="1 day")
    await table.bob.run("character add", name="Mac", skills="Physics 12")
    before = (len(table.posts()), table.db.pending)
    form = await table.bob.tap(await table.bob.open("Mac"), "Edit…")
    answer = await table.bob.submit(form)
    assert "Correct it" not in answer.buttons
    assert (len(table.posts()), table.db.pending) == before


async def test_several_forms_of_terms_cost_the_table_one_card(table):
    await with_kim(table)
    await propose(table)
    before = len(table.posts())
    await set_term(table, "Costs", {"Parts cost": "$123"})
    await set_term(table, "Costs", {"Base price": "$456"})
    await set_term(table, "Note", {"Note": "Mind the heat."})
    (card,) = table.posts()[before:]
    assert all(text in card for text in ("→ $123", "→ $456", "Mind the heat."))
    await table.restart()
    await table.gm.react(card, "✅")
    assert not table.db.pending


async def test_terms_do_not_change_under_a_reaction_or_after_other_news(table):
    await with_kim(table)
    await propose(table)
    await set_term(table, "Costs", {"Parts cost": "$123"})
    first = table.last_post
    await table.bob.react(first, "✅")
    await set_term(table, "Costs", {"Parts cost": "$124"})
    second = table.last_post
    await table.gm.run("campaign funds", add="5")
    await set_term(table, "Costs", {"Parts cost": "$125"})
    for old in (first, second):
        assert "Replaced" in old
        await table.gm.react(old, "✅")
    assert table.db.pending
    assert "$125" in table.last_post


async def test_a_review_says_at_once_that_a_name_is_taken(table):
    await with_kim(table)
    await propose(table)
    await table.gm.react(table.last_post, "✅")
    form = await table.ann.click(await table.ann.click(table.board, "New…"), "Invention")
    typed = {"Name": "ray", "Pitch": "Again.", "Complexity": "simple", "Skills": "Physics"}
    review = await table.ann.submit(form, typed)
    assert "already" in review
    assert "Propose it" not in review.buttons
    form = await table.ann.click(review, "Correct it")
    assert form.form["Pitch"] == "Again."
    assert "Propose it" in (await table.ann.submit(form, {"Name": "Beam"})).buttons


async def test_a_request_is_answered_or_withdrawn_on_its_things_panel(table):
    await with_kim(table)
    await table.gm.run("character add", name="Mac", skills=KIM, player=table.bob)
    await table.gm.run("device add", name="Pump", reliability=12, rate="daily", tender="Kim")
    await table.bob.submit(await table.bob.tap(await table.bob.open("Pump"), "Overload"))
    own = await table.bob.open("Pump")
    assert any(label.startswith("Withdraw") for label in own.buttons)
    assert not any(label.startswith("Agree") for label in own.buttons)
    asked = await table.ann.open("Pump")
    assert "asks to overload Pump" in asked
    await table.ann.click(asked, "Decline")
    assert not table.db.all(Request)


async def test_a_hint_on_a_panel_names_a_control(table):
    await with_kim(table)
    form = await table.gm.tap(await table.gm.click(table.board, "GM"), "Ban someone")
    refusal = await table.gm.submit(form, {"User": table.gm})
    assert "“Remove a GM…” on the GM's board" in refusal
    assert "/campaign" not in refusal


async def test_a_command_in_a_pitch_or_a_note_stays_text(table):
    await with_kim(table)
    await propose(table, pitch="Just tap /campaign delete now.")
    await set_term(table, "Note", {"Note": "Try /forget-me"})
    shown = [table.last_post, await table.ann.open("Ray")]
    await table.gm.react(table.last_post, "✅")
    shown += [await table.ann.run("invent status", project="Ray"), await table.ann.open("Ray")]
    assert "/campaign delete" in shown[0]
    assert "/forget-me" in shown[1]
    assert not {"/campaign delete", "/forget-me"} & {c for each in shown for c in each.tappable}


async def test_a_proposal_that_cannot_be_approved_offers_its_terms_instead(table):
    await with_kim(table)
    await propose(table)
    assert "Approve Ray" in (await table.gm.open("Ray")).buttons
    await table.gm.run("character add", name="Mac", skills=KIM)
    await table.gm.run("time advance", by="1 day")
    await table.bob.run("character add", name="Worsel", skills="Physics 12")
    await table.gm.run("character rename", name="Mac", to="Worsel")
    todo = await table.gm.click(table.board, "My to-do")
    assert todo.buttons[:2] == ["Approve Ray", "Veto Ray"]
    todo = await table.gm.choose(todo, "Worsel")
    assert "Worsel cannot be approved yet" in todo
    assert todo.buttons[:2] == ["Terms: Worsel", "Veto Worsel"]


async def test_the_timeline_draws_a_gadget_that_waits_to_be_tried_again(table):
    await table.start(game=DC_HEROES)
    await table.gm.run("character add", name="Mask", gadgetry=6, wealth=1, player=table.ann)
    await table.ann.run("gadget propose", design="Rig {Body: 3, //Str: 5//}", taken_away=True)
    await table.gm.react(table.last_post, "✅")
    await table.ann.run("gadget parts", gadget="Rig", rolled="1+2")
    assert "Rig" in await table.bob.click(table.board, "Timeline")


async def test_a_players_to_do_has_no_button_of_the_gms(table):
    await with_kim(table)
    await propose(table)
    await table.gm.react(table.last_post, "✏️")
    assert (await table.ann.run("todo")).buttons == ["Edit", "Withdraw"]

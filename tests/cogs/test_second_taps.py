"""A button that is pressed later, or away from a panel, still leads somewhere."""

from bot.games.dc_heroes import DC_HEROES
from bot.games.dc_heroes.wealth import SpentCheck
from tests.cogs.test_panel_comforts import propose, set_term, with_kim
from tests.cogs.workshop import KIM


async def with_a_name_taken(table):
    """Gives a digest that offers to approve a character whose name has been taken since."""
    await with_kim(table)
    await table.gm.run("device add", name="Pump", reliability=12, rate="weekly")
    await table.gm.run("time advance", by="1 day")
    await table.bob.run("character add", name="Worsel", skills="Physics 12")
    await table.gm.run("character rename", name="Kim", to="Worsel")
    await table.tick()
    return table.last_post


async def test_a_digests_approve_that_is_refused_leads_to_the_terms(table):
    refused = await table.gm.click(await with_a_name_taken(table), "Approve Worsel")
    assert refused.private
    assert refused.text.count("already a character") == 1
    assert "Terms: Worsel" in refused.buttons
    assert "Approve Worsel" not in refused.buttons


async def test_a_to_do_away_from_the_board_offers_no_approval_that_would_be_refused(table):
    digest = await with_a_name_taken(table)
    for todo in (await table.gm.click(digest, "My to-do"), await table.gm.run("todo")):
        assert todo.buttons == ["Terms: Worsel", "Veto Worsel"]
        assert todo.text.count("cannot be approved yet") == 1


async def test_an_outdated_approve_shows_the_present_terms_and_approves_nothing(table):
    await with_kim(table)
    await propose(table)
    todo = await table.gm.run("todo")
    await set_term(table, "Note", {"Note": "Mind the cost"})
    present = await table.gm.click(todo, "Approve Ray")
    assert table.db.pending
    assert "Mind the cost" in present
    await table.gm.click(present, "Approve Ray")
    assert not table.db.pending


async def test_a_refused_tap_names_a_control(table):
    await with_kim(table)
    await propose(table)
    todo = await table.gm.run("todo")
    await table.gm.react(table.last_post, "❌")
    refused = await table.gm.click(todo, "Approve Ray")
    assert "“My to-do” on the board" in refused


async def test_a_gm_lowers_a_skill_that_a_player_asks_for(table):
    await with_kim(table)
    await table.gm.run("time advance", by="1 day")
    await table.ann.run("character edit", name="Kim", skills="Physics 21, Gunner (Beams) 12")
    form = await table.gm.click(await table.gm.click(table.last_post, "Terms"), "Skills")
    assert form.fields["Skills"]["value"] == "Physics 21, Gunner (Beams) 12"
    await table.gm.submit(form, {"Skills": "Physics 20"})
    await table.gm.react(table.last_post, "✅")
    skills = table.db.stats().skills
    assert skills["Physics"] == 20
    assert "Gunner (Beams)" not in skills


async def test_skills_that_a_form_would_cut_are_not_opened_as_terms(table):
    await with_kim(table)
    await table.gm.run("time advance", by="1 day")
    letters = "bcdfghjklmnpqrz"
    many = ", ".join(f"Lore of {a}{b}x star 12" for a in letters for b in letters)
    await table.ann.run("character edit", name="Kim", skills=many)
    for form in ("Skills", "All as text"):
        refused = await table.gm.click(await table.gm.click(table.last_post, "Terms"), form)
        assert refused.form is None
        assert "more than a form can hold" in refused

    await table.gm.react(table.last_post, "✅")
    form = await table.gm.run("gm set", thing="Kim", figure="skills")
    assert form.fields["Skills"]["value"].endswith(" star 12,")


async def with_two_gadgets(table):
    await table.start(game=DC_HEROES)
    await table.gm.run("character add", name="Zed", gadgetry=6, wealth=1, player=table.ann)
    for name in ("Big", "Small"):
        design = f"{name} {{Body: 3, //Str: 5//}}"
        await table.ann.run("gadget propose", design=design, taken_away=True)
        await table.gm.react(table.last_post, "✅")


async def test_a_panel_does_not_offer_the_wealth_check_that_it_has_just_spent(table):
    await with_two_gadgets(table)
    table.dice.load(1, 2)
    panel = await table.ann.click(await table.ann.open("Big"), "Buy parts for Big")
    assert "Buy parts for Big" not in panel.buttons
    assert "Zed's next Wealth Check" in await table.ann.open("Small")


async def test_a_gadget_says_that_its_buyer_is_at_the_bench(table):
    await with_two_gadgets(table)
    await table.gm.run("gm set", thing="Small", figure="parts bought", to="yes")
    await table.ann.tap(await table.ann.open("Small"), "Install Body")
    assert "while Zed is busy with Small" in await table.ann.open("Big")


async def test_a_new_card_says_where_a_redesign_differs(table):
    await table.start(game=DC_HEROES)
    await table.gm.run("character add", name="Zed", gadgetry=6, player=table.ann)
    for body in (3, 9):
        await table.ann.run("gadget propose", design=f"Rig {{Body: {body}}}", taken_away=True)
    changed = table.last_post.text.partition("Changed since its last card")[2]
    assert "Design; Price" in changed.splitlines()[1]


async def test_work_that_is_off_the_books_says_who_runs_it_and_who_paid(table):
    await with_kim(table)
    await table.gm.run("character add", name="Mac", skills=KIM)
    await propose(table)
    await table.gm.run("gm set", thing="Ray", figure="rival", to="yes")
    await table.gm.react(table.last_post, "✅")
    assert "from outside the table's funds" in table.last_post
    assert table.db.funds == 1_000_000
    assert "its lead's player still runs it" in await table.ann.open("Ray")


async def test_a_to_dos_menu_picks_the_same_item_after_the_list_has_changed(table):
    await with_kim(table)
    for name in ("Ray", "Zap", "Zip"):
        await propose(table, name)
    first_card = table.posts()[0]
    todo, another = await table.gm.run("todo"), await table.gm.run("todo")
    await table.ann.click(first_card, "Withdraw")
    assert (await table.gm.choose(todo, "Zap")).buttons == ["Approve Zap", "Veto Zap"]
    settled = await table.gm.choose(another, "Ray")
    assert not settled.buttons
    assert (await table.gm.choose(settled, "Zip")).buttons == ["Approve Zip", "Veto Zip"]


async def test_a_button_that_was_meant_for_a_teammate_asks_before_it_spends_a_check(table):
    await with_two_gadgets(table)
    await table.bob.run("character add", name="Tinker", wealth=9)
    asked = await table.bob.click(table.last_post, "Buy parts for Small")
    assert asked.private
    assert not table.db.all(SpentCheck)
    await table.bob.click(asked, "Spend Tinker's check")
    assert [check.id for check in table.db.all(SpentCheck)] == [table.db.character("Tinker").id]

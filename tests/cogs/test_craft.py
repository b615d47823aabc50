"""4th edition inventing, in play."""

from dataclasses import fields

import pytest

from bot.common.quantities import DAY
from bot.games.inventing_4e.bugs import TABLE_BUG
from bot.games.inventing_4e.gadgets import unseen_bugs
from bot.games.inventing_4e.invention import Invention, Step
from bot.games.inventing_4e.terms import Terms
from tests.cogs.crafting import (
    advance,
    approve,
    attempt,
    bugs,
    built,
    conceived,
    do,
    invention,
    propose,
    seat,
    secrets,
    spent,
)
from tests.cogs.spreadsheets import Book, changes_nothing, load, typed, workbook


async def test_a_quote_needs_no_campaign(table):
    quote = await table.ann.run(
        "craft quote", complexity="average", retail="3k", tls_ahead=2, inventor="gadgeteer"
    )
    for figure in ("-12", "$600,000", "$21,000", "2d days"):
        assert figure in quote
    refused = await table.ann.run("craft quote", complexity="simple", retail="5", tls_ahead=2)
    assert "only a Gadgeteer" in refused


async def test_concept_rolls_repeat_daily_and_cost_nothing(table):
    await seat(table)
    await propose(table)
    await approve(table)
    await advance(table, "1 week", 11, 16, 10)
    assert (table.db.milestones, len(table.db.secret_rolls), spent(table)) == ([4], 3, 0)
    assert table.db.waits_for("Scope") == [table.ann.id]


async def test_the_lowest_skill_counts_and_a_hopeless_roll_is_not_approved(table):
    await seat(table, "Engineer 20, Chemistry 12")
    await propose(table, skills="Engineer, Chemistry")
    await approve(table)
    assert table.db.all(Invention) == []
    await table.gm.run("gm set", thing="Scope", figure="variant", to="1")
    await approve(table)
    await advance(table, "1 day", 3)
    assert table.db.secret_rolls == [(3, 3)]
    await table.gm.run("gm set", thing="Scope", figure="tools", to="-1")
    assert "below 3" in await table.ann.run("craft next", project="Scope")
    assert spent(table) == 0


async def test_only_the_lead_pays_and_a_button_pays_once(table):
    await seat(table)
    await conceived(table)
    card = await table.ann.run("craft status", project="Scope")
    await table.bob.click(card, "Pay $102,000")
    assert spent(table) == 0
    table.dice.load(1, 1)
    await table.ann.click(card, "Pay $102,000")
    await advance(table, "2 days", 12)
    await table.ann.click(card, "Pay $102,000")
    assert spent(table) == 102_000


async def test_a_flawed_theory_fails_until_a_critical_success_exposes_it(table):
    await seat(table)
    await conceived(table, roll=18)
    for roll, step in ((6, Step.PROTOTYPE), (4, Step.CONCEPT)):
        await attempt(table, 1, 1)
        await advance(table, "2 days", roll)
        assert invention(table).step is step
    assert not secrets(table).flawed_theory
    await advance(table, "1 day", 9)
    await attempt(table, 1, 1)
    assert spent(table) == 100_000 + 3 * 2_000


async def test_facilities_are_reused_at_a_tenth_and_rebuilt_in_full(table):
    await seat(table, "Engineer 20, Chemistry 20")
    await built(table)
    await table.ann.click(await do(table.ann, "Scope", "Abandon"), "Confirm")
    await conceived(table, "Glue", skills="Chemistry")
    await conceived(table, "Lens", complexity="simple", retail="$50")
    assert "Pay $102,000: Glue" in (await table.ann.open("Glue")).buttons
    await attempt(table, 1, name="Lens")
    assert table.db.paid == 5_000 + 50
    await advance(table, "1 day", 18)
    await attempt(table, 1, name="Lens")
    assert table.db.paid == 50_000 + 50


async def test_ordered_attempts_stop_at_the_sum(table):
    await seat(table)
    await propose(table)
    await approve(table)
    await do(table.ann, "Scope", "Order attempts", {"Up to": "$105,000"})
    await advance(table, "8 weeks", 9, 12, 12)
    assert (invention(table).attempts, spent(table)) == (2, 104_000)
    assert table.db.waits_for("Scope") == [table.ann.id]


async def test_an_attempt_takes_a_day_however_many_join_it(table):
    await seat(table)
    await table.gm.run("character crew", name="Techs", size=30, skills="Engineer 20")
    await conceived(table)
    await attempt(table, 1, 1)
    await do(table.gm, "Scope", "Assign", {"Character": "Techs"})
    assert invention(table).due == 2 * DAY
    await advance(table, "1 day", 9)
    assert (table.db.secret_rolls[-1], invention(table).prototype_hours) == ((9, 14), 8)


async def test_two_inventions_share_their_inventors_day(table):
    await seat(table)
    await conceived(table)
    await attempt(table, 1, 2)
    await propose(table, "Lens")
    await approve(table)
    await advance(table, "1 week", 12, 9)
    assert table.db.milestones == [6]


async def test_testing_finds_major_bugs_first_and_rolls_on_when_none_is_left(table):
    await seat(table)
    await built(table, bug_dice=(2, 3))
    await table.ann.run("craft next", project="Scope")
    for roll, left, milestones in (
        (18, (1, 3), 0),
        (17, (1, 3), 1),
        (9, (0, 3), 1),
        (3, (0, 0), 3),
    ):
        await advance(table, "1 week", roll)
        assert (bugs(table), len(table.db.milestones)) == (left, milestones)
    await advance(table, "1 week", 9)
    assert (table.db.rolls, spent(table)) == ([(9, 17)], 102_000)
    await table.gm.run("gm set", thing="Scope", figure="false alarms", to="yes")
    assert await advance(table, "1 week", 18)
    assert len(table.db.milestones) == 1


async def test_bugs_surface_in_use_and_copies_inherit_them(table):
    await seat(table, "Engineer 20, Gunner 10")
    await built(table, bug_dice=(1, 2))
    await table.gm.run("gm set", thing="Scope", figure="operating skill", to="Gunner")
    for roll, left in ((14, 2), (15, 1)):
        table.secret_dice.load_totals(roll)
        await table.ann.run("device use", device="Scope prototype")
        assert bugs(table) == (0, left)
    await table.ann.click(await do(table.ann, "Scope", "Build by hand"), "Pay $400")
    await table.ann.run("craft next", project="Scope")
    await advance(table, "1 day")
    await table.ann.run("inventory use", item="Scope", name="Spare")
    await advance(table, "6 days", 12)
    assert (invention(table).known, table.db.device("Scope prototype").notes) == ((), ())
    table.secret_dice.load_totals(16)
    await table.ann.run("device use", device="Spare")
    assert (len(table.db.device("Spare").notes), bugs(table)) == (2, (0, 1))


async def test_the_gm_writes_in_a_bug(table):
    await seat(table)
    await built(table)
    await do(table.gm, "Scope", "Remove a bug")
    await do(table.gm, "Scope", "Add a bug", {"Name": "Hums"})
    await do(table.gm, "Scope", "Write in a bug", {"Name": "Glows", "Description": "Green."})
    assert [str(bug) for bug in secrets(table).bugs] == ["Glows (minor): Green."]


async def test_scrounged_parts_outlast_a_failure_but_not_a_critical_one(table):
    await seat(table, "Engineer 14, Per 15, Quick Gadgeteer")
    await propose(table)
    table.secret_dice.load_totals(13, 9, 13, 18)
    await approve(table)
    await table.ann.run("craft next", project="Scope", rolled="10")
    assert (table.db.rolls, invention(table).scrounged_parts) == ([(10, 9)], None)
    table.dice.load(6)
    await table.ann.run("craft next", project="Scope", rolled="9")
    for parts in (0, None):
        await table.ann.run("craft next", project="Scope")
        assert (invention(table).scrounged_parts, spent(table)) == (parts, 500)


async def test_a_player_cannot_claim_an_advantage_in_a_proposal(table):
    await seat(table)
    await propose(table, inventor="quick")
    assert table.db.pending == []
    await do(table.ann, "Ada", "Gadgeteer", {"Inventor": "quick"})
    await propose(table, inventor="gadgeteer")
    assert table.db.pending[0].terms.inventor == "gadgeteer"


async def test_a_new_inventions_quote_follows_the_character_who_is_picked(table):
    await seat(table)
    await table.ann.run("character add", name="Cy", skills="Engineer 15, Quick Gadgeteer")
    await table.catch_up()
    form = await table.ann.click(await table.ann.click(table.board, "New…"), "GURPS 4e invention")
    idea = {"Name": "Scope", "Pitch": "Far.", "Complexity": "average", "Retail": "2k"}
    review = await table.ann.submit(form, idea | {"Skills": "Engineer"})
    assert "$100,000" in review
    review = await table.ann.submit(await table.ann.tap(review, "Who and"), {"Character": "Cy"})
    assert "Scrounging" in review
    await table.ann.click(review, "Propose it")
    assert table.db.pending[0].terms.quick


async def test_changing_a_proposal_keeps_the_gms_terms(table):
    await seat(table)
    await propose(table, terms={"description": 2})
    review = await do(table.ann, "Scope", "Change it", {"Retail": "$900"})
    assert "Against 12 (Engineer 20, average -10, description +2)" in review
    await table.ann.click(review, "Propose it")
    (asked,) = table.db.pending
    assert (asked.terms.retail, asked.terms.description) == (900, 2)


@pytest.mark.parametrize(
    ("trait", "minutes"), [("Gadgeteer", (30, 180)), ("Quick Gadgeteer", (3, 30))]
)
async def test_analysing_and_modifying_a_gadget(table, trait, minutes):
    await seat(table, f"Engineer 20, Mechanic 12, {trait}")
    await table.gm.run("device add", name="Orb", reliability=12, rate="weekly", tender="Ada")
    figures = {"Complexity": "complex", "Skill": "Engineer", "ahead": "1"}
    table.dice.load(3, 3)
    table.secret_dice.load_totals(9, 11).load(4)
    assert f"{minutes[0]} minutes" in await do(table.ann, "Orb", "Analyse", figures)
    done = await do(table.ann, "Orb", "Modify as a", figures | {"Change": "It flies."})
    assert f"{minutes[1]} minutes" in done
    assert table.db.secret_rolls == [(9, 11), (11, 11)]
    assert table.db.device("Orb").notes == ("Modified: It flies.",)
    assert unseen_bugs(table.db.campaign, table.db.device("Orb")) == (TABLE_BUG,) * 2


async def test_a_hidden_rival_works_by_itself_and_can_be_revealed(table):
    await seat(table)
    await table.gm.run("character add", name="Moriarty", skills="Engineer 22", hidden=True)
    idea = {"pitch": "Doom.", "complexity": "average", "retail": "9k", "skills": "Engineer"}
    await table.gm.run("craft propose", name="Ray", character="Moriarty", **idea)
    await advance(table, "4 weeks", 9, 13, 9)
    assert (invention(table, "Ray").step, spent(table)) == (Step.BUILT, 0)
    await table.gm.click(await table.gm.run("gm reveal", thing="Ray"), "Reveal")
    assert not table.db.device("Ray prototype").hidden
    await conceived(table)
    assert "Pay $102,000: Scope" in (await table.ann.open("Scope")).buttons


async def test_decrees_overrides_and_undo(table):
    await seat(table)
    await propose(table)
    await approve(table)
    await table.gm.run("gm decree", thing="Scope", outcome="critical failure")
    await advance(table, "1 day", 9)
    assert secrets(table).flawed_theory
    await attempt(table, 6, 6)
    await table.gm.click(await table.gm.run("gm undo"), "Undo")
    assert (spent(table), invention(table).facilities) == (0, None)
    await table.gm.run("gm set", thing="Scope", figure="step", to="built")
    assert invention(table).prototype == table.db.device("Scope prototype").id


async def test_an_invention_under_way_is_loaded_from_a_spreadsheet(table):
    await seat(table)
    await table.bob.run("character add", name="Bea", skills="Engineer 20")
    sheet = (
        "Invention,Lead,Complexity,Retail,Skills,Step,Hours left,Assistants,Flawed theory\n"
        "Scope,Ada,average,2000,Engineer,prototype,32,Bea,yes\n"
    )
    await load(table.gm, typed(sheet))
    assert (invention(table).due, secrets(table).flawed_theory, spent(table)) == (2 * DAY, True, 0)
    assert "Flawed theory" not in Book.of(await workbook(table.ann)).row("Inventions", "Scope")
    book = Book.of(await workbook(table.gm))
    assert await changes_nothing(table.gm, book.file)
    book.row("Inventions", "Scope")["Lead"] = "Bea"
    book.row("Inventions", "Scope").update(
        {"Step": "built", "Hours left": "", "Unseen bugs": "Cuts out (major); Bites (major)"}
    )
    await load(table.gm, book.file)
    assert (invention(table).step, bugs(table)) == (Step.BUILT, (2, 0))
    assert invention(table).payer == table.db.character("Bea").id


@pytest.mark.parametrize("game", ["Lensman", "DC Heroes", None])
async def test_other_tables_see_nothing_of_it(table, game):
    await table.start(**{"game": game} if game else {})
    skills = "Mechanic 12, Gadgeteer"
    await table.ann.run("character add", name="Kim", skills=skills)
    await table.gm.run("device add", name="Orb", reliability=12, rate="weekly", tender="Kim")
    seen = [await table.ann.open(name) for name in ("Kim", "Orb")]
    seen += [await table.ann.click(table.board, "New…"), await table.ann.run("help")]
    labels = " ".join(label for each in seen for label in (*each.buttons, *each.entries))
    assert not any(word in labels for word in ("4e", "Gadgeteer", "Analyse"))


async def test_a_4th_edition_table_is_not_offered_lensman(table):
    await seat(table)
    await built(table)
    new, topics = await table.ann.click(table.board, "New…"), await table.ann.run("help")
    assert "GURPS 4e invention" in new.buttons
    assert "Invention" not in new.buttons
    assert "Invent something" not in topics.entries
    assert "/inventory sell" in (await table.ann.choose(topics, "Invent in GURPS 4e")).tappable


async def test_the_terms_forms_say_what_each_term_means(table):
    await seat(table)
    await conceived(table)
    terms = await do(table.gm, "Scope", "Terms")
    form = await table.gm.click(terms, "Facilities and tests…")
    assert Terms.hints["related_facilities"] in str(form.modal)
    assert Terms.hints.keys() == {field.name for field in fields(Terms)}

"""What every campaign's panels do: characters, proposals, and the GM's controls and forms."""

from decimal import Decimal

import pytest

from bot.campaign.roster import SheetProposal
from bot.engine.approval import Proposal
from bot.engine.characters import Character
from bot.engine.decrees import Decree
from bot.engine.state import CampaignState, GMChannel, Schedule, Settings
from bot.games.lensman.project import Project, ProjectSecrets
from tests.cogs.workshop import approved, propose, seat_kim
from tests.harness import CHECKBOX, RADIO, preset


def controls(panel):
    return {label.removesuffix("…") for label in panel.buttons + panel.entries}


def only(table, kind):
    (record,) = table.db.all(kind)
    return record


async def fill(seat, panel, label, answers=None):
    return await seat.submit(await seat.tap(panel, label), answers)


async def form_with(table, card, label):
    """Whichever form of terms asks for this."""
    terms = await table.gm.click(card, "Terms")
    for button in terms.buttons:
        if label in (form := await table.gm.click(terms, button)).fields:
            return form
    raise AssertionError(label)


async def test_a_table_that_has_named_its_game_is_asked_only_for_that_games_figures(table):
    await table.start(game="Lensman")
    new = await table.ann.click(table.board, "New…")
    assert not {"Crew", "Hidden GURPS rival"} & controls(new)
    form = await table.ann.tap(new, "GURPS character")
    assert list(form.fields) == ["Name", "Skills", "HT"]
    await table.ann.submit(form, {"Name": "Kim", "Skills": "Physics 14", "HT": "13"})
    assert (table.db.stats().skills, table.db.stats().ht) == ({"Physics": 14}, 13)


async def test_a_gm_adds_a_crew_and_a_rival_and_reveals_the_rival(table):
    gm = table.gm
    await table.start()
    crew = {"Name": "Techs", "Size": "5", "Skills": "Mechanic 12"}
    await fill(gm, await gm.click(table.board, "New…"), "Crew", crew)
    await fill(gm, await gm.open("Techs"), "Size of the crew", {"Size": "7"})
    assert only(table, Character).size == 7
    posts = len(table.posts())
    rival = await fill(gm, await gm.click(table.board, "New…"), "Hidden rival", {"Name": "Helmuth"})
    assert len(table.posts()) == posts
    await gm.tap(rival, "Reveal")
    assert not any(person.hidden for person in table.db.all(Character))
    assert "Helmuth" in table.last_post


async def test_a_characters_panel_edits_sends_away_gives_and_removes(table):
    ann = table.ann
    await seat_kim(table)
    panel = await ann.open("Kim")
    dropped = {"Skills": "IQ 12", "Or pick": ["Physics", "Mechanic"]}
    await fill(ann, panel, "Skills", dropped)
    await fill(ann, panel, "Health", {"HT": "12"})
    stats = table.db.stats()
    assert (stats.skills, stats.iq, stats.ht) == ({"Engineering (Ultrawave)": 16}, 12, 12)
    await fill(ann, panel, "Send away")
    assert only(table, Character).away
    assert "Send away" not in controls(panel)
    await ann.tap(panel, "Call back")
    assert not only(table, Character).away

    await fill(table.gm, await table.gm.open("Kim"), "Give to a player", {"Player": table.bob})
    assert not {"Skills", "Remove", "Set a figure"} & controls(await ann.open("Kim"))
    await table.bob.tap(await table.bob.tap(await table.bob.open("Kim"), "Remove"), "Remove Kim")
    assert table.db.all(Character) == []


async def test_a_figure_is_picked_from_a_menu_and_starts_from_its_value(table):
    gm = table.gm
    await seat_kim(table)
    panel = await gm.open("Kim")
    form = await gm.choose(await gm.tap(panel, "Set a figure"), "Physics")
    assert form.form == {"Physics": "14", "Reason": ""}
    await gm.submit(form, {"Physics": "17"})
    form = await gm.choose(await gm.tap(panel, "Set a figure"), "Doesn't sleep")
    await gm.submit(form, {"Doesn't sleep": True})
    assert (table.db.stats().skills["Physics"], table.db.stats().doesnt_sleep) == (17, True)
    assert (await gm.run("gm set", thing="Kim", figure="ht")).form["HT"] == "10"


async def test_more_figures_than_a_message_holds_can_all_be_picked(table):
    await seat_kim(
        table, ", ".join(f"Lore{chr(97 + n // 26)}{chr(97 + n % 26)} 9" for n in range(99))
    )
    figures = await table.gm.run("gm set", thing="Kim")
    first = figures.entries
    assert {"Loreaa", "Loredu", "HT", "Will"} <= {
        *first,
        *(await table.gm.click(figures, "More figures")).entries,
    }


async def test_a_decree_is_made_and_lifted(table):
    await seat_kim(table)
    panel = await table.gm.open("Kim")
    await fill(table.gm, panel, "Decree its", {"Outcome": "failure"})
    assert only(table, Decree).outcome == "failure"
    await table.gm.tap(panel, "Lift the decree")
    assert table.db.all(Decree) == []


async def test_the_gms_home_panel_runs_the_campaign(table):
    gm = table.gm
    await seat_kim(table, funds="100")
    assert not {"Funds", "Undo"} & controls(await table.ann.click(table.board, "GM"))
    home = await gm.click(table.board, "GM")
    await fill(gm, home, "Funds", {"Add": "50"})
    await fill(gm, home, "Funds", {"Take": "20"})
    await gm.tap(await gm.tap(home, "Undo"), "Undo")
    assert only(table, CampaignState).funds == 150
    await gm.submit(await gm.choose(await gm.tap(home, "Set a figure"), "Funds"), {"Funds": "9"})
    assert "To the next news" not in controls(home)
    await fill(gm, home, "Income", {"Income": "10"})
    assert "To the next news" in controls(home)
    await fill(gm, home, "Advance time", {"By": "1 week"})
    assert only(table, CampaignState).funds == 19

    await fill(gm, home, "Settings", {"Hand dice": "no"})
    await fill(gm, home, "Lensman rules", {"Tech stage": "3"})
    settings = only(table, Settings)
    assert (settings.hand_dice, settings.parts[0].tech_stage) == (False, 3)
    await fill(gm, home, "Schedule", {"Hour": "5", "Days": "3"})
    await gm.tap(home, "Pause the tick")
    tick = only(table, Schedule)
    assert (tick.hour, tick.days, tick.next_tick) == (5, 3, None)
    await gm.tap(home, "Resume the tick")
    assert only(table, Schedule).next_tick

    await fill(gm, home, "Add a GM", {"User": table.bob})
    assert only(table, CampaignState).gms == (gm.id, table.bob.id)
    await fill(gm, home, "Remove a GM", {"User": table.bob})
    assert only(table, CampaignState).gms == (gm.id,)
    assert (await gm.tap(home, "Export")).files
    assert "for GMs only" in await gm.tap(home, "Secrets")


async def test_a_proposal_is_returned_edited_and_approved_from_its_panel(table):
    ann, gm = table.ann, table.gm
    await table.start()
    await gm.run("time advance", by="1 day")
    await ann.run("character add", name="Kim", skills="IQ 12, FP 11, Physics 14", ht=13, wealth=4)
    assert "HT 13" in table.last_post
    assert "→" not in table.last_post
    assert controls(await table.bob.open("Kim")) == {"History", "Board"}
    asked = only(table, SheetProposal).terms

    await gm.tap(await gm.open("Kim"), "Return")
    await fill(ann, await ann.open("Kim"), "Edit")
    assert only(table, SheetProposal).terms == asked
    await fill(ann, await ann.open("Kim"), "Edit", {"Skills": "Physics 13, HT 11"})
    await gm.tap(await gm.open("Kim"), "Approve")
    assert (table.db.stats().skills, table.db.stats().ht) == ({"Physics": 13}, 11)


@pytest.mark.parametrize(("seat", "label"), [("ann", "Withdraw"), ("gm", "Veto")])
async def test_a_proposal_is_ended_from_its_panel(table, seat, label):
    await seat_kim(table)
    await propose(table)
    user = getattr(table, seat)
    await user.tap(await user.open("Spy-ray"), label)
    assert table.db.all(Proposal) == table.db.all(Project) == []


async def test_each_term_has_the_input_that_suits_it_and_an_untouched_form_changes_nothing(table):
    await seat_kim(table)
    card = await propose(table, parts_cost="1,234.56")
    before, fields = only(table, Proposal), {}
    terms = await table.gm.click(card, "Terms")
    for label in terms.buttons[:-2]:
        form = await table.gm.click(terms, label)
        fields |= form.fields
        await table.gm.submit(form)
    assert only(table, Proposal) == before
    assert table.last_post == card
    assert (fields["Complexity"]["type"], preset(fields["Complexity"])) == (RADIO, "average")
    assert fields["Impossible"]["type"] == fields["Seen in use"]["type"] == CHECKBOX
    assert {"Note", "Base price", "Theory skills"} <= fields.keys()


async def test_a_typo_in_one_term_keeps_the_other_edits(table):
    gm = table.gm
    await seat_kim(table)
    form = await form_with(table, await propose(table), "Stages ahead")
    refused = await gm.submit(form, {"Complexity": "simple", "Stages ahead": "two-ish"})
    assert only(table, Proposal).terms.complexity == "average"
    await gm.submit(await gm.click(refused, "Correct it"), {"Stages ahead": "1"})
    terms = only(table, Proposal).terms
    assert (terms.complexity, terms.stages_ahead) == ("simple", 1)


async def test_a_note_survives_other_forms_and_a_secret_posts_nothing(table):
    gm = table.gm
    await seat_kim(table)
    await propose(table, parts_cost="500")
    await gm.submit(await form_with(table, table.last_post, "Note"), {"Note": "Careful."})
    await gm.submit(await form_with(table, table.last_post, "Parts cost"), {"Parts cost": ""})
    card = table.last_post
    await gm.submit(await form_with(table, card, "Impossible"), {"Impossible": True})
    assert table.last_post == card
    assert only(table, ProjectSecrets).impossible
    assert (only(table, Proposal).note, only(table, Proposal).terms.parts_cost) == (
        "Careful.",
        None,
    )


async def test_a_form_cannot_undo_a_change_made_since_it_was_opened(table):
    await seat_kim(table)
    await approved(table, retail_price="10k")
    form = await form_with(table, await table.gm.run("invent status", project="Spy-ray"), "Lab")
    await table.gm.run("gm set", thing="Spy-ray", figure="lab", to="9k")
    assert "has changed since" in await table.gm.submit(form)
    assert only(table, Project).terms.lab == Decimal(9000)


async def test_starting_leads_through_the_game_the_tick_and_the_gm_channel(table):
    gm, vault = table.gm, table.new_channel("vault", private_to=table.gm)
    welcome = await table.start()
    assert "Only this campaign's GMs" in await table.ann.click(welcome, "Game")
    steps = await fill(gm, welcome, "Game", {"What the table plays": "DC Heroes"})
    assert steps.private
    assert only(table, Settings).game == "DC Heroes"
    when = {"Weekday": "Friday", "Hour": "19:00", "Time zone": "London"}
    await fill(gm, steps, "Weekly tick", when)
    tick = only(table, Schedule)
    assert (tick.weekday, tick.hour, tick.zone) == (4, 19, "Europe/London")
    await fill(gm, steps, "Game", {"What the table plays": "Several games"})
    assert only(table, Settings).game is None
    await fill(gm, steps, "GM channel", {"Channel": vault})
    assert only(table, GMChannel).channel == vault.id


@pytest.mark.parametrize("already_gone", [False, True])
async def test_deleting_a_campaign_removes_its_board(table, already_gone):
    await table.start()
    if already_gone:
        table.env.backend.delete_message(table.channel.id, table.board.stored[0].id)
    assert "is deleted" in await table.gm.click(await table.gm.run("campaign delete"), "Delete")
    await table.catch_up()
    assert table.boards() == []

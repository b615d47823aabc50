"""What a GM is shown of figures, terms and secrets."""

import pytest

from bot.games.dc_heroes import DC_HEROES
from bot.games.gurps import LENSMAN
from tests.cogs.tapped import do
from tests.cogs.test_rival_proposals import PROPOSALS
from tests.cogs.workshop import KIM, propose, seat_kim, set_terms


async def test_only_the_figures_of_the_tables_games_are_listed(table):
    await seat_kim(table, game=LENSMAN)
    gm = table.gm
    listed = (await do(gm, "Kim", "Set a figure")).entries
    assert {"Doesn't sleep", "HT", "Physics"} <= {*listed}
    assert not {"Gadgetry", "Hero points", "Genius"} & {*listed}
    assert not await gm.complete("gm set", "figure", "gadgetry", thing="Kim")
    assert "Column shifts" not in (await gm.run("gm set", thing="the campaign")).entries
    await gm.run("time advance", by="1 day")
    await table.bob.run("character add", name="Worsel", skills="Physics 12")
    assert "Gadgetry" not in (await do(gm, "Worsel", "Set a figure")).entries

    await gm.run("gm set", thing="Kim", figure="gadgetry", to="5")
    assert table.db.hero("Kim").gadgetry == 5
    assert "Gadgetry" in (await do(gm, "Kim", "Set a figure")).entries


async def test_a_hero_has_no_gurps_figures_listed(table):
    await table.start(game=DC_HEROES)
    await table.ann.run("character add", name="Zed", gadgetry=10)
    listed = (await do(table.gm, "Zed", "Set a figure")).entries
    assert "Gadgetry" in listed
    assert not {"HT", "Skills", "Doesn't sleep"} & {*listed}


@pytest.mark.parametrize("typed", ["doesnt sleep", "Doesn't sleep", "doesnt_sleep"])
async def test_doesnt_sleep_is_taken_with_or_without_its_apostrophe(table, typed):
    await seat_kim(table)
    assert "doesn't sleep" in await table.gm.run("gm set", thing="Kim", figure=typed, to="yes")
    assert table.db.stats().doesnt_sleep


@pytest.mark.parametrize("command", [each for each in PROPOSALS if each != "character add"])
async def test_every_term_has_a_hint(table, command):
    await table.start()
    await table.ann.run("character add", name="Kim", skills=KIM, gadgetry=8)
    await table.ann.run(command, **PROPOSALS[command])
    card = table.last_post
    for group in (await table.gm.click(card, "Terms")).buttons:
        answer = await table.gm.click(await table.gm.click(card, "Terms"), group)
        for box in answer.modal["components"] if answer.modal else ():
            assert box.get("description") not in (None, "It may be empty."), box["label"]


async def test_a_characters_terms_are_those_of_the_games_that_the_table_plays(table):
    await table.start(game="Lensman")
    await table.ann.run("character add", name="Kim", skills=KIM)
    await table.gm.run("time advance", by="1 day")
    await table.ann.run("character edit", name="Kim", skills="Physics 19")
    terms = await table.gm.click(table.last_post, "Terms")
    assert "Doesn't sleep" in terms
    assert "hero points" not in terms.text.lower()


async def test_secrets_tell_of_each_gremlin_once(table):
    await seat_kim(table)
    gm = table.gm
    await gm.run("invent add", name="Ray", complexity="simple", step="production", base_price="$9")
    await gm.run("gm gremlin", project="Ray", do="add", name="Loose wire")
    assert (await gm.run("gm secrets")).text.count("Loose wire") == 1

    await gm.run("inventory add", item="Ray", copies=3)
    for _ in range(3):
        await gm.run("inventory use", item="Ray")
    assert (await gm.run("gm secrets")).text.count("Loose wire") == 2  # The copies share one.


async def test_an_approved_combination_does_not_wait_for_hours(table):
    await seat_kim(table)
    await table.ann.run("combine propose", **PROPOSALS["combine propose"] | {"kind": "hasty"})
    card = table.last_post
    await table.gm.react(card, "✅")
    for shown in (card, await table.ann.open("Ray")):
        assert "Takes no game time." in shown


async def test_a_quote_for_proposing_again_has_the_terms_that_the_gm_set(table):
    await seat_kim(table)
    await set_terms(table, await propose(table), "Research cost: $777\nWorkshop tech stage: 3")
    asked = {"complexity": "average", "skills": "Physics"}
    quote = await table.ann.run("invent quote", name="Spy-ray", **asked)
    assert "$777" in quote
    assert "Tech Stage 3" in quote
    assert "$777" not in await table.ann.run("invent quote", name="Other", **asked)
    await propose(table)
    assert table.db.pending[0].terms.research_cost == 777

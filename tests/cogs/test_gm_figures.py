"""What a GM is shown of figures, terms and secrets."""

import pytest

from bot.games.dc_heroes import DC_HEROES
from bot.games.gurps import LENSMAN
from tests.cogs.tapped import do
from tests.cogs.test_rival_proposals import PROPOSALS
from tests.cogs.workshop import KIM, seat_kim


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

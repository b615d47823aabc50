"""Whatever people have done, a campaign's own workbook changes nothing, then or later."""

import pytest

from bot.campaign.spreadsheet.tabs import all_tabs
from bot.games.catalog import CATALOG
from tests.cogs.spreadsheets import Book, changes_nothing, load, workbook
from tests.harness import open_table
from tests.random_play import Crowd
from tests.test_random_play import SEEDS

ROUNDS, MOVES = 3, 60


def without_marks(file):
    """Every cell is then read, and compared with the campaign."""
    book = Book.of(file)
    for rows in book.values():
        for row in rows:
            row.pop("Mark", None)
    return book.file


def hidden_names(db):
    tabs = all_tabs(CATALOG).values()
    return {(t.noun, entry.name) for t in tabs for entry in t.entries(db.campaign) if entry.hidden}


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_campaigns_own_workbook_changes_nothing(tmp_path, seed):
    async with open_table(tmp_path, seed=seed, secret_seed=seed + 1000) as table:
        crowd, earlier = Crowd(table, seed + 900), []
        await crowd.sit_down()
        for _ in range(ROUNDS):
            for _ in range(MOVES):
                await crowd.move()
            gm = await crowd.gm()
            file = await workbook(gm)
            for each in (*earlier, file, without_marks(file), await workbook(table.bob)):
                assert await changes_nothing(gm, each)
            there = table.new_channel("annex")
            await gm.run("campaign start", there, name="Annex")
            await load(gm, file, there)
            assert hidden_names(table.db) <= hidden_names(table.db.of(there))
            earlier = [file]
            await table.tick()

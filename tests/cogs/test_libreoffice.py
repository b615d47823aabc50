"""A real spreadsheet program opens the workbook, and what it saves loads the same."""

import asyncio
import shutil

import pytest

from bot.engine.records import Thing
from tests.cogs.spreadsheets import Book, changes_nothing, load, workbook
from tests.cogs.test_loading_a_campaign import campaign_file

pytestmark = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not on PATH")

# Commas, double quotes, UTF-8, cells as shown, and a file for every sheet.
EVERY_SHEET_AS_CSV = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,false,false,false,-1"


async def saved_as(folder, form, *sources):
    out = folder / f"{form[:3]}-from{sources[0].suffix}"
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    options = ("--headless", "--convert-to", form, "--outdir", out)
    if sources[0].suffix == ".csv":
        options += ("--infilter=CSV:44,34,76",)
    process = await asyncio.create_subprocess_exec("soffice", profile, *options, *sources)
    assert await process.wait() == 0
    return sorted(out.iterdir())


def upload(path):
    return path.name, path.read_bytes()


async def loaded_afresh(table, files):
    """The things of a new campaign into which these files were loaded."""
    there = table.new_channel("annex")
    await table.gm.run("campaign start", there, name="Annex")
    for file in files:
        await load(table.gm, file, there)
    return table.db.of(there).all(Thing)


async def test_each_form_that_it_saves_loads_the_same(table, tmp_path):
    await table.start(funds="50k")
    await load(table.gm, campaign_file())
    await table.gm.run("character add", name="=1+1", skills="Physics 12", hidden=True)
    await table.gm.run("character add", name="Zoë; @home")
    file, source = await workbook(table.gm), tmp_path / "book.xlsx"
    source.write_bytes(file[1])
    expected = await loaded_afresh(table, [file])
    assert len(expected) == len(table.db.all(Thing))
    # So that a cell which only looks edited would change something.
    await table.gm.run("time advance", by="3 weeks")
    await table.gm.run("character edit", name="Thorndyke", ht=15, skills="Physics 9")

    for form in ("xlsx", "ods"):
        (saved,) = await saved_as(tmp_path, form, source)
        assert await changes_nothing(table.gm, upload(saved))
        assert await loaded_afresh(table, [upload(saved)]) == expected

    await saved_as(tmp_path, EVERY_SHEET_AS_CSV, source)
    filled = [title for title, rows in Book.of(file).items() if rows and "Mark" in rows[0]]
    tabs = [tmp_path / "csv-from.xlsx" / f"book-{title}.csv" for title in filled]
    assert await loaded_afresh(table, map(upload, tabs)) == expected
    # Opening a CSV file is when a spreadsheet takes text for a formula, or for a number.
    for saved in (*tabs, *await saved_as(tmp_path, "ods", *tabs)):
        assert await changes_nothing(table.gm, upload(saved))

"""The campaign's workbook, and what becomes of one that is edited and loaded back."""

import io
import re
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.campaign.spreadsheet.marks import heading_key
from bot.campaign.spreadsheet.tabs import all_tabs, columns_of
from bot.common.spreadsheets import escaped, unescaped
from bot.engine.characters import Character
from bot.games.catalog import CATALOG
from tests.cogs.spreadsheets import Book, changes_nothing, load, preview, workbook
from tests.cogs.workshop import seat_kim


@pytest.fixture
async def book(table):
    await seat_kim(table, funds="5k")
    await table.gm.run("character add", name="Worsel", skills="Physics 18; IQ 15")
    await table.gm.run("character add", name="Helmuth", skills="Physics 20", hidden=True)
    return Book.of(await workbook(table.gm))


async def test_an_empty_campaigns_workbook_is_the_template(table):
    await table.start()
    file = await workbook(table.gm)
    book = Book.of(file)
    assert list(book) == [*all_tabs(CATALOG), "Accounts", "Guide"]
    assert await changes_nothing(table.gm, file)
    book["Characters"].append({"Name": "Ada", "HT": 12})
    await load(table.gm, book.file)
    assert table.db.stats("Ada").ht == 12


async def test_the_accounts_add_up(table, book):
    await table.gm.run("campaign funds", take="1,250.50", reason="Fuel")
    rows = Book.of(await workbook(table.ann))["Accounts"]
    assert [(row["Amount"], row["Balance"]) for row in rows] == [
        ("5000", "5000"),
        ("-1250.5", "3749.5"),
    ]


@pytest.mark.parametrize("saved", [lambda b: b.file, lambda b: b.as_csv("Characters")])
async def test_only_edited_cells_count(table, book, saved):
    await table.gm.run("character edit", name="Worsel", ht=14, skills="Physics 19")
    await table.gm.run("character rename", name="Worsel", to="Worsel of Velantia")
    book.row("Characters", "Worsel").update(DX=13, IQ="")
    book["Characters"] = [dict(reversed(row.items())) for row in reversed(book["Characters"])]
    await load(table.gm, saved(book))
    worsel = table.db.stats("Worsel of Velantia")
    assert (worsel.ht, worsel.skills, worsel.dx, worsel.iq) == (14, {"Physics": 19}, 13, None)
    assert await changes_nothing(table.gm, saved(book))


async def test_a_missing_row_deletes_nothing_and_an_unedited_one_brings_nothing_back(table, book):
    await table.gm.run("character remove", name="Worsel")
    book["Characters"].remove(book.row("Characters", "Kim"))
    assert "not brought back" in await preview(table.gm, book.file)
    assert await changes_nothing(table.gm, book.file)

    book.row("Characters", "Worsel")["HT"] = 13
    await load(table.gm, book.file)
    assert (table.db.stats("Worsel").iq, table.db.stats("Worsel").ht) == (15, 13)
    assert await changes_nothing(table.gm, book.file)


async def test_a_new_name_renames_but_on_a_copied_row_it_adds(table, book):
    kim = table.db.character().id
    book.row("Characters", "Kim")["Name"] = "Kinnison"
    book["Characters"].insert(0, book.row("Characters", "Worsel") | {"Name": "Tregonsee"})
    await load(table.gm, book.file)
    assert table.db.names(Character) == ["Kinnison", "Worsel", "Tregonsee", "Helmuth"]
    assert (table.db.character("Kinnison").id, table.db.stats("Tregonsee").iq) == (kim, 15)
    assert await changes_nothing(table.gm, book.file)


async def test_in_another_campaign_every_row_is_new_and_the_hidden_stay_hidden(table, book):
    there = table.new_channel("annex")
    await table.gm.run("campaign start", there, name="Annex")
    await table.gm.run("character add", there, name="Nadreck")
    for row in book["Characters"]:
        del row["Hidden"]
    await load(table.gm, book.file, there)
    people = {person.name: person.hidden for person in table.db.of(there).all(Character)}
    assert people == {"Nadreck": False, "Kim": False, "Worsel": False, "Helmuth": True}
    assert table.db.of(there).stats() == table.db.stats()
    assert not any("Helmuth" in post for post in table.posts(there))


async def test_a_row_follows_its_thing_when_that_is_revealed(table, book):
    await table.gm.run("gm reveal", thing="Helmuth")
    book.row("Characters", "Helmuth")["HT"] = 15
    await load(table.gm, book.file)
    assert [person.hidden for person in table.db.all(Character)] == [False] * 3
    assert table.db.stats("Helmuth").ht == 15


async def test_a_cell_neither_reveals_nor_hides(table, book):
    book.row("Characters", "Helmuth")["Hidden"] = "no"
    book.row("Characters", "Kim")["Hidden"] = "yes"
    book.row("Characters", "Worsel")["Mark"] = "mine"
    assert "3 rows cannot be used" in await preview(table.gm, book.file)


async def test_a_players_workbook_has_no_secrets_and_loads_without_touching_them(table, book):
    file = await workbook(table.ann)
    with zipfile.ZipFile(io.BytesIO(file[1])) as archive:
        assert not any(b"Helmuth" in archive.read(name) for name in archive.namelist())
    assert "Hidden" not in Book.of(file).row("Characters", "Kim")
    assert await changes_nothing(table.gm, file)


async def test_users_text_stays_text(table):
    await table.start()
    names = [
        "=1+1",
        "+x",
        "-x",
        "@x",
        "a;=b",
        "'=c",
        "007",
        "12",
        "1e5",
        "TRUE",
        "http://x.example",
    ]
    for name in names:
        await table.gm.run("character add", name=name)
    file = await workbook(table.gm)
    with zipfile.ZipFile(io.BytesIO(file[1])) as archive:
        assert not re.search(rb"<f>|<hyperlink", archive.read("xl/worksheets/sheet1.xml"))
        assert not re.search(rb"(<t>|;)[=+@-]", archive.read("xl/sharedStrings.xml"))
    there = table.new_channel("annex")
    await table.gm.run("campaign start", there, name="Annex")
    await load(table.gm, file, there)
    assert table.db.of(there).names(Character) == names


@given(st.text("';=+-@\" a"))
def test_escaping_is_undone_exactly(text):
    assert unescaped(escaped(text)) == text
    assert not re.search(r'(^|;)[\s"]*[=+@-]', escaped(text))


@pytest.mark.parametrize("tab", all_tabs(CATALOG).values(), ids=lambda tab: tab.title)
def test_a_mark_tells_all_of_a_tabs_columns_apart(tab):
    columns = columns_of(tab)
    assert len({heading_key(column) for column in columns}) == len(columns)


async def test_a_level_that_only_a_gm_can_set_reaches_another_campaign(table, book):
    for skill, level in (("Physics", "100"), ("Mechanic", "0")):
        await table.gm.run("gm set", thing="Kim", figure=skill, to=level)
    there = table.new_channel("annex")
    await table.gm.run("campaign start", there, name="Annex")
    await load(table.gm, await workbook(table.gm), there)
    skills = {"Physics": 100, "Engineering (Ultrawave)": 16, "Mechanic": 0}
    assert table.db.of(there).stats().skills == skills

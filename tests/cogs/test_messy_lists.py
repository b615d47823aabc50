"""Lists that were kept with no thought of the bot."""

import pytest

from bot.engine.characters import Character
from bot.games.devices.device import Device
from tests.cogs.spreadsheets import Book, changes_nothing, load, preview, sample, typed, workbook
from tests.cogs.workshop import seat_kim


async def test_each_skill_may_have_a_column(table):
    await seat_kim(table)
    before = table.db.stats().skills
    crew = typed("Crew\nName,Mechanic,Engineer (Drives),Money\nAda,14,12,300\nKim,9,-,\nBo,,11,\n")
    await load(table.gm, crew)
    assert table.db.stats("Ada").skills == {"Mechanic": 14, "Engineer (Drives)": 12}
    assert table.db.stats("Bo").skills == {"Engineer (Drives)": 11}
    assert table.db.stats().skills == before | {"Mechanic": 9}
    assert await changes_nothing(table.gm, crew)


async def test_any_column_can_be_taken_for_a_skill(table):
    await table.start()
    shown = await preview(table.gm, typed("Character,Fencing,Stealth,Age\nAda,14,12,30\n"))
    for heading in ("Fencing", "Stealth"):
        shown = await table.gm.choose(await table.gm.choose(shown, heading), "One skill's level")
    await table.gm.click(shown, "Apply")
    assert table.db.stats("Ada").skills == {"Fencing": 14, "Stealth": 12}


async def test_a_skills_column_can_be_added_to_the_workbook(table):
    await seat_kim(table)
    before, book = table.db.stats().skills, Book.of(await workbook(table.gm))
    book.row("Characters", "Kim")["Chemistry"] = "13"
    await load(table.gm, book.file)
    assert table.db.stats().skills == before | {"Chemistry": 13}


async def test_a_bad_level_is_reported_against_its_column(table):
    await table.start()
    shown = await preview(table.gm, typed("Name,Physics\nAda,14\nBo,good\nCy,900\n"))
    assert "Row 3 “Physics” (B)" in shown
    assert "Row 4 “Physics” (B)" in shown
    assert "Apply" not in shown.buttons


@pytest.mark.parametrize("heading", ["Mechanic", "Engineer"])
async def test_names_under_a_skill_are_tenders(table, heading):
    await seat_kim(table)
    await load(table.gm, typed(f"Name,{heading}\nPump,Kim\n"))
    assert [device.tender for device in table.db.all(Device)] == [table.db.character().id]


async def test_an_empty_table_is_told_once_all_that_its_tenders_need(table):
    await table.start()
    shown = await preview(table.gm, sample("ship.csv"))
    for line in ("5 rows", "Rows 5, 6", "Rows 7, 8", "Row 13", "with the skill Mechanic"):
        assert line in shown
    await load(table.gm, typed("Name,Mechanic\nThorndyke,15\nCardynge,12\nKinnison,13\n"))
    await table.gm.click(await table.gm.click(shown, "Check again"), "Apply")
    assert len(table.db.all(Device)) == 8


async def test_a_name_that_may_be_misspelt_is_pointed_out(table):
    await table.start()
    rows = "Device,Ship\nBergenholm,Dauntless\nPrimary beam A,Dauntles\nPrimary beam B,\n"
    shown = await preview(table.gm, typed(rows))
    assert "Dauntles would be a new vehicle, beside Dauntless" in shown
    assert "new device" not in shown
    await table.gm.click(shown, "Apply")
    shown = await preview(table.gm, typed("Device,Rate\nBergenholme,daily\nBergenholm 2,daily\n"))
    assert shown.text.count("beside Bergenholm") == 1


async def test_a_list_with_no_headings_is_told_what_its_first_row_became(table):
    await table.start()
    shown = await preview(table.gm, typed("Lamp,12,daily\nPump,11,weekly\n"))
    assert "Row 1 is taken for the headings" in await table.gm.choose(shown, "Devices")


@pytest.mark.parametrize("mark", [",", ";"])
async def test_a_list_of_bare_names_is_never_loaded_split(table, mark):
    await table.start()
    names = [f"Smith{mark} John", f"Doe{mark} Jane", f"Roe{mark} Ann"]
    shown = await preview(table.gm, typed("\n".join(["Character", *names])))
    assert "Rows 2, 3, 4" in shown
    assert "Apply" not in shown.buttons
    await load(table.gm, typed("\n".join(["Character", *(f'"{name}"' for name in names)])))
    assert sorted(table.db.names(Character)) == sorted(names)


async def test_a_gadgets_stats_are_its_design(table):
    await seat_kim(table)
    assert "1 gadget" in await load(table.gm, typed("Gadget,Owner,Stats\nRope,Kim,BODY 4\n"))


async def test_another_campaigns_workbook_points_to_export_and_import(table):
    await seat_kim(table)
    book, there = Book.of(await workbook(table.gm)), table.new_channel("annex")
    await table.gm.run("campaign start", there, name="Annex")
    book["Characters"].append(book.row("Characters", "Kim") | {"Name": "Copy"})
    assert "/campaign export" in await preview(table.gm, book.file, there)
    assert "/campaign export" not in await preview(table.gm, book.file)

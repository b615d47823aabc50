"""Loading a GM's own lists: the preview, its menus, and Apply."""

import io
import zipfile

import pytest
import xlsxwriter

from bot.common import spreadsheets
from bot.engine.characters import Character
from tests.cogs.spreadsheets import changes_nothing, load, preview, typed
from tests.cogs.workshop import seat_kim

CREW = typed(
    "The crew,,,\n,,,\nPerson,Skill list,Health,Home\n"
    'Worsel,"Physics 18, Mechanic 12",14,Velantia\nkim,,12,Tellus\n'
)


def xlsx(*cells):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        for cell in cells:
            sheet.write(*cell)
    return "list.xlsx", file.getvalue()


async def test_a_list_comes_in_with_one_press_one_post_and_one_undo(table):
    await seat_kim(table, funds="5k")
    before, posts = table.db.all(Character), len(table.posts())
    shown = await preview(table.gm, CREW)
    for line in ("“Health” → HT", "Left out: “Home”", "Adds 1 character", "Kim: HT 10 → 12"):
        assert line in shown
    assert (table.db.all(Character), len(table.posts())) == (before, posts)

    await table.gm.click(shown, "Apply")
    assert table.db.stats("Worsel").skills == {"Physics": 18, "Mechanic": 12}
    assert (table.db.stats().ht, table.db.stats().level("Physics")) == (12, 14)
    assert table.db.character().owner == table.ann.id
    assert (len(table.posts()), table.last_post.pings) == (posts + 1, [])
    assert await changes_nothing(table.gm, CREW)

    await table.gm.click(await table.gm.run("gm undo"), "Undo")
    assert table.db.all(Character) == before


async def test_only_a_gm_loads_and_only_while_they_are_one(table):
    await seat_kim(table)
    assert "Only this campaign's GMs" in await preview(table.ann, CREW)
    await table.gm.run("campaign add-gm", user=table.bob)
    shown = await preview(table.bob, CREW)
    await table.gm.run("campaign remove-gm", user=table.bob)
    assert "Only this campaign's GMs" in await table.bob.click(shown, "Apply")
    assert table.db.names(Character) == ["Kim"]


async def test_every_bad_row_is_reported_at_once(table):
    await table.start()
    rows = "Name,HT,IQ\nAda,10,10\nBo,tough,900\n\n,12,12\nada,9,9\nCy,#REF!,9\n"
    shown = await preview(table.gm, typed(rows))
    assert "4 rows cannot be used" in shown
    assert "Row 3 “HT” (B): I can't read “tough”" in shown
    assert "“IQ” (C): Iq cannot be that: it must be at most 100" in shown
    assert "Row 5 “Name” (A): Give it a name" in shown
    assert "Row 6 “Name” (A): ada is already in row 2" in shown
    assert "Row 7 “HT” (B): Its formula gave #REF!" in shown
    assert "Apply" not in shown.buttons


async def test_bad_rows_that_do_not_fit_the_card_are_attached(table):
    await table.start()
    rows = "Name,HT,IQ\n" + "".join(f"Clone {n},weak{n},9\n" for n in range(90))
    shown = await preview(table.gm, typed(rows))
    shown = await table.gm.choose(shown, "Characters")
    assert shown.files["in-full.txt"].decode().count("“weak") == 90
    shown = await table.gm.choose(await table.gm.choose(shown, "B: HT"), "Leave it out")
    assert list(shown.files) == ["list.csv"]
    await table.gm.click(shown, "Apply")
    assert len(table.db.all(Character)) == 90


async def test_the_menus_change_the_kind_and_the_columns_across_restarts(table):
    await table.start()
    gm = table.gm
    shown = await preview(gm, typed("Wer,Grips,Zähigkeit\nAda,15,11\n"))
    assert "cannot tell what this holds" in shown
    shown = await gm.choose(shown, "Characters")
    await table.restart()
    shown = await gm.choose(await gm.choose(shown, "C: Zähigkeit"), "IQ")
    shown = await gm.choose(await gm.choose(shown, "B: Grips"), "IQ")
    shown = await gm.choose(await gm.choose(shown, "C: Zähigkeit"), "HT")
    await table.restart()
    await gm.click(shown, "Apply")
    assert (table.db.stats("Ada").iq, table.db.stats("Ada").ht) == (15, 11)


async def test_apply_does_what_was_shown_or_shows_what_it_would_do_now(table):
    await seat_kim(table)
    shown = await preview(table.gm, CREW)
    await table.ann.run("character edit", name="Kim", ht=11)
    shown = await table.gm.click(shown, "Apply")
    assert "has changed since" in shown
    assert "HT 11 → 12" in shown
    assert table.db.names(Character) == ["Kim"]

    await table.gm.run("campaign funds", add="1k")
    await table.gm.click(shown, "Apply")
    assert table.db.names(Character) == ["Kim", "Worsel"]
    entries = table.db.campaign.metadata.entries
    assert "would change nothing" in await table.gm.click(shown, "Apply")
    assert table.db.campaign.metadata.entries == entries


async def test_apply_keeps_what_play_and_other_previews_did_meanwhile(table):
    await seat_kim(table)
    pump = await preview(table.gm, typed("System,Rel.\nPump,12\n"))
    await preview(table.gm, typed("System,Rel.\nPump,15\n"))
    await table.gm.click(pump, "Apply")
    assert table.db.device("Pump").reliability == 12

    fan = await preview(table.gm, typed("System,Rel.\nFan,13\n"))
    await table.gm.run("device add", name="Drive", reliability=14, rate="daily")
    await table.gm.click(fan, "Apply")
    assert [table.db.device(name).reliability for name in ("Pump", "Drive", "Fan")] == [12, 14, 13]


async def test_a_row_that_does_not_say_updates_the_hidden_thing_and_adds_no_open_one(table):
    await table.start()
    await table.gm.run("character add", name="Helmuth", hidden=True)
    posts = len(table.posts())
    await load(table.gm, typed("Character,HT\nHelmuth,13\n"))
    (helmuth,) = table.db.all(Character)
    assert helmuth.hidden
    assert (table.db.stats("Helmuth").ht, len(table.posts())) == (13, posts)


async def test_a_formula_gives_its_saved_value(table):
    await table.start()
    cells = (("A1", "Character"), ("B1", "HT"), ("A2", "Ada"), ("B2", "=1+1", None, 13))
    await load(table.gm, xlsx(*cells))
    assert table.db.stats("Ada").ht == 13


def ods(rows, repeated=1):
    def cell(text):
        attributes = f'office:value-type="string" table:number-columns-repeated="{repeated}"'
        return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"

    row = f'<table:table-row table:number-rows-repeated="{repeated}">{{}}</table:table-row>'
    body = "".join(row.format("".join(map(cell, cells))) for cells in rows)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="List">{body}</table:table>')
    return file.getvalue()


async def test_an_ods_file_loads(table):
    await table.start()
    await load(table.gm, ("list.ods", ods([("Character", "HT"), ("Zoë", "13")])))
    assert table.db.stats("Zoë").ht == 13


def packed(size):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * size)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"x" * (spreadsheets.LARGEST_FILE + 1), "the limit is 4 MB"),
        (lambda: b"a,b\n" * (spreadsheets.MOST_ROWS + 1), "more than 10,000 rows"),
        (lambda: b"a," * 51 + b"\n", "more than 50 columns"),
        (lambda: packed(spreadsheets.LARGEST_UNPACKED + 1), "more than 40 MB when unpacked"),
        (lambda: packed(10), "not a spreadsheet"),
        (lambda: xlsx(("A1", "Name"))[1][:900], "is damaged"),
        (lambda: xlsx(("A1", "Name"), ("XFD1048576", "x"))[1], "very far from the rest"),
        (lambda: xlsx(("A1", "Name"), ("AX1000000", "x"))[1], "very far from the rest"),
        (lambda: ods([["x"]], repeated=9000), "is damaged"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a spreadsheet"),
        (lambda: b'Name,HT\n"Ada,10\nBo,11\n', "quotation mark out of place"),
        (lambda: b",,\n\n", "nothing in it"),
    ],
)
async def test_a_file_past_a_limit_or_of_the_wrong_kind_is_refused(table, make, cause):
    await table.start()
    assert cause in await preview(table.gm, ("list.xlsx", make()))


async def test_both_commands_can_be_tapped(table):
    await seat_kim(table)
    await table.catch_up()
    gm = table.gm
    form = await gm.tap(await gm.click(table.board, "GM"), "Load a spreadsheet")
    await gm.click(await gm.submit(form, {"File": CREW}), "Apply")
    assert table.db.names(Character) == ["Kim", "Worsel"]
    (name,) = (await gm.tap(await gm.click(table.board, "GM"), "Spreadsheet")).files
    assert name.endswith("gm.xlsx")

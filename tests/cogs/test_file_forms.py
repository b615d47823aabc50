"""A form can take a file."""

from bot.engine.characters import Character


async def import_form(table):
    return await table.gm.tap(await table.gm.click(table.board, "GM"), "Restore an export")


async def test_an_export_is_restored_from_the_gms_board(table):
    await table.start()
    await table.gm.run("character add", name="Kim", skills="Physics 14")
    (file,) = (await table.gm.run("campaign export")).files.items()
    await table.gm.run("character add", name="Mac", skills="Physics 12")

    question = await table.gm.submit(await import_form(table), {"File": file})
    assert question.private
    await table.gm.click(question, "Replace")
    assert [person.name for person in table.db.all(Character)] == ["Kim"]


async def test_the_wrong_file_changes_nothing_and_is_asked_for_again(table):
    await table.start()
    before = table.db.entries
    refusal = await table.gm.submit(await import_form(table), {"File": ("notes.txt", b"Hello")})
    assert "File" in (await table.gm.click(refusal, "Correct it")).fields
    assert table.db.entries == before

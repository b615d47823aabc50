"""No button can be taken for another thing's."""

from tests.cogs.workshop import advance, approved, propose, seat_kim


async def test_a_to_do_has_the_buttons_of_one_thing_at_a_time(table):
    await seat_kim(table)
    for name in ("Ray", "Beam", "Screen"):
        await propose(table, name)
    todo = await table.gm.click(table.board, "My to-do")
    assert todo.buttons == ["Approve Ray", "Veto Ray", "Back"]
    assert todo.text.endswith("The buttons are for\nDecide on Ray.")

    todo = await table.gm.choose(todo, "Screen")
    assert todo.buttons == ["Approve Screen", "Veto Screen", "Back"]
    await table.gm.click(todo, "Veto")
    assert [asked.name for asked in table.db.pending] == ["Ray", "Beam"]


async def test_a_long_to_do_has_pages_that_reach_everything(table):
    await seat_kim(table)
    for number in range(10):
        await table.gm.run("character add", name=f"Hand {number}", skills="Physics 12")
        await propose(table, f"Ray {number}", table.gm, character=f"Hand {number}")
    todo, seen = await table.gm.run("todo"), set()
    for _ in range(2):
        for entry in [*todo.entries, todo.buttons[0].replace("Approve", "Decide on")]:
            todo = await table.gm.choose(todo, entry)
            seen.add(tuple(todo.buttons))
        todo = await table.gm.click(todo, "Next page")
    assert seen == {(f"Approve Ray {n}", f"Veto Ray {n}", "Next page") for n in range(10)}


async def test_what_a_player_has_asked_is_withdrawn_apart_from_their_decisions(table):
    await seat_kim(table)
    await approved(table)
    await propose(table, "Beam")
    todo = await table.ann.run("todo")
    assert [label.rpartition(" ")[2] for label in todo.buttons] == ["Spy-ray"]
    await table.ann.click(await table.ann.choose(todo, "Beam"), "Withdraw Beam")
    assert not table.db.pending


async def test_a_digest_about_several_things_has_one_named_button_for_each(table):
    await seat_kim(table)
    await table.gm.run("device add", name="Pump", reliability=18, rate="daily")
    await propose(table, "Ray")
    assert (await advance(table, "1 day")).buttons[:-2] == ["Approve Ray", "Veto Ray"]
    await table.gm.react(await propose(table, "Beam"), "✏️")
    assert (await advance(table, "1 day")).buttons[:-2] == ["Approve Ray", "Edit: Beam"]

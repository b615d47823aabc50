"""Commands that are pasted at the local table, whose page posts them as chat."""

import pytest

from bot.engine.characters import Character
from bot.table.playing import run_pasted


async def paste(table, seat, chat):
    await run_pasted(table.bot, table.channel, seat.actor, chat)
    return (await table.bot.store.campaign(table.channel.id)).all(Character)


@pytest.mark.parametrize("speaker", ["", "Player ", "Ann "])
async def test_a_pasted_command_runs_as_whoever_pasted_it(table, speaker):
    await table.start()
    chat = f"{speaker}/character add name: Kim ht: 12 hidden: False"
    (kim,) = await paste(table, table.ann, chat)
    assert (kim.name, kim.owner) == ("Kim", table.ann.id)


@pytest.mark.parametrize(
    ("chat", "hint"),
    [
        ("/charter add name: Kim", "does not begin with a command"),
        ("/character add Kim", "Its options are: name"),
        ("/character add name: Kim name: Ted", "given twice"),
        ("/character add ht: 12", "name"),
        ("/character add name: Kim hidden: perhaps", "yes or no"),
        ("/character add name: Kim ht: 1.5", "ht"),
        ("/character add name: Kim player: Bob", "cannot be pasted"),
        ("GM /character add name: Kim", "Pick GM"),
    ],
)
async def test_one_that_cannot_be_run_gets_a_hint(table, chat, hint):
    await table.start()
    assert not await paste(table, table.ann, chat)
    assert hint in table.last_post


async def test_one_that_opens_a_form_gets_a_hint(table):
    await table.start()
    await paste(table, table.ann, "/character add name: Ted gadgetry: 8 wealth: 6")
    await paste(table, table.ann, "/gadget propose taken_away: True")
    assert "opens a form" in table.last_post


async def test_other_chat_is_left_alone(table):
    await table.start()
    await paste(table, table.ann, "GM should we use /roll here?")
    assert not table.posts()

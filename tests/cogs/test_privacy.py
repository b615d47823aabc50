import asyncio

import discord

from bot.common.cards import Card, mention
from bot.store import forgetting, moving
from cogs.shared.responses import save_reply
from tests.cogs.exports import busy_campaign, stored


def on_disk(table, seat):
    return any(b"%d" % seat.id in file.read_bytes() for file in table.database.parent.iterdir())


async def test_a_forgotten_player_is_nowhere_and_the_game_goes_on(table):
    gm, bob = table.gm, table.bob
    card = await busy_campaign(table)
    await gm.run("character give", name="Kim", player=bob)
    await gm.run("character give", name="Kim", player=table.ann)  # Only undo has him as its owner.
    await save_reply(table.bot, table.channel.id, bob.id, Card(lines=("For Bob",)))
    await save_reply(table.bot, table.channel.id, gm.id, Card(lines=(mention(bob.id),)))
    annex = table.new_channel("annex")
    await gm.run("campaign start", annex, name="Never played")
    await gm.run("campaign funds", annex, add="5", reason=f"a bet with <@{bob.id}>")
    assert on_disk(table, bob)

    before = stored(table)
    question = await bob.run("forget-me")
    assert question.private
    assert "You give up\nWorsel, in Patrol" in question
    assert "Never played" not in question
    assert stored(table) == before
    answer = await bob.click(question, "Forget me")
    assert answer.private
    assert "gone from 2 campaigns" in answer
    assert str(bob.id) not in stored(table)
    assert not on_disk(table, bob)
    assert sum("player of Worsel has left" in post for post in table.posts()) == 1
    assert "nothing to forget" in await bob.click(question, "Forget me")

    log = await gm.run("log")
    assert "By someone" in log
    assert "weekly tick" not in log
    assert "a bet with someone" in await gm.run("log", annex)
    await gm.click(await gm.run("gm undo"), "Undo")
    assert "Run by the GM" in await gm.run("character show", name="Kim")
    await gm.react(card, "✅")
    await gm.run("invent next", project="Thought screen")
    await table.restart()
    await table.tick()
    assert "Thought screen" in table.last_post
    assert not on_disk(table, bob)


async def test_a_last_gm_is_asked_first_and_can_be_replaced(table):
    await busy_campaign(table)
    question = await table.gm.run("forget-me")
    assert "only GM of\nPatrol" in question
    assert str(table.gm.id) in stored(table)
    await table.gm.click(question, "Forget me")
    assert not on_disk(table, table.gm)
    assert "server manager" in table.last_post
    assert "Only this campaign's GMs" in await table.gm.run("gm secrets")
    await table.manager.run("campaign add-gm", user=table.ann)
    assert "Helmuth" in await table.ann.run("gm secrets")


async def test_an_answer_that_is_lost_does_not_store_the_id_again(table):
    await busy_campaign(table)
    message, custom_id = (await table.bob.run("forget-me")).button("Forget me")
    table.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await table.bob.actor.click(message, custom_id=custom_id)
    assert str(table.bob.id) not in stored(table)


async def test_a_reply_that_waits_for_someone_who_only_looked_is_deleted(table):
    await table.start()
    table.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await table.bob.actor.slash(table.channel, "todo")
    assert await table.bot.store.database.read("SELECT reader FROM saved_replies")
    await table.bob.click(await table.bob.run("forget-me"), "Forget me")
    assert str(table.bob.id) not in stored(table)


async def test_a_stranger_whom_only_a_form_names_is_forgotten(table):
    gm = table.gm
    await table.start()
    form = await gm.tap(await gm.click(table.board, "GM"), "Advance time")
    await gm.submit(form, {"By": f"as long as <@{table.bob.id}> likes"})
    assert str(table.bob.id) in stored(table)
    await table.bob.click(await table.bob.run("forget-me"), "Forget me")
    assert str(table.bob.id) not in stored(table)


async def test_only_the_forms_that_name_the_user_are_dropped(table):
    gm, refusals = table.gm, []
    await busy_campaign(table)
    for typed in (f"as long as <@{table.bob.id}> likes", "3 dais"):
        form = await gm.tap(await gm.click(table.board, "GM"), "Advance time")
        refusals.append(await gm.submit(form, {"By": typed}))
    await table.bob.click(await table.bob.run("forget-me"), "Forget me")
    assert str(table.bob.id) not in stored(table)
    assert "dropped" in await gm.click(refusals[0], "Correct it")
    assert (await gm.click(refusals[1], "Correct it")).form == {"By": "3 dais"}


async def test_a_campaign_that_moves_meanwhile_forgets_the_user_too(table):
    annex, attic = table.new_channel("annex"), table.new_channel("attic")
    for channel in (table.channel, annex):
        await table.gm.run("campaign start", channel, name=channel.name)
        await table.bob.run("character add", channel, name="Worsel", skills="Physics 18")
    store, now = table.bot.store, discord.utils.utcnow()
    async with store.held(table.channel.id):
        forgotten = asyncio.create_task(forgetting.forget(store, table.bob.id, now))
        await moving.move(
            store, annex.id, attic.id, tell_old=False, key="1", at=now, user=table.gm.id
        )
    assert await forgotten == [table.channel.id, attic.id]
    assert str(table.bob.id) not in stored(table)

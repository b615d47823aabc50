import asyncio
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.common.cards import Card
from bot.common.errors import Refusal
from bot.engine.records import Record
from bot.store import moving
from cogs.shared.responses import save_reply
from db import connection
from tests.cogs.exports import busy_campaign, exported, stored
from tests.cogs.workshop import propose, seat_kim
from tests.harness import open_table

MOVE = "campaign move"


async def new_thread(table, name="lab"):
    table.env.backend.create_thread(table.channel.id, name, table.gm.id)
    await table.env.settle()
    return next(thread for thread in table.channel.threads if thread.name == name)


def rows(table, channel):
    """Each table's rows that hold this id in any column, with a blank in its place."""
    with closing(sqlite3.connect(table.database)) as sql:
        names = sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: {
                tuple(... if value == channel.id else value for value in row)
                for row in sql.execute(f"SELECT * FROM {name}")
                if channel.id in row
            }
            for (name,) in names
        }


async def test_a_living_campaign_moves_with_everything(table):
    gm, ann, annex = table.gm, table.ann, table.new_channel("annex")
    den = table.new_channel("den", private_to=gm)
    old_card = await busy_campaign(table)
    await gm.run("gm channel", channel_=den)
    await gm.run("campaign funds", add="5k")
    secrets = (await gm.run("gm secrets")).text
    schedule = (await table.bot.store.campaign(table.channel.id)).schedule

    answer = await gm.run(MOVE, annex)
    assert not answer.private
    assert f"moved to <#{annex.id}>" in table.last_post
    assert f"new card is in <#{annex.id}>" in old_card
    assert old_card.buttons == []
    assert "no campaign" in await ann.run("campaign status")

    await table.restart()
    assert (await table.bot.store.campaign(annex.id)).schedule == schedule
    assert (await gm.run("gm secrets", annex)).text == secrets
    assert "Paid $" in await ann.run("log", annex, about="Spy-ray")
    assert "$45,000" in await ann.run("campaign status", annex)
    await gm.click(await gm.run("gm undo", annex), "Undo")
    assert "$40,000" in await ann.run("campaign status", annex)
    (card,) = (post for post in table.posts(annex) if "GM: react" in post)
    await gm.react(card, "✅")
    assert "Approved" in card
    await gm.run("character add", annex, name="Gharlane", hidden=True)
    assert "Gharlane" in table.posts(den)[-1]
    await table.tick()
    assert "day 10" in table.posts(annex)[-1]


async def test_no_row_is_left_behind_even_in_a_table_that_is_yet_to_come(tmp_path, monkeypatch):
    later = """
        CREATE TABLE later (owner INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE, a);
        ALTER TABLE campaigns ADD COLUMN later TEXT
    """
    scripts = [*connection.migrations(), later]
    monkeypatch.setattr(connection, "migrations", lambda: scripts)
    async with open_table(tmp_path) as table:
        old, annex, database = table.channel, table.new_channel("annex"), table.bot.store.database
        await busy_campaign(table)
        await save_reply(table.bot, old.id, table.ann.id, Card(lines=("For Ann",)))
        await database.write("INSERT INTO later VALUES (?, 7)", old.id)
        await database.write("UPDATE campaigns SET later = 'kept'")
        before, held = rows(table, old), table.db.campaign.all(Record)
        await table.gm.run(MOVE, annex)

        assert not any(rows(table, old).values())
        after = rows(table, annex)
        assert {name for name in before if before[name]} <= {name for name in after if after[name]}
        for name in ("logs", "saved_replies", "later"):
            assert before[name] <= after[name]
        moved = table.db.of(annex).campaign.all(Record)
        changed = {record.kind for record in held if record not in moved}
        assert changed == {"metadata", "invention proposal"}
        assert await database.read("SELECT later FROM campaigns") == [("kept",)]
        assert await database.read("PRAGMA foreign_key_check") == []


async def test_posts_still_owed_arrive_once_in_the_new_home(table):
    annex = table.new_channel("annex")
    await seat_kim(table)
    await table.gm.run("device add", name="Pump", reliability=12, rate="daily")
    path = f"/channels/{table.channel.id}/messages"
    table.env.inject_error("POST", path, status=403, code=50013, times=None)
    await table.gm.run("time advance", by="1 week")
    terms = {"pitch": "A beam.", "complexity": "average", "skills": "Physics"}
    await table.ann.run("invent propose", name="Spy-ray", **terms)
    assert table.posts() == []
    await table.gm.run(MOVE, annex)
    digest, card = table.posts(annex)
    assert "day 8" in digest
    await table.gm.react(card, "✅")
    assert "Approved" in card


async def test_old_cards_and_buttons_do_no_harm_in_either_channel(table):
    gm, annex = table.gm, table.new_channel("annex")
    await seat_kim(table)
    card = await propose(table)
    await gm.run("campaign start", annex, name="Earlier")
    await gm.run("character add", annex, name="Zed", skills="Physics 12")
    await propose(table, "Ray", gm, channel=annex)
    (stranger,) = table.posts(annex)
    for _ in (card, stranger):  # Neither card gets closed.
        table.env.inject_error("PATCH", "/channels/*/messages/*", status=404, code=10008)
    await gm.click(await gm.run("campaign delete", annex), "Delete")
    await gm.run(MOVE, annex)
    await gm.run("campaign start", name="Later")

    before = stored(table).count('INTO "ledger"')
    for old in (card, stranger):
        await gm.react(old, "✅")
        assert "earlier campaign" in await gm.click(old, "Withdraw")
    assert stored(table).count('INTO "ledger"') == before


async def test_a_gm_chooses_among_their_own_campaigns_on_this_server(table):
    gm = table.gm
    annex, second, third, bobs = map(table.new_channel, ("annex", "second", "third", "bobs"))
    await table.start()
    await gm.run("campaign start", second, name="Boskone")
    await gm.run("campaign start", third, name="boskone")
    await table.bob.run("campaign start", bobs, name="Arisia")
    abroad = table.env.create_guild("Abroad")
    await table.env.settle()
    await table.bot.store.database.write(
        "UPDATE campaigns SET guild = ? WHERE id = ?", abroad.id, table.channel.id
    )
    offered = await gm.complete(MOVE, "campaign", "", annex)
    assert sorted(offered) == [f"Boskone ({second.id})", f"boskone ({third.id})"]
    assert await table.ann.complete(MOVE, "campaign", "", annex) == []

    await gm.run("campaign status", bobs)  # A newcomer's roles are stored.
    before = stored(table)
    assert "several" in await gm.run(MOVE, annex)
    for name in ("Arisia", "Patrol", "Boskone", str(bobs.id), str(table.channel.id)):
        assert "does not pick one" in await gm.run(MOVE, annex, campaign=name)
    assert "not a GM" in await table.manager.run(MOVE, annex, campaign="Arisia")
    assert "Arisia is already running here" in await gm.run(MOVE, bobs, campaign=offered[0])
    assert stored(table) == before

    await gm.run(MOVE, annex, campaign=f"Boskone ({second.id})")
    await table.bob.run(MOVE, second, campaign=" arisia")
    assert table.bot.store.known == {table.channel.id, annex.id, second.id, third.id}


async def test_a_campaign_does_not_move_in_with_its_secrets(table):
    den = table.new_channel("den", private_to=table.gm)
    await table.start()
    await table.gm.run("gm channel", channel_=den)
    assert "secrets are copied" in await table.gm.run(MOVE, den)
    assert table.bot.store.known == {table.channel.id}


async def test_a_thread_is_taken_over_only_by_the_parents_gm_or_a_manager(table):
    await table.start()
    thread, other = await new_thread(table), await new_thread(table, "other")
    for seat in (table.bob, table.manager):
        home = table.new_channel(f"home-{seat.id}")
        await seat.run("campaign start", home, name="Boskone")
        file = await exported(seat, channel=home)
    assert "Only its GMs" in await table.bob.run(MOVE, thread)
    assert "Only its GMs" in await table.bob.run("campaign import", thread, file=file)
    assert not {thread.id, other.id} & table.bot.store.known

    await table.manager.run(MOVE, thread)
    assert f"<#{thread.id}>" in table.last_post
    await table.manager.run("campaign import", other, file=file)
    assert f"<#{other.id}>" in table.last_post
    assert {thread.id, other.id, table.channel.id} <= table.bot.store.known


async def test_a_campaign_moves_into_its_own_thread_and_back(table):
    await seat_kim(table)
    thread = await new_thread(table)
    await table.gm.run(MOVE, thread)
    assert table.bot.store.known == {thread.id}
    await table.gm.run(MOVE)
    assert table.bot.store.known == {table.channel.id}
    assert f"moved to <#{table.channel.id}>" in table.posts(thread)[-1]


async def test_delete_in_a_thread_spares_the_parents_campaign(table):
    await table.start()
    answer = await table.gm.run("campaign delete", await new_thread(table))
    assert f"<#{table.channel.id}>" in answer
    assert answer.buttons == []


def start_move(table, old, new):
    key = str(table.env.backend.snowflake())
    now = discord.utils.utcnow()
    store, user = table.bot.store, table.gm.id
    return moving.move(store, old.id, new.id, tell_old=True, key=key, at=now, user=user)


@pytest.mark.parametrize(
    ("routes", "moved"), [(("ax", "ay"), 1), (("ax", "bx"), 1), (("ab", "ba"), 0)]
)
async def test_two_moves_at_once_lose_and_double_nothing(table, routes, moved):
    places = {name: table.new_channel(name) for name in "abxy"}
    for name in "ab":
        await table.gm.run("campaign start", places[name], name=name)
    moves = [start_move(table, places[old], places[new]) for old, new in routes]
    results = await asyncio.gather(*moves, return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 2 - moved
    known = set(table.bot.store.known)
    await table.restart()
    store = table.bot.store
    assert store.known == known
    assert sorted([(await store.campaign(id)).state.name for id in known]) == ["a", "b"]


@pytest.mark.parametrize("head_start", [0, 0.001, 0.05])
async def test_a_tick_that_meets_a_move_runs_once(table, head_start):
    annex = table.new_channel("annex")
    await seat_kim(table)
    table.env.backend.advance_clock(7 * 24 * 3600)
    move = asyncio.create_task(start_move(table, table.channel, annex))
    await asyncio.wait([move], timeout=head_start)
    await asyncio.gather(table.bot.get_cog("Ticker").run_due(), move)
    await table.wait(seconds=1)
    assert "Day 8" in await table.ann.run("campaign status", annex)


async def test_a_move_that_fails_half_way_changes_nothing(table, expect_error):
    await busy_campaign(table)
    await table.bot.store.database.write(
        "CREATE TRIGGER jam BEFORE UPDATE ON logs BEGIN SELECT raise(ABORT, 'jammed'); END"
    )
    before = stored(table)
    with expect_error("jammed"):
        await table.gm.run(MOVE, table.new_channel("annex"))
    assert stored(table) == before
    assert "Patrol" in await table.ann.run("campaign status")

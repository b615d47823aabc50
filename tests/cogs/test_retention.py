import pytest

from db.backup import backup, restore
from db.connection import migrations
from tests.cogs.exports import busy_campaign, stored
from tests.cogs.workshop import seat_kim
from tests.replies import Reply

LOST, LAST = "Patrol has lost its channel", "Last warning: Patrol"


def kept(table):
    return table.channel.id in table.bot.store.known and "Patrol" in stored(table)


async def emit(table, event, payload):
    table.env.backend.emit(event, payload)
    await table.env.settle()


async def delete_channel(table):
    table.env.backend.delete_channel(table.channel.id)
    await table.env.settle()
    await table.wait(seconds=1)


def dms(table, seat):
    backend = table.env.backend
    sent = backend.messages.get(backend.dm_channels.get(seat.id), {})
    return [Reply(table.env, [message]) for message in sent.values()]


def close_dms(table, seat, status=403, code=50007, times=None):
    dm = table.env.backend.get_dm_channel(seat.id)
    path = f"/channels/{dm.id}/messages"
    table.env.inject_error("POST", path, status=status, code=code, times=times)


async def test_a_deleted_channel_is_purged_after_30_days(table):
    annex = table.new_channel("annex")
    await table.bob.run("campaign start", annex, name="Other game")
    await seat_kim(table)
    table.env.backend.delete_channel(table.channel.id)
    await table.env.settle()
    await table.wait(days=23)
    await table.wait(days=6, hours=17)
    assert kept(table)
    await table.wait(hours=7)
    assert str(table.channel.id) not in stored(table)
    assert table.bot.store.known == {annex.id}


async def test_a_removal_while_the_bot_was_down_counts_from_when_it_is_noticed(table):
    await seat_kim(table)
    await table.catch_up()
    await table.restart(lambda: table.env.backend.remove_guild(table.guild.id))
    await table.wait(days=10)
    await table.wait(days=23)
    await table.wait(days=6)
    assert kept(table)
    await table.wait(days=1)
    assert not kept(table)


async def test_coming_back_to_a_server_stops_the_count(table):
    await seat_kim(table)
    await table.gm.run("device add", name="Pump", reliability=12, rate="daily")
    table.env.inject_error("GET", "/channels/*", status=403, code=50001)
    await emit(table, "GUILD_DELETE", {"id": str(table.guild.id)})
    assert await table.bot.store.database.read("SELECT 1 FROM campaigns WHERE gone_since")
    await table.restart()
    await table.wait(days=31)
    await table.wait(seconds=1)
    assert kept(table)
    assert "Patrol: day 8" in table.last_post


async def test_an_outage_never_starts_the_count(table):
    await table.start()
    await table.gm.run("campaign pause")
    table.env.inject_error("GET", "/channels/*", status=404, code=10003, times=None)
    await emit(table, "GUILD_DELETE", {"id": str(table.guild.id), "unavailable": True})
    for _ in range(3):
        await table.wait(days=31)
    assert kept(table)


async def test_an_archived_thread_is_kept_and_a_deleted_one_is_not(table):
    backend = table.env.backend
    backend.create_thread(table.channel.id, "lab", table.gm.id)
    (thread,) = table.channel.threads
    await table.env.settle()
    await table.gm.run("campaign start", thread, name="Patrol")
    await table.gm.run("campaign pause", thread)
    table.bot.get_guild(table.guild.id)._threads.clear()  # As archiving does.
    for _ in range(2):
        await table.wait(days=31)
    assert table.bot.store.known == {thread.id}
    backend.delete_channel(thread.id)
    await table.env.settle()
    await table.wait(days=23)
    await table.wait(days=7)
    assert table.bot.store.known == set()


async def test_each_gm_gets_the_export_at_once_and_again_before_the_purge(table):
    gm, annex = table.gm, table.new_channel("annex")
    await busy_campaign(table)
    await gm.run("campaign add-gm", user=table.bob)
    await delete_channel(table)
    await table.restart()
    await table.wait(days=22)
    for seat in (gm, table.bob):
        (warning,) = dms(table, seat)
        assert LOST in warning
        assert LOST not in await seat.run("roll", annex, dice="3d")
    assert dms(table, table.ann) == []

    for days in (1, 1, 6):
        await table.wait(days=days)
    assert not kept(table)
    _, last = dms(table, gm)
    assert LAST in last
    await gm.run("campaign import", annex, file=last.files.popitem())
    assert "Helmuth" in await gm.run("gm secrets", annex)


async def test_a_gm_whose_dms_are_closed_is_told_at_their_next_command(table):
    gm, annex = table.gm, table.new_channel("annex")
    await seat_kim(table)
    close_dms(table, gm)
    await delete_channel(table)
    await table.restart()
    assert LOST not in await table.ann.run("campaign status", annex)
    table.env.inject_error("POST", "/webhooks/*", status=404, code=10015)
    assert LOST not in await gm.run("roll", annex, dice="3d")
    roll = await gm.run("roll", annex, dice="3d")
    assert LOST in roll
    assert [message.is_ephemeral for message in roll.stored] == [False, True]
    assert LOST not in await gm.run("campaign status", annex)
    await table.wait(days=23)
    assert LAST in await gm.run("campaign status", annex)


async def test_a_dm_is_tried_again_after_an_outage(table):
    await table.start()
    close_dms(table, table.gm, status=503, code=0, times=1)
    await delete_channel(table)
    await table.wait(minutes=1)
    assert len(dms(table, table.gm)) == 1


async def test_a_gm_who_is_removed_before_the_dm_arrives_gets_no_export(table):
    annex = table.new_channel("annex")
    await table.start()
    await table.gm.run("campaign add-gm", user=table.bob)
    await table.gm.run("campaign link", channel_=annex)
    close_dms(table, table.bob, status=503, code=0, times=2)
    await delete_channel(table)
    await table.gm.run("campaign remove-gm", annex, user=table.bob)
    assert (table.db.gms, dms(table, table.bob)) == ((table.gm.id,), [])
    await table.wait(minutes=1)
    assert (len(dms(table, table.gm)), dms(table, table.bob)) == (1, [])
    assert LOST not in await table.bob.run("roll", annex, dice="3d")


async def test_a_bot_that_was_down_for_the_last_week_still_gives_notice(table):
    await table.start()
    await delete_channel(table)
    await table.wait(days=60)
    assert LAST in dms(table, table.gm)[-1]
    await table.wait(days=2, hours=17)
    assert kept(table)
    await table.wait(hours=7)
    assert not kept(table)


async def test_a_move_saves_a_lost_campaign_without_making_up_its_ticks(table):
    gm, annex = table.gm, table.new_channel("annex")
    await busy_campaign(table)
    close_dms(table, gm)
    await delete_channel(table)
    await table.wait(days=24)
    assert LAST not in await gm.run("campaign move", annex)
    await table.wait(minutes=1)
    assert "Day 3 " in await gm.run("campaign status", annex)
    (card,) = table.posts(annex)
    await gm.react(card, "✅")
    assert "Approved" in card
    await table.wait(days=40)
    assert "Day 10 " in await gm.run("campaign status", annex)
    assert str(table.channel.id) not in stored(table)


@pytest.mark.parametrize("backed_up_on_day", [1, 29])
async def test_a_restore_starts_the_30_days_afresh(table, tmp_path, backed_up_on_day):
    await table.start()
    await delete_channel(table)
    await table.wait(days=backed_up_on_day)
    backup(table.database, copy := tmp_path / "copy.db")
    for _ in range(2):
        await table.wait(days=30)
    assert not kept(table)
    await table.restart(lambda: restore(copy, table.database, newest=len(migrations())))
    await table.wait(days=5)
    assert LOST in dms(table, table.gm)[-1]
    for days in (23, 6):
        await table.wait(days=days)
    assert kept(table)
    await table.wait(days=1)
    assert not kept(table)


async def test_a_forgotten_gm_is_owed_no_warning(table):
    annex = table.new_channel("annex")
    await table.start()
    question = await table.gm.run("forget-me", annex)
    close_dms(table, table.gm)
    await delete_channel(table)
    await table.gm.click(question, "Forget me")
    assert str(table.gm.id) not in stored(table)


async def test_the_post_that_finds_the_channel_gone_is_still_owed(table):
    annex = table.new_channel("annex")
    await seat_kim(table)
    await table.gm.run("device add", name="Pump", reliability=12, rate="daily")
    table.env.inject_error("POST", f"/channels/{table.channel.id}/*", status=404, code=10003)
    await table.gm.run("time advance", by="1 week")
    await delete_channel(table)
    await table.gm.run("campaign move", annex)
    (digest,) = table.posts(annex)
    assert "day 8" in digest

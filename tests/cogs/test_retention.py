from tests.cogs.exports import stored
from tests.cogs.workshop import seat_kim


def kept(table):
    return table.channel.id in table.bot.store.known and "Patrol" in stored(table)


async def emit(table, event, payload):
    table.env.backend.emit(event, payload)
    await table.env.settle()


async def test_a_deleted_channel_is_purged_after_30_days(table):
    annex = table.new_channel("annex")
    await table.bob.run("campaign start", annex, name="Other game")
    await seat_kim(table)
    table.env.backend.delete_channel(table.channel.id)
    await table.env.settle()
    await table.wait(days=29, hours=17)
    assert kept(table)
    await table.wait(hours=7)
    assert str(table.channel.id) not in stored(table)
    assert table.bot.store.known == {annex.id}


async def test_a_removal_while_the_bot_was_down_counts_from_when_it_is_noticed(table):
    await seat_kim(table)
    await table.restart(lambda: table.env.backend.remove_guild(table.guild.id))
    await table.wait(days=10)
    await table.wait(days=29)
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
    await table.wait(days=30)
    assert table.bot.store.known == set()

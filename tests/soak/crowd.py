"""Ten thousand campaigns fall due at once, under Discord's rate limits, while people play."""

import argparse
import asyncio
import random
import sqlite3
import sys
import time
from collections import Counter
from contextlib import closing
from statistics import median

from bot.common.quantities import WEEK
from tests.bench.copies import copy_campaign
from tests.bench.workshop import Workshop, query, scratch, until
from tests.loopback import BotProcess, Loopback
from tests.loopback.limits import GLOBAL, RateLimits
from tests.loopback.world import Message

CHANNELS_A_GUILD = 2
GUILDS_A_SHARD = 2500
COMMANDS_A_SECOND = 20
COMMANDS = [
    ("roll", {"dice": "3d6"}),
    ("campaign status", {}),
    ("campaign funds", {"add": "5"}),
    ("device list", {}),
]
PROPOSAL = {
    "name": "Late idea",
    "pitch": "Thought of at the worst moment.",
    "complexity": "simple",
    "skills": "Physics",
    "character": "Rodebush",
}
OUTDATED = "SELECT count(*) FROM boards WHERE changes"
EXEMPT = {"respond", "follow_up", "edit_reply", "connect"}


def spread(discord: Loopback, count: int, *, a_guild: int):
    """New channels, on new servers."""
    channels = []
    for number in range(count):
        if number % a_guild == 0:
            guild = discord.guild(discord.home.id + (number // a_guild + 1 << 22))
        channels.append(discord.channel(guild=guild))
    return channels


def settle(bot: BotProcess, original, channels, tables):
    """Copy the campaign of one channel into each of the others, while the bot is stopped."""
    source = bot.database.with_name("source.db")
    source.write_bytes(bot.database.read_bytes())
    copy_campaign(source, original.id, bot.database, [each.id for each in channels], tables)
    with closing(sqlite3.connect(bot.database)) as sql, sql:
        places = [(each.guild.id, each.id) for each in channels]
        sql.executemany("UPDATE campaigns SET guild = ? WHERE id = ?", places)


async def fill(discord: Loopback, folder, count: int):
    """Play one usual campaign into being, then copy it. Returns its GM and every channel."""
    async with BotProcess(discord, folder) as bot:
        shop = await Workshop(bot).furnish()
        await until(lambda: not query(bot, OUTDATED), poll=0.1)
        await bot.stop()
    channels = [shop.channel, *spread(discord, count - 1, a_guild=CHANNELS_A_GUILD)]
    settle(bot, shop.channel, channels[1:], tables=("records",))
    with closing(sqlite3.connect(bot.database)) as sql, sql:
        (board,) = shop.channel.boards
        for channel in channels[1:]:
            copy = Message(discord.snowflake(), channel, discord.me, board.body, pinned=True)
            copy.publish()
            sql.execute(
                "INSERT INTO boards SELECT ?1, ?1, ?2, shown, 0, 0 FROM boards WHERE campaign = ?3",
                (channel.id, copy.id, shop.channel.id),
            )
    return shop.gm.user, channels


async def main(count: int) -> int:
    with scratch() as folder:
        async with Loopback(rate_limits=False) as discord:
            gm, channels = await fill(discord, folder, count)
            discord.limits = RateLimits()
            discord.gateway.shards = len(discord.guilds) // GUILDS_A_SHARD + 1
            # One user stands for a whole crowd.
            env = {"GADGETEER_COMMANDS_A_MINUTE": "0"}
            async with BotProcess(discord, folder, haste=1, env=env) as bot:
                return await rush(discord, bot, gm, channels)


def edits_before_digests(discord: Loopback, channels, played) -> int:
    """A board that someone is looking at does not wait for other channels' digests."""
    quiet = {channel.id for channel in channels if channel not in played}
    last = max((each.at for each in discord.asked("send") if each.channel_id in quiet), default=0)
    return sum(each.at < last for each in discord.asked("edit") if each.channel_id in quiet)


async def rush(discord: Loopback, bot: BotProcess, gm, channels) -> int:
    rng, exchanges, waits, memory = random.Random(0), [], [], []
    before = {channel: len(channel.posts) for channel in channels}
    ticks = "SELECT count(*) FROM campaigns WHERE next_tick > ?"
    discord.requests.clear()
    discord.clock.advance(WEEK)
    now, start, ticked = discord.clock.now().timestamp(), time.monotonic(), None

    async def play():
        while True:
            await asyncio.sleep(rng.expovariate(COMMANDS_A_SECOND))
            command, options = rng.choice(COMMANDS)
            exchanges.append(gm.at(rng.choice(channels)).slash(command, **options))

    async def propose():
        """A card that someone is waiting for must not queue behind the digests."""
        while True:
            await asyncio.sleep(10)
            channel, asked = rng.choice(channels), time.monotonic()
            exchanges.append(gm.at(channel).slash("invent propose", **PROPOSAL))
            await discord.until(lambda c=channel: any("Late idea" in p.title for p in c.posts))
            waits.append(time.monotonic() - asked)

    async with asyncio.TaskGroup() as group:
        players = [group.create_task(play()), group.create_task(propose())]
        while not ticked or query(bot, "SELECT count(*) FROM outbox"):
            await asyncio.sleep(1)
            assert bot.running, bot.log
            memory.append(bot.memory)
            if not ticked and query(bot, ticks, now) == len(channels):
                ticked = time.monotonic() - start
        posted = time.monotonic() - start
        for task in players:
            task.cancel()
    await until(lambda: not query(bot, OUTDATED), seconds=60 + len(channels) / 10, poll=1)
    edited = time.monotonic() - start
    await asyncio.sleep(discord.deadline)

    digests = Counter(
        sum(post.title.startswith("Patrol: day") for post in channel.posts[before[channel] :])
        for channel in channels
    )
    answers = [each.acknowledged_in for each in exchanges if each.acknowledged_in is not None]
    limited = Counter(request.route for request in discord.requests if request.status == 429)
    seconds = Counter(int(each.at) for each in discord.requests if each.route not in EXEMPT)
    true = sum(["Day 8" in board.title for board in each.boards] == [True] for each in channels)
    early = edits_before_digests(discord, channels, {each.seat.channel for each in exchanges})
    print(f"{len(channels):,} campaigns on {discord.gateway.shards} shards")
    print(
        f"Every tick committed after {ticked:.0f} s, and every digest posted after {posted:.0f} s"
    )
    print(f"Channels with exactly one digest: {digests[1]:,}")
    print(f"Channels with one true board: {true:,}, after {edited:.0f} s")
    print(f"Boards edited before the last digest, where nobody played: {early:,}")
    print(f"Busiest second: {max(seconds.values())} requests of {GLOBAL[0]}")
    print(f"Requests that got a 429: {dict(limited) or 0}")
    print(
        f"{len(answers):,} of {len(exchanges):,} commands acknowledged in time:"
        f" median {median(answers) * 1000:.0f} ms, slowest {max(answers) * 1000:.0f} ms"
    )
    print(f"Slowest proposal card: {max(waits, default=0):.1f} s")
    print(f"Peak memory: {max(memory) / 2**20:.0f} MB")
    sound = digests[1] == true == len(channels) and len(answers) == len(exchanges)
    return 0 if sound and not (limited or early) and " ERROR " not in bot.log else 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.soak.crowd", description=__doc__)
    parser.add_argument("--campaigns", type=int, default=10_000)
    sys.exit(asyncio.run(main(parser.parse_args().campaigns)))

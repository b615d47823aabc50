"""Many campaigns, a long history and a large campaign."""

import asyncio
import time
import tracemalloc
from functools import partial

from bot.common.quantities import WEEK
from tests.bench.copies import store_with, tick_seconds
from tests.bench.timing import compare, latencies, report
from tests.bench.workshop import (
    DEVICES,
    PROJECTS,
    Workshop,
    both_sides,
    query,
    running,
    scratch,
    until,
)
from tests.loopback import BotProcess, Loopback
from tests.loopback.limits import RateLimits
from tests.soak import crowd

TICKS_A_SECOND = 300
CHANNELS_A_GUILD = 50
MEGABYTES_A_YEAR = 0.25
DUE = "SELECT count(*) FROM campaigns WHERE next_tick <= ?"
STORED = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
LARGE = 10
WEEKS_TO_A_REFIT = 26
PROBES = {
    "/campaign status": lambda gm: gm.slash("campaign status"),
    "/device list": lambda gm: gm.slash("device list"),
    "/invent status": lambda gm: gm.slash("invent status", project="Spy Ray"),
    "/todo": lambda gm: gm.slash("todo"),
    "/log": lambda gm: gm.slash("log"),
    "/log about": lambda gm: gm.slash("log", about="Thorndyke"),
    "/gm secrets": lambda gm: gm.slash("gm secrets"),
    "/campaign funds": lambda gm: gm.slash("campaign funds", add="10"),
    "autocomplete a device": lambda gm: gm.complete("device show", "device", "gen"),
    "autocomplete a project": lambda gm: gm.complete("invent status", "project", "sp"),
}


async def ticks(effort):
    """Under Discord's rate limits. `tests.soak.crowd` goes on to wait for every post."""
    count = effort.campaigns
    print(f"\n{count:,} campaigns of {DEVICES} daily devices, {len(PROJECTS)} projects and a board")
    with scratch() as folder:
        async with Loopback(rate_limits=False) as discord:
            await crowd.fill(discord, folder, count)
            discord.limits = RateLimits()
            discord.gateway.shards = len(discord.guilds) // crowd.GUILDS_A_SHARD + 1
            async with BotProcess(discord, folder, haste=1) as process:
                discord.clock.advance(WEEK)
                due = partial(query, process, DUE, discord.clock.now().timestamp())
                await until(lambda: due() < count, poll=0.01)
                start, left = time.perf_counter(), due()
                await until(lambda: not due(), seconds=3600, poll=0.25)
                rate = left / (time.perf_counter() - start)
    verdict = "met" if rate >= TICKS_A_SECOND else "MISSED"
    print(f"ticks committed while posting: {rate:.0f} a second; goal {TICKS_A_SECOND} {verdict}")


async def idle(effort):
    """Both bots are on the same servers, since discord.py keeps every channel in memory."""
    count = 10 * effort.campaigns
    print(f"\n{count:,} campaigns, none of them in use")
    async with both_sides() as sides:
        ours, shop = sides[0], await Workshop(sides[0]).furnish()
        for process in sides:
            await process.stop()
            channels = crowd.spread(process.discord, count - 1, a_guild=CHANNELS_A_GUILD)
            if process is ours:
                crowd.settle(process, shop.channel, channels, tables=())
            await process.start()
        await asyncio.sleep(30)  # For every server to arrive.
        report("memory, beside the bare bot", [[p.memory / 2**20 for p in sides]], "MB", 2.5)


async def side_by_side(shop, usual, goal, effort):
    for name, act in PROBES.items():
        ours, baseline = (partial(latencies, partial(act, side.gm)) for side in (shop, usual))
        await compare(name, ours, baseline, goal, effort.rounds, effort.samples)
    ours, baseline = partial(tick_seconds, shop), partial(tick_seconds, usual)
    await compare("a tick", ours, baseline, goal, effort.rounds, effort.costly_samples)


async def history(effort):
    print(f"\nAfter {effort.weeks} weeks of history, beside a new campaign")
    async with running() as process:
        old, young, new = [await Workshop(process).furnish() for _ in range(3)]
        await play(young, range(WEEKS_TO_A_REFIT * 2))
        await play(old, range(effort.weeks // 2))
        midway = query(process, STORED)  # By now, undo holds all that it ever will.
        await play(old, range(effort.weeks // 2, effort.weeks))
        growth = (query(process, STORED) - midway) / 2**20 / (effort.weeks / 2) * 52
        # All have a week of rolls, so that their logs have a page to show.
        for shop in (old, young, new):
            await shop.gm.slash("time advance", by="1 week")
            await shop.delivered()
        await side_by_side(old, new, 1.2, effort)
        print("And beside one that is a year old, whose pages of the log are as full")
        await side_by_side(old, young, 1.2, effort)
        verdict = "met" if growth <= MEGABYTES_A_YEAR else "MISSED"
        print(
            f"the file is {query(process, STORED) / 2**20:.1f} MB, and grows by {growth:.2f} MB a"
            f" year; goal {MEGABYTES_A_YEAR} {verdict}"
        )


async def play(shop, weeks):
    for week in weeks:
        await shop.gm.slash("time advance", by="1 week")
        await shop.gm.slash("campaign funds", add="1k", reason=f"Prize money, week {week + 1}")
        if (week + 1) % WEEKS_TO_A_REFIT == 0:
            await refit(shop)


async def refit(shop):
    """Replace worn devices and finished projects, so that the old campaign has as much to do."""
    for number in range(DEVICES):
        await shop.gm.slash("device retire", device=f"Generator {number + 1}")
    for project in PROJECTS:
        await shop.gm.slash("invent abandon", project=project)
    await shop.equip()


async def size(effort):
    print(f"\nA campaign {LARGE} times the usual size, beside the usual")
    async with running() as process:
        shops = await Workshop(process).furnish(LARGE), await Workshop(process).furnish()
        await side_by_side(*shops, LARGE, effort)
        report("memory when loaded", [[await kilobytes(shop) for shop in shops]], "KB", LARGE)


async def kilobytes(shop):
    async with store_with(shop, 1) as store:
        tracemalloc.start()
        await store.campaign(shop.channel.id)
        held, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    return held / 1024

"""The heaviest allowed work of each kind, while other campaigns roll, write and read their logs."""

import asyncio
import gc
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial
from random import Random
from statistics import median
from time import perf_counter

from bot.common.cards import mention
from bot.common.quantities import WEEK
from bot.engine.transaction import RandomSources
from bot.games.gurps.sheets import LARGEST_SHEET
from bot.store import rows
from bot.store.export import LARGEST_UNPACKED
from bot.store.store import CACHED_CAMPAIGNS, Store
from db import ledger
from db.connection import Database
from tests.bench import largest, loading
from tests.bench.cases.combining import MOST_PARTS
from tests.bench.cases.heroes import SUIT
from tests.bench.cases.leaving import GCA5, TRAIT
from tests.bench.cases.vehicles import EVERYTHING, HULL
from tests.bench.copies import copy_campaign
from tests.bench.timing import latencies, past_placeholder
from tests.bench.workshop import Workshop, both_sides, query, until
from tests.loopback import Upload

GOAL = 150
PAUSE = 0.005
TIMEOUT = 600


async def answered(exchange, says):
    await exchange.answer(TIMEOUT)
    await past_placeholder(exchange)
    assert says in exchange.text, f"Expected {says!r}, but got: {exchange.text[:300]}"
    return exchange


class Neighbours:
    """Three campaigns that are asked again as soon as they are answered."""

    def __init__(self, roller, writer, reader, bare_seconds):
        self.acts = {
            "roll": partial(roller.ann.slash, "roll", dice="3d"),
            "write": partial(writer.gm.slash, "campaign funds", add="10"),
            "log": partial(reader.gm.slash, "log"),
        }
        self.bare_seconds = bare_seconds

    @asynccontextmanager
    async def during(self, name):
        """Prints one row: how the neighbours were served while the block ran."""
        times, over = {kind: [] for kind in self.acts}, asyncio.Event()

        async def keep_asking(kind):
            while not over.is_set():
                times[kind].append((await self.acts[kind]().answer(TIMEOUT)).answered_in)
                await asyncio.sleep(PAUSE)

        gc.collect()
        gc.disable()  # A pause of this process would count against the bot.
        start = perf_counter()
        async with asyncio.TaskGroup() as group:
            for kind in self.acts:
                group.create_task(keep_asking(kind))
            yield
            took = perf_counter() - start
            await asyncio.sleep(0.1)
            over.set()
        gc.enable()
        ratio = max(map(max, times.values())) / self.bare_seconds
        slowest = "".join(f"{max(each) * 1000:7.0f}" for each in times.values())
        verdict = "met" if ratio <= GOAL else "MISSED"
        print(f"{name:<48}{took:6.1f} s{slowest} ms {ratio:6.0f}×  {GOAL}× {verdict}", flush=True)


async def main(effort):
    seconds = median(largest.overworked_tick_seconds() for _ in range(effort.rounds))
    print(f"\nA tick of 25 characters of 200 skills on 16 projects: {seconds * 1000:.0f} ms")
    async with both_sides() as (process, baseline):
        bare = median(await latencies(partial(Workshop(baseline).gm.slash, "reply"), 500))
        usual = [await Workshop(process).furnish() for _ in range(3)]
        for shop in usual:
            await shop.gm.slash("campaign pause")
        huge, overworked, planning = [await started(process) for _ in range(3)]
        await one_of_each(huge)
        await process.stop()
        campaign = await changed(huge, largest.fill)
        await changed(overworked, largest.overwork)
        await changed(planning, largest.long_project)
        crowd = [process.discord.channel() for _ in range(CACHED_CAMPAIGNS - 10)]
        copy_campaign(
            process.database, usual[0].channel.id, process.database, [c.id for c in crowd]
        )

        async def restart():
            await process.start()
            # A full cache is what makes a garbage collection long.
            for channel in (*crowd, *(shop.channel for shop in usual)):
                await usual[0].gm.user.at(channel).slash("campaign status")

        await restart()
        print(
            f"Others' slowest answers, beside a bare handler's usual {bare * 1000:.2f} ms\n"
            f"{'While one campaign does this':<48}{'for':>8}{'roll':>7}{'write':>7}{'/log':>7}"
        )
        during = Neighbours(*usual, bare).during
        async with during("nothing"):
            await asyncio.sleep(3)
        await commands(during, huge)
        await time_passing(during, huge, overworked, largest.longest_advance(campaign))
        await calculations(during, huge, planning)
        await spreadsheets(during, huge)
        await process.stop()
        await lengthen_log(huge)
        await restart()
        await files(during, huge, usual[2])
        await erasing(during, huge)


async def started(process):
    shop = Workshop(process)
    await shop.gm.slash("campaign start", name="Patrol", funds="500b")
    return shop


async def one_of_each(shop):
    """The largest vehicle, combination and gadget, to be copied up to their limits."""
    figures = {"skills": "Engineering 15", "gadgetry": 8, "wealth": 8}
    await shop.ann.slash("character add", name="Thorndyke", **figures)
    await shop.gm.slash("vehicle add", name="Mule", features=EVERYTHING, **HULL)
    await shop.ann.slash("combine propose", name="Armour", kind="special", parts=MOST_PARTS)
    await shop.approve()
    await shop.ann.slash("gadget propose", design=SUIT, taken_away=True)
    await shop.approve()


async def changed(shop, operation):
    """Change a campaign while the bot is stopped."""
    store = await Store.open(shop.process.database, RandomSources(Random(0), Random(0)))
    try:
        at, user = datetime.now(UTC), shop.gm.user.id
        return (
            await store.act(
                shop.channel.id, operation, key=str(shop.discord.snowflake()), at=at, user=user
            )
        ).campaign
    finally:
        await store.close()


async def lengthen_log(shop):
    """Repeat its longest entry until no export can hold the log. Playing on would be slow."""
    database = await Database.open(shop.process.database, {})
    entries = await ledger.latest(database, shop.channel.id, limit=10)
    await database.close()
    stored = max((row.events for row in entries), key=len)
    events = rows.EVENTS.validate_json(stored)

    def repeat(action):
        action.events += events
        action.tell(f"{mention(shop.ann.user.id)} was there.")

    for _ in range(LARGEST_UNPACKED // len(stored)):
        await changed(shop, repeat)


async def commands(during, shop):
    gm = shop.gm
    async with during("loading the largest campaign"):
        await answered(gm.slash("campaign schedule"), "60 game days")
    for command, says in {
        "campaign status": "Patrol",
        "todo": "Project",
        "gm secrets": "GMs only",
        "device list": "Generator",
        "vehicle list": "Mule",
        "gadget list": "Suit",
    }.items():
        async with during(f"its /{command}"):
            await answered(gm.slash(command), says)
    async with during("its other cards, and autocomplete"):
        await answered(gm.slash("character show", name="Worker 1"), "Lore")
        await answered(gm.slash("invent status", project="Project 150"), "theory")
        await gm.complete("log", "about", "genrator")
        await gm.complete("check", "skill", "lor", character="Worker 1")
    async with during("its writes"):
        await answered(gm.slash("campaign funds", add="1k"), "adds")
        await answered(gm.slash("invent next", project="Project 0"), "Project 0")
        await answered(gm.slash("character edit", name="Worker 2", ht=12), "Worker 2")


async def time_passing(during, shop, overworked, longest):
    gm, discord = shop.gm, shop.discord
    async with during("ticks: its 60 days, and the overworked week"):
        discord.clock.advance(WEEK)
        now = discord.clock.now().timestamp()
        due = partial(
            query, shop.process, "SELECT count(*) FROM campaigns WHERE next_tick <= ?", now
        )
        await until(lambda: not due(), seconds=TIMEOUT, poll=0.1)
    assert "day 8" in (await overworked.delivered()).text
    async with during("its longest advance"):
        await answered(gm.slash("time advance", by=longest), "passed")
    digest = await shop.delivered()
    async with during("/log and All rolls of those"):
        await answered(gm.slash("log"), "Generator")
        await answered(gm.slash("log", about="Worker 3"), "Worker 3")
        await answered(shop.ann.press(digest, "All rolls"), "1 to 10")
    async with during("undoing one"):
        preview = await answered(gm.slash("gm undo"), "Undo this?")
        await answered(gm.press(preview.message, "Undo"), "undoes")


async def calculations(during, shop, planning):
    async with during("the largest dice and odds"):
        await answered(shop.gm.slash("roll", dice="20#500d1000000"), "Totals")
        for dice in ("100d10", "14d100"):
            await answered(shop.gm.slash("odds", dice=dice), "Mean")
    async with during("forecasts, one to the limit of its steps"):
        await answered(shop.gm.slash("invent forecast", project="Project 100"), "Median")
        await answered(planning.gm.slash("invent forecast", project="Project 0"), "too many people")


async def spreadsheets(during, shop):
    there = await started(shop.process)

    async def preview(gm, name, data, says):
        return await answered(gm.slash("campaign load", file=Upload(name, data)), says)

    async with during("its workbook"):
        sent = await answered(shop.gm.slash("campaign spreadsheet"), "holds secrets")
    name, data = sent.message.files.popitem()
    async with during("previewing that workbook, there and elsewhere"):
        await preview(shop.gm, name, data, "change nothing")
        await preview(there.gm, name, data, "Nothing")
    most = loading.most_rows()
    async with during("previewing the most rows, nearly all bad"):
        await preview(there.gm, "rows.csv", most, "cannot be used")
    most = loading.most_things()
    async with during("loading the most characters and devices"):
        shown = await preview(there.gm, "all.xlsx", most, "Load this")
        await answered(there.gm.press(shown.message, "Apply"), "loads a spreadsheet")


async def files(during, shop, small):
    async def bring(data, says, gm=None):
        gm = gm or shop.elsewhere().gm
        return await answered(gm.slash("campaign import", file=Upload("file", data)), says)

    async with during("a GM's export"):
        sent = await answered(shop.gm.slash("campaign export"), "did not fit")
    async with during("a player's export, and the accounts"):
        await answered(shop.ann.slash("campaign export"), "players know")
        await answered(shop.ann.slash("campaign accounts"), "change to the funds")
    (_, whole), gm = sent.message.files.popitem(), shop.elsewhere().gm
    async with during("importing that GM's export"):
        await bring(whole, "Imported", gm)
    async with during("importing it again, in place of that one"):
        question = await bring(whole, "Replace Patrol?", gm)
        await answered(gm.press(question.message, "Replace"), "Imported")
    sent = await small.gm.slash("campaign export")
    short = largest.with_short_entries(sent.message.files.popitem()[1])
    there = shop.elsewhere()
    async with during("importing the most log entries"):
        await bring(short, "Imported", there.gm)
    async with during("importing those again, in place of that one"):
        question = await bring(short, "Replace Patrol?", there.gm)
        await answered(there.gm.press(question.message, "Replace"), "Imported")
    await move_and_delete(during, there, "that one")
    exports, sheets = largest.odd_exports(), largest.odd_sheets()
    async with during("refusing odd-shaped exports"):
        for data in exports:
            await bring(data, "not a campaign export")
    gear = TRAIT * 39_000 + b" " * (LARGEST_SHEET - len(GCA5) - 100 - len(TRAIT) * 39_000)
    sheet = GCA5.replace(b"</traits>", b"<equipment>%s</equipment></traits>" % gear)
    async with during("character files, real and odd-shaped"):
        await answered(small.gm.slash("character import", file=Upload("file", sheet)), "Zoë")
        for data in sheets:
            await answered(small.gm.slash("character import", file=Upload("file", data)), "file")


async def erasing(during, shop):
    async with during("/forget-me, by a player in the largest"):
        question = await answered(shop.ann.slash("forget-me"), "Forget you everywhere?")
        await answered(shop.ann.press(question.message, "Forget me"), "forgotten")
    await move_and_delete(during, shop, "the largest")


async def move_and_delete(during, shop, name):
    gm = shop.gm.user.at(shop.discord.channel(guild=shop.channel.guild))
    async with during(f"moving {name} to another channel"):
        await answered(gm.slash("campaign move", campaign=str(shop.channel.id)), "moves Patrol")
    async with during(f"deleting {name}"):
        question = await answered(gm.slash("campaign delete"), "Delete Patrol?")
        await answered(gm.press(question.message, "Delete"), "is deleted")

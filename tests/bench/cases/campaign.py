from copy import copy
from functools import partial

from tests.bench.case import ADVANCES, READS, WRITES, autocomplete, case, slash

slash("about", READS, says="Gadgeteer")
slash("help", READS, says="/campaign")
slash("help", READS, "one command", says="propose", command="invent propose")
autocomplete("help", "command", "inv", says="invent")
slash("board", WRITES, says="on its way")
slash("todo", READS, says="To do")
slash("log", READS, says="Generator")
slash("log", READS, "about one thing", says="Spy Ray", about="Spy Ray")
autocomplete("log", "about", "s", says="Spy Ray")

slash("campaign status", READS, says="Patrol")
slash("campaign schedule", READS, "show", says="The tick advances")
slash("campaign schedule", WRITES, "change", says="Europe/Oslo", hour=19, time_zone="Oslo")
autocomplete("campaign schedule", "time_zone", "lon", says="London")
autocomplete("campaign schedule", "time_zone", "new york", says="New_York")
slash("campaign settings", READS, "show", says="stage")
slash("campaign settings", WRITES, "change", says="0 → 2", tech_stage=2)
slash("campaign pause", WRITES, says="is paused")
slash("campaign funds", WRITES, says="adds $75,000", add="75k", reason="A grant")
slash("campaign income", WRITES, says="upkeep $500", income="2k", upkeep="500")

slash("time advance", ADVANCES, "a week", says="day 8", by="1 week")
slash("time next", ADVANCES, "beside a week's tick", says="passed")


@case("campaign start", WRITES, says="Second Stage")
async def start(shop):
    return partial(shop.elsewhere().gm.slash, "campaign start", name="Second Stage", funds="250k")


@case("campaign resume", WRITES, says="Resumed")
async def resume(shop):
    await shop.gm.slash("campaign pause")
    return partial(shop.gm.slash, "campaign resume")


@case("campaign add-gm", WRITES, says="GMs see every secret")
async def add_gm(shop):
    return partial(shop.gm.slash, "campaign add-gm", user=shop.ann.user)


@case("campaign ban", WRITES, says="is banned")
async def ban(shop):
    return partial(shop.gm.slash, "campaign ban", user=shop.ann.user)


@case("campaign remove-gm", WRITES, says="removes")
async def remove_gm(shop):
    await shop.gm.slash("campaign add-gm", user=shop.ann.user)
    return partial(shop.gm.slash, "campaign remove-gm", user=shop.ann.user)


@case("log", READS, "next page", says="Patrol")
async def older(shop):
    page = await shop.gm.slash("log")
    return lambda: shop.gm.press(copy(page.message), "Next page")  # The press turns its page.


@case("time advance", READS, "All rolls button", says="Generator")
async def all_rolls(shop):
    await shop.gm.slash("time advance", by="1 week")
    return partial(shop.ann.press, await shop.delivered(), "All rolls")

from functools import partial

from tests.bench.case import READS, WRITES, autocomplete, case, slash

MANY = ", ".join(f"Lore (Planet {n}) {8 + n % 11}" for n in range(80))

slash("character add", WRITES, "small", says="Kim joins", name="Kim", skills="Mechanic 12")
slash("character add", WRITES, "80 skills", says="Kim joins", name="Kim", skills=MANY)
slash("character crew", WRITES, says="Techs joins", name="Techs", size=50, skills="Mechanic 14")
slash("character show", READS, "small", says="Physics", name="Thorndyke")
autocomplete("character show", "name", "th", says="Thorndyke")
slash("character edit", WRITES, says="16 → 17", name="Thorndyke", skills="Physics 17")
slash("character rename", WRITES, says="now called", name="Thorndyke", to="LaVerne")
slash("character away", WRITES, says="is away", name="Rodebush", **{"for": "2 weeks"})
slash("character hours", WRITES, says="16-hour days", name="Rodebush", hours=16)


@case("character show", READS, "80 skills", says="Planet 7")
async def show_many(shop):
    await shop.gm.slash("character add", name="Kim", skills=MANY)
    return partial(shop.gm.slash, "character show", name="Kim")


@case("character back", WRITES, says="is back")
async def back(shop):
    await shop.gm.slash("character away", name="Rodebush")
    return partial(shop.gm.slash, "character back", name="Rodebush")


@case("character give", WRITES, says="now played")
async def give(shop):
    return partial(shop.gm.slash, "character give", name="Thorndyke", player=shop.bob.user)


@case("character remove", WRITES, says="leaves")
async def remove(shop):
    await shop.gm.slash("character add", name="Kim")
    return partial(shop.gm.slash, "character remove", name="Kim")


@case("character rest", WRITES, says="3 days")
async def rest(shop):
    await shop.gm.slash("gm set", thing="Rodebush", figure="fatigue lost", to="4")
    return partial(shop.gm.slash, "character rest", name="Rodebush", rolled="3")

from functools import partial

from bot.games.vehicles.rules.features import FEATURES
from tests.bench.case import READS, WRITES, autocomplete, case, slash
from tests.cogs.vehicles import SUMS

HULL = {"area": 300, "tl": 16, "dr": 40, "streamlining": "fair", "hydrodynamics": "fine"}
EVERYTHING = ", ".join(feature.example or feature.name for feature in FEATURES)

slash("vehicle quote", READS, "small", says="Total", features="blackout paint", **HULL)
slash("vehicle quote", READS, "large", says="Total", features=EVERYTHING, **HULL)
autocomplete("vehicle quote", "features", "exo-husk, bl", says="blackout paint")
for name, (options, answer) in {name: rest for name, *rest in SUMS}.items():
    slash(f"vehicle {name}", READS, says=answer, **options)

slash("rules", READS, says="Gremlins", topic="gremlns")
autocomplete("rules", "topic", "relaib", says="Reliability")

slash("vehicle add", WRITES, says="joins", name="Mule", features=EVERYTHING, **HULL)


def on_a_vehicle(command, kind, says, options=lambda shop: {"vehicle": "Mule"}):
    @case(command, kind, says=says)
    async def prepare(shop):
        await shop.gm.slash("vehicle add", name="Mule", features=EVERYTHING, **HULL)
        return partial(shop.gm.slash, command, **options(shop))


on_a_vehicle("vehicle list", READS, "Mule", lambda shop: {})
on_a_vehicle("vehicle show", READS, "Husk dropped")
on_a_vehicle("vehicle jettison", WRITES, "jettisons")
on_a_vehicle("vehicle retire", WRITES, "retired")
on_a_vehicle(
    "vehicle give", WRITES, "belongs", lambda shop: {"vehicle": "Mule", "player": shop.ann.user}
)
on_a_vehicle(
    "vehicle refit", WRITES, "proposes", lambda shop: {"vehicle": "Mule", "features": "telegate"}
)
on_a_vehicle(
    "vehicle estimate", READS, "Price", lambda shop: {"vehicle": "Mule", "features": "telegate"}
)


def on_a_ship(command, says, **options):
    @case(command, WRITES, says=says)
    async def prepare(shop):
        await shop.gm.slash("vehicle add", name="Dauntless")
        for number in range(25):
            system = {"name": f"System {number}", "reliability": 14, "rate": "weekly"}
            await shop.gm.slash("device add", aboard="Dauntless", **system)
        return partial(shop.gm.slash, command, vehicle="Dauntless", **options)


on_a_ship("vehicle dock", "docks")
on_a_ship("vehicle edit", "25 systems", tender="Cardynge")

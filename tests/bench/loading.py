"""A spreadsheet of 300 devices, beside adding them one by one."""

from time import perf_counter

from tests.bench.timing import report
from tests.bench.workshop import Workshop, running, succeeded
from tests.loopback import Upload

DEVICES = [f"Generator {number}" for number in range(300)]
ROWS = "".join(f"{name},13,daily,Thorndyke\n" for name in DEVICES)
FILE = Upload("ship.csv", f"System,Rel.,Check every,Tended by\n{ROWS}".encode())


async def loaded(gm):
    preview = await gm.slash("campaign load", file=FILE)
    assert "300 devices" in (await gm.press(preview.message, "Apply")).text


async def added(gm):
    figures = {"reliability": 13, "rate": "daily", "tender": "Thorndyke"}
    for name in DEVICES:
        succeeded(await gm.slash("device add", name=name, **figures))


async def milliseconds(process, bring_in):
    gm = Workshop(process).gm
    await gm.slash("campaign start", name="Patrol")
    await gm.slash("character add", name="Thorndyke", skills="Mechanic 15")
    start = perf_counter()
    await bring_in(gm)
    return (perf_counter() - start) * 1000


async def main(effort):
    print("\nBringing in 300 devices")
    async with running() as process:
        await milliseconds(process, loaded)  # The libraries load when they are first needed.
        rounds = [
            [await milliseconds(process, way) for way in (loaded, added)]
            for _ in range(effort.rounds)
        ]
    report("a preview and Apply, beside 300 /device adds", rounds, "ms", 0.1)

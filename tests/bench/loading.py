"""A spreadsheet of 300 devices, beside adding them one by one."""

from functools import partial
from time import perf_counter

from bot.common.spreadsheets import MOST_ROWS, Page, write_workbook
from bot.engine.characters import Character
from bot.games.gurps.rules.skills import MAX_SKILLS
from tests.bench.timing import report
from tests.bench.workshop import Workshop, running, succeeded
from tests.loopback import Upload

DEVICES = [f"Generator {number}" for number in range(300)]
ROWS = "".join(f"{name},13,daily,Thorndyke\n" for name in DEVICES)
TEXT = f"System,Rel.,Check every,Tended by\n{ROWS}"
FILE = Upload("ship.csv", TEXT.encode())


def most_rows():
    rows = "".join(f"Generator {n},13,daily,Stranger {n}\n" for n in range(MOST_ROWS - 1))
    return f"System,Rel.,Check every,Tended by\n{rows}".encode()


def most_things():
    skills = "; ".join(f"Lore (Volume {n}) 12" for n in range(MAX_SKILLS - 1)) + "; Mechanic 15"
    people = [(f"Worker {n}", skills) for n in range(Character.most)]
    devices = [(name, "13", "daily", f"Worker {n // 3}") for n, name in enumerate(DEVICES)]
    return write_workbook(
        [
            Page("Characters", [("Name", "Skills"), *people]),
            Page("Devices", [("Name", "Reliability", "Rate", "Tender"), *devices]),
        ]
    )


async def loaded(gm, file=FILE):
    preview = await gm.slash("campaign load", file=file)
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
        book = write_workbook([Page("Ship", [line.split(",") for line in TEXT.splitlines()])])
        for file in (FILE, Upload("ship.xlsx", book)):
            ways = partial(loaded, file=file), added
            rounds = [
                [await milliseconds(process, way) for way in ways] for _ in range(effort.rounds)
            ]
            report(f"{file[0]}: preview and Apply, beside 300 /device adds", rounds, "ms", 0.1)

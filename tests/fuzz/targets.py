"""Every parser of typed text or uploaded files, with good inputs to start from."""

import json
from pathlib import Path
from random import Random

from bot.rules import quantities, skills
from bot.rules.dice import roll
from bot.rules.dice.odds import odds
from bot.rules.dice.parse import parse, parse_in_full
from bot.rules.gurps import check
from bot.sheets import read_sheet

SHEETS = [path.read_bytes() for path in sorted(Path(__file__).parents[1].glob("sheets/samples/*"))]
WORDS = [word.encode() for word in (*"×−–½²٣İß∞\u200b\u00a0", "9" * 14, "9" * 60, "1e999", "/0")]
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    0.5,
    10**30,
    1e308,
    "",
    "x",
    "-1",
    "\ud800",
    "9" * 5000,
    [],
    {},
    [[]],
]


def typed(read, *seeds):
    return lambda data: read(data.decode(errors="ignore")), [seed.encode() for seed in seeds]


def edited(read, *documents):
    """Random bytes are seldom JSON, so these pick values in a good document to spoil."""

    def spoil(data):
        document = json.loads(documents[len(data) % len(documents)])
        places = list(_places(document))
        for high, low, pick in zip(data[0:15:3], data[1::3], data[2::3], strict=False):
            parent, key = places[(high * 256 + low) % len(places)]
            other_parent, other_key = places[pick * len(places) // 256]
            values = [*ODD_VALUES, *[other_parent[other_key]] * 4]
            parent[key] = json.loads(json.dumps(values[pick % len(values)]))
        read(json.dumps(document).encode())

    return spoil, [bytes(3 + extra) for extra in range(len(documents))]


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def dice(text):
    text, bar, rolled = text.partition("|")
    assert len(str(roll(text, Random(1), rolled=rolled if bar else None))) <= 1500
    assert parse(text) == parse_in_full(text)


DICE = ["2d-1x3 (2) cut", "6#3d+1 vs 14 # hit", "(4d6!kh3+½d)/4dF*1.5", "1d20+4 spot", "2d6!|6 1 2"]

TARGETS = {
    "dice": typed(dice, *DICE),
    "odds": typed(lambda text: str(odds(text)), *DICE),
    "hand-dice": typed(lambda text: check(12, None, text), "3 4 4", "11"),
    "number": typed(lambda text: quantities.show_number(quantities.read_number(text)), "-1 1/2k"),
    "money": typed(lambda text: quantities.show_money(quantities.read_money(text)), "$1,500.25 m"),
    "weight": typed(lambda text: quantities.show_weight(quantities.read_weight(text)), "2½ kg"),
    "duration": typed(quantities.read_duration, "a week and 1.5 days, 2h30m", "half an hour"),
    "rate": typed(quantities.read_rate, "every 6 hours", "3 times a day", "twice weekly", "4x/day"),
    "skills": typed(
        skills.read_skills,
        "Skills: Armoury/TL8 (Small\nArms) (A) IQ+1 [4]-13*; Physics 14.\n* Note.",
    ),
    "sheet": (read_sheet, SHEETS),
    "sheet-values": edited(read_sheet, *(sheet for sheet in SHEETS if sheet.startswith(b"{"))),
}

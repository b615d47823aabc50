import json
from decimal import Decimal

import pytest

from bot.dice.roll_under import Check, judge
from bot.games.gurps.characters import Stats
from bot.games.gurps.rules.stat_blocks import read_stat_block
from bot.games.gurps.sheets import read_sheet
from bot.games.inventing_4e.rules import classes, costs, rolls
from bot.games.inventing_4e.terms import Terms
from tests.loaded_dice import Loaded


@pytest.mark.parametrize(
    ("terms", "modifier", "facilities", "attempt"),
    [
        ({"complexity": "simple"}, -6, 50_000, 100),
        ({"complexity": "amazing", "new_technology": True}, -27, 500_000, 100),
        ({"complexity": "complex", "tls_ahead": -1}, -10, 100_000, 100),
        ({"tls_ahead": -5, "precedent": "known to exist"}, -4, 50_000, 100),
        ({"software": 4, "tls_ahead": -1, "weird_science": True}, -3, 50_000, 100),
        (
            {"inventor": "gadgeteer", "new_technology": True, "weird_science": True},
            -1,
            100_000,
            100,
        ),
        ({"inventor": "gadgeteer", "software": 5}, -5, 100_000, 100),
        ({"inventor": "gadgeteer", "complexity": "amazing", "tls_ahead": 3}, -23, 3_500_000, 1500),
        ({"inventor": "gadgeteer", "inventor_tls_ahead": 1}, -2, 350_000, 300),
        ({"inventor": "quick", "complexity": "simple", "tls_ahead": 1}, -5, 1500, 3),
    ],
)
def test_figures(terms, modifier, facilities, attempt):
    found = Terms(**{"complexity": "average", "retail": 100} | terms)
    figures = rolls.total(found.modifiers), found.facilities().amount, found.attempt.amount
    assert figures == (modifier, facilities, attempt)


def test_production_takes_only_a_gadgeteers_multiple():
    ahead = {"complexity": "average", "retail": 100, "tls_ahead": 1}
    prices = [Terms(**ahead, inventor=each).price for each in ("ordinary", "gadgeteer", "quick")]
    assert prices == [100, 300, 300]
    assert costs.copy_hours(Decimal(300), 70, on_line=True) == 3


def test_the_bands():
    by_price = [classes.suggested(price) for price in (100, 101, 10_000, 1_000_000, 1_000_001)]
    assert by_price == ["simple", "average", "average", "complex", "amazing"]
    assert [classes.suggested(1, level).rank for level in range(3, 9)] == [0, 1, 1, 2, 2, 3]


def test_the_shortest_times():
    simple, average = (classes.CLASSES[name] for name in ("simple", "average"))
    assert [simple.time.roll(Loaded().load(die)) / 480 for die in (1, 3, 4)] == [1, 1, 2]
    assert [average.quick_time.roll(Loaded().load(die)) for die in (1, 2, 3)] == [30, 30, 60]


@pytest.mark.parametrize(
    ("total", "inventor", "minor", "major"),
    [
        (4, "ordinary", 0, 0),
        (9, "ordinary", 2, 0),
        (10, "ordinary", 6, 2),
        (9, "gadgeteer", 0, 0),
        (12, "quick", 2, 0),
    ],
)
def test_bugs_by_margin(total, inventor, minor, major):
    check = Check((), total, 12, judge(total, 12))
    assert rolls.bugs(check, rolls.Inventor(inventor), Loaded().load(5, 6)) == (minor, major)


def test_four_experts_are_the_most_that_help():
    assert [rolls.assistance(team) for team in ([(19, 9)], [(20, 2), (25, 1)], [(20, 9)])] == [
        0,
        3,
        4,
    ]


@pytest.mark.parametrize(
    ("has", "wanted", "level"),
    [
        ({}, "Engineer (Robotics)", None),
        ({"Mechanic (Robotics)": 18}, "Engineer (Robotics)", 12),
        ({"Engineer (Civil)": 18}, "Engineer (Robotics)", 14),
        ({"Machinist": 18}, "Mechanic (Robotics)", 13),
        ({"Computer Operation": 18}, "Electronics Repair (Computers)", 13),
        ({"Engineer (Electrical)": 18}, "Electrician", 15),
        ({"Armoury (Small Arms)": 18}, "Armoury (Body Armor)", 7),
        ({}, "Scrounging", 8),
    ],
)
def test_defaults(has, wanted, level):
    found = Stats(skills=has, iq=12).attempt(wanted)
    assert (found and found.level) == level


@pytest.mark.parametrize(
    ("text", "inventor"),
    [
        ("Mechanic 15, Gadgeteer", "gadgeteer"),
        ("Advantages: Fit [5]; Quick Gadgeteer [50]. Skills: Mechanic-15", "quick"),
        ("Advantages: Gadgeteer (Quick) [50]. Skills: Mechanic-15", "quick"),
        ("Advantages: Quick Gadgeteer [50] or Luck [15]. Skills: Mechanic-15", "ordinary"),
        ("Disadvantages: Enemy (Gadgeteer) [-10]. Skills: Mechanic-15", "ordinary"),
    ],
)
def test_stat_blocks(text, inventor):
    block = read_stat_block(text)
    assert (block.inventor, block.skills) == (inventor, {"Mechanic": 15})


@pytest.mark.parametrize(
    ("trait", "inventor"),
    [
        ({"name": "Gadgeteer", "modifiers": [{"name": "Quick", "disabled": True}]}, "gadgeteer"),
        ({"name": "Gadgeteer", "modifiers": [{"name": "Quick"}]}, "quick"),
        ({"name": "Quick Gadgeteer"}, "quick"),
        ({"name": "Gadgeteer", "disabled": True}, "ordinary"),
        ({"name": "Gadgeteer", "children": [{"name": "Luck"}]}, "ordinary"),
    ],
)
def test_gcs_sheets(trait, inventor):
    ht = {"attr_id": "ht", "calc": {"value": 10}}
    sheet = {"version": 5, "attributes": [ht], "traits": [trait]}
    assert read_sheet(json.dumps(sheet).encode()).inventor == inventor


@pytest.mark.parametrize(("level", "inventor"), [(1, "gadgeteer"), (2, "quick")])
def test_gca5_sheets(level, inventor):
    sheet = (
        "<gca5><character><traits>"
        "<attributes><trait><name>HT</name><score>10</score></trait></attributes>"
        f"<advantages><trait><name>Gadgeteer</name><level>{level}</level></trait></advantages>"
        "</traits></character></gca5>"
    )
    assert read_sheet(sheet.encode()).inventor == inventor

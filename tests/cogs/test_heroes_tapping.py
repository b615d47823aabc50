"""People who tap at random play DC Heroes and vehicles through, and are never refused."""

from itertools import count

import pytest

from bot.engine.characters import Character
from bot.games.dc_heroes import DC_HEROES
from bot.games.dc_heroes.gadget import Gadget
from bot.games.gurps import LENSMAN
from bot.games.vehicles.vehicle import Vehicle
from tests.tapping import Tappers

SEEDS = range(2)
EARLY = 15
"""After this many changes nobody sets the work back, or a game would take too long."""


def fewer_than(most, table, kind):
    return lambda *_: 4 * (len(table.db.all(kind)) + len(table.db.pending) < most)


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_gadget_is_designed_built_paid_for_and_used(table, seed):
    await table.start(game=DC_HEROES)
    numbers = count(1)

    def must_wait():
        return any(gadget.due or gadget.awaits_wealth_check for gadget in table.db.all(Gadget))

    answers = {
        "Hero/Name": lambda *_: f"Mask {next(numbers)}",
        "Gadgetry": "12",
        "Wealth": "14",
        "Hero/Hero points": "200",
        "Design": lambda *_: f"Rig {next(numbers)} {{Body: 3, //Str: 5//}}",
        "Advance time/By": "1 week",
        "Difficulty": "5",
        "On": "travel",
        "Rolled": ["9+8", "4+4"],
        "OV": "3",
        "Distract.*/Time": "1",
    }
    weights = {
        "Hero$": fewer_than(2, table, Character),
        "Gadget$|Design a": fewer_than(1, table, Gadget),
        "Build a copy": lambda *_: 4 * all(gadget.shelved for gadget in table.db.all(Gadget)),
        "Add it|Propose it|Rig|Buy|Install|Retry|Repair|Pay|Use|Dice Action|✅": 6,
        "New…": lambda *_: 4 * (not table.db.all(Gadget)),
        "GM$|Advance time": lambda seat, _: 20 * (seat is table.gm and must_wait()),
        "Plan|Other ways|Time |Roll doubles|Agree|Confirm|Edit the design|My to-do": 1,
        "Mask|Wealth Check|Spend|Give away|Change builder|Gadgets|Back": 0.2,
        "Stop|Scrap|Distract": lambda *_: 0.5 * (len(table.db.entries) < EARLY),
        "": 0,
    }

    def used():
        return any(event.roll and event.roll.style.startswith("R#") for event in table.db.log)

    await Tappers(table, seed, answers=answers, weights=weights).play(used)
    assert any(gadget.paid >= 11 for gadget in table.db.all(Gadget))


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_vehicle_is_entered_refitted_and_loses_its_husk(table, seed):
    await table.start(game=LENSMAN, funds="1000m")
    numbers = count(1)

    def one_of_the(label):
        return lambda _, form: [(each["value"],) for each in form.fields[label]["options"]]

    def a_feature(seat, form):
        offered = one_of_the("Or pick for “Features”")(seat, form)
        return [("exo-husk",)] if ("exo-husk",) in offered and next(numbers) % 2 else offered

    answers = {
        "Vehicle/Name": lambda *_: f"Mule {next(numbers)}",
        "Area": "300",
        "TL": "9",
        "Vehicle/Or pick for “Features”": [("blackout paint",), ("solar cells",)],
        "Refit: .*/Or pick for “Features”": a_feature,
        "Player": [table.ann, table.bob],
        "Divisor": "5",
    }
    weights = {
        "New…|Vehicle$": fewer_than(1, table, Vehicle),
        "Add it|Propose it|Jettison|Agree|✅": 4,
        "Refit…": lambda *_: 4 * (not table.db.pending),
        r"Mule \d+$|My to-do|Hull": 1,
        "Give away|Details|Shaped|Back": 0.3,
        "": 0,
    }

    def jettisoned():
        return any("jettisons" in event.sentence for event in table.db.log)

    await Tappers(table, seed, answers=answers, weights=weights).play(jettisoned)
    assert table.db.funds <= 1_000_000_000 - 1_500

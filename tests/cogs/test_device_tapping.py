"""People who tap at random play devices and combinations through, and are never refused."""

from functools import partial
from itertools import count

import pytest

from bot.engine.approval import Proposal
from bot.engine.characters import Character
from bot.engine.consent import Request
from bot.games.combining.combination import Combination
from bot.games.devices.device import Device
from tests.tapping import Tappers

PARTS = "Armor, 2 lb, $100, C/day\nSensor, 1 lb, $44, B/hr"
MENUS = ("Tender", "Character", "Skill", "Hours", "Rolled", "Rolled second", "Tools", "Cell")
SEEDS = range(2)


def answers():
    people, things, parts = count(1), count(1), count(1)
    return {
        "Character/Name": lambda *_: f"Lensman {next(people)}",
        "Change its rating.*/Name": None,
        "Name": lambda *_: f"Thing {next(things)}",
        "Skills": "Mechanic 13, Electronics 12",
        "Device/Reliability": ["9", "12"],
        "Parts": PARTS,
        "Salvage.*/Part": lambda *_: f"Coil {next(parts)}",
        "Tasks": [None, "Electronics; Mechanic"],
        "Tested|Count cells": [True, False],
        "By": ["1 day", "1 week"],
        **{label: partial(any_option, label) for label in MENUS},
    }


def any_option(label, _seat, form):
    """A menu may also be left as it is."""
    return [None, *(option["value"] for option in form.fields[label].get("options", ()))]


def weights(table, making, wanted):
    """Two characters, and then a few things at a time. The GM's own tools are left alone."""

    def held(kind):
        return table.bot.store.cached(table.channel.id).all(kind)

    def seated(seat):
        return any(person.owner == seat.id for person in held(Character))

    def needs_character(seat, _):
        return 5 * (seat is not table.gm and not seated(seat) and not held(Proposal))

    def needs_thing(seat, _):
        return 5 * (seated(seat) and wanted(held) and not held(Proposal))

    def once_answered(weight):
        """A request that is overtaken lapses, in a refusal's words, though nobody is refused."""
        return lambda *_: weight * all(request.confirming for request in held(Request))

    return {
        "New…": lambda *asked: needs_character(*asked) or needs_thing(*asked),
        "Character$": needs_character,
        making: needs_thing,
        "GM$": lambda seat, _: 3 if seat is table.gm else 0.3,
        "Advance time": once_answered(4),
        "Add it|Propose|Approve|Roll$|Allow|Agree|Confirm|✅": 8,
        "Pay|Start|Retry": once_answered(8),
        "Thing|My to-do|The work|Cells": 2,
        "Back|Board|My own dice|Speciality|Devices": 1,
        "Decline|Cancel|Catalogue": 0.4,
        "Abandon|Drop|Retire|Salvage": once_answered(0.05),
        "Repair|Patch|Fix|Use|Tend it|Change (tender|its rating)": once_answered(2),
        "Modify|Overload|Mend|Mark broken|Leave untended": once_answered(1),
        "Hours a day|Hand over|Take over": once_answered(0.4),
        "Edit…": lambda _, shown: (
            not {"Propose", "Propose it", "Add it", "Roll"}.isdisjoint(shown.buttons)
        ),
        "": 0,
    }


@pytest.mark.parametrize("seed", SEEDS)
async def test_devices(table, seed):
    await table.start()
    likely = weights(table, "Device$", lambda held: len(held(Device)) < 2)
    tappers = Tappers(table, seed, answers=answers(), weights=likely)

    def tapped(*labels):
        return any(tap.partition(": ")[2].startswith(labels) for tap in tappers.trail)

    await tappers.play(
        lambda: table.db.day > 1 and tapped("Use") and tapped("Repair", "Patch", "Fix it")
    )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", ["Hasty", "Special", "Production"])
async def test_a_combination_becomes_a_device(table, kind, seed):
    await table.start(funds="50k")
    likely = weights(table, kind, lambda held: not held(Combination))
    await Tappers(table, seed, answers=answers(), weights=likely).play(lambda: table.db.all(Device))
    (made,) = table.db.all(Device)
    assert table.db.funds <= 50_000 - made.price

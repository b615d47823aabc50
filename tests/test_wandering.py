"""People who tap on anything at all are not refused, and can still finish each game afterwards.

Spells of wandering alternate with spells of play, so that they meet every stage of the work.
WANDERING_SEEDS=10 tries more games.
"""

import os
import re
from itertools import count
from typing import NamedTuple

import pytest

from bot.engine.approval import Proposal
from bot.engine.characters import Character
from bot.engine.records import Record, Thing
from bot.games.dc_heroes import DC_HEROES
from bot.games.gurps import GURPS_4E, LENSMAN
from tests.tapping import Tappers
from tests.tapping_samples import SKILLS, TYPED

SEEDS = range(int(os.environ.get("WANDERING_SEEDS", "1")))
SPELLS, WANDERED, PLAYED = 3, 25, 15
GIVEN_UP = ("shelved", "abandoned")


class Game(NamedTuple):
    system: str
    person: str
    new: str
    """The label under New…"""
    noun: str
    onwards: str
    """The controls that take the work on."""
    last_step: str
    """A pattern for its event."""


GAMES = {
    "invention": Game(
        LENSMAN,
        "GURPS character",
        "Invention",
        "project",
        r"Pay \$|Start [^t]|Start theory|Standardise|Sell|Sound|Repaired|Test:|Build|Copies of",
        "Sold",
    ),
    "craft": Game(
        GURPS_4E,
        "GURPS character",
        "GURPS 4e invention",
        "invention",
        r"Pay \$|Start|Scrounge:|Build|Sell|Copies of",
        "Sold",
    ),
    "gadget": Game(
        DC_HEROES,
        "Hero",
        "Gadget",
        "gadget",
        "Buy the|Install [^w]|Retry|Repair [^w]|Pay|Use$",
        "R#",
    ),
    "combination": Game(
        LENSMAN,
        "GURPS character",
        "Hasty",
        "combination",
        "Pay|Start|Retry|Allow",
        " finishes |[: ] ?one (Thing|Sample)",
    ),
    "device": Game(
        LENSMAN,
        "GURPS character",
        "Device",
        "device",
        "Use|Repair|Patch|Mend|Take out of",
        "is used, and works",
    ),
    "vehicle": Game(
        LENSMAN, "GURPS character", "Vehicle", "vehicle", "Refit…|Jettison", "jettisons"
    ),
}


def answers():
    numbers = count(1)

    def husk(_, form):
        offered = [each["value"] for each in form.fields["Or pick for “Features”"]["options"]]
        return ("exo-husk" if "exo-husk" in offered else offered[0],)

    def anyone(_, form):
        return [each["value"] for each in form.fields["Character"].get("options", ())] or None

    return {
        "Name": lambda _, form: form.form["Name"] or f"Thing {next(numbers)}",
        "GURPS character/Skills": SKILLS,
        "Invention/Skills": "Physics",
        "GURPS 4e invention/Skills?": "Engineer",
        "Retail": "$500",
        ".*[Ii]nvention.*/Complexity": "simple",
        "Pitch": "A tight beam.",
        "Invention under way/Step": "prototype",
        "Hours left": "100",
        "Parts cost|Research cost": "$100",
        "Base price": "$500",
        "Hero/Gadgetry|Hero/Wealth": "14",
        "Hero/Hero points": "500",
        "Design": lambda *_: f"Thing {next(numbers)} {{Body: 3, //Str: 5//}}",
        "Refit.*/Or pick for “Features”": husk,
        "Vehicle/Or pick for “Features”": husk,
        "Assign.*/Character": anyone,
        "Advance time/By": "5 weeks",
        **{label: TYPED[label][0] for label in ("Parts", "Area", "TL")},
    }


def weights(table, game):
    """How people play who want to finish."""

    def campaign():
        return table.bot.store.cached(table.channel.id)

    def things():
        own = (thing for thing in campaign().public.all(Thing) if thing.noun == game.noun)
        return [thing for thing in own if not any(getattr(thing, end, False) for end in GIVEN_UP)]

    def needs_person(seat, _):
        own = (p for p in campaign().all(Character) if p.owner == seat.id and not p.away)
        return 10 * (not any(p.name.startswith("Thing") for p in own) and not pending())

    def needs_thing(seat, shown):
        return 10 * (not (things() or pending() or needs_person(seat, shown))) + 0.03

    def pending():
        return any(not proposal.returned for proposal in campaign().all(Proposal))

    def must_wait(seat, _):
        waiting = any(record.due or record.under_way for record in campaign().all(Record))
        return campaign().is_gm(seat.id) * (10 if waiting else 0.5)

    def unpriced(*_):
        unsaleable = (getattr(getattr(t, "terms", 0), "base_price", 0) is None for t in things())
        return 10 * (any(unsaleable) or "must set" in table.board)

    def is_in_hand(label):
        return any(label == thing.menu_label for thing in things()[-2:])

    return {
        "New…": lambda *seen: needs_person(*seen) + needs_thing(*seen),
        f"{game.person}$": needs_person,
        game.new: needs_thing,
        "GM$|Advance time": must_wait,
        "Terms|Costs": unpriced,
        "Veto": lambda _, shown: 20 * ("cannot be approved yet" in shown),
        f"{game.onwards}|✅|Approve|Agree|Confirm|Call back|Carry on|(Propose|Add|Refit) it": 10,
        "Assign": lambda _, shown: 10 * ("stalled" in shown or "nobody on the team" in shown),
        "Scrap": lambda _, shown: 10 * ("too few" in shown),
        # A theory may be secretly flawed, so that no attempt can succeed.
        "Abandon": lambda _, shown: 20 * bool(re.search(r"attempt \d\d", shown.text)),
        is_in_hand: 8,
        r"(Thing|Sample) \d+": 0.2,
        "My to-do|Next page": 2,
        "Back$|Board$": 0.1,
        "": 0,
    }


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", GAMES)
async def test_whatever_people_tap_the_game_can_be_finished(table, name, seed):
    game = GAMES[name]
    await table.start(game=game.system, funds="1000m")
    tappers = Tappers(table, seed, answers=answers(), weights=weights(table, game))
    for spell in range(1, SPELLS + 1):
        await tappers.play(
            lambda end=spell * (PLAYED + WANDERED) - WANDERED: len(tappers.trail) >= end
        )
        await tappers.wander(WANDERED)

    start = len(table.db.entries)

    def has_ended():
        since = (event for entry in table.db.entries[start:] for event in entry)
        return any(
            re.search(game.last_step, f"{e.sentence} {e.roll and e.roll.style}") for e in since
        )

    await tappers.play(has_ended)
    assert has_ended()

"""People who tap at random take an invention to market, and are never refused."""

from itertools import count

import pytest

from bot.engine.characters import Character
from bot.engine.work import Job
from bot.games.gurps import LENSMAN
from bot.games.lensman.project import Project
from bot.games.production.inventory import Stock
from tests.cogs.workshop import KIM
from tests.tapping import Tappers

SIDE_TRACKS = (
    "Assign|Rush|Hire|Pay in advance|Pay, with|Cancel a|Change the lead|Name a co|Stand a|Say who"
    "|Grant|(Add|Change|Reveal|Remove) a gremlin|Test in|Test with|Start trials|Stop testing"
    "|Set up a line|Give…|Put |Pass on|Sell some|Hand over|Study|Its design|Inventory|Keep|Figures"
    "|Who leads|Work|Rest$|Back$"
)


def tappers(table, seed, side_tracks=0.1):
    db, numbers = table.db, count(1)

    def unpriced(seat, _):
        return 20 * (seat is table.gm and any(p.terms.base_price is None for p in db.all(Project)))

    def must_wait(seat, _):
        return 20 * (seat is table.gm and any(job.under_way for job in db.all(Job)))

    def newcomer(seat, _):
        joined = {*(c.owner for c in db.all(Character)), *(p.proposer for p in db.pending)}
        return 20 * (seat is not table.gm and seat.id not in joined)

    def no_idea(seat, _):
        return 4 * (not db.all(Project) and not db.pending)

    answers = {
        "GURPS character/Name": lambda seat, _: seat.actor.name,
        "GURPS character/Skills": KIM,
        "Name": lambda *_: f"Ray {next(numbers)}",
        "Pitch": "A tight ultrawave beam.",
        "(Invention|Propose a.*)/Complexity": "simple",
        "Or pick for “Skills”": ("Physics",),
        "Parts cost": "$100",
        "Base price": "$500",
        "Hire": [0, 2],
        "Pay, with.*/Rolled": "7",
        "By": "5 weeks",
    }
    weights = {
        "GURPS character": newcomer,
        "Invention$": no_idea,
        "New…": lambda *seen: newcomer(*seen) + no_idea(*seen),
        "GM$|Advance time": must_wait,
        "Terms|Costs": unpriced,
        "Standardise|Confirm: standardise": 10,
        r"Propose it|Pay \$|Start [^t]|Start theory|Sell(:|…)|Agree|Approve|✅": 10,
        "Sound|Repaired|Destroyed|Test:|Build": lambda *_: 4 * (not db.all(Stock)),
        r"Ray \d+$": lambda *_: 0.5 if db.all(Stock) else 4,
        "Copies of|My to-do": 2,
        f"{SIDE_TRACKS}|.* (notebooks|by hand|on the line)$|Ann$|Bob$": side_tracks,
        "": 0,
    }
    return Tappers(table, seed, answers=answers, weights=weights)


@pytest.mark.parametrize("seed", range(2))
async def test_an_invention_is_proposed_built_and_sold(table, seed):
    await table.start(game=LENSMAN, funds="1m")

    def takings():
        return [
            event.money for event in table.db.events if event.money and "Sold" in event.sentence
        ]

    await tappers(table, seed).play(takings)
    assert takings() == [500]

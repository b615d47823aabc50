"""People who tap at random take a 4th edition invention to market, and are never refused."""

from itertools import count

import pytest

from bot.engine.characters import Character
from bot.engine.work import Job
from bot.games.gurps import GURPS_4E
from bot.games.inventing_4e.invention import Invention
from bot.games.production.inventory import Stock
from tests.tapping import Tappers

SIDE_TRACKS = (
    "Assign|Take off|Order attempts|Cancel the order|Change the lead|Hire labour|Set up a line"
    "|Scrounge with|(Add|Write in|Remove) a bug|Test:|Have another|Stop testing|Change it|Who and"
    "|How…|Use$|Analyse|Its design|Back$|.* prototype$"
)


@pytest.mark.parametrize("trait", ["", "Quick Gadgeteer"])
async def test_an_invention_is_proposed_built_and_sold(table, trait):
    await table.start(game=GURPS_4E, funds="10m")
    db, numbers = table.db, count(1)

    def must_wait(seat, _):
        working = any(job.work and job.under_way for job in db.all(Job))
        return 20 * (seat is table.gm and working)

    def newcomer(seat, _):
        joined = {*(c.owner for c in db.all(Character)), *(p.proposer for p in db.pending)}
        return 20 * (seat is not table.gm and seat.id not in joined)

    def no_idea(seat, _):
        return 4 * (not db.all(Invention) and not db.pending and bool(db.all(Character)))

    def takings():
        return [event.money for event in db.events if event.money and "Sold" in event.sentence]

    answers = {
        "GURPS character/Name": lambda seat, _: seat.actor.name,
        "GURPS character/Skills": f"Engineer 22, Scrounging 14, {trait}",
        "Name": lambda *_: f"Scope {next(numbers)}",
        "Pitch": "It sees far.",
        "Complexity": "average",
        "Retail": "$500",
        "Skills?": "Engineer",
        "Rolled": "9",
        "By": "3 weeks",
    }
    weights = {
        "GURPS character": newcomer,
        "GURPS 4e invention": no_idea,
        "New…": lambda *seen: newcomer(*seen) + no_idea(*seen),
        "GM$|Advance time": must_wait,
        r"Propose it|Pay \$|Scrounge:|Build:|Sell(:|…)|Agree|Approve|✅": 10,
        "Build ": lambda *_: 4 * (not db.all(Stock)),
        r"Scope \d+$": lambda *_: 0.5 if db.all(Stock) else 4,
        "Copies of|My to-do": 2,
        SIDE_TRACKS: 0.2,
        "": 0,
    }
    await Tappers(table, 0, answers=answers, weights=weights).play(takings)
    assert takings() == [500]

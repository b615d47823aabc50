"""Forecasts beside inventions that are really played.

`python -m tests.games.inventing_4e.played_out` plays each situation 2,000 times (or the number
given), with a lead who pays as soon as asked.
"""

import sys
from dataclasses import replace
from decimal import Decimal
from random import Random

from bot.campaign import setup
from bot.common.quantities import DAY, YEAR
from bot.common.runs import HORIZON, Runs
from bot.engine import clock
from bot.engine.characters import Absence, Character
from bot.engine.transaction import Transaction
from bot.engine.views import GMView
from bot.engine.work import Shift
from bot.games.catalog import CATALOG
from bot.games.gurps.characters import Stats
from bot.games.inventing_4e import working
from bot.games.inventing_4e.forecast import forecast
from bot.games.inventing_4e.invention import Invention, Step
from bot.games.inventing_4e.terms import Terms
from tests.games.forecasts import chance_gap, context, distribution_gap, played

ID = 100


def workshop(people=({},), terms=None, hours=None, **invention):
    def found(tx):
        for number, traits in enumerate(people):
            traits = {"name": f"Hand {number}", "skill": 21} | traits
            part = Stats(skills={"Engineer": traits.pop("skill")})
            tx.put(Character(id=tx.new_id(), parts=(part,), **traits))
        team = tuple(Shift(character=person.id, hours=hours) for person in tx.all(Character))
        usual = Terms(**{"complexity": "average", "retail": 2000} | (terms or {}))
        tx.put(Invention(id=ID, name="Scope", terms=usual, leaders=(1,), team=team, **invention))

    tx = Transaction(GMView.of(CATALOG, 1, ()), context(Random(0)))
    setup.start(tx, name="Works", start_id=0, settings=())
    return played(tx.finished(), found, None).campaign


def with_attempt(campaign, id, hours):
    def operation(tx):
        other = replace(tx.get(Invention, ID), id=id, name=f"Scope {id}", step=Step.PROTOTYPE)
        tx.put(working.with_work(tx, other, hours))

    return played(campaign, operation, None).campaign


def as_it_stands(build):
    return lambda rng: build()


def after_two_failures(rng):
    """Only the games in which the players would have seen just that."""
    while True:
        campaign = workshop([{"skill": 17}], {"complexity": "simple", "other_modifier": -3})
        while not (found := campaign.get(Invention, ID)).in_production and found.attempts <= 2:
            if found.awaits_attempt and found.attempts == 2:
                if len(found.failed_targets) == 2:
                    return campaign
                break
            campaign = played(campaign, push_on, rng).campaign


SITUATIONS = {
    "a lone inventor": as_it_stands(workshop),
    "part time, with a crew and an expert who is away": as_it_stands(
        lambda: workshop(
            ({}, {"skill": 12, "size": 3}, {"away": Absence.AWAY, "back_at": 6 * DAY}), hours=4
        )
    ),
    "a team that would take less than a day": as_it_stands(
        lambda: workshop(({"skill": 16}, {"size": 3}), {"complexity": "simple", "tools": -2})
    ),
    "a Gadgeteer, two TLs ahead": as_it_stands(
        lambda: workshop([{"skill": 24}], {"inventor": "gadgeteer", "tls_ahead": 2})
    ),
    "behind other work": as_it_stands(lambda: with_attempt(workshop(), 99, 50)),
    "after two failures, perhaps from a flawed theory": after_two_failures,
}


def push_on(tx):
    if (invention := tx.get(Invention, ID)).awaits_attempt:
        working.attempt(tx, invention)
    clock.order(tx, YEAR)
    tx.until_news = True


def play_out(start, rng):
    """The time, the cost, and whether there was an explosion."""
    campaign, exploded = start, False
    while not campaign.get(Invention, ID).in_production and campaign.now - start.now < HORIZON:
        campaign = played(campaign, push_on, rng).campaign
        after = campaign.get(Invention, ID)
        exploded |= after.attempts > 0 and not after.facilities
    return campaign.now - start.now, start.state.funds - campaign.state.funds, exploded


def compare(situation, projects):
    rng = Random(situation)
    starts = [SITUATIONS[situation](rng) for _ in range(projects)]
    foreseen = forecast(starts[0].public, starts[0].get(Invention, ID), runs=10 * projects)
    ends, costs, explosions = zip(*(play_out(start, rng) for start in starts), strict=True)
    real = Runs(sorted(ends), sorted(costs))
    return {
        "date": distribution_gap(foreseen.runs.ends, real.ends, 60),
        "cost": distribution_gap(foreseen.runs.costs, real.costs, Decimal(0)),
        "explosion": chance_gap(foreseen.explosion, explosions),
    }


def main(projects=2000):
    worst = 0
    for situation in SITUATIONS:
        gaps = compare(situation, int(projects))
        print(f"{situation}: gaps", ", ".join(f"{name} {gap:.2f}" for name, gap in gaps.items()))
        worst = max(worst, *gaps.values())
    sys.exit(worst > 1)


if __name__ == "__main__":
    main(*sys.argv[1:])

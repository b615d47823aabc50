"""Forecasts beside projects that are really played: `python -m tests.games.lensman.played_out`.

Each situation is forecast, then played to its end 10,000 times (or the number given) on the game
clock, by a lead who pays as soon as asked. A gap is in units of its 99.9% sampling bound, so
anything over 1 is a disagreement.
"""

import sys
from dataclasses import replace
from decimal import Decimal
from random import Random

from bot.campaign import setup
from bot.common.quantities import DAY, YEAR
from bot.common.runs import Runs
from bot.engine import clock
from bot.engine.characters import Absence, Character
from bot.engine.transaction import Transaction
from bot.engine.views import GMView
from bot.engine.work import Shift
from bot.games.catalog import CATALOG
from bot.games.gurps.characters import Stats
from bot.games.lensman import long_days, orders, plans
from bot.games.lensman.forecast import forecast
from bot.games.lensman.project import (
    Equipment,
    Fix,
    Found,
    Project,
    Step,
    Task,
    secrets_of,
)
from bot.games.lensman.settings import LensmanSettings, TheoryRolls
from bot.games.lensman.terms import Terms
from bot.games.production.design import Flaw
from tests.games.forecasts import chance_gap, context, distribution_gap, played
from tests.loaded_dice import Loaded

PROJECT = 100
RESTARTS = ("collapses", "dead end", "is destroyed", "comes to nothing")
SKILLS = {"Physics": 13, "Chemistry": 11, "Engineering": 12, "Mechanic": 12}


def workshop(people=({},), terms=None, settings=None, **project):
    """An average invention. `people` are what sets each member of its team apart."""
    tx = Transaction(GMView.of(CATALOG, 1, ()), context(Random(0)))
    setup.start(
        tx, name="Patrol", start_id=0, settings=(LensmanSettings(tech_stage=1, **settings or {}),)
    )
    for traits in people:
        traits = {"name": "Kim", "skills": SKILLS} | traits
        works_long = traits.pop("long_days", False)
        part = Stats(**{name: traits.pop(name) for name in [*traits] if name in vars(Stats())})
        person = tx.put(Character(id=tx.new_id(), parts=(part,), **traits))
        if works_long:
            long_days.set_long_days(tx, person, True)
    usual = {"complexity": "average", "theory_skills": ("Physics",), "parts_cost": 2500}
    team = tuple(Shift(character=person.id) for person in tx.all(Character))
    project = {"id": PROJECT, "name": "Spy-ray", "step": Step.THEORY, "team": team} | project
    tx.put(Project(terms=Terms(**usual | (terms or {})), leaders=(1,), **project))
    return tx.finished()


def after(campaign, days, *totals, id=PROJECT):
    """The campaign once a project's waiting step has been started, and run for a time."""

    def operation(tx):
        orders.next_step(tx, tx.get(Project, id))
        clock.order(tx, int(days * DAY))

    return played(campaign, operation, Loaded().load_totals(*totals)).campaign


def behind_other_work():
    campaign = workshop()
    other = replace(campaign.get(Project, PROJECT), id=99, name="Tube", step=Step.TESTING)
    other = replace(other, found=(Found(gremlin=Flaw(name="Hum", major=True), fix=Fix.PAID),))
    refitting = played(campaign, lambda tx: tx.put(other), None).campaign
    return played(refitting, lambda tx: clock.order(tx, DAY), Loaded()).campaign


def fixing():
    major, minor = Flaw(name="Arc", major=True), Flaw(name="Hum")
    found = (Found(gremlin=major), Found(gremlin=minor), Found(gremlin=minor, fix=Fix.SOLVED))
    return workshop(step=Step.TESTING, found=found)


SITUATIONS = {
    "a lone inventor": workshop,
    "a crew, wages, hired hands and a rush": lambda: workshop(
        people=({"skills": dict.fromkeys(SKILLS, 17)}, {"size": 5}),
        terms={
            "complexity": "complex",
            "daily_wages": 40,
            "theory_skills": ("Physics", "Chemistry"),
        },
        settings={"theory_rolls": TheoryRolls.EACH_SKILL},
        equipment=(Equipment(character=2, has_it=False),),
        rush={Task.BLUEPRINTS: 10},
        hire=3,
    ),
    "long days, with a helper away": lambda: workshop(
        people=({"long_days": True, "ht": 9}, {"away": Absence.AWAY, "back_at": 4 * DAY}),
        terms={"daily_wages": 25},
    ),
    "part-way through the blueprints": lambda: after(
        workshop(step=Step.BLUEPRINTS, terms={"daily_wages": 25}), 10.5
    ),
    "an overrun prototype": lambda: after(workshop(step=Step.PROTOTYPE), 13, 14),
    "behind other work": behind_other_work,
    "fixing three gremlins": fixing,
}


def play_out(start, rng):
    """The time, the cost, and whether there was a restart, and a major gremlin."""

    def push_on(tx):
        while plans.waiting(tx, project := tx.get(Project, PROJECT)):
            orders.next_step(tx, project)
        clock.order(tx, YEAR)
        tx.until_news = True

    campaign, restarted = start, False
    while not (project := campaign.get(Project, PROJECT)).built or any(
        found.fix is not Fix.FIXED for found in project.found
    ):
        step = played(campaign, push_on, rng)
        campaign = step.campaign
        restarted |= any(words in event.sentence for event in step.events for words in RESTARTS)
    major = any(gremlin.major for gremlin in secrets_of(campaign, PROJECT).gremlins)
    return campaign.now - start.now, start.state.funds - campaign.state.funds, restarted, major


def compare(situation, projects):
    start, rng = SITUATIONS[situation](), Random(situation)
    project = start.get(Project, PROJECT)
    foreseen = forecast(start.public, project, runs=10 * projects).as_planned
    results = (play_out(start, rng) for _ in range(projects))
    ends, costs, restarts, majors = zip(*results, strict=True)
    real = Runs(sorted(ends), sorted(costs))
    gaps = {
        "date": distribution_gap(foreseen.runs.ends, real.ends, 60),
        "cost": distribution_gap(foreseen.runs.costs, real.costs, Decimal(0)),
        "restart": chance_gap(foreseen.restart, restarts),
    }
    # Otherwise the blueprints' roll is in the past, and is not played again.
    if project.step in (Step.THEORY, Step.BLUEPRINTS):
        gaps["major gremlin"] = chance_gap(foreseen.major_gremlin, majors)
    return gaps, forecast(start.public, project).as_planned.runs, real


def main(projects=10_000):
    worst = 0
    for situation in SITUATIONS:
        gaps, shown, real = compare(situation, int(projects))
        print(f"{situation}: gaps", ", ".join(f"{name} {gap:.2f}" for name, gap in gaps.items()))
        for name, runs in (("as shown", shown), ("played", real)):
            figures = (f"{runs.end(p) / DAY:.1f} days, ${runs.cost(p):,.0f}" for p in (50, 90))
            print(f"  {name:<9} median {next(figures)}; 90th {next(figures)}", flush=True)
        worst = max(worst, *gaps.values())
    sys.exit(worst > 1)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""In any order of play, no step is skipped, nobody is overworked, and nothing is paid twice."""

import re
from collections import Counter
from contextlib import suppress
from decimal import Decimal

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.campaign import roster
from bot.campaign.digest import under_way, waiting
from bot.common.errors import Refusal
from bot.common.quantities import DAY, HOUR
from bot.engine.characters import Character
from bot.engine.work import Job
from bot.games.lensman import long_days, orders, standardising, testing
from bot.games.lensman.project import Project, Step, Task
from bot.games.production import batches
from bot.games.production.team import assign
from tests.in_memory import InMemoryCampaign

PROJECTS = st.sampled_from(["Ray", "Screen"])
PEOPLE = st.sampled_from(["Kim", "Val", "Techs"])

# Each project's story, as one letter for each event, must read like this.
STORY = {
    "'s research": "r",
    "begins on the theory": "t",
    "to start the theory": "t",
    "theory collapses": "x",
    "theory is finished": "T",
    "finishes the theory": "T",
    "begins on the blueprints": "b",
    "to start the blueprints": "b",
    "dead end": "x",
    "blueprints are finished": "B",
    "'s parts and": "m",
    "begins on the prototype": "p",
    "to start the prototype": "p",
    "prototype is destroyed": "x",
    "prototype is finished": "P",
    "is destroyed.": "D",
    "is standardised": "S",
}
LEGAL = re.compile(r"(rtx)*(rt(T(bx)*(b(B(mpx|mpPD)*(mp(PS?)?)?)?)?)?)?")


class Workshop(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 9999), level=st.integers(8, 16))
    def open(self, seed, level):
        self.game = game = InMemoryCampaign(seed, funds=30_000)
        kim, val = game.hire("Kim", level), game.hire("Val", 14)
        game.hire("Techs", 11, size=20)
        cheap = {"research_cost": Decimal(200), "base_price": Decimal(50)}
        self.ids = [game.invent("Ray", kim, **cheap), game.invent("Screen", val, **cheap)]

    def on(self, kind, name, operation):
        before = self.game.state()
        with suppress(Refusal):
            self.game.do(lambda tx: operation(tx, tx.find(kind, name)))
            return
        assert self.game.state() == before

    @rule(
        name=PROJECTS, wait=st.sampled_from([0, 5 * HOUR, 3 * DAY, 15 * DAY]), twice=st.booleans()
    )
    def next_step(self, name, wait, twice):
        for _ in range(1 + twice):
            self.on(Project, name, orders.next_step)
        if wait:
            self.game.advance(wait)

    @rule(days=st.integers(1, 20))
    def push_everything_on(self, days):
        for _ in range(3):
            for name in ("Ray", "Screen"):
                self.on(Project, name, orders.next_step)
            self.game.advance(days * DAY)

    @rule(name=PROJECTS, who=PEOPLE, hours=st.none() | st.integers(0, 16))
    def assign(self, name, who, hours):
        self.on(Project, name, lambda tx, p: assign(tx, p, tx.find(Character, who), hours))

    @rule(name=PROJECTS, task=st.sampled_from(Task), percent=st.sampled_from([0, 10, 50]))
    def order_ahead(self, name, task, percent):
        self.on(Project, name, lambda tx, p: orders.rush(tx, p, task, percent))
        self.on(Project, name, lambda tx, p: orders.pay_ahead(tx, p, task, True))

    @rule(who=PEOPLE, days=st.integers(0, 3), long=st.booleans())
    def change_days(self, who, days, long):
        self.on(Character, who, lambda tx, c: long_days.set_long_days(tx, c, long))
        self.on(Character, who, lambda tx, c: roster.send_away(tx, c, days * DAY))

    @rule(name=PROJECTS, ruling=st.sampled_from(testing.Ruling))
    def rule_on_prototype(self, name, ruling):
        self.on(Project, name, lambda tx, p: testing.rule(tx, p, ruling))

    @rule(name=PROJECTS, part=PROJECTS)
    def need(self, name, part):
        self.on(Project, name, lambda tx, p: orders.need_part(tx, p, tx.find(Project, part), True))

    @rule(name=PROJECTS)
    def produce(self, name):
        self.on(Project, name, standardising.standardise)
        self.on(
            Project,
            name,
            lambda tx, p: batches.order_copies(tx, p, 3, on_line=None, with_labour=False),
        )

    @invariant()
    def nobody_works_more_hours_than_they_have(self):
        campaign, booked = self.game.campaign, Counter()
        for job in campaign.all(Job):
            for shift in job.work.booked if job.work else ():
                booked[shift.character] += shift.hours
        for person in campaign.all(Character):
            assert booked[person.id] <= (0 if person.away else person.working_day)

    @invariant()
    def steps_come_in_order_and_each_is_paid_for_once(self):
        for id in self.ids:
            texts = [e.sentence for e in self.game.events if id in e.about and not e.secret]
            letters = (next((STORY[k] for k in STORY if k in text), "") for text in texts)
            assert LEGAL.fullmatch(story := "".join(letters)), story
            project = self.game.campaign.get(Project, id)
            assert (project.step is Step.PRODUCTION) == story.endswith("S")
            refits = sum("for refitting" in text for text in texts)
            assert refits <= sum("redesign solves" in text for text in texts)

    @invariant()
    def the_funds_are_what_the_ledger_adds_up_to(self):
        funds = self.game.campaign.state.funds
        assert funds == sum(event.money or 0 for event in self.game.events) >= 0

    @invariant()
    def every_project_can_say_where_it_stands(self):
        view = self.game.campaign.public
        said = " ".join([*under_way(view), *(decision.text for decision in waiting(view))])
        for project in view.all(Project):
            assert project.built or project.name in said


TestWorkshop = Workshop.TestCase
TestWorkshop.settings = settings(max_examples=25, stateful_step_count=20)

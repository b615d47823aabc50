"""In any order of play, no step is skipped, nobody is overworked, and nothing is paid twice."""

import re
from collections import Counter
from contextlib import suppress
from decimal import Decimal

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.campaign import roster
from bot.campaign.characters import Character
from bot.campaign.digest import under_way, waiting
from bot.campaign.lensman import long_days, orders, production, testing
from bot.campaign.lensman.project import Project, Step, Task
from bot.campaign.work import Job
from bot.rules.errors import Refusal
from bot.rules.quantities import DAY, HOUR
from tests.campaign.desk import Desk

PROJECTS = st.sampled_from(["Ray", "Screen"])
PEOPLE = st.sampled_from(["Kim", "Val", "Techs"])

# Each project's story, as one letter for each event, must read like this.
STORY = {
    "'s research": "r",
    "begins on the theory": "t",
    "theory collapses": "x",
    "theory is finished": "T",
    "finishes the theory": "T",
    "begins on the blueprints": "b",
    "dead end": "x",
    "blueprints are finished": "B",
    "'s parts and": "m",
    "begins on the prototype": "p",
    "prototype is destroyed": "x",
    "prototype is finished": "P",
    "is destroyed.": "D",
    "is standardised": "S",
}
LEGAL = re.compile(r"(rtx)*(rt(T(bx)*(b(B(mpx|mpPD)*(mp(PS?)?)?)?)?)?)?")


class Workshop(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 9999), level=st.integers(8, 16))
    def open(self, seed, level):
        self.desk = desk = Desk(seed, funds=30_000)
        kim, val = desk.hire("Kim", level), desk.hire("Val", 14)
        desk.hire("Techs", 11, size=20)
        cheap = {"research_cost": Decimal(200), "base_price": Decimal(50)}
        self.ids = [desk.invent("Ray", kim, **cheap), desk.invent("Screen", val, **cheap)]

    def on(self, kind, name, deed):
        before = self.desk.state()
        with suppress(Refusal):
            self.desk.do(lambda a: deed(a, a.find(kind, name)))
            return
        assert self.desk.state() == before

    @rule(
        name=PROJECTS, wait=st.sampled_from([0, 5 * HOUR, 3 * DAY, 15 * DAY]), twice=st.booleans()
    )
    def next_step(self, name, wait, twice):
        for _ in range(1 + twice):
            self.on(Project, name, orders.next_step)
        if wait:
            self.desk.advance(wait)

    @rule(days=st.integers(1, 20))
    def push_everything_on(self, days):
        for _ in range(3):
            for name in ("Ray", "Screen"):
                self.on(Project, name, orders.next_step)
            self.desk.advance(days * DAY)

    @rule(name=PROJECTS, who=PEOPLE, hours=st.none() | st.integers(0, 16))
    def assign(self, name, who, hours):
        self.on(Project, name, lambda a, p: orders.assign(a, p, a.find(Character, who), hours))

    @rule(name=PROJECTS, task=st.sampled_from(Task), percent=st.sampled_from([0, 10, 50]))
    def order_ahead(self, name, task, percent):
        self.on(Project, name, lambda a, p: orders.rush(a, p, task, percent))
        self.on(Project, name, lambda a, p: orders.pay_ahead(a, p, task, True))

    @rule(who=PEOPLE, days=st.integers(0, 3), long=st.booleans())
    def change_days(self, who, days, long):
        self.on(Character, who, lambda a, c: long_days.set_long_days(a, c, long))
        self.on(Character, who, lambda a, c: roster.send_away(a, c, days * DAY))

    @rule(name=PROJECTS, ruling=st.sampled_from(testing.Ruling))
    def rule_on_prototype(self, name, ruling):
        self.on(Project, name, lambda a, p: testing.rule(a, p, ruling))

    @rule(name=PROJECTS, part=PROJECTS)
    def need(self, name, part):
        self.on(Project, name, lambda a, p: orders.need_part(a, p, a.find(Project, part), True))

    @rule(name=PROJECTS)
    def produce(self, name):
        self.on(Project, name, production.standardise)
        self.on(
            Project,
            name,
            lambda a, p: production.order_copies(a, p, 3, on_line=None, with_labour=False),
        )

    @invariant()
    def nobody_works_more_hours_than_they_have(self):
        campaign, booked = self.desk.campaign, Counter()
        for job in campaign.all(Job):
            for shift in job.work.booked if job.work else ():
                booked[shift.character] += shift.hours
        for person in campaign.all(Character):
            assert booked[person.id] <= (0 if person.away else 16 if person.long_days else 8)

    @invariant()
    def steps_come_in_order_and_each_is_paid_for_once(self):
        for id in self.ids:
            texts = [e.text for e in self.desk.events if id in e.about and not e.secret]
            letters = (next((STORY[k] for k in STORY if k in text), "") for text in texts)
            assert LEGAL.fullmatch(story := "".join(letters)), story
            project = self.desk.campaign.get(Project, id)
            assert (project.step is Step.PRODUCTION) == story.endswith("S")
            refits = sum("for refitting" in text for text in texts)
            assert refits <= sum("redesign solves" in text for text in texts)

    @invariant()
    def the_funds_are_what_the_ledger_adds_up_to(self):
        funds = self.desk.campaign.table.funds
        assert funds == sum(event.money or 0 for event in self.desk.events) >= 0

    @invariant()
    def every_project_can_say_where_it_stands(self):
        view = self.desk.campaign.public
        said = " ".join([*under_way(view), *(decision.text for decision in waiting(view))])
        for project in view.all(Project):
            assert project.built or project.name in said


TestWorkshop = Workshop.TestCase
TestWorkshop.settings = settings(max_examples=25, stateful_step_count=20)

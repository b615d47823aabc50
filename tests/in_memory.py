"""A campaign played in memory, for properties that need many examples."""

import random
from datetime import UTC, datetime
from decimal import Decimal

from bot.campaign import roster, setup
from bot.campaign.pipeline import run_operation
from bot.engine import approval, clock
from bot.engine.characters import Character
from bot.engine.records import Record
from bot.engine.transaction import Context, RandomSources
from bot.engine.views import GMView
from bot.games.catalog import CATALOG
from bot.games.gurps.characters import StatChanges
from bot.games.lensman import proposals
from bot.games.lensman.rules.invention import Complexity
from bot.games.lensman.settings import LensmanSettings
from bot.games.lensman.terms import Terms

GM = 100
NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


class InMemoryCampaign:
    def __init__(self, seed=0, secret_seed=None, funds=10**7, catalog=CATALOG):
        secret = random.Random(f"secret {seed if secret_seed is None else secret_seed}")
        self.dice = RandomSources(random.Random(seed), secret)
        self.campaign = GMView.of(catalog, 1, [])
        self.gm = GM
        self.events = []
        self.do(
            lambda tx: setup.start(
                tx,
                name="P",
                start_id=0,
                settings=(LensmanSettings(tech_stage=3),),
                funds=Decimal(funds),
            )
        )

    def do(self, operation, user=None, at=NOON):
        user = self.gm if user is None else user
        steps = run_operation(self.campaign, operation, Context(user=user, at=at, dice=self.dice))
        try:
            while True:
                next(steps)
        except StopIteration as finished:
            self.done = finished.value
        self.campaign = self.done.campaign
        self.events += self.done.events
        return self.done.result

    def advance(self, seconds):
        self.do(lambda tx: clock.advance(tx, seconds))

    def hire(self, name, level=14, **options):
        skills = dict.fromkeys(("Physics", "Engineering", "Mechanic"), level)
        traits = roster.Traits(parts=(StatChanges(skills=skills),), size=options.pop("size", None))
        return self.do(lambda tx: roster.add(tx, name, traits, **options))

    def invent(self, name, lead, **terms):
        usual = {"complexity": Complexity.SIMPLE, "parts_cost": Decimal(300)}
        terms = Terms(theory_skills=("Physics",), **usual | terms)
        made = self.do(
            lambda tx: proposals.propose(
                tx, name=name, pitch="It works.", terms=terms, lead=tx.get(Character, lead.id)
            )
        )
        if isinstance(made, approval.Proposal):
            self.do(
                lambda tx: approval.decide(tx, made.id, made.version, approval.Verdict.APPROVED)
            )
        return made.id

    def state(self):
        return [record for record in self.campaign.all(Record) if record.undoable]

from dataclasses import replace
from decimal import Decimal
from typing import ClassVar

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.campaign import funds, roster
from bot.campaign.core import CORE
from bot.common.quantities import DAY, HOUR, WEEK
from bot.engine.characters import Character
from bot.engine.fields import value
from bot.engine.game import Catalog, Game, RecordType
from bot.engine.records import Record
from bot.games.devices import fleet
from bot.games.lensman import long_days, orders
from bot.games.lensman.project import Project, Task
from bot.games.production import team
from tests.in_memory import InMemoryCampaign


def busy_workshop(seed, secret_seed=None, rivals=0):
    game = InMemoryCampaign(seed, secret_seed)
    kim, techs = game.hire("Kim", 15), game.hire("Techs", 12, size=3)
    game.do(lambda tx: long_days.set_long_days(tx, kim, True))
    game.do(lambda tx: funds.set_income(tx, income=Decimal(70), upkeep=None))
    for name, rate in (("Pump", DAY), ("Valve", 7 * HOUR), ("Drive", WEEK)):
        game.do(
            lambda tx, n=name, r=rate: fleet.add(tx, n, fleet.Rating(reliability=9, rate=r), kim)
        )
    for number in range(rivals):
        spy = game.hire(f"Spy {number}", hidden=True)
        game.do(lambda tx, s=spy: long_days.set_long_days(tx, s, True))
        game.invent(f"Plot {number}", spy)
        rating = fleet.Rating(reliability=6, rate=DAY, critical=True)
        game.do(lambda tx, s=spy, r=rating: fleet.add(tx, s.name, r, s, hidden=True))
    return game, kim, techs


def with_projects(seed):
    game, kim, techs = busy_workshop(seed, rivals=1)
    for name, hours in (("Ray", 5), ("Screen", None)):
        id = game.invent(name, kim, daily_wages=Decimal(10), reliability=11)
        game.do(lambda tx, id=id, h=hours: team.assign(tx, tx.get(Project, id), techs, h))
        for task in (Task.THEORY, Task.BLUEPRINTS, Task.PROTOTYPE):
            game.do(lambda tx, id=id, t=task: orders.pay_ahead(tx, tx.get(Project, id), t, True))
    game.do(lambda tx: roster.send_away(tx, tx.get(Character, techs.id), 100_000))
    return game


def happenings(game):
    return [event for event in game.events if "It is now" not in event.sentence]


@settings(max_examples=20)
@given(st.integers(0, 999), st.lists(st.integers(1, 9 * DAY), min_size=2, max_size=7))
def test_any_split_of_an_advance_equals_the_whole(seed, spans):
    whole, split = with_projects(seed), with_projects(seed)
    whole.advance(sum(spans))
    for span in spans:
        split.advance(span)
    assert split.state() == whole.state()
    assert happenings(split) == happenings(whole)


@settings(max_examples=20)
@given(st.integers(0, 999), st.integers(1, 3), st.integers(1, 30))
def test_hidden_work_and_secret_dice_never_disturb_open_rolls(seed, rivals, days):
    seen = []
    for game, _, _ in (busy_workshop(seed, 0), busy_workshop(seed, 1, rivals)):
        game.advance(days * DAY)
        public = [event for event in game.events if not event.secret]
        seen.append((public, game.campaign.public.all(Record), game.done.posts))
    assert seen[0] == seen[1]


def test_a_new_kind_of_timed_work_needs_no_change_to_the_clock():
    @value
    class Kettle(Record):
        kind: ClassVar[str] = "kettle"
        boils_at: int | None

        @property
        def due(self):
            return self.boils_at

    def boil(kettle, tx):
        tx.put(replace(kettle, boils_at=None))
        tx.tell(f"Kettle {kettle.id} boils.")

    game = InMemoryCampaign(
        catalog=Catalog([CORE, Game(records=[RecordType(Kettle, on_due=boil)])])
    )
    for boils_at in (300, 100, 300):
        game.do(lambda tx, at=boils_at: tx.put(Kettle(id=tx.new_id(), boils_at=at)))
    game.advance(300)
    boiled = [(event.at, event.sentence) for event in game.events if "boils" in event.sentence]
    assert boiled == [(100, "Kettle 2 boils."), (300, "Kettle 1 boils."), (300, "Kettle 3 boils.")]

from dataclasses import replace
from decimal import Decimal
from typing import ClassVar

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.campaign import founding, hooks, roster
from bot.campaign.characters import Character
from bot.campaign.devices import fleet
from bot.campaign.lensman import long_days, orders
from bot.campaign.lensman.project import Project, Task
from bot.campaign.records import KINDS, Record
from bot.campaign.values import value
from bot.rules.quantities import DAY, HOUR, WEEK
from tests.campaign.desk import Desk


def busy_workshop(seed, secret_seed=None, rivals=0):
    desk = Desk(seed, secret_seed)
    kim, techs = desk.hire("Kim", 15), desk.hire("Techs", 12, size=3)
    desk.do(lambda a: long_days.set_long_days(a, kim, True))
    desk.do(lambda a: founding.set_income(a, income=Decimal(70), upkeep=None))
    for name, rate in (("Pump", DAY), ("Valve", 7 * HOUR), ("Drive", WEEK)):
        desk.do(lambda a, n=name, r=rate: fleet.add(a, n, fleet.Rating(reliability=9, rate=r), kim))
    for number in range(rivals):
        spy = desk.hire(f"Spy {number}", hidden=True)
        desk.do(lambda a, s=spy: long_days.set_long_days(a, s, True))
        desk.invent(f"Plot {number}", spy)
        rating = fleet.Rating(reliability=6, rate=DAY, critical=True)
        desk.do(lambda a, s=spy, r=rating: fleet.add(a, s.name, r, s, hidden=True))
    return desk, kim, techs


def with_projects(seed):
    desk, kim, techs = busy_workshop(seed, rivals=1)
    for name, hours in (("Ray", 5), ("Screen", None)):
        id = desk.invent(name, kim, daily_wages=Decimal(10), reliability=11)
        desk.do(lambda a, id=id, h=hours: orders.assign(a, a.get(Project, id), techs, h))
        for task in (Task.THEORY, Task.BLUEPRINTS, Task.PROTOTYPE):
            desk.do(lambda a, id=id, t=task: orders.pay_ahead(a, a.get(Project, id), t, True))
    desk.do(lambda a: roster.send_away(a, a.get(Character, techs.id), 100_000))
    return desk


def happenings(desk):
    return [event for event in desk.events if "It is now" not in event.text]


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
    for desk, _, _ in (busy_workshop(seed, 0), busy_workshop(seed, 1, rivals)):
        desk.advance(days * DAY)
        public = [event for event in desk.events if not event.secret]
        seen.append((public, desk.campaign.public.all(Record), desk.played.posts))
    assert seen[0] == seen[1]


def test_a_new_kind_of_timed_work_needs_no_change_to_the_clock(monkeypatch):
    monkeypatch.setitem(KINDS, "kettle", None)

    @value
    class Kettle(Record):
        kind: ClassVar[str] = "kettle"
        boils_at: int | None

        @property
        def due(self):
            return self.boils_at

    @hooks.fire.register
    def _(kettle: Kettle, action):
        action.put(replace(kettle, boils_at=None))
        action.tell(f"Kettle {kettle.id} boils.")

    desk = Desk()
    for boils_at in (300, 100, 300):
        desk.do(lambda a, at=boils_at: a.put(Kettle(id=a.new_id(), boils_at=at)))
    desk.advance(300)
    boiled = [(event.at, event.text) for event in desk.events if "boils" in event.text]
    assert boiled == [(100, "Kettle 2 boils."), (300, "Kettle 1 boils."), (300, "Kettle 3 boils.")]

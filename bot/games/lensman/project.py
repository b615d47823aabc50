"""An invention in the making, and what only the GM knows about it."""

from collections.abc import Mapping
from dataclasses import field, replace
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, ClassVar, Self

from pydantic import Field

from bot.common.quantities import WEEK
from bot.dice.roll_under import Outcome
from bot.engine.characters import Character
from bot.engine.fields import (
    MAX_TEXT,
    WHOLE,
    Balance,
    CharacterId,
    Flag,
    Id,
    Money,
    Percent,
    Ref,
    Second,
    Text,
    value,
)
from bot.engine.records import Secret
from bot.engine.transaction import Transaction
from bot.engine.views import GMView, View
from bot.games.devices.device import MOST_NOTES, Device, DeviceSecrets, Notes
from bot.games.gurps.characters import stats, team_levels
from bot.games.lensman.rules import production
from bot.games.lensman.rules.gremlins import MAJOR_SUGGESTIONS, MINOR_SUGGESTIONS
from bot.games.lensman.rules.invention import MOST_NOTEBOOK_COST, MOST_NOTEBOOK_TIME
from bot.games.lensman.settings import LensmanSettings
from bot.games.lensman.terms import Terms
from bot.games.production.design import Design, Flaw
from bot.games.production.flaws import as_note

ProjectId = Annotated[Id, Ref("project")]


class Step(StrEnum):
    THEORY = "theory"
    BLUEPRINTS = "blueprints"
    PROTOTYPE = "prototype"
    TESTING = "testing"
    PRODUCTION = "production"
    ABANDONED = "abandoned"


UNBUILT = (Step.THEORY, Step.BLUEPRINTS, Step.PROTOTYPE)
"""The steps that are each one task."""
_PLACE: dict[str, int] = {step: place for place, step in enumerate(Step)}


class Task(StrEnum):
    """A piece of work at the bench. Redesigns and refits go on during testing."""

    THEORY = "theory"
    BLUEPRINTS = "blueprints"
    PROTOTYPE = "prototype"
    REDESIGN = "redesign"
    REFIT = "refit"


class Bill(StrEnum):
    RESEARCH = "the research"
    PROTOTYPE = "the prototype"
    LINES = "production lines"
    COPIES = "the last order of copies"


class Trials(StrEnum):
    TRIALS = "trials"
    USE = "ordinary use"


class Mishap(StrEnum):
    ACCIDENT = "an accident"
    BREAKAGE = "a breakage"


class Fix(StrEnum):
    FOUND = "unsolved"
    SOLVED = "solved"
    PAID = "refit paid for"
    FIXED = "fixed"
    PERMANENT = "permanent"


@value
class Found:
    gremlin: Flaw
    fix: Fix = Fix.FOUND


@value
class Equipment:
    """Whether one person has basic equipment, whatever the terms say."""

    character: CharacterId
    has_it: bool


@value
class Payment:
    amount: Balance
    basis: Money
    """The figure in the terms that it was worked out from."""


@value
class Project(Design):
    kind: ClassVar[str] = "project"
    noun: ClassVar[str] = "project"
    unique_name: ClassVar[bool] = True
    command: ClassVar[str] = "invent"
    renames_flaw: ClassVar[str] = "Change a gremlin"
    flaw_word: ClassVar[str] = "gremlin"
    line_space: ClassVar[str] = (
        f"at least {production.LINE_VOLUME_FACTOR} times the device's volume"
    )

    pitch: Text = ""
    terms: Terms
    equipment: tuple[Equipment, ...] = ()
    variant: bool = False
    inherited: Notes = ()
    parts: Annotated[tuple[ProjectId, ...], Field(max_length=20)] = ()

    step: Step
    task: Task | None = None
    """What `work` is for."""
    opening: tuple[int, ...] = ()
    """What the team would have rolled against when the task began."""
    planned_hours: Annotated[float, Field(ge=0)] | None = None
    """The task's hours before any rush, saving or setback."""
    rolled: bool = False
    """Whether the task's roll has been made, and its work is only running out."""
    rush: dict[Task, Percent] = field(default_factory=dict)
    paid_ahead: tuple[Task, ...] = ()
    price_limits: dict[Task, Balance] = field(default_factory=dict)
    """What the lead was shown on ordering a task. If it comes to cost more, it waits."""
    paid: dict[Bill, Payment] = field(default_factory=dict)
    hire: Annotated[int, Field(ge=0, le=10_000), WHOLE] = 0
    """Workers to hire for the prototype."""
    payday: Second | None = None

    trials: Trials | None = None
    tested: bool = False
    operator: CharacterId | None = None
    next_test: Second | None = None
    mishap: Mishap | None = None
    found: tuple[Found, ...] = ()
    """In order of discovery, which is how gremlins are numbered."""
    at_bench: Annotated[int, Field(ge=0)] | None = None
    """Which of them is being redesigned or refitted."""
    left_notebooks: bool = False

    @property
    def due(self) -> int | None:
        if self.paused:
            return None
        times = (super().due, self.payday, self.next_test)
        return min((time for time in times if time is not None), default=None)

    @property
    def under_way(self) -> bool:
        return not self.paused and (super().due is not None or self.next_test is not None)

    @property
    def paused(self) -> bool:
        return self.mishap is not None

    @property
    def built(self) -> bool:
        return self.step in (Step.TESTING, Step.PRODUCTION)

    @property
    def takes_notebooks(self) -> bool:
        return self.step is Step.THEORY and self.work is None

    @property
    def flaws(self) -> tuple[str, ...]:
        own = (as_note(found.gremlin) for found in self.found if found.fix is Fix.PERMANENT)
        return (*self.inherited, *own)[:MOST_NOTES]

    def is_to_come(self, task: Task) -> bool:
        """Whether a task can still begin. Redesigns and refits recur until testing ends."""
        if task in (Task.REDESIGN, Task.REFIT):
            return _PLACE[self.step] <= _PLACE[Step.TESTING]
        return self.task is not task and _PLACE[self.step] <= _PLACE[task]

    def with_payment(self, bill: Bill, amount: Decimal) -> Self:
        basis = self.basis_of(bill)
        if self.off_the_books or not basis:
            return self
        if bill is Bill.LINES and (earlier := self.paid.get(bill)) and earlier.basis == basis:
            amount += earlier.amount
        return replace(self, paid=self.paid | {bill: Payment(amount=amount, basis=basis)})

    def basis_of(self, bill: Bill) -> Decimal | None:
        if bill is Bill.RESEARCH:
            return self.terms.cost.figure if self.terms.cost else None
        return self.terms.parts_cost if bill is Bill.PROTOTYPE else self.terms.base_price

    @property
    def people(self) -> tuple[int, ...]:
        operator = (self.operator,) if self.operator and self.step is Step.TESTING else ()
        return (*super().people, *operator)

    def lacking(self, person: Character, view: View) -> str | None:
        if self.task is not Task.THEORY or self.work is None:
            return super().lacking(person, view)
        skills = self.work.skills
        if any(stats(person).level(skill) is not None for skill in skills):
            return None
        team = [view.get(Character, shift.character) for shift in self.team]
        by_default = any(person.id in team_levels(team, [skill]) for skill in skills)
        return None if by_default else " or ".join(skills)

    def with_found(self, index: int, found: Found) -> Self:
        return replace(self, found=(*self.found[:index], found, *self.found[index + 1 :]))

    def with_fix(self, index: int, fix: Fix) -> Self:
        return self.with_found(index, replace(self.found[index], fix=fix))

    def equipped(self, character: int) -> bool:
        own = (given.has_it for given in self.equipment if given.character == character)
        return next(own, self.terms.basic_equipment)

    def at_half_pace(self, character: int) -> bool:
        return self.task in (Task.BLUEPRINTS, Task.REDESIGN) and not self.equipped(character)

    @property
    def abandoned(self) -> bool:
        return self.step is Step.ABANDONED

    @property
    def in_production(self) -> bool:
        return self.step is Step.PRODUCTION

    def why_not_in_production(self) -> str:
        return f"{self.name} must be built and standardised first."

    @property
    def price(self) -> Decimal | None:
        return self.terms.base_price

    @property
    def build_skills(self) -> tuple[str, ...]:
        return (self.terms.prototype_skill,)

    def line_cost(self) -> Decimal:
        return production.line_cost(self.price or Decimal(0))

    def copy_cost(self, *, on_line: bool, with_labour: bool) -> Decimal:
        price = self.price or Decimal(0)
        return production.copy_cost(price, on_line=on_line, with_labour=with_labour)

    def copy_hours(self, view: View, *, on_line: bool) -> float | None:
        build = self.terms.prototype_hours(view.settings.part(LensmanSettings).tech_stage)
        return None if build is None else production.copy_hours(build.figure, on_line=on_line)

    def with_purchase(self, cost: Decimal, *, of_line: bool) -> Self:
        bill = Bill.LINES if of_line else Bill.COPIES
        return super().with_purchase(cost, of_line=of_line).with_payment(bill, cost)

    def rated(self, view: View, copy: Device) -> Device:
        """By its terms or, if they give no reliability, as the GM has rated its prototype."""
        model, terms = view.maybe(Device, self.prototype or 0), self.terms
        if model and not model.needs_rating and terms.reliability is None:
            return replace(
                copy.at_rate(model.roll_rate), reliability=model.reliability, unrated=False
            )
        unrated, rate = terms.reliability is None, terms.reliability_rate
        return replace(copy, reliability=terms.reliability, rate=rate, unrated=unrated)

    def unseen(self, campaign: GMView) -> tuple[Flaw, ...]:
        return secrets_of(campaign, self.id).gremlins

    def store_unseen(self, tx: Transaction, flaws: tuple[Flaw, ...]) -> None:
        tx.put(replace(secrets_of(tx, self.id), gremlins=flaws))

    def known_to_gm(self, campaign: GMView) -> list[Flaw]:
        unfixed = (found.gremlin for found in self.found if found.fix is not Fix.FIXED)
        return [*self.unseen(campaign), *unfixed]

    def suggestions(self, *, major: bool) -> Mapping[str, str]:
        return MAJOR_SUGGESTIONS if major else MINOR_SUGGESTIONS

    def pass_on_flaws(self, tx: Transaction, copy: Device) -> None:
        """No roll brings a copy's gremlins out, so the GM is reminded of them at each use."""
        if unseen := self.unseen(tx):
            tx.put(DeviceSecrets(id=copy.id, hidden_flaw=" ".join(map(str, unseen))[:MAX_TEXT]))

    def used(self, tx: Transaction, device: Device) -> None:
        """A week in which the prototype is used gives a test roll, even without trials."""
        if self.step is Step.TESTING:
            tx.put(replace(self, next_test=self.next_test or tx.now + WEEK))


@value
class ProjectSecrets(Secret):
    kind: ClassVar[str] = "project secrets"
    hints: ClassVar[Mapping[str, str]] = {
        "impossible": "Whether its theory is wrong, however well the team rolls.",
        "notebook_cost_saving": "The percentage that notebooks take off the research cost.",
        "notebook_time_saving": "The percentage that notebooks take off the theory's hours.",
    }

    impossible: Flag = False
    notebook_cost_saving: Annotated[Percent, Field(le=MOST_NOTEBOOK_COST)] = 0
    notebook_time_saving: Annotated[Percent, Field(le=MOST_NOTEBOOK_TIME)] = 0
    gremlins: tuple[Flaw, ...] = ()
    """Those that nobody has found."""
    redesign: Outcome | None = None
    botched: tuple[Annotated[int, Field(ge=0)], ...] = ()
    """Found gremlins whose fix will only seem to work."""


def secrets_of(campaign: GMView, id: int) -> ProjectSecrets:
    return campaign.maybe(ProjectSecrets, id) or ProjectSecrets(id=id)

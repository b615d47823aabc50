"""An invention in the making, and what only the GM knows about it."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, ClassVar

from pydantic import Field

from bot.engine.characters import Character
from bot.engine.fields import CharacterId, Flag, Hours, Money, Second, Tally, Text, value
from bot.engine.records import Secret
from bot.engine.transaction import Transaction
from bot.engine.views import GMView, View
from bot.games.devices.device import Device
from bot.games.gurps.characters import stats
from bot.games.inventing_4e.rules import costs
from bot.games.inventing_4e.rules.classes import AN_HOUR, Complexity
from bot.games.inventing_4e.terms import Terms
from bot.games.production.design import Design, Flaw
from bot.games.production.flaws import as_note

FAILURES_KEPT = 100
MOST_HOURS = 10**9

MINOR_BUGS = {
    "Slow to start": "It needs a moment to warm up.",
    "Fiddly": "Its controls are easy to get wrong.",
    "Rattles": "It is hard to use quietly.",
    "Drifts": "It needs adjusting now and then.",
    "Delicate": "It dislikes being knocked.",
    "Smells": "It gives off a whiff of scorching.",
}
_MAJOR_BUGS = {
    "Cuts out": "It stops without warning.",
    "Runs wild": "It cannot be controlled or switched off.",
    "Backfires": "It harms whoever is using it.",
}


class Step(StrEnum):
    CONCEPT = "concept"
    PROTOTYPE = "prototype"
    BUILT = "built"
    ABANDONED = "abandoned"


@value
class Facilities:
    complexity: Complexity
    tls_ahead: Annotated[int, Field(ge=0, le=100)] = 0
    makeshift: bool = False
    """A Quick Gadgeteer's, which are no use for slower work."""


@value
class Invention(Design):
    kind: ClassVar[str] = "invention"
    noun: ClassVar[str] = "invention"
    unique_name: ClassVar[bool] = True
    command: ClassVar[str] = "craft"
    flaw_word: ClassVar[str] = "bug"
    hand_places: ClassVar[int | None] = 1
    renames_flaw: ClassVar[str] = "Write in a bug"

    pitch: Text = ""
    terms: Terms
    step: Step = Step.CONCEPT
    began: Second = 0
    """Its place in the queue for people's hours, which it keeps between attempts."""
    turn: Annotated[int, Field(ge=0)] = 0
    """Tries at anything so far. A button is good for one turn."""
    attempts: Tally = 0
    earliest_end: Second = 0
    """No number of hands finishes an attempt within a day."""
    concept_target: int | None = None
    failed_targets: Annotated[tuple[int, ...], Field(max_length=FAILURES_KEPT)] = ()
    """The target of each attempt that has failed since the concept, for the forecast."""
    facilities: Facilities | None = None
    allowance: Money = Decimal(0)
    """What is left of the sum that the lead has ordered attempts up to."""
    scrounged_parts: Money | None = None
    """What is still to pay for parts that have been scrounged, if any have."""
    minutes: Annotated[float, Field(ge=0)] = 0
    """What quick work has taken so far."""

    prototype_hours: Hours | None = None
    operator: CharacterId | None = None
    next_test: Second | None = None
    weeks_tested: Tally = 0
    fixed: Tally = 0
    known: tuple[Flaw, ...] = ()
    """Bugs that have surfaced in the prototype, and that a week of testing will fix."""

    @property
    def due(self) -> int | None:
        if self.work is None:
            return self.next_test
        end = super().due
        return None if end is None else max(end, self.earliest_end)

    @property
    def events_a_day(self) -> float:
        return 1 if self.work else 1 / 7 if self.next_test else 0

    @property
    def awaits_attempt(self) -> bool:
        return self.step is Step.PROTOTYPE and self.work is None

    @property
    def operating_skill(self) -> str:
        return self.terms.operating_skill or self.terms.skills[0]

    def tester(self, view: View) -> Character:
        return view.get(Character, self.operator or self.payer)

    def skill_of(self, assistant: Character) -> int | None:
        """Their best among those required. A default does not make a skilled worker."""
        return max(filter(None, map(stats(assistant).level, self.terms.skills)), default=None)

    def lacking(self, person: Character, view: View) -> str | None:
        if person.id == self.payer:
            return None
        if self.step is Step.CONCEPT:
            return "a concept to work from"
        return None if self.skill_of(person) else " or ".join(self.terms.skills)

    @property
    def abandoned(self) -> bool:
        return self.step is Step.ABANDONED

    @property
    def in_production(self) -> bool:
        return self.step is Step.BUILT

    @property
    def price(self) -> Decimal:
        return self.terms.price

    @property
    def build_skills(self) -> tuple[str, ...]:
        return self.terms.skills

    def line_cost(self) -> Decimal:
        return self.price * costs.LINE_FACTOR

    def copy_cost(self, *, on_line: bool, with_labour: bool) -> Decimal:
        return costs.copy(self.price, on_line=on_line, with_labour=with_labour)

    def copy_hours(self, view: View, *, on_line: bool) -> float:
        hours = self.prototype_hours or self.terms.time.typical / AN_HOUR
        return costs.copy_hours(self.price, hours, on_line=on_line)

    @property
    def flaws(self) -> tuple[str, ...]:
        return tuple(map(as_note, self.known))

    def unseen(self, campaign: GMView) -> tuple[Flaw, ...]:
        return secrets_of(campaign, self).bugs

    def store_unseen(self, tx: Transaction, flaws: tuple[Flaw, ...]) -> None:
        tx.put(replace(secrets_of(tx, self), bugs=flaws))

    def known_to_gm(self, campaign: GMView) -> list[Flaw]:
        return [*self.unseen(campaign), *self.known]

    def suggestions(self, *, major: bool) -> Mapping[str, str]:
        return _MAJOR_BUGS if major else MINOR_BUGS

    def misbehaves(self, tx: Transaction, device: Device) -> bool:
        from bot.games.inventing_4e import testing  # That module is built on this one.

        return testing.operate(tx, self, device)


@value
class InventionSecrets(Secret):
    kind: ClassVar[str] = "invention secrets"
    hints: ClassVar[Mapping[str, str]] = {
        "flawed_theory": "Whether its concept can never give a working prototype.",
        "false_alarms": "Whether a critical failure in testing mimics a major bug.",
    }

    flawed_theory: Flag = False
    false_alarms: Flag = False
    bugs: tuple[Flaw, ...] = ()
    """Those that nobody has found."""


def secrets_of(view: View, invention: Invention) -> InventionSecrets:
    return view.maybe(InventionSecrets, invention.id) or InventionSecrets(id=invention.id)

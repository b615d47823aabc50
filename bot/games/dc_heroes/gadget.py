"""A gadget, from its approved blueprint to its use in play."""

from dataclasses import field, replace
from enum import Enum, auto
from functools import cached_property
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, Field

from bot.common.errors import Refusal
from bot.engine.characters import Character
from bot.engine.fields import (
    MAX_COUNT,
    MAX_NAME,
    WHOLE,
    CharacterId,
    Count,
    Flag,
    Moment,
    Name,
    Second,
    Text,
    value,
)
from bot.engine.records import Secret
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.engine.work import Job
from bot.games.dc_heroes.characters import APs
from bot.games.dc_heroes.rules.actions import Roll
from bot.games.dc_heroes.rules.construction import MOST_ADDED_TIME, Attempt
from bot.games.dc_heroes.rules.design import MOST_ITEMS, Ability, Design, check_design
from bot.games.dc_heroes.rules.fuel import Fuel, Measure, fuel_of
from bot.games.dc_heroes.rules.pricing import price

MOST_DISTRACTION = 5


Blueprint = Annotated[Design, AfterValidator(check_design)]
"""A design without its name."""


class GadgetStage(Enum):
    SHELVED = auto()
    PARTS = auto()
    BUILDING = auto()
    UNPAID = auto()
    READY = auto()


@value
class Installation:
    """The installation or repair that is under way."""

    ability: Annotated[str, Field(max_length=MAX_NAME)]
    attempt: Attempt
    then_the_rest: Annotated[int, Field(ge=-60, le=MOST_ADDED_TIME)] | None = None
    """The APs of time to add to each later Ability, if they are to follow on unasked."""
    doubles: Roll | None = None
    """Dice that were rolled by hand, and so are no secret, while the worker may add to them."""


@value
class Gadget(Job):
    kind: ClassVar[str] = "gadget"
    noun: ClassVar[str] = "gadget"
    most: ClassVar[int] = 100

    blueprint: Blueprint
    taken_away: Flag
    genius_required: Flag = False
    cost: Count
    """For this one alone."""
    copy_cost: Count | None = None
    """The GM's price for each copy, in place of the blueprint's."""
    parts_difficulty: APs
    builder: CharacterId
    recipient: CharacterId

    shelved: bool = False
    """Whether only the blueprint is left."""
    parts_bought: Flag = False
    awaits_wealth_check: bool = False
    """Whether whoever should buy the parts has spent theirs."""
    fitted: Annotated[dict[Name, APs], Field(max_length=MOST_ITEMS)] = field(default_factory=dict)
    """The Abilities that are installed, with the APs that each has now."""
    failed: Annotated[tuple[Name, ...], Field(max_length=MOST_ITEMS)] = ()
    """The Abilities whose next installation is a retry."""
    task: Installation | None = None
    attempts: Annotated[int, Field(ge=0)] = 0
    """Buttons carry this, so that each starts at most one attempt."""
    next_attempt: Moment | None = None
    """When the time that was declared for a stopped attempt runs out."""
    distraction: Annotated[int, Field(ge=0, le=MOST_DISTRACTION), WHOLE] = 0
    """APs of time that the next attempt loses."""
    quirks: Annotated[tuple[Text, ...], Field(max_length=20)] = ()
    fees: Count = 0
    paid: Count = 0
    cost_waived: Flag = False
    """Whether its cost is only what it is worth, as for one that a hero has always had."""
    shots_fired: Annotated[int, Field(ge=0)] = 0
    fuel_used: Annotated[int, Field(ge=0)] = 0
    """Shots, distance or seconds."""
    fuel_until: Second | None = None
    """Set in place of `fuel_used` while fuel that is counted in time is burning."""
    free_reloads: Flag = True
    """Without this, only a GM reloads it, at whatever price they name."""
    next_check: Second = 0
    uses: Annotated[int, Field(ge=0)] = 0
    """Buttons carry this, so that each throws at most once."""
    doubles: Roll | None = None
    """The last use's Dice Action, while its user may still add to it."""

    def __post_init__(self) -> None:
        parts = (self.task is not None, self.work is not None, len(self.team))
        if parts not in ((False, False, 0), (True, True, 1)):
            raise Refusal(f"Work on {self.name} needs a task, its progress and one worker.")
        if self.task:
            self.design.ability(self.task.ability)

    @cached_property
    def design(self) -> Design:
        return replace(self.blueprint, name=self.name)

    @property
    def missing(self) -> list[Ability]:
        return [ability for ability in self.design.abilities if ability.name not in self.fitted]

    @property
    def damaged(self) -> list[Ability]:
        return [a for a in self.design.abilities if self.fitted.get(a.name, a.aps) < a.aps]

    @cached_property
    def fuel(self) -> Fuel | None:
        return fuel_of(self.blueprint)

    def counts(self, measure: Measure) -> bool:
        return self.fuel is not None and self.fuel.measure is measure

    def fuel_left(self, now: int) -> int:
        if self.fuel_until is not None:
            return max(0, self.fuel_until - now)
        return max(0, self.fuel.capacity - self.fuel_used) if self.fuel else 0

    def with_fuel_left(self, left: int, now: int) -> Self:
        """Fuel that is counted in time burns only while the gadget is ready for use."""
        if left and self.counts(Measure.TIME) and self.stage is GadgetStage.READY:
            return replace(self, fuel_used=0, fuel_until=now + left)
        used = self.fuel.capacity - left if self.fuel else 0
        return replace(self, fuel_used=used, fuel_until=None)

    @property
    def shots_left(self) -> int | None:
        ammo = self.blueprint.ammo
        return None if ammo is None else max(0, ammo - self.shots_fired)

    @property
    def out_of_fuel(self) -> bool:
        return self.fuel is not None and self.fuel_used >= self.fuel.capacity

    @property
    def out_of(self) -> str | None:
        return "ammo" if self.shots_left == 0 else "fuel" if self.out_of_fuel else None

    @property
    def bill(self) -> int:
        return self.fees if self.cost_waived else self.cost + self.fees

    @property
    def owed(self) -> int:
        return max(0, self.bill - self.paid)

    @property
    def overpaid(self) -> int:
        return max(0, self.paid - self.bill)

    @property
    def cost_of_a_copy(self) -> int:
        if self.copy_cost is not None:
            return self.copy_cost
        return min(price(self.blueprint, taken_away=self.taken_away).hero_points, MAX_COUNT)

    @property
    def stage(self) -> GadgetStage:
        if self.shelved:
            return GadgetStage.SHELVED
        if self.missing:
            return GadgetStage.BUILDING if self.parts_bought else GadgetStage.PARTS
        return GadgetStage.UNPAID if self.owed else GadgetStage.READY

    def held_up(self, now: int) -> int | None:
        """Until when a stopped attempt keeps the next from starting, if it still does."""
        return self.next_attempt if self.next_attempt and self.next_attempt > now else None

    def on_the_bench(self, ability: str) -> bool:
        return self.task is not None and self.task.ability == ability

    def works(self, ability: str) -> bool:
        return bool(self.fitted[ability]) and not self.on_the_bench(ability)

    @property
    def always_on(self) -> list[Ability]:
        """The Abilities that are checked daily, while it has fuel."""
        if self.stage is not GadgetStage.READY or not self.design.reliability:
            return []
        return [a for a in self.design.abilities if a.always_on and self.works(a.name)]

    @property
    def running(self) -> list[Ability]:
        """The always-on Abilities that could break today."""
        return [] if self.out_of_fuel else self.always_on

    @property
    def work_due(self) -> int | None:
        return super().due

    @property
    def due(self) -> int | None:
        check = self.next_check if self.running else None
        times = (self.work_due, self.next_attempt, check, self.fuel_until)
        return min((time for time in times if time is not None), default=None)

    @property
    def under_way(self) -> bool:
        return self.work_due is not None

    @property
    def events_a_day(self) -> float:
        return len(self.running)

    @property
    def handed_over(self) -> bool:
        """Whether it is the recipient's to give away or scrap, and no longer the builder's."""
        return self.paid > 0 or self.stage is GadgetStage.READY

    def worker(self, view: View) -> Character:
        """Who is at the bench, while there is a task."""
        return view.get(Character, self.team[0].character)

    def people(self, view: View) -> tuple[Character, Character]:
        """The builder and the recipient, who may be the same."""
        return view.get(Character, self.builder), view.get(Character, self.recipient)


def on_bench_of(view: View, person: Character) -> Gadget | None:
    """The gadget that a character is installing or repairing."""
    busy = (g for g in view.all(Gadget) for shift in g.team if shift.character == person.id)
    return next(busy, None)


def kept_at_the_bench(view: View, user: int, person: Character) -> Gadget | None:
    """A builder does nothing else, unless they have left the work or a GM allows it."""
    return None if person.away or view.is_gm(user) else on_bench_of(view, person)


def require_off_the_bench(tx: Transaction, person: Character) -> None:
    if gadget := kept_at_the_bench(tx, tx.user, person):
        raise Refusal(
            f"{person.name} is busy with {gadget.name}, which takes all their time. Pause the"
            " work with /character away, or ask a GM to do this for them."
        )


@value
class PendingRoll(Secret):
    """The roll for a gadget's task. It is made at the start, and shows when the time has passed."""

    kind: ClassVar[str] = "pending gadget roll"

    roll: Roll

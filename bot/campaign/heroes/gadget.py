"""A gadget, from its approved blueprint to its use in play."""

from dataclasses import field, replace
from enum import Enum, auto
from functools import lru_cache
from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field

from bot.campaign.characters import APs, Character
from bot.campaign.records import Game, Secret
from bot.campaign.state import View
from bot.campaign.values import WHOLE, CharacterId, Count, Flag, Name, Second, Text, value
from bot.campaign.work import Job
from bot.rules.megs.actions import Roll
from bot.rules.megs.construction import MOST_ADDED_TIME, Attempt
from bot.rules.megs.design import Ability, Design
from bot.rules.megs.reader import MOST_ITEMS, read_design

MOST_DISTRACTION = 5


@lru_cache(maxsize=512)
def design_of(blueprint: str, name: str = "") -> Design:
    return replace(read_design(blueprint), name=name)


@lru_cache(maxsize=512)
def _as_printed(blueprint: str) -> str:
    return str(design_of(blueprint))


Blueprint = Annotated[str, AfterValidator(_as_printed)]
"""A design without its name, as printed."""


class Stage(Enum):
    SHELVED = auto()
    PARTS = auto()
    BUILDING = auto()
    UNPAID = auto()
    READY = auto()


@value
class Task:
    """The installation or repair that is under way."""

    ability: Name
    attempt: Attempt
    then_the_rest: Annotated[int, Field(ge=-60, le=MOST_ADDED_TIME)] | None = None
    """The APs of time to add to each later Ability, if they are to follow on unasked."""


@value
class Gadget(Job):
    kind: ClassVar[str] = "gadget"
    noun: ClassVar[str] = "gadget"
    most: ClassVar[int] = 100

    blueprint: Blueprint
    taken_away: Flag
    genius_required: Flag = False
    cost: Count
    parts_difficulty: APs
    builder: CharacterId
    recipient: CharacterId

    shelved: bool = False
    """Whether only the blueprint is left."""
    parts_bought: Flag = False
    awaits_wealth_check: bool = False
    fitted: Annotated[dict[Name, APs], Field(max_length=MOST_ITEMS)] = field(default_factory=dict)
    """The Abilities that are installed, with the APs that each has now."""
    failed: Annotated[tuple[Name, ...], Field(max_length=MOST_ITEMS)] = ()
    """The Abilities whose next installation is a retry."""
    task: Task | None = None
    attempts: Annotated[int, Field(ge=0)] = 0
    """Buttons carry this, so that each starts at most one."""
    distraction: Annotated[int, Field(ge=0, le=MOST_DISTRACTION), WHOLE] = 0
    """APs of time that the next attempt loses."""
    quirks: Annotated[tuple[Text, ...], Field(max_length=20)] = ()
    fees: Count = 0
    paid: Count = 0
    next_check: Second = 0

    @property
    def design(self) -> Design:
        return design_of(self.blueprint, self.name)

    @property
    def missing(self) -> list[Ability]:
        return [ability for ability in self.design.abilities if ability.name not in self.fitted]

    @property
    def damaged(self) -> list[Ability]:
        return [a for a in self.design.abilities if self.fitted.get(a.name, a.aps) < a.aps]

    @property
    def owed(self) -> int:
        return max(0, self.cost + self.fees - self.paid)

    @property
    def stage(self) -> Stage:
        if self.shelved:
            return Stage.SHELVED
        if self.missing:
            return Stage.BUILDING if self.parts_bought else Stage.PARTS
        return Stage.UNPAID if self.owed else Stage.READY

    def on_the_bench(self, ability: Ability) -> bool:
        return self.task is not None and self.task.ability == ability.name

    @property
    def running(self) -> list[Ability]:
        """The always-on Abilities that could break today."""
        if self.stage is not Stage.READY or not self.design.reliability:
            return []
        return [
            ability
            for ability in self.design.abilities
            if ability.always_on and self.fitted[ability.name] and not self.on_the_bench(ability)
        ]

    @property
    def work_due(self) -> int | None:
        return super().due

    @property
    def due(self) -> int | None:
        times = (self.work_due, self.next_check if self.running else None)
        return min((time for time in times if time is not None), default=None)

    @property
    def under_way(self) -> bool:
        return self.work_due is not None

    @property
    def events_a_day(self) -> float:
        return len(self.running)

    @property
    def games(self) -> frozenset[Game]:
        return frozenset({Game.DC_HEROES})

    def people(self, view: View) -> tuple[Character, Character]:
        """The builder and the recipient, who may be the same."""
        return view.get(Character, self.builder), view.get(Character, self.recipient)


@value
class PendingRoll(Secret):
    """The roll for a gadget's task. It is made at the start, and shows when the time has passed."""

    kind: ClassVar[str] = "pending gadget roll"

    roll: Roll

"""A character's DC Heroes figures."""

from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field

from bot.common.cards import those
from bot.common.quantities import counted
from bot.engine.characters import Character, CharacterPart, PartChanges
from bot.engine.fields import WHOLE, Count, Flag, value
from bot.engine.figures import Groups
from bot.engine.parts import P
from bot.games.dc_heroes.rules.tables import MOST_APS

APs = Annotated[int, Field(ge=0, le=MOST_APS), WHOLE]


@value
class Hero(CharacterPart):
    key: ClassVar[str] = "dc heroes"
    essentials: ClassVar[str] = "Gadgetry"
    balances: ClassVar[tuple[str, ...]] = ("hero_points",)

    gadgetry: APs | None = None
    wealth: APs | None = None
    hero_points: Count = 0
    superspeed: APs = 0
    genius: Flag = False
    leadership: Flag = False
    keeps_points: bool = False
    """Whether they were ever given Hero Points, so that having none left is worth showing."""

    @property
    def in_use(self) -> bool:
        rated = self.gadgetry is not None or self.wealth is not None
        gifted = self.superspeed or self.genius or self.leadership
        return bool(rated or gifted or self.hero_points or self.keeps_points)

    @property
    def next_step(self) -> str | None:
        return None if self.gadgetry is None else "tap New… on the board, for a gadget."

    def scores(self, person: Character) -> tuple[str, ...]:
        return those(
            (self.gadgetry is not None, f"Gadgetry {self.gadgetry}"),
            (self.wealth is not None, f"Wealth {self.wealth}"),
            (True, counted(self.hero_points, "Hero Point")),
            (self.superspeed, f"Superspeed {self.superspeed}"),
            (self.genius, "Genius"),
            (self.leadership, "Leadership"),
        )


@value
class HeroChanges(PartChanges):
    key: ClassVar[str] = Hero.key
    of: ClassVar[type[CharacterPart]] = Hero
    groups: ClassVar[Groups] = {
        "DC Heroes": ("gadgetry", "wealth", "hero_points", "superspeed"),
        "Advantages": ("genius", "leadership"),
    }

    gadgetry: APs | None = None
    wealth: APs | None = None
    hero_points: Count | None = None
    superspeed: APs | None = None
    genius: Flag | None = None
    leadership: Flag | None = None

    def applied_to(self, part: P) -> P:
        part = PartChanges.applied_to(self, part)
        if isinstance(part, Hero) and self.hero_points is not None:
            return replace(part, keeps_points=True)
        return part


def hero(person: Character) -> Hero:
    return person.part(Hero)

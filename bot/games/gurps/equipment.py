"""What a character's sheet says that they own, which a combination can take as parts."""

from dataclasses import replace
from decimal import Decimal
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from bot.common.quantities import counted
from bot.engine.characters import Character, CharacterPart, PartChanges
from bot.engine.fields import Count, Name, value

MOST_ITEMS = 200
MOST_DRAINS = 4
LARGEST_FIGURE = 10**10

Amount = Annotated[Decimal, Field(ge=0, le=LARGEST_FIGURE)]


@value
class Item:
    """The weight and cost are those of one, without what it holds."""

    name: Name
    count: Count = 1
    weight: Amount = Decimal(0)
    cost: Amount = Decimal(0)
    drains: Annotated[tuple[Name, ...], Field(max_length=MOST_DRAINS)] = ()
    """As the sheet prints them: 2B/10hr."""


Items = Annotated[tuple[Item, ...], Field(max_length=MOST_ITEMS)]


@value
class Equipment(CharacterPart):
    key: ClassVar[str] = "equipment"
    essentials: ClassVar[str] = ""

    items: Items = ()

    def changes_from(self, old: Self) -> list[str]:
        return [] if self == old else [f"equipment: {counted(len(self.items), 'item')}"]


@value
class EquipmentChanges(PartChanges):
    key: ClassVar[str] = Equipment.key
    of: ClassVar[type[CharacterPart]] = Equipment

    items: Items | None = None

    def applied_to(self, part: Any) -> Any:
        return part if self.items is None else replace(part, items=self.items)


def equipment(person: Character) -> tuple[Item, ...]:
    return person.part(Equipment).items

"""What a player suggests for an invention, and the GM settles."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, ClassVar

from pydantic import Field

from bot.common.quantities import counted
from bot.engine.fields import WHOLE, Flag, Modifier, Money, SkillName, one_of, value
from bot.engine.figures import Groups
from bot.games.gurps.characters import InventorKind, SkillNames
from bot.games.gurps.rules.inventors import Inventor
from bot.games.inventing_4e.rules import classes, costs, rolls
from bot.games.inventing_4e.rules.classes import Complexity, Time
from bot.games.inventing_4e.rules.rolls import Modifiers, Precedent

MOST_TLS = 8
MOST_SOFTWARE = 20
MOST_RETAIL = 10**11
"""With the most TLs, production's price is then still within the limit on money."""

Class = Annotated[Complexity, one_of(Complexity)]


@value
class Terms:
    groups: ClassVar[Groups] = {
        "Invention": ("complexity", "retail", "skills", "inventor", "software"),
        "Technology": ("tls_ahead", "inventor_tls_ahead", "new_technology", "weird_science"),
        "Modifiers": ("precedent", "variant", "description", "tools", "other_modifier"),
        "Facilities and tests": ("facilities_cost", "related_facilities", "operating_skill"),
    }
    hints: ClassVar[Mapping[str, str]] = {
        "complexity": "By price: simple to $100, average to $10,000, complex to $1,000,000.",
        "retail": "What one would sell for. Each attempt's cost is worked out from it.",
        "skills": "What it takes to invent. Of several, the lowest counts.",
        "inventor": "Whose rules it follows.",
        "software": "Its Complexity, if it is a program. Otherwise leave it empty.",
        "tls_ahead": "Of its inventor: -5 for each. Older technology is negative.",
        "inventor_tls_ahead": "Of the campaign. It changes only a Gadgeteer's costs.",
        "new_technology": "New to the campaign: -5, except for a Gadgeteer.",
        "weird_science": "+5, or +1 for a Gadgeteer.",
        "precedent": "Known to exist is +2, and a working model is +5.",
        "variant": "From 1 to 5, if it is a variant of something that exists.",
        "description": "1 or 2, for a good description.",
        "tools": "From -1 to -10 on Prototype rolls, for inferior tools.",
        "other_modifier": "Your own, on Concept and Prototype rolls.",
        "facilities_cost": "In place of the usual price. Leave it empty to go by the rules.",
        "related_facilities": "Yes cuts their price to a tenth. With none, shared skills decide.",
        "operating_skill": "For testing and using it. Leave it empty for its first skill.",
    }

    complexity: Class
    retail: Annotated[Money, Field(gt=0, le=MOST_RETAIL)]
    skills: SkillNames = ("Engineer",)
    inventor: InventorKind = Inventor.ORDINARY
    software: Annotated[int, Field(ge=1, le=MOST_SOFTWARE), WHOLE] | None = None
    """A program's Complexity."""
    tls_ahead: Annotated[int, Field(ge=-MOST_TLS, le=MOST_TLS), WHOLE] = 0
    """How far the invention is ahead of its inventor."""
    inventor_tls_ahead: Annotated[int, Field(ge=-4, le=4), WHOLE] = 0
    """How far the inventor is ahead of the campaign."""
    new_technology: Flag = False
    weird_science: Flag = False
    precedent: Annotated[Precedent, one_of(Precedent)] = Precedent.NONE
    variant: Annotated[int, Field(ge=0, le=5), WHOLE] = 0
    description: Annotated[int, Field(ge=0, le=2), WHOLE] = 0
    tools: Annotated[int, Field(ge=-10, le=0), WHOLE] = 0
    other_modifier: Modifier = 0
    facilities_cost: Money | None = None
    related_facilities: Flag | None = None
    """Whether there are any to reuse. Without a ruling, that goes by the skills."""
    operating_skill: SkillName | None = None

    @property
    def quick(self) -> bool:
        return self.inventor is Inventor.QUICK

    @property
    def grade(self) -> Complexity:
        """The class that the figures go by."""
        return classes.for_its_age(self.complexity, self.tls_ahead)

    @property
    def priced_ahead(self) -> int:
        """A Gadgeteer's costs go by the campaign's TL."""
        own = 0 if self.inventor is Inventor.ORDINARY else self.inventor_tls_ahead
        return max(self.tls_ahead + own, 0)

    @property
    def out_of_reach(self) -> str | None:
        if rolls.within_reach(self.inventor, self.tls_ahead):
            return None
        return "only a Gadgeteer can invent more than one TL ahead"

    @property
    def modifiers(self) -> Modifiers:
        """To Concept rolls, and so to Prototype rolls too."""
        ahead, ordinary = max(self.tls_ahead, 0), self.inventor is Inventor.ORDINARY
        return (
            rolls.difficulty(self.inventor, self.grade, self.software),
            (self.precedent, self.precedent.bonus),
            ("variant", self.variant),
            ("description", self.description),
            ("new technology", rolls.NEW_TECHNOLOGY * (self.new_technology and ordinary)),
            (f"{counted(ahead, 'TL')} ahead", rolls.EACH_TL_AHEAD * ahead),
            ("Weird Science", rolls.weird_science(self.inventor) * self.weird_science),
            ("the GM's ruling", self.other_modifier),
        )

    @property
    def time(self) -> Time:
        figures = classes.CLASSES[self.grade]
        return figures.quick_time if self.quick else figures.time

    @property
    def scrounging(self) -> int:
        return classes.CLASSES[self.grade].scrounging

    @property
    def attempt(self) -> costs.Cost:
        return costs.attempt(self.inventor, self.retail, self.priced_ahead)

    @property
    def price(self) -> Decimal:
        return costs.production_price(self.inventor, self.retail, self.priced_ahead)

    def facilities(self, *, reuse: bool = False) -> costs.Cost:
        return costs.facilities(self.inventor, self.grade, self.priced_ahead, reuse=reuse)

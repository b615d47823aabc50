"""What the GM has agreed about an invention, and the figures that follow from it."""

from decimal import Decimal
from functools import cached_property
from typing import Annotated, ClassVar

from pydantic import Field

from bot.common.quantities import DAY
from bot.engine.fields import WHOLE, Flag, Hours, Modifier, Money, Period, SkillName, one_of, value
from bot.engine.figures import Groups
from bot.games.devices.device import Reliability
from bot.games.gurps.characters import SkillNames
from bot.games.lensman.rules import invention
from bot.games.lensman.rules.invention import RESEARCH, Complexity, Research, Worked
from bot.games.lensman.settings import TechStage


@value
class Terms:
    groups: ClassVar[Groups] = {
        "Difficulty": (
            "complexity",
            "stages_ahead",
            "seen_in_use",
            "theory_modifier",
            "theory_hours",
        ),
        "Costs": ("parts_cost", "retail_price", "research_cost", "base_price", "daily_wages"),
        "Skills": (
            "theory_skills",
            "blueprint_skills",
            "prototype_skill",
            "test_skill",
            "redesign_skill",
        ),
        "Workshop": ("lab", "basic_equipment", "workshop_tech_stage"),
        "Reliability": ("reliability", "reliability_rate"),
    }

    complexity: Annotated[Complexity, one_of(Complexity)]
    stages_ahead: Annotated[int, Field(ge=-10, le=10), WHOLE] = 0
    parts_cost: Money | None = None
    theory_skills: SkillNames
    blueprint_skills: SkillNames = ("Engineering",)
    prototype_skill: SkillName = "Mechanic"
    test_skill: SkillName | None = None
    redesign_skill: SkillName | None = None
    lab: Money = Decimal(0)
    basic_equipment: Flag = True
    daily_wages: Money = Decimal(0)
    workshop_tech_stage: TechStage | None = None
    seen_in_use: Flag = False
    retail_price: Money | None = None
    """Given only for a device that already exists, and so needs no theory."""
    research_cost: Money | None = None
    theory_hours: Hours | None = None
    theory_modifier: Modifier | None = None
    reliability: Reliability | None = None
    reliability_rate: Period = DAY
    base_price: Money | None = None

    @property
    def grade(self) -> Complexity:
        """The complexity that the research is done at."""
        return (
            invention.reverse_engineered(self.complexity) if self.seen_in_use else self.complexity
        )

    @property
    def research(self) -> Research | None:
        return RESEARCH.get(self.grade)

    @cached_property
    def cost(self) -> Worked[Decimal] | None:
        """The research cost, before anything that notebooks save."""
        if self.research_cost is not None:
            return Worked(self.research_cost, "set by the GM")
        return self.research and invention.research_cost(self.research, self.stages_ahead)

    @property
    def modifier(self) -> int | None:
        if self.theory_modifier is not None or self.research is None:
            return self.theory_modifier
        return self.research.modifier

    @cached_property
    def design_price(self) -> Decimal | None:
        """What the blueprints' hours and penalty are figured from."""
        if self.retail_price is not None:
            return self.retail_price
        return self.cost.figure if self.cost else None

    def blueprint_hours(self, *, variant: bool = False) -> Worked[float] | None:
        price = self.design_price
        return None if price is None else invention.blueprint_hours(price, variant=variant)

    def prototype_hours(self, campaign_stage: int) -> Worked[float] | None:
        price = self.design_price if self.retail_price is None else self.parts_cost
        stage = campaign_stage if self.workshop_tech_stage is None else self.workshop_tech_stage
        return None if price is None else invention.prototype_hours(price, stage)

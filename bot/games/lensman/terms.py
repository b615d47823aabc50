"""What the GM has agreed about an invention, and the figures that follow from it."""

from collections.abc import Mapping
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
    hints: ClassVar[Mapping[str, str]] = {
        "complexity": "Simple (radio), average (spy-beam), complex (blaster) or amazing (sunbeam).",
        "stages_ahead": "Tech Stages ahead of the campaign. Each raises the research cost.",
        "seen_in_use": "Real data from one that works makes its research one grade simpler.",
        "theory_modifier": "In place of its complexity's. Leave it empty to go by the rules.",
        "theory_hours": "Its man-hours. Leave it empty to have them rolled.",
        "parts_cost": "The prototype's parts and tools. It cannot be built until this is set.",
        "retail_price": "Only for a device that already exists. It then needs no theory.",
        "research_cost": "In place of the usual cost. The later steps' hours follow from it.",
        "base_price": "What a copy sells for. Lines and copies are priced from it.",
        "daily_wages": "Paid for each day of work on the blueprints.",
        "theory_skills": "What its theory needs, such as: Physics, Electronics",
        "blueprint_skills": "What its blueprints need.",
        "prototype_skill": "For building the prototype and its copies.",
        "test_skill": "For operating it in tests. Leave it empty for its first theory skill.",
        "redesign_skill": "For solving a gremlin. Leave it empty for its blueprint skills.",
        "lab": "Its worth: $1,000 is +1 on blueprints, and each tenfold adds 1, up to +5.",
        "basic_equipment": "Without it, designers are at -1 and get half as much done.",
        "workshop_tech_stage": "It sets the prototype's hours. Leave it empty for the campaign's.",
        "reliability": "For its maintenance rolls. It can be left until it is built.",
        "reliability_rate": "How often it makes that roll, such as daily or weekly.",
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

    def workshop_stage(self, campaign_stage: int) -> int:
        return campaign_stage if self.workshop_tech_stage is None else self.workshop_tech_stage

    def prototype_hours(self, campaign_stage: int) -> Worked[float] | None:
        price = self.design_price if self.retail_price is None else self.parts_cost
        stage = self.workshop_stage(campaign_stage)
        return None if price is None else invention.prototype_hours(price, stage)

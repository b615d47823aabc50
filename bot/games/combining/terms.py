"""What a player suggests for a combination, and the GM settles."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field

from bot.common.errors import Refusal
from bot.engine.fields import WHOLE, Flag, Hours, Money, Percent, Typed, Weight, one_of, value
from bot.engine.figures import Groups
from bot.games.combining.rules.attempts import Method
from bot.games.combining.rules.editions import Edition
from bot.games.combining.rules.parts import MOST_PARTS, Part, check_parts
from bot.games.combining.rules.quote import FASTEST_DRAIN, Design, Kind, Quote, quote
from bot.games.combining.rules.tasks import (
    MOST_TASKS,
    WORST_TOOLS,
    SkillTask,
    read_tasks,
    read_tools,
)
from bot.games.devices.rules.cells import Cell

# One card asks for this many times, and it follows from frozen values alone.
_quote = lru_cache(maxsize=128)(quote)


def _read_tasks(terms: "Terms", text: str) -> tuple[SkillTask, ...]:
    return read_tasks(text, [part.name for part in terms.parts])


_TASKS = Typed(str, lambda tasks: "; ".join(map(str, tasks)), read_within=_read_tasks)


@value
class Terms:
    """A figure that does not apply to the kind is ignored, since a GM may reclass a gadget."""

    groups: ClassVar[Groups] = {
        "Work": ("kind", "tasks", "tools", "hours", "tested"),
        "Power": ("drain", "cell", "count_cells", "efficiency"),
        "Build": ("weight", "cost", "parts_owned", "computer_control"),
    }
    hints: ClassVar[Mapping[str, str]] = {
        "kind": "Hasty (thrown together), special (done with care) or production (factory-made).",
        "tasks": "Skill, difficulty, part: Electronics, typical, Sensor; Mechanic, unusual, Armor",
        "tools": "Proper, mini-kit (-2), or another penalty.",
        "hours": "Man-hours for each attempt. Hasty work takes none unless you set some.",
        "tested": "Whether there is time to test a hasty gadget.",
        "drain": "How many times as fast a hasty gadget drains its cells.",
        "cell": "The size of the shared cell. With none, it is the largest that it replaces.",
        "count_cells": "Count the weight of cells swapped. For production, their price too.",
        "efficiency": "The percentage of its battery life that it keeps.",
        "weight": "In place of the figured weight. Leave it empty to go by the rules.",
        "cost": "In place of the figured cost. Leave it empty to go by the rules.",
        "parts_owned": "The table already has the parts, so only the mark-up is paid.",
        "computer_control": "Whether it must be run by a computer.",
    }

    kind: Annotated[Kind, one_of(Kind)]
    parts: Annotated[
        tuple[Part, ...], Field(min_length=2, max_length=MOST_PARTS), AfterValidator(check_parts)
    ]
    tasks: Annotated[tuple[SkillTask, ...], Field(max_length=MOST_TASKS), _TASKS] = ()
    tools: Annotated[int, Field(ge=WORST_TOOLS, le=0), Typed(read_tools)] = 0
    tested: Flag = True
    hours: Hours | None = None
    drain: Annotated[int, Field(ge=1, le=FASTEST_DRAIN), WHOLE] = 1
    cell: Annotated[Cell, one_of(Cell)] | None = None
    count_cells: Flag = False
    efficiency: Annotated[Percent, Field(ge=1)] = 100
    weight: Weight | None = None
    cost: Money | None = None
    parts_owned: Flag = False
    computer_control: Flag = False
    edition: Edition = Edition.THIRD
    """Whose cells it uses: the campaign's when it was proposed, whatever that plays later."""

    def __post_init__(self) -> None:
        if not {task.part for task in self.tasks} <= {part.name for part in self.parts}:
            raise Refusal("Each task must be on one of the combination's parts.")

    @property
    def needed_tasks(self) -> tuple[SkillTask, ...]:
        return () if self.kind is Kind.PRODUCTION else self.tasks

    @property
    def method(self) -> Method:
        if self.kind is not Kind.HASTY:
            return Method.SPECIAL
        return Method.TESTED if self.tested else Method.UNTESTED

    @property
    def quote(self) -> Quote:
        hasty = self.kind is Kind.HASTY
        return _quote(
            Design(
                self.kind,
                self.parts,
                cell=None if hasty else self.cell,
                count_cells=self.count_cells and not hasty,
                drain=self.drain if hasty else 1,
                efficiency=self.efficiency,
                weight=self.weight,
                cost=self.cost,
                edition=self.edition,
            )
        )

    @property
    def man_hours(self) -> float:
        """For each attempt. The GM's hours can only lengthen a special modification."""
        return max((float(hours) for hours in (self.hours, self.quote.hours) if hours), default=0)

"""The weight, cost, hours and battery life of a combination."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.quantities import CENT
from bot.games.combining.rules.editions import Edition
from bot.games.combining.rules.parts import Part
from bot.games.combining.rules.power import KeptCells, SharedCell, keep, pooled, share
from bot.games.devices.rules.cells import Cell

FASTEST_DRAIN = 10


class Kind(StrEnum):
    HASTY = "hasty"
    SPECIAL = "special"
    PRODUCTION = "production"


# The heaviest part, and the dearest, count in full; the others count for these percentages.
_WEIGHT_PERCENT = {Kind.HASTY: 110, Kind.SPECIAL: 100, Kind.PRODUCTION: 80}
_COST_PERCENT = {Kind.HASTY: 100, Kind.SPECIAL: 110, Kind.PRODUCTION: 80}


@dataclass(frozen=True)
class Design:
    """A combination on paper. `weight` and `cost` are the GM's, in place of the rules' figures."""

    kind: Kind
    parts: tuple[Part, ...]
    cell: Cell | None = None
    count_cells: bool = False
    drain: int = 1
    efficiency: int = 100
    weight: Decimal | None = None
    cost: Decimal | None = None
    edition: Edition = Edition.THIRD

    def __post_init__(self) -> None:
        if not 1 <= self.drain <= FASTEST_DRAIN:
            raise Refusal(f"A hasty gadget drains its cells 1 to {FASTEST_DRAIN} times as fast.")
        if not 1 <= self.efficiency <= 100:
            raise Refusal("Efficiency is the percentage of battery life left: from 1 to 100.")
        if self.kind is not Kind.HASTY and self.drain != 1:
            raise Refusal(
                f"Only a hasty gadget has a drain. To shorten a {self.kind} one's battery life, "
                "lower its efficiency."
            )
        if self.kind is Kind.HASTY and (self.cell or self.count_cells):
            raise Refusal(
                "A hasty gadget keeps every part's own cells, so it has no shared cell to choose "
                "or count. Leave that out, or make it special."
            )


class Line(NamedTuple):
    label: str
    amount: Decimal


@dataclass(frozen=True)
class Tally:
    lines: tuple[Line, ...]

    @cached_property
    def total(self) -> Decimal:
        return sum((line.amount for line in self.lines), Decimal(0))


@dataclass(frozen=True)
class Quote:
    design: Design
    weight: Tally
    cost: Tally
    shared: SharedCell | None
    kept: tuple[KeptCells, ...]

    @cached_property
    def hours(self) -> Decimal | None:
        """The least man-hours for a special modification. The other kinds have no formula."""
        return 2 * self.cost.total.sqrt() if self.design.kind is Kind.SPECIAL else None


def quote(design: Design) -> Quote:
    kind = design.kind
    # A fixed order settles ties, so that the order in which parts were typed never matters.
    parts = sorted(design.parts)
    if kind is Kind.HASTY:
        parts = [replace(part, keeps_cells=True) for part in parts]
    pace = Fraction(100 * design.drain, design.efficiency)
    shared = share(parts, design.cell, pace, design.edition)
    new_cell = shared.cell if shared and design.count_cells else None

    weight = _lines(
        parts, lambda part: part.weight, design.edition.weight, _WEIGHT_PERCENT[kind], new_cell
    )
    cost = _lines(
        parts,
        lambda part: part.cost,
        design.edition.price,
        _COST_PERCENT[kind],
        new_cell if kind is Kind.PRODUCTION else None,
    )
    cost = [Line(line.label, line.amount.quantize(CENT, ROUND_HALF_UP)) for line in cost]
    return Quote(
        design, _tally(weight, design.weight), _tally(cost, design.cost), shared, keep(parts, pace)
    )


def _lines(
    parts: Sequence[Part],
    of_part: Callable[[Part], Decimal],
    of_cell: Callable[[Cell], Decimal],
    percent: int,
    new_cell: Cell | None,
) -> list[Line]:
    """The greatest part in full and the rest at `percent`, then the change of cells."""
    lines = []
    removed = Decimal(0)
    for place, part in enumerate(sorted(parts, key=of_part, reverse=True)):
        if place == 0 or percent == 100:
            line = Line(part.name, of_part(part))
        else:
            line = Line(f"{part.name} at {percent}%", of_part(part) * percent / 100)
        if line.amount:
            lines.append(line)
        if new_cell:
            # A part cannot give up more than it brought: its listing may have left the cells out.
            cells = sum((of_cell(drain.cell) * drain.fitted for drain in pooled(part)), Decimal(0))
            removed += min(cells, line.amount)
    if removed:
        lines.append(Line("Cells removed", -removed))
    if new_cell:
        lines.append(Line(f"New {new_cell} cell", of_cell(new_cell)))
    return lines


def _tally(lines: list[Line], ruled: Decimal | None) -> Tally:
    tally = Tally(tuple(lines))
    if ruled is None or ruled == tally.total:
        return tally
    return Tally((*lines, Line("GM's ruling", ruled - tally.total)))

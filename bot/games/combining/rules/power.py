"""How long a combination runs on its cells."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from bot.common.quantities import HOUR, LONGEST_DURATION, WEEK, YEAR, counted, show_number
from bot.games.combining.rules.editions import Edition
from bot.games.combining.rules.parts import Part
from bot.games.devices.rules.cells import Cell, Drain


def show_life(hours: Fraction) -> str:
    """The exact life, then the whole hours that a table counts."""
    if hours.denominator == 1:
        return f"{show_number(hours)} h"
    whole = math.floor(hours)
    if not whole:
        return f"{show_number(hours, 3)} h ({show_number(hours * 60, 2)} min)"
    return f"{show_number(hours, 3 if hours < 10 else 1)} h ({counted(whole, 'whole hour')})"


@dataclass(frozen=True)
class Life:
    """What one cell of a size does for the pooled load."""

    cell: Cell
    cells_a_week: Fraction

    @cached_property
    def hours(self) -> Fraction:
        return WEEK // HOUR / self.cells_a_week

    def __str__(self) -> str:
        return f"{self.cell} cell: {show_life(self.hours)}"


@dataclass(frozen=True)
class SharedCell:
    """The continuous loads, pooled on one cell."""

    cell: Cell
    a_cells_a_week: Fraction
    edition: Edition

    def on(self, cell: Cell) -> Life:
        return Life(cell, self.a_cells_a_week / cell.charge)

    @cached_property
    def life(self) -> Life:
        return self.on(self.cell)

    @cached_property
    def choices(self) -> tuple[Life, ...]:
        """The chosen size, and each that lasts from an hour to a year."""
        lives = (self.on(cell) for cell in Cell if self.edition.has(cell) or cell is self.cell)
        return tuple(
            life for life in lives if life.cell is self.cell or 1 <= life.hours <= YEAR // HOUR
        )


@dataclass(frozen=True)
class KeptCells:
    """Cells that stay in their part, drained `pace` times as fast as they were."""

    part: str
    drain: Drain
    pace: Fraction

    @property
    def span(self) -> Fraction:
        """Seconds, or shots."""
        return self.drain.span / self.pace

    def __str__(self) -> str:
        if self.drain.per_shot:
            lasts = counted(math.floor(self.span), "shot")
        else:
            lasts = show_life(self.span / HOUR)
        return f"{self.part} keeps its {self.drain.cells}: {lasts}"


def remaining_drains(shared: SharedCell | None, kept: Sequence[KeptCells]) -> tuple[Drain, ...]:
    """What the finished gadget drains, to the second, should it become a part in its turn."""
    lives = [(cells.drain, cells.span) for cells in kept]
    if shared:
        lives.insert(0, (Drain(Decimal(1), shared.cell, WEEK), shared.life.hours * HOUR))
    return tuple(
        replace(drain, span=min(max(math.floor(span), 1), LONGEST_DURATION))
        for drain, span in lives
    )


def pooled(part: Part) -> tuple[Drain, ...]:
    """The drains that move to the shared cell. Shots have no rate to pool."""
    return () if part.keeps_cells else tuple(d for d in part.drains if not d.per_shot)


def share(
    parts: Sequence[Part], cell: Cell | None, pace: Fraction, edition: Edition
) -> SharedCell | None:
    """One cell for every pooled drain: by default, the largest size that any of them used."""
    drains = [drain for part in parts for drain in pooled(part)]
    if not drains:
        return None
    cell = cell or max({drain.cell for drain in drains}, key=lambda size: size.charge)
    return SharedCell(cell, sum(drain.load for drain in drains) * WEEK * pace, edition)


def keep(parts: Sequence[Part], pace: Fraction) -> tuple[KeptCells, ...]:
    return tuple(
        KeptCells(part.name, drain, pace)
        for part in parts
        for drain in part.drains
        if drain.per_shot or part.keeps_cells
    )

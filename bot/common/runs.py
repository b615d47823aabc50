"""The outcomes of a simulation."""

from decimal import Decimal
from math import ceil
from typing import NamedTuple

from bot.common.quantities import YEAR

HORIZON = 10 * YEAR


class Runs(NamedTuple):
    """When each simulated project ended, and what it cost, each sorted from least to most."""

    ends: list[int]
    costs: list[Decimal]

    def end(self, percent: int) -> int | None:
        """The time by which this share had ended; None if that is beyond the horizon."""
        end = self.ends[self._rank(percent)]
        return end if end < HORIZON else None

    def cost(self, percent: int) -> Decimal:
        return self.costs[self._rank(percent)]

    def _rank(self, percent: int) -> int:
        return ceil(len(self.ends) * percent / 100) - 1

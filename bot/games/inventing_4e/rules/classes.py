"""The four classes of invention, and the times that go with them."""

from enum import StrEnum
from random import Random
from typing import NamedTuple

from bot.dice.faces import throw

# Working time, in minutes.
AN_HOUR = 60
A_DAY = 8 * AN_HOUR
A_MONTH = 28 * A_DAY


class Time(NamedTuple):
    notation: str
    dice: int
    unit: int
    adds: int = 0
    least: int = 0

    def roll(self, rng: Random) -> int:
        """In minutes of one person's work."""
        return self._minutes(sum(throw(self.dice, 6, rng)))

    @property
    def typical(self) -> int:
        return self._minutes(self.dice * 7 // 2)

    def _minutes(self, total: int) -> int:
        return max((total + self.adds) * self.unit, self.least)


class Complexity(StrEnum):
    SIMPLE = "simple"
    AVERAGE = "average"
    COMPLEX = "complex"
    AMAZING = "amazing"

    @property
    def rank(self) -> int:
        return list(Complexity).index(self)


class Figures(NamedTuple):
    modifier: int
    gadgeteer_modifier: int
    scrounging: int
    facilities: int
    increment: int
    """What each TL adds to a Gadgeteer's facilities."""
    time: Time
    quick_time: Time


CLASSES = {
    Complexity.SIMPLE: Figures(
        modifier=-6,
        gadgeteer_modifier=0,
        scrounging=0,
        facilities=50_000,
        increment=100_000,
        time=Time("1d-2 days", 1, A_DAY, adds=-2, least=A_DAY),
        quick_time=Time("2d minutes", 2, 1),
    ),
    Complexity.AVERAGE: Figures(
        modifier=-10,
        gadgeteer_modifier=-2,
        scrounging=-2,
        facilities=100_000,
        increment=250_000,
        time=Time("2d days", 2, A_DAY),
        quick_time=Time("1d-2 hours", 1, AN_HOUR, adds=-2, least=30),
    ),
    Complexity.COMPLEX: Figures(
        modifier=-14,
        gadgeteer_modifier=-4,
        scrounging=-6,
        facilities=250_000,
        increment=500_000,
        time=Time("1d months", 1, A_MONTH),
        quick_time=Time("1d hours", 1, AN_HOUR),
    ),
    Complexity.AMAZING: Figures(
        modifier=-22,
        gadgeteer_modifier=-8,
        scrounging=-10,
        facilities=500_000,
        increment=1_000_000,
        time=Time("3d months", 3, A_MONTH),
        quick_time=Time("4d hours", 4, AN_HOUR),
    ),
}

FEW_MINUTES = Time("1d minutes", 1, 1)
TENS_OF_MINUTES = Time("1d×10 minutes", 1, 10)
FEW_HOURS = Time("1d hours", 1, AN_HOUR)

_DEAREST = (100, 10_000, 1_000_000)
_HIGHEST_SOFTWARE = (3, 5, 7)


def suggested(retail: float, software: int | None = None) -> Complexity:
    """The class that a price, or a program's Complexity, points to. It forbids nothing."""
    figure, bounds = (software, _HIGHEST_SOFTWARE) if software else (retail, _DEAREST)
    return list(Complexity)[sum(figure > bound for bound in bounds)]


def for_its_age(complexity: Complexity, tls_ahead: int) -> Complexity:
    """Older technology is one class easier for each TL."""
    return list(Complexity)[max(complexity.rank + min(tls_ahead, 0), 0)]

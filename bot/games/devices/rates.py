"""When a device makes its reliability roll: every so often, each time that it is used, or never."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from bot.common.names import fold
from bot.common.quantities import DAY, read_rate, show_rate
from bot.engine.fields import one_of


class Rolls(StrEnum):
    ON_THE_CLOCK = "on the clock"
    PER_USE = "per use"
    NEVER = "none"


WhenItRolls = Annotated[Rolls, one_of(Rolls)]

_SPELLINGS = {
    **dict.fromkeys(map(fold, ("none", "never", "n/a")), Rolls.NEVER),
    **dict.fromkeys(
        map(fold, ("per use", "each use", "every use", "on use", "use", "when used")), Rolls.PER_USE
    ),
}


class Rate(NamedTuple):
    rolls: Rolls
    period: int = DAY
    """Whenever it rolls, a fault takes this long to break it, and so does a try at fixing it."""

    @classmethod
    def read(cls, text: str) -> "Rate":
        if rolls := _SPELLINGS.get(fold(text).removesuffix(".")):
            return cls(rolls)
        return cls(Rolls.ON_THE_CLOCK, read_rate(text))

    def __str__(self) -> str:
        return show_rate(self.period) if self.rolls is Rolls.ON_THE_CLOCK else self.rolls.value

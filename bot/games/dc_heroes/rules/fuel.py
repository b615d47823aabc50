"""What a refuelling drawback counts: shots, time or distance."""

import re
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.quantities import counted, read_duration, read_rate, show_duration
from bot.games.dc_heroes.rules.design import Design

_ABOUT_FUEL = re.compile(r"fuel|\b(?:re)?charg|reload|batter(?:y|ies)", re.IGNORECASE)
# The lead-in tells how long a load lasts from how long it takes: “2 hours to recharge”.
_LASTS = re.compile(
    r"""
      (?: \b(?: every | after | each | once\ (?:an?|per) | lasts?(?:\ for)? | (?:fuel|good)\ for )
        | \bfuel:? ) \ (?:only\ )? \(?
      (?: (?P<count> [1-9]\d{0,2}(?:,\d{3}) | [1-9]\d{0,5} ) \ ? | (?:an?|one)\  )?
      (?: (?P<shots> shot | use )
        | (?P<time> second | minute | min | hour | hr | day | week | month | year )
        | (?P<distance> mile | km | kilomet(?:er|re) | light[ -]year ) ) s?\b
    | \b(?P<rate> hourly | daily | weekly | monthly )\b
    """,
    re.IGNORECASE | re.VERBOSE,
)


class Measure(Enum):
    SHOTS = auto()
    TIME = auto()
    DISTANCE = auto()


class Fuel(NamedTuple):
    measure: Measure
    capacity: int
    """Shots, seconds, or so many of `unit`."""
    unit: str = ""

    def show(self, amount: int) -> str:
        if self.measure is Measure.TIME:
            return show_duration(amount)
        return counted(amount, self.unit, "km" if self.unit == "km" else None)


def fuel_of(design: Design) -> Fuel | None:
    """From the first drawback that says how long a load lasts. Any other is the GM's to judge."""
    for trait in design.traits:
        about_fuel = trait.points <= 0 and _ABOUT_FUEL.search(trait.name)
        if about_fuel and (found := _LASTS.search(trait.name)):
            with suppress(Refusal):  # A time that is longer than any campaign.
                return _fuel(found)
    return None


def _fuel(found: re.Match[str]) -> Fuel:
    count = int((found["count"] or "1").replace(",", ""))
    if found["rate"]:
        return Fuel(Measure.TIME, read_rate(found["rate"]))
    if found["time"]:
        return Fuel(Measure.TIME, read_duration(f"{count} {found['time']}"))
    measure = Measure.SHOTS if found["shots"] else Measure.DISTANCE
    return Fuel(measure, count, (found["shots"] or found["distance"]).lower())

"""What a refuelling drawback counts: shots, time or distance."""

import re
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.quantities import DIGITS, counted, read_rate, show_duration
from bot.games.dc_heroes.rules.design import Design

_ABOUT_FUEL = re.compile(r"fuel|\b(?:re)?charg|reload|batter(?:y|ies)", re.IGNORECASE)

# These only find a length of time or a rate, whole. The shared readers say what it means.
_PERIOD = rf"""
    (?: (?:{DIGITS}) [ -]? | (?:half\ an? | \w+) \ (?:and\ a\ half\ )? )?
    (?: second | minute | min | hour | hr | day | week | month | year ) s?\b
"""
_PERIODS = rf"{_PERIOD} (?: \ and\ a\ half\b | ,?\ (?: and\  | (?=\d) ) {_PERIOD} )*"
_ADVERB = r"(?: hourly | daily | weekly | monthly )\b"
_RATE = rf"""
      (?: twice | thrice | \w+\ times ) \ (?: an? | per | each | every ) \ {_PERIODS}
    | (?: (?: twice | thrice | \w+\ times | bi | tri | semi | half ) [ -] )? {_ADVERB}
"""
# The lead-in tells how long a load lasts from how long it takes: “2 hours to recharge”.
_LASTS = re.compile(
    rf"""
      (?: \b(?: every | after | each | once\ (?:an?|per) | lasts?(?:\ for)? | (?:fuel|good)\ for )
        | \bfuel:? ) \ (?:only\ )? \(?
      (?: (?: (?P<count> [1-9]\d?\d?,\d\d\d | [1-9]\d{{0,5}} ) \ ? | (?:an?|one)\  )?
          (?: (?P<shots> shot | use )
            | (?P<distance> mile | km | kilomet(?:er|re) | light[ -]year ) ) s?\b
        | (?P<time> {_PERIODS} ) )
    | \b(?P<rate> {_RATE} )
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
            with suppress(Refusal):  # A time that is ambiguous, or longer than any campaign.
                return _fuel(found)
    return None


def _fuel(found: re.Match[str]) -> Fuel:
    if time := found["time"] or found["rate"]:
        return Fuel(Measure.TIME, read_rate(time))
    count = int((found["count"] or "1").replace(",", ""))
    measure = Measure.SHOTS if found["shots"] else Measure.DISTANCE
    return Fuel(measure, count, (found["shots"] or found["distance"]).lower())

"""A vehicle: its hull, whose it is, and what has been fitted to it."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator

from bot.common.cards import Section, section, those
from bot.common.errors import Refusal
from bot.common.quantities import read_weight
from bot.common.users import NOBODY
from bot.common.wording import sentence
from bot.engine.fields import WHOLE, Id, Ref, Typed, UserId, Weight, one_of, value
from bot.engine.figures import Groups
from bot.games.devices.carrier import Carrier
from bot.games.vehicles.rules.figures import ZERO, show_entered
from bot.games.vehicles.rules.hull import LARGEST_AREA, Fitting, Hull, Hydrodynamics, Streamlining
from bot.games.vehicles.rules.quote import Quote, check_together, quote
from bot.games.vehicles.rules.reading import read_area

Area = Annotated[Decimal, Typed(read_area, lambda area: f"{show_entered(area)} sf")]
ArmourWeight = Annotated[Weight, Typed(read_weight, lambda lb: f"{show_entered(lb)} lb")]
Fittings = Annotated[tuple[Fitting, ...], AfterValidator(check_together)]
VehicleId = Annotated[Id, Ref("vehicle")]


@value
class Build:
    """A hull's figures, in the form that a GM can change. `Hull` holds their limits."""

    groups: ClassVar[Groups] = {
        "Hull": ("area", "tl", "body_area", "streamlining", "hydrodynamics"),
        "Armour": ("dr", "armour_weight"),
    }
    hints: ClassVar[Mapping[str, str]] = {
        "area": "Its whole surface, in square feet. Fittings are priced by it.",
        "tl": "Its Tech Level. Fittings need it.",
        "body_area": "The body's own surface, in square feet. It may be empty.",
        "streamlining": "How it is shaped for the air.",
        "hydrodynamics": "How it is shaped for the water.",
        "dr": "Its armour's DR, before any fittings.",
        "armour_weight": "Of its armour and structure, which shield it from radiation.",
    }

    area: Area | None = None
    tl: Annotated[int, WHOLE] | None = None
    """Only fittings need this and the area."""
    dr: Annotated[int, WHOLE] = 0
    armour_weight: ArmourWeight = Decimal(0)
    body_area: Area | None = None
    streamlining: Annotated[Streamlining, one_of(Streamlining)] = Streamlining.NONE
    hydrodynamics: Annotated[Hydrodynamics, one_of(Hydrodynamics)] = Hydrodynamics.NONE

    def __post_init__(self) -> None:
        _ = self._with_placeholders  # Making a `Hull` checks the figures.

    @property
    def missing(self) -> str:
        """What a fitting would need to know, in words."""
        facts = {"area": self.area, "TL": self.tl}
        return " and ".join(name for name, given in facts.items() if given is None)

    @property
    def hull(self) -> Hull:
        if self.missing:
            raise Refusal(f"A fitting is priced by the vehicle's {self.missing}, so give that too.")
        return Hull(**vars(self))

    @property
    def _with_placeholders(self) -> Hull:
        """With any figure at all for what is missing, so that the rest can be checked."""
        area = Decimal(LARGEST_AREA) if self.area is None else self.area
        figures: dict[str, Any] = vars(self) | {"area": area, "tl": self.tl or 0}
        return Hull(**figures)

    def priced(self, fittings: tuple[Fitting, ...]) -> Quote:
        return quote(self.hull if fittings else self._with_placeholders, fittings)

    def __str__(self) -> str:
        if not self.missing:
            return str(self.hull)
        known = (
            (self.tl is not None, f"TL{self.tl}"),
            (self.area, f"{show_entered(self.area or ZERO)} sf"),
        )
        details = replace(self._with_placeholders, dr=self.dr or None).details
        return sentence(", ".join((*those(*known), *details, f"{self.missing} not given")))


@value
class Vehicle(Carrier):
    kind: ClassVar[str] = "vehicle"
    most: ClassVar[int] = 50

    owner: UserId = NOBODY
    build: Build
    fittings: Fittings = ()

    def __post_init__(self) -> None:
        if self.fittings:
            _ = self.build.hull  # Refuses if the area or TL is missing.

    @property
    def quote(self) -> Quote:
        return self.build.priced(self.fittings)


def totals(heading: str, priced: Quote) -> Section:
    """What the fittings come to: twice over, if there is a husk to drop."""
    return section(heading, map(str, priced.stat_blocks) if priced.lines else ())


def listed(heading: str, priced: Quote) -> Section:
    return section(heading, (f"{line.fitting}: {line.figures}" for line in priced.lines))

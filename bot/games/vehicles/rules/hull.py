"""A vehicle before its fittings, and one fitting as it was ordered."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from bot.common.errors import Refusal
from bot.games.vehicles.rules.figures import (
    HIGHEST_TL,
    ZERO,
    Measure,
    positive,
    show,
    show_entered,
    within,
)

LARGEST_AREA = 10**9


class Streamlining(StrEnum):
    NONE = "none"
    FAIR = "fair"
    GOOD = "good"
    VERY_GOOD = "very good"
    SUPERIOR = "superior"
    EXCELLENT = "excellent"
    RADICAL = "radical"


class Hydrodynamics(StrEnum):
    NONE = "none"
    MEDIOCRE = "mediocre"
    AVERAGE = "average"
    FINE = "fine"
    VERY_FINE = "very fine"
    SUBMARINE = "submarine"


def check_tl(tl: int) -> None:
    within(tl, "The TL", 0, HIGHEST_TL)


@dataclass(frozen=True)
class Hull:
    """A fact left as None was not given, so no requirement is checked against it."""

    area: Decimal
    tl: int
    body_area: Decimal | None = None
    dr: int | None = None
    armour_weight: Decimal = ZERO
    """Pounds of armour and structure, which count as radiation shielding."""
    streamlining: Streamlining | None = None
    hydrodynamics: Hydrodynamics | None = None

    def __post_init__(self) -> None:
        positive(self.area, "The surface area in sf", LARGEST_AREA)
        check_tl(self.tl)
        if self.dr is not None:
            within(self.dr, "DR")
        within(self.armour_weight, "The weight of armour and structure")
        if self.body_area is not None and positive(self.body_area, "The body area") > self.area:
            raise Refusal(
                f"The body ({show(self.body_area)} sf) is part of the whole surface "
                f"({show(self.area)} sf), so it cannot be larger. Check both areas."
            )

    def __str__(self) -> str:
        return ", ".join((f"TL{self.tl}", f"{show_entered(self.area)} sf", *self.details))

    @property
    def details(self) -> list[str]:
        """All but its TL and area, in words."""
        facts = []
        if self.body_area is not None:
            facts.append(f"body {show_entered(self.body_area)} sf")
        if self.dr is not None:
            facts.append(f"DR {self.dr}")
        if self.armour_weight:
            facts.append(f"{show_entered(self.armour_weight)} lb of armour and structure")
        if self.streamlining not in (None, Streamlining.NONE):
            facts.append(f"{self.streamlining} streamlining")
        if self.hydrodynamics not in (None, Hydrodynamics.NONE):
            facts.append(f"{self.hydrodynamics} hydrodynamic lines")
        return facts


@dataclass(frozen=True)
class Fitting:
    feature: str
    sizes: tuple[tuple[Measure, Decimal], ...] = ()
    options: tuple[str, ...] = ()
    on_husk: bool = False
    own: bool = False
    """Whether it is a feature that the bot does not price, taken at the user's figures."""

    def tl(self, vehicle_tl: int) -> int:
        return int(self.size(Measure.TL, Decimal(vehicle_tl)))

    def size(self, measure: Measure, default: Decimal = ZERO) -> Decimal:
        return dict(self.sizes).get(measure, default)

    def __str__(self) -> str:
        """Its name, in a form that reads back as the same fitting."""
        details = [*(measure.show(number) for measure, number in self.sizes), *self.options]
        name = " ".join([self.feature, *details])
        return f"{name} on the husk" if self.on_husk else name


@dataclass(frozen=True)
class Site:
    """Where a fitting goes: on the hull, or on the husk around it."""

    hull: Hull
    dr: int | None
    """All the DR beneath the fitting."""
    armour_weight: Decimal
    """The armour and structure of this layer alone."""

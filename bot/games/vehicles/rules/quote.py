"""What a set of fittings weighs, costs and does on one hull."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from math import prod
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.games.vehicles.rules.detection import detection
from bot.games.vehicles.rules.features import REACTIVE_ARMOUR, SHIELDING, at_tl, feature_of
from bot.games.vehicles.rules.figures import ONE, ZERO, Figures, Measure, show, total, within
from bot.games.vehicles.rules.hull import Fitting, Hull, Site
from bot.games.vehicles.rules.reading import MOST_FITTINGS, check_fitting


class PricedFitting(NamedTuple):
    fitting: Fitting
    figures: Figures
    working: str
    effect: str
    requirements: tuple[str, ...]
    unmet: tuple[str, ...]


@dataclass(frozen=True)
class Quote:
    hull: Hull
    lines: tuple[PricedFitting, ...]

    @cached_property
    def total(self) -> Figures:
        return total(line.figures for line in self.lines)

    @property
    def unmet(self) -> tuple[str, ...]:
        return tuple(reason for line in self.lines for reason in line.unmet)

    @cached_property
    def stat_blocks(self) -> tuple["StatBlock", ...]:
        """One block, or two for a vehicle that has a husk to drop."""
        inner = Quote(self.hull, tuple(line for line in self.lines if not _outer(line.fitting)))
        if len(inner.lines) == len(self.lines):
            return (_block("", self),)
        return _block("With the husk", self), _block("Husk dropped", inner)


def require_met(unmet: Sequence[str], remedy: str) -> None:
    if unmet:
        raise Refusal(" ".join([*unmet, remedy]))


@dataclass(frozen=True)
class StatBlock:
    """The vehicle as it stands, with its husk or without."""

    title: str
    total: Figures
    dr: int | None
    pf: Decimal
    detection: tuple[str, ...]
    reactive: bool
    dr_behind_reactive: int

    def against(self, divisor: float) -> int:
        """The DR that a shaped charge meets. It loses its divisor at the first reactive armour."""
        exposed = (self.dr or 0) - self.dr_behind_reactive
        return (
            int(exposed / within(divisor, "An armour divisor", 0.1, 100)) + self.dr_behind_reactive
        )

    def titled(self, text: str) -> str:
        return f"{self.title}: {text}" if self.title else text

    def __str__(self) -> str:
        protection = [] if self.dr is None else [f"DR {show(self.dr)}"]
        if self.pf > 1:
            protection.append(f"radiation PF {show(self.pf)}")
        return self.titled("; ".join([str(self.total), *protection]))


def quote(hull: Hull, fittings: Sequence[Fitting], aboard: Sequence[Fitting] = ()) -> Quote:
    """Prices `fittings`, on a hull that already carries those `aboard`."""
    everything = (*aboard, *fittings)
    _check_layers(everything)
    sites = {outer: _site(hull, everything, outer) for outer in set(map(_outer, fittings))}
    return Quote(hull, tuple(_line(fitting, sites[_outer(fitting)]) for fitting in fittings))


def without_husk(fittings: Sequence[Fitting]) -> tuple[Fitting, ...]:
    return tuple(fitting for fitting in fittings if not _outer(fitting))


def has_husk(fittings: Sequence[Fitting]) -> bool:
    return any(feature_of(fitting).is_husk and not fitting.on_husk for fitting in fittings)


def _outer(fitting: Fitting) -> bool:
    return fitting.on_husk or feature_of(fitting).is_husk


def check_together(fittings: tuple[Fitting, ...]) -> tuple[Fitting, ...]:
    """For fittings that are to be stored, and may have come from a file."""
    for fitting in fittings:
        check_fitting(fitting)
    _check_layers(fittings)
    return fittings


def _check_layers(fittings: Sequence[Fitting]) -> None:
    if len(fittings) > MOST_FITTINGS:
        raise Refusal(f"A vehicle holds at most {MOST_FITTINGS} fittings. Remove some first.")
    layers = Counter((f.feature, f.on_husk) for f in fittings if not feature_of(f).repeatable)
    for (name, on_husk), times in layers.items():
        if times > 1:
            raise Refusal(
                f"{name} would be on the {'husk' if on_husk else 'hull'} twice. Keep one: "
                "in a refit, remove the old one as you add the new."
            )
    if (outer := next((f for f in fittings if f.on_husk), None)) and not has_husk(fittings):
        raise Refusal(f"{outer.feature} is for the husk, but there is no exo-husk. Add one.")


def _site(hull: Hull, fittings: Sequence[Fitting], on_husk: bool) -> Site:
    bare = Site(hull, hull.dr, hull.armour_weight)
    armour = (f for f in fittings if feature_of(f).is_armour and _outer(f) == on_husk)
    weight = sum((_line(fitting, bare).figures.weight for fitting in armour), ZERO)
    if on_husk:
        return Site(hull, _dr(hull, fittings), weight)
    return Site(hull, _dr(hull, without_husk(fittings)), weight + hull.armour_weight)


def _dr(hull: Hull, fittings: Sequence[Fitting]) -> int | None:
    added = int(sum(f.size(Measure.DR) for f in fittings if feature_of(f).is_armour))
    if hull.dr is None:
        return added or None
    return hull.dr + added


def _line(fitting: Fitting, site: Site) -> PricedFitting:
    feature, hull = feature_of(fitting), site.hull
    tl = fitting.tl(hull.tl)
    figures, working = feature.basis.price(at_tl(feature.rates, tl), fitting, site)
    requirements, unmet = [], []
    for need in feature.requirements:
        found = need.found(site)
        requirements.append(f"{need.what} (not checked)" if found is None else need.what)
        if found is not None and not need.met(site):
            unmet.append(f"{feature.name} needs {need.what}, and the vehicle has {found}.")
    if feature.tl < tl > hull.tl:
        unmet.append(f"{fitting} needs TL{tl}, and the vehicle has TL{hull.tl}.")
    if (area := fitting.size(Measure.AREA)) > hull.area:
        unmet.append(
            f"{feature.name} needs {show(area)} sf, and the vehicle has {show(hull.area)} sf."
        )
    gives = f"{feature.gives(fitting, hull)} " if feature.gives else ""
    return PricedFitting(
        fitting,
        figures.to_the_cent(),
        working,
        gives + feature.effect,
        tuple(requirements),
        tuple(unmet),
    )


def _block(title: str, priced: Quote) -> StatBlock:
    fittings = [line.fitting for line in priced.lines]
    shields = (f.size(Measure.PF) for f in fittings if f.feature == SHIELDING.name)
    dr = _dr(priced.hull, fittings)
    reactive = any(f.feature == REACTIVE_ARMOUR.name for f in fittings)
    # A husk covers the hull, so that only what is on the husk shows.
    surface = [f for f in fittings if _outer(f)] or fittings
    outermost = any(f.feature == REACTIVE_ARMOUR.name for f in surface)
    behind = dr if outermost else _dr(priced.hull, without_husk(fittings))
    return StatBlock(
        title,
        priced.total,
        dr,
        prod(shields, start=ONE),
        detection(surface, priced.hull.tl),
        reactive=reactive,
        dr_behind_reactive=(behind or 0) if reactive else 0,
    )

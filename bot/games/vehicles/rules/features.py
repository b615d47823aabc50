"""Every feature that can be fitted. One entry here adds it to quotes, refits and /rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeVar

from bot.games.vehicles.rules import attachments, pricing, radiation
from bot.games.vehicles.rules.figures import ONE, Figures, Measure, rate, show
from bot.games.vehicles.rules.hull import Fitting, Hull, Hydrodynamics, Site, Streamlining

T = TypeVar("T")

DRAG_FACTORS = {7: 0.9, 8: 0.6, 9: 0.3}
KWS_PER_LB_PHASED = 20


def at_tl(table: Mapping[int, T], tl: int) -> T:
    """The last row that a TL has reached. Below the first, which takes a waiver, the first."""
    reached = [level for level in table if level <= tl]
    return table[max(reached) if reached else min(table)]


@dataclass(frozen=True)
class Need:
    what: str
    found: Callable[[Site], object]
    """The vehicle's own figure, or None if it was not given."""
    met: Callable[[Site], bool]


@dataclass(frozen=True)
class Feature:
    name: str
    rates: Mapping[int, Figures]
    """By the TL that each applies from. The first is when the feature appears."""
    effect: str
    basis: pricing.Basis = pricing.SURFACE
    needs: tuple[Need, ...] = ()
    gives: Callable[[Fitting, Hull], str] | None = None
    """What one fitting does on one hull, where that varies."""
    example: str = ""
    aliases: tuple[str, ...] = ()
    repeatable: bool = False
    is_armour: bool = False
    """Whether its weight counts as radiation shielding, and its DR lies under a ram plate."""
    is_husk: bool = False
    """Whether it is an outer layer, which takes features of its own and can be jettisoned."""

    @property
    def is_own(self) -> bool:
        return self.basis is pricing.OWN_FIGURES

    @property
    def as_typed(self) -> str:
        """For menus and autocomplete: its name, with a size if it needs one."""
        return self.example or self.name.lower()

    @cached_property
    def tl(self) -> int:
        return min(self.rates)

    @cached_property
    def requirements(self) -> tuple[Need, ...]:
        era = Need(f"TL{self.tl}", lambda s: f"TL{s.hull.tl}", lambda s: s.hull.tl >= self.tl)
        return (era, *self.needs) if self.tl else self.needs


_STREAMLINED = Need(
    "fair or better streamlining",
    lambda site: site.hull.streamlining,
    lambda site: site.hull.streamlining is not Streamlining.NONE,
)
_SEAWORTHY = Need(
    "mediocre or better hydrodynamic lines",
    lambda site: site.hull.hydrodynamics,
    lambda site: site.hull.hydrodynamics is not Hydrodynamics.NONE,
)
_SHAPED = Need(
    f"{_STREAMLINED.what}, or {_SEAWORTHY.what}",
    lambda site: site.hull.streamlining or site.hull.hydrodynamics,
    lambda site: bool(_drags_lowered(site.hull)),
)
_BRACED = Need(
    "DR 40 beneath it",
    lambda site: None if site.dr is None else f"DR {site.dr}",
    lambda site: site.dr is not None and site.dr >= 40,
)
_DRAG_NAMES = ("drag reduction", "drag reducing surfaces")


def _drags_lowered(hull: Hull) -> list[str]:
    grades = {"Hdr": hull.hydrodynamics, "Adr": hull.streamlining}
    ungraded = (None, Hydrodynamics.NONE, Streamlining.NONE)
    return [drag for drag, grade in grades.items() if grade not in ungraded]


def _lowers(drag: str | None = None) -> Callable[[Fitting, Hull], str]:
    def gives(fitting: Fitting, hull: Hull) -> str:
        drags = [drag] if drag else _drags_lowered(hull) or ["Hdr or Adr"]
        factor = at_tl(DRAG_FACTORS, fitting.tl(hull.tl))
        return ", and ".join(f"{name} × {factor}" for name in drags) + "."

    return gives


def _drag_in(medium: str, drag: str, adjective: str, need: Need) -> Feature:
    return Feature(
        f"Drag reduction ({medium})",
        DRAG_REDUCTION.rates,
        f"Cuts drag in {medium} only.",
        needs=(need,),
        gives=_lowers(drag),
        aliases=(
            *(f"{word} {name}" for word in (medium, adjective) for name in _DRAG_NAMES),
            *(f"{name} {drag}" for name in _DRAG_NAMES),
            f"drag reducing surfaces {medium}",
        ),
    )


@lru_cache(maxsize=256)  # Pricing looks up each fitting's feature many times.
def own_feature(name: str) -> Feature:
    """One that the bot does not price, such as stealth or a force screen."""
    return Feature(
        name,
        {0: Figures()},
        "At your own figures. They are per sf, unless you add “in all”.",
        pricing.OWN_FIGURES,
        example="stealth 2 lb $300 -4 radar",
        repeatable=True,
    )


def feature_of(fitting: Fitting) -> Feature:
    return own_feature(fitting.feature) if fitting.own else BY_NAME[fitting.feature]


EXO_HUSK = Feature(
    "Exo-husk",
    {0: rate(0.4, 10)},
    "An outer shell that can be thrown off, taking its own armour and features with it.",
    aliases=("husk",),
    is_armour=True,
    is_husk=True,
)
SHIELDING = Feature(
    "Radiation shielding",
    {0: Figures(ONE, radiation.PRICE_PER_LB)},
    "Divides the dose inside by its PF.",
    pricing.MASS,
    example="radiation shielding 100",
    aliases=("radiation shield", "rad shielding", "rad shield"),
)
SOLAR_CELLS = Feature(
    "Solar cells",
    {7: rate(0.4, 30, makes=0.02), 8: rate(0.1, 30, makes=0.04), 9: rate(0.1, 30, makes=0.08)},
    "The output shown is in space, square on to the sun.",
    pricing.AREA_FITTED,
    aliases=("solar panels", "solar array"),
)
DRAG_REDUCTION = Feature(
    "Drag reduction",
    {7: rate(0, 300)},
    "Cuts whichever of its drags in water and in air the vehicle is shaped for.",
    needs=(_SHAPED,),
    gives=_lowers(),
    aliases=_DRAG_NAMES[1:],
)
POCKET = Feature(
    "Extradimensional interior",
    {15: rate(0.001, 100, cf=0.00001, kw=0.001)},
    "The interface to a pocket, in which things weigh nothing and take up no room.",
    pricing.POCKET,
    example="extradimensional interior 500 cf",
    aliases=("pocket dimension", "pocket", "dimensional interface", "extradimensional interface"),
    repeatable=True,
)
PHASE_ANCHOR = Feature(
    "Phase anchor",
    {15: rate(0.1, 10_000, cf=0.02)},
    "Parts that are phased out do not count toward performance.",
    pricing.CAPACITY,
    gives=lambda fitting, _: (
        f"Phasing out a full load takes "
        f"{show(fitting.size(Measure.WEIGHT) * KWS_PER_LB_PHASED)} kWs."
    ),
    example="phase anchor 200 lb",
    repeatable=True,
)
TELEGATE = Feature(
    "Telegate receiver",
    {16: rate(20, 100_000, kw=100)},
    "A doorway to somewhere else, which can stand in for tanks, quarters and life support.",
    pricing.EACH,
    aliases=("telegate", "telegate reciever", "teleportation technology"),
    repeatable=True,
)
DROP_CAPSULE = Feature(
    "Drop capsule",
    EXO_HUSK.rates,
    "An exo-husk with a shell of fireproof ablative armour, at the figures in your book.",
    pricing.CAPSULE,
    example="drop capsule 2 lb $5 x1.2",
    is_armour=True,
    is_husk=True,
)
BLACKOUT_PAINT = Feature(
    "Blackout paint",
    {8: rate(0, 0.2)},
    "−2 to spot the vehicle by infrared. Any better IR countermeasure replaces it.",
)
DISTORTION_MESH = Feature(
    "Distortion mesh",
    {10: rate(0.2, 60)},
    "No multiscanner up to the mesh's TL sees through it in any mode, and later ones roll at "
    "−2. They do notice the mesh. Its power is negligible.",
)
NOISE_CANCELLATION = Feature(
    "Noise cancellation",
    {8: rate(0.05, 2000, kw=0.01)},
    "Each level is −1 to hear the vehicle, up to ten. Listeners must be some way off: metres "
    "in air, as much as hundreds of metres in water. Steady sounds cancel best.",
    pricing.SURFACE_AND_LEVEL,
    gives=lambda fitting, _: f"−{show(fitting.size(Measure.LEVEL, ONE))} to sound detection.",
    example="noise cancellation 2",
    aliases=("noise cancelling",),
)
REACTIVE_ARMOUR = Feature(
    "Reactive armour",
    {0: rate(8, 20)},
    "A shaped charge still hits, but without its armour divisor.",
    pricing.AREA_FITTED,
)

FEATURES = (
    Feature(
        "Armour",
        {0: Figures()},
        "More armour for the hull or the husk, at the figures in your book.",
        pricing.ENTERED_ARMOUR,
        example="armour DR 20 2 lb $5",
        repeatable=True,
        is_armour=True,
    ),
    Feature(
        "Attachment",
        {0: attachments.PER_LBF},
        "One side of a link to a trailer or module. The other side buys its own.",
        pricing.STRENGTH,
        example="attachment 1000 lbf detachable wired 2 kW",
        aliases=("rigid attachment", "attachment component", "link", "hitch", "hardpoint"),
        repeatable=True,
    ),
    Feature(
        "Biomorphics",
        {0: rate(0.1, 20)},
        "Shapes the surface to look like a living thing.",
        pricing.AREA_FITTED,
    ),
    BLACKOUT_PAINT,
    Feature(
        "Deflector field",
        {
            11: rate(0.1, 250, kw=3.6),
            12: rate(0.05, 125, kw=3.6),
            13: rate(0.025, 62.5, kw=1.8),
        },
        "The grid that projects a deflector field. Its protection is as in the book.",
        aliases=("deflector grid", "deflector"),
    ),
    DISTORTION_MESH,
    DRAG_REDUCTION,
    _drag_in("air", "Adr", "aerodynamic", _STREAMLINED),
    _drag_in("water", "Hdr", "hydrodynamic", _SEAWORTHY),
    DROP_CAPSULE,
    Feature(
        "Energy phasing",
        {13: rate(0.25, 500, cf=0.005, kw=0.5)},
        "Energy weapons or sensors face in all directions. Fitted to a subassembly, they face "
        "wherever the rest of the vehicle is not in the way.",
        pricing.AREA_FITTED,
        aliases=("energy phasing surface",),
    ),
    EXO_HUSK,
    POCKET,
    Feature(
        "Neural shield",
        {10: rate(0.1, 50)},
        "Keeps out neural weapons, neural bioscanners, induction fields and whatever paralyses "
        "electronics, even if the vehicle is unsealed.",
        aliases=("neural shielding",),
    ),
    NOISE_CANCELLATION,
    PHASE_ANCHOR,
    SHIELDING,
    Feature(
        "Ram plate",
        {8: rate(2, 4)},
        "In a ram, each die does 2 more to the target and 1 less to this vehicle.",
        pricing.BODY,
        needs=(_BRACED,),
    ),
    REACTIVE_ARMOUR,
    Feature(
        "Sensitive touch",
        {9: rate(0.01, 20_000)},
        "Gives the Sensitive Touch advantage. To make sense of it, run Touch Analysis software or "
        "roll IQ. Its power is negligible.",
        pricing.AREA_FITTED,
    ),
    SOLAR_CELLS,
    Feature(
        "Surface sensors",
        {8: rate(0.005, 1200)},
        "A skin that feels, given software to read it. What it reports as pain causes no "
        "penalty. Its power is negligible.",
        pricing.AREA_FITTED,
    ),
    TELEGATE,
    Feature(
        "Touch sensors",
        {7: rate(0.001, 20)},
        "Tell when the surface is touched. Their power is negligible.",
        pricing.AREA_FITTED,
    ),
)
BY_NAME = {feature.name: feature for feature in FEATURES}

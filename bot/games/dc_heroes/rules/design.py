"""A gadget's design. Printing one gives text that reads back as the same design."""

import re
from dataclasses import dataclass, replace
from typing import Self

from bot.common.errors import Refusal, quoted
from bot.common.names import fold
from bot.games.dc_heroes.rules.tables import MOST_APS, RELIABILITY

BODY = "Body"
USUAL_RELIABILITY = 5
LEAST_POINTS = 5
"""Advantages and drawbacks start at this size, which a change to a Factor Cost seldom reaches."""

LINKED = "Linked"
HARDENED = "Hardened Defenses"
ALWAYS_ON = re.compile(r"always[ -]?on", re.IGNORECASE)
NAMES_THE_USER = re.compile(r"\b(user|wearer|wielder|my)\b", re.IGNORECASE)

_OWNER = r"(owner|builder|creator|designer|inventor)"
_USED = r"(used|use?able|operated|worn|wielded|fired|activated)"
_OWNER_ONLY = re.compile(
    rf"\b(only (be )?{_USED}|{_USED} only) by (?!day|night|hand|(any|some)one|those|people|an? )"
    rf"|\b(only (works|functions)|(works|functions) only|only) for (\w+ )?({_OWNER}|person)"
    r"|\b(only|(no ?one|nobody) (but|except|else))( \S+){0,8} (can|may) (use|operate|wield|wear)"
    rf"|\b{_OWNER}('s)?( use)?[ -]only\b(?! \w)",
    re.IGNORECASE,
)
# Advantages and drawbacks that describe a person, and so cannot be built into a thing.
_PERSONAL = re.compile(
    r"(public identity|secret identity|dark secret|arch[ -]?enemy|married|guilt|age|exile"
    r"|forced exile|traumatic flashbacks|uncertainty|leadership|rich (family|friends?)"
    r"|((high|low)([ -]level)? )?connections?|popularity|buddy|confidant|sidekick"
    r"|((minor|serious|catastrophic) )?(rage|irrational \w+|psychological instability))"
    r"\s*($|[(:])",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Cost:
    """A line in the price list. An advantage has no Factor Cost."""

    base: int
    factor: int

    def __str__(self) -> str:
        return f"{self.base}/{self.factor}" if self.factor else f"{self.base} HP"


ATTRIBUTES = {
    **dict.fromkeys(("Dex", "Int", "Infl"), Cost(0, 7)),
    **dict.fromkeys(("Str", BODY, "Will", "Mind", "Aura", "Spirit"), Cost(0, 6)),
    **dict.fromkeys(("AV", "EV", "OV", "RV"), Cost(5, 1)),
}
FIXED_COSTS = ATTRIBUTES | {"Range": Cost(5, 1)}


@dataclass(frozen=True, slots=True)
class Modifier:
    """A bonus or limitation, and what it adds to one Ability's Factor Cost or to its cost."""

    name: str
    factor: int
    points: int = 0

    @property
    def owner_only(self) -> bool:
        return bool(_OWNER_ONLY.search(self.name))

    @property
    def counts_for_nothing(self) -> bool:
        if self.factor or self.points:
            return False
        return not (
            ALWAYS_ON.match(self.name) or NAMES_THE_USER.search(self.name) or self.owner_only
        )

    def __str__(self) -> str:
        if self.points:
            return f"{self.name} {self.points:+} HP"
        unit = " FC" if abs(self.factor) >= LEAST_POINTS else ""
        return f"{self.name} {self.factor:+}{unit}" if self.factor else self.name


@dataclass(frozen=True, slots=True)
class Ability:
    """A Power, Skill or Attribute. An italic Attribute stands in for the user's own."""

    name: str
    aps: int
    italic: bool = False
    cost: Cost | None = None
    outright: int | None = None
    modifiers: tuple[Modifier, ...] = ()

    @property
    def priced(self) -> bool:
        return bool(self.cost) or self.outright is not None or self.name in FIXED_COSTS

    @property
    def always_on(self) -> bool:
        return any(ALWAYS_ON.match(modifier.name) for modifier in self.modifiers)

    @property
    def depends_on_user(self) -> bool:
        return any(
            modifier.name.startswith(LINKED) or NAMES_THE_USER.search(modifier.name)
            for modifier in self.modifiers
        )

    @property
    def label(self) -> str:
        return f"{self.name} {self.aps}"

    def __str__(self) -> str:
        text = f"//{self.name}: {self.aps}//" if self.italic else f"{self.name}: {self.aps}"
        outright = None if self.outright is None else f"{self.outright} HP"
        terms = [str(term) for term in (self.cost, outright, *self.modifiers) if term]
        return f"{text} ({', '.join(terms)})" if terms else text


@dataclass(frozen=True, slots=True)
class Trait:
    """An advantage, which costs points, or a drawback, which gives them back."""

    name: str
    points: int
    priced: bool = True
    """False for an advantage whose cost has yet to be given."""

    @property
    def personal(self) -> bool:
        return bool(_PERSONAL.match(self.name))

    @property
    def owner_only(self) -> bool:
        return bool(_OWNER_ONLY.search(self.name))

    def __str__(self) -> str:
        if not self.priced:
            return f"Advantage: {self.name}"
        heading = "Advantage: " if self.points > 0 else "Drawback: " if self.points else "Note: "
        like_an_ability = re.search(r"[\d:=]", self.name)
        return f"{heading if like_an_ability else ''}{self.name} {self.points:+}"


@dataclass(frozen=True, slots=True)
class Design:
    """Body comes first among the Abilities, which are in the order they are installed."""

    name: str
    abilities: tuple[Ability, ...]
    stated_reliability: int | None = None
    ammo: int | None = None
    traits: tuple[Trait, ...] = ()

    @property
    def reliability(self) -> int:
        return USUAL_RELIABILITY if self.stated_reliability is None else self.stated_reliability

    @property
    def parts(self) -> int:
        """The OV and RV of the Wealth Check that buys the parts."""
        return max(ability.aps for ability in self.abilities) + len(self.abilities) - 1

    @property
    def full_aps(self) -> dict[str, int]:
        return {ability.name: ability.aps for ability in self.abilities}

    @property
    def unpriced(self) -> list[Ability | Trait]:
        items: tuple[Ability | Trait, ...] = (*self.abilities, *self.traits)
        return [item for item in items if not item.priced]

    def replacing(self, old: Ability | Trait, new: Ability | Trait) -> Self:
        if isinstance(new, Trait):
            return replace(self, traits=tuple(new if t == old else t for t in self.traits))
        return replace(self, abilities=tuple(new if a == old else a for a in self.abilities))

    def ability(self, typed: str) -> Ability:
        if exact := next((ability for ability in self.abilities if ability.name == typed), None):
            return exact
        wanted = fold(usual_name(typed))
        for ability in self.abilities:
            if wanted in (fold(ability.name), fold(ability.label)):
                return ability
        names = ", ".join(ability.name for ability in self.abilities)
        raise Refusal(f"{self.name} has no Ability called {quoted(typed)}. It has {names}.")

    def with_aps(self, name: str, aps: int) -> Self:
        old = self.ability(name)
        return self.replacing(old, replace(old, aps=check_aps(aps)))

    @property
    def items(self) -> list[str]:
        items = [str(ability) for ability in self.abilities]
        if self.ammo is not None:
            items.append(f"Ammo: {self.ammo}")
        if self.stated_reliability is not None:
            items.append(f"R#: {self.stated_reliability}")
        return [*items, *map(str, self.traits)]

    def __str__(self) -> str:
        return f"{self.name} {{{', '.join(self.items)}}}".lstrip()


_SPELLINGS = {fold(name): name for name in FIXED_COSTS} | {
    "dexterity": "Dex",
    "strength": "Str",
    "intelligence": "Int",
    "influence": "Infl",
    "inf": "Infl",
    "willpower": "Will",
}


def usual_name(typed: str) -> str:
    """An Attribute under its short name, and anything else as it was typed."""
    return _SPELLINGS.get(fold(typed), typed)


def check_aps(aps: int) -> int:
    if not 1 <= aps <= MOST_APS:
        raise Refusal(f"An Ability has from 1 to {MOST_APS} APs.")
    return aps


def check_reliability(number: int) -> int:
    if number not in RELIABILITY:
        legal = ", ".join(map(str, RELIABILITY))
        raise Refusal(f"R# {number} is not legal. Choose one of {legal}.")
    return number


def check_ammo(shots: int) -> int:
    if shots < 1:
        raise Refusal("Ammo is at least 1. Leave it out if the gadget never runs dry.")
    return shots


MOST_ITEMS = 25


def check_design(design: Design) -> Design:
    """Refuses one that the rules could not price or build, as a file may hold."""
    abilities, names = design.abilities, [ability.name for ability in design.abilities]
    modifiers = [modifier for ability in abilities for modifier in ability.modifiers]
    figures = (
        design.ammo or 0,
        *(trait.points for trait in design.traits),
        *(n for modifier in modifiers for n in (modifier.factor, modifier.points)),
        *(ability.outright or 0 for ability in abilities),
        *(n for a in abilities if a.cost for n in (a.cost.base, a.cost.factor)),
    )
    if not (
        names[:1] == [BODY]
        and all(names)
        and len(set(names)) == len(names)
        and len(abilities) + len(design.traits) <= MOST_ITEMS
        and all(1 <= ability.aps <= MOST_APS for ability in abilities)
        and not design.unpriced
        and design.reliability in RELIABILITY
        and all(abs(figure) < 10**6 for figure in figures)
    ):
        raise Refusal("That is not a design which the rules allow.")
    return design

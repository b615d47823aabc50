"""Parts a design into its entries, and tells the Abilities among them from the phrases."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.common.names import clean, fold
from bot.games.dc_heroes.rules import grammar
from bot.games.dc_heroes.rules.design import (
    FIXED_COSTS,
    usual_name,
)
from bot.games.dc_heroes.rules.markup import Item

AMMO, RELIABILITY_NUMBER = "Ammo", "R#"
COUNTS = {"ammo": AMMO, "ammunition": AMMO} | dict.fromkeys(
    ("r#", "r", "reliability", "reliabilitynumber"), RELIABILITY_NUMBER
)
HOW = (
    "Write an Ability as Flight: 8, an advantage as Area Knowledge +20 and a drawback as "
    "Must refuel -5 or Drawback: Must refuel, with a comma after each."
)


class Entry(NamedTuple):
    """One item, under the heading that covers it. An Ability comes with its match."""

    item: Item
    heading: str = ""
    headed: bool = False
    """Whether the heading is its own, and not an earlier item's."""
    rated: re.Match[str] | None = None
    follows: str | None = None
    """The Ability that comes just before it."""


def entries_of(items: Item) -> Iterator[Entry]:
    """Also parts `Body: 3 Str: 5`, which is what a command's option makes of pasted lines."""
    heading, follows, headed = "", None, False
    for item in _with_figures(items.split()):
        if found := grammar.HEADING.match(item.text):
            heading, item = found.lastgroup or "", item.cut(found.end())
            headed = heading != "abilities"
        run_on = False
        while item.text and (rated := _rated(item, headed)):
            yield Entry(item.cut(0, rated.end()), rated=rated)
            follows = ability_name(item, rated)
            heading = heading if heading == "abilities" or follows in COUNTS.values() else ""
            item, run_on, headed = item.cut(rated.end()), True, False
        if item.text:
            if run_on and not (grammar.FIGURE.search(item.text) or item.text[0].isupper()):
                raise item.refusal(f"this was not read. {HOW}")
            yield Entry(item, heading, headed, follows=follows)
            headed = False


def _with_figures(items: Iterator[Item]) -> list[Item]:
    """Gives a phrase the figure that a comma has parted from it: `Self only, -1 FC`."""
    joined: list[Item] = []
    for item in items:
        figure = grammar.FIGURE.match(item.text)
        if figure and (figure["sign"] or figure["fc"]) and joined and _lacks_figure(joined[-1]):
            words = joined.pop()
            item = Item(f"{words.text} {item.text}", (*words.slant, False, *item.slant), words.line)
        joined.append(item)
    return joined


def _lacks_figure(item: Item) -> bool:
    text = item.text
    return bool(text) and not (grammar.FIGURE.search(text) or grammar.HARDENED.fullmatch(text))


def _rated(item: Item, headed: bool) -> re.Match[str] | None:
    """The Ability that an item starts with, unless its number belongs to a phrase."""
    outline = item.outline
    rated = grammar.ABILITY.match(outline)
    if not rated or grammar.ADVICE.match(item.text):
        return None
    name, rest = ability_name(item, rated), outline[rated.end() :].lstrip()
    if headed:
        return rated if name in COUNTS.values() and not rest else None
    if rated["colon"] or is_known(name) or grammar.COST.search(item.text, 0, rated.end()):
        return rated
    if rated["dash"] or (rated["unit"] or "").lower().startswith("shot"):
        return None
    return rated if not rest or (rest[0].isupper() and grammar.ABILITY.match(rest)) else None


def ability_name(item: Item, rated: re.Match[str]) -> str:
    """Brackets before the number name a speciality, unless they hold terms."""
    name = usual(rated["name"])
    if not rated["kind"]:
        return name
    kind = item.text[slice(*rated.span("kind"))]
    terms = is_known(name) or grammar.STRAY_FIGURE.search(kind) or grammar.FIGURE.search(kind)
    return name if terms else clean(f"{name} {kind}")


def usual(typed: str) -> str:
    return COUNTS.get(fold(typed)) or usual_name(clean(typed))


def is_known(name: str) -> bool:
    return name in FIXED_COSTS or name in COUNTS.values()

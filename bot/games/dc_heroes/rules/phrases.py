"""Words with a figure, and what they do to an Ability: its price, a bonus or a limitation."""

from dataclasses import replace
from typing import NamedTuple

from bot.common.errors import Refusal, quoted
from bot.common.names import clean, fold
from bot.games.dc_heroes.rules import grammar
from bot.games.dc_heroes.rules.design import (
    BODY,
    FIXED_COSTS,
    HARDENED,
    LEAST_POINTS,
    LINKED,
    Ability,
    Cost,
    Modifier,
)
from bot.games.dc_heroes.rules.markup import Item

MOST_FACTOR_CHANGE = 20

_HARDENING = Modifier(HARDENED, 2)
_LINKING = -2

_SIGNS = {"bonus": 1, "advantage": 1, "limitation": -1, "drawback": -1}


class Phrase(NamedTuple):
    words: str
    amount: int | None
    unit: str = ""

    @property
    def sized_like_points(self) -> bool:
        return not self.unit and abs(self.amount or 0) >= LEAST_POINTS


def with_term(ability: Ability, term: Item) -> Ability:
    found = grammar.HEADING.match(term.text)
    text = clean((term.cut(found.end()) if found else term).text)
    if not text:
        return ability
    if not found and (priced := with_cost(ability, text)):
        return priced
    return with_modifier(ability, read_phrase(text, found and found.lastgroup, headed=bool(found)))


def unclear(phrase: Phrase) -> Refusal:
    return Refusal(
        f"{phrase.amount:+} could be Hero Points or a change to one Ability's Factor Cost."
        f" Write {phrase.amount:+} HP or {phrase.amount:+} FC."
    )


def with_cost(ability: Ability, text: str) -> Ability | None:
    """None if the text is not a price."""
    pair, whole = grammar.COST.fullmatch(text), grammar.OUTRIGHT.fullmatch(text)
    if (pair and ability.cost) or (whole and ability.outright is not None):
        raise Refusal("this has two prices. Keep one.")
    if not pair:
        return replace(ability, outright=int(whole["points"])) if whole else None
    name, cost = ability.name, Cost(int(pair["base"]), int(pair["factor"]))
    if FIXED_COSTS.get(name, cost) != cost:
        raise Refusal(
            f"{name} always costs {FIXED_COSTS[name]}. If your book differs, "
            "give the whole cost instead, as in (30 HP)."
        )
    if not cost.factor:
        raise Refusal(f"{name}'s Factor Cost is at least 1.")
    return replace(ability, cost=cost)


def read_phrase(text: str, heading: str | None, *, headed: bool) -> Phrase:
    """Words and their figure. A heading gives the sign that a figure lacks."""
    text = text.rstrip(' :".')
    if grammar.HARDENED.fullmatch(text):
        return Phrase(HARDENED, _HARDENING.factor, "FC")
    sign, figure = _SIGNS.get(heading or ""), grammar.FIGURE.search(text)
    phrase = Phrase(text, None)
    if figure:
        unit = "FC" if figure["fc"] or figure["fc_first"] else "HP" if figure["hp"] else ""
        words = text[: figure.start()].rstrip(' :".')
        if figure["fc_first"] and (figure["fc"] or figure["hp"]):
            raise Refusal(f"{quoted(figure[0])} has two units.")
        if figure["sign"]:
            phrase = Phrase(words, int(figure["sign"] + figure["amount"]), unit)
        elif sign and (unit or figure["open"]):
            phrase = Phrase(words, sign * int(figure["amount"]), unit)
    if headed and sign and (phrase.amount or 0) * sign < 0:
        raise Refusal(f"under that heading, the figure takes a {'plus' if sign > 0 else 'minus'}.")
    if not phrase.words and phrase.amount:
        if phrase.sized_like_points:
            raise unclear(phrase)
        words = "Bonus" if phrase.amount > 0 else "Limitation"
        return Phrase(words, phrase.amount, phrase.unit or "FC")
    if grammar.STRAY_FIGURE.search(phrase.words) or not any(map(str.isalpha, phrase.words)):
        raise Refusal(
            f"{quoted(text)} has a figure that was not read. Give one at the end of each item,"
            " with its sign, as in Flight: 8 (10/3, Winged -1 FC), Must refuel -5."
        )
    return phrase


def with_modifier(ability: Ability, phrase: Phrase) -> Ability:
    name, amount = phrase.words, phrase.amount or 0
    if link := grammar.LINKED.fullmatch(name):
        name, amount = LINKED + link["to"], amount or _LINKING
    in_points = phrase.unit == "HP" and phrase.amount
    modifier = Modifier(name, 0, amount) if in_points else Modifier(name, amount)
    if abs(modifier.factor) > MOST_FACTOR_CHANGE:
        raise Refusal(
            f"a bonus or limitation changes the Factor Cost by at most {MOST_FACTOR_CHANGE}."
        )
    if phrase.sized_like_points:
        raise unclear(phrase)
    if modifier == _HARDENING and ability.name != BODY:
        raise Refusal("Hardened Defenses belong to Body.")
    if modifier == _HARDENING and modifier in ability.modifiers:
        return ability
    if any(fold(other.name) == fold(name) for other in ability.modifiers):
        raise Refusal(f"{name} is listed twice. Keep one.")
    return replace(ability, modifiers=(*ability.modifiers, modifier))

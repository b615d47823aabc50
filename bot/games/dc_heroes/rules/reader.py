"""Gives each item of a design its meaning. `grammar` says how they are written."""

import re
from dataclasses import replace
from itertools import islice

from bot.common.errors import Refusal, quoted
from bot.common.names import clean, fold
from bot.games.dc_heroes.rules import grammar
from bot.games.dc_heroes.rules.design import (
    ATTRIBUTES,
    BODY,
    FIXED_COSTS,
    HARDENED,
    MOST_ITEMS,
    Ability,
    Design,
    Trait,
    check_ammo,
    check_aps,
    check_reliability,
)
from bot.games.dc_heroes.rules.entries import (
    AMMO,
    COUNTS,
    HOW,
    RELIABILITY_NUMBER,
    Entry,
    ability_name,
    entries_of,
    is_known,
    usual,
)
from bot.games.dc_heroes.rules.markup import Item, split_design
from bot.games.dc_heroes.rules.phrases import (
    Phrase,
    read_phrase,
    unclear,
    with_cost,
    with_modifier,
    with_term,
)

LONGEST_NAME = 60

_BRACKETS = re.compile(r"\(_*\)")
_MODIFYING = ("bonus", "limitation", "either")
_NAMING = r"(?:^|\b(?:on|for|to) )"
_ADVANTAGES = (
    *("area knowledge", "expertise", "insta-change", "intensive training", "iron nerves"),
    *("language", "lightning reflexes", "omni-connection", "scholar", "sharp eye"),
)
"""Those that a write-up may list with no heading, and that must not pass as free."""


def read_design(text: str) -> Design:
    """The design in `text`. A refusal names the place and the cause."""
    name, lists = split_design(text)
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A gadget's name can have at most {LONGEST_NAME} characters.")
    entries = list(
        islice((entry for items in lists for entry in entries_of(items)), MOST_ITEMS + 1)
    )
    if len(entries) > MOST_ITEMS:
        raise Refusal(f"A design can list at most {MOST_ITEMS} things.")

    listed: set[str] = set()
    abilities: dict[str, Ability] = {}
    traits: list[Trait] = []
    for entry in sorted(entries, key=lambda entry: not entry.rated):
        try:
            if entry.rated:
                new: Ability | Trait = _ability(entry.item, entry.rated)
            elif isinstance(new := _modified_or_trait(entry, abilities), Ability):
                listed.remove(fold(new.name))
            if fold(new.name) in listed:
                raise Refusal(f"{new.name} is listed twice. Keep one.")
        except Refusal as refusal:
            raise entry.item.refusal(str(refusal)) from None
        listed.add(fold(new.name))
        if isinstance(new, Ability):
            abilities[new.name] = new
        else:
            traits.append(new)

    body = _body(abilities)
    del abilities[BODY]
    reliability, ammo = abilities.pop(RELIABILITY_NUMBER, None), abilities.pop(AMMO, None)
    return Design(
        name,
        (body, *abilities.values()),
        reliability.aps if reliability else None,
        ammo.aps if ammo else None,
        tuple(traits),
    )


def with_price(design: Design, line: str) -> Design:
    """The design with a missing price filled in, from `Flight: 10/3` or `Scholar: 10`."""
    line = clean(line)
    # Both a name and a price may have colons of their own.
    splits = {fold(line[: colon.start()]): line[colon.end() :] for colon in re.finditer(":", line)}
    named = (item for item in design.unpriced if fold(item.name) in splits)
    item = max(named, key=lambda item: len(item.name), default=None)
    if item is None:
        raise Refusal(f"{quoted(line)} does not name something that needs a price.")
    if not (typed := splits[fold(item.name)].strip(" ()")):
        return design
    if isinstance(item, Trait):
        figure = grammar.FIGURE.fullmatch(typed)
        if figure and figure["sign"] != "-" and not (figure["fc"] or figure["fc_first"]):
            return design.replacing(item, Trait(item.name, int(figure["amount"])))
        raise Refusal(f"{quoted(typed)} is not a number of Hero Points for {item.name}.")
    pair = next(filter(None, (form.fullmatch(typed) for form in grammar.PRICES)), None)
    if priced := with_cost(item, f"{pair['base']}/{pair['factor']}" if pair else typed):
        return design.replacing(item, priced)
    raise Refusal(f"{quoted(typed)} is not a price for {item.name}, such as 10/3 or 40 HP.")


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _body(abilities: dict[str, Ability]) -> Ability:
    if BODY not in abilities:
        raise Refusal("Every gadget needs a Body, as in Hydraulic Arm {Body: 3, //Str: 5//}.")
    return abilities[BODY]


def _ability(item: Item, rated: re.Match[str]) -> Ability:
    name = ability_name(item, rated)
    if len(name) > LONGEST_NAME:
        raise Refusal(f"an Ability's name can have at most {LONGEST_NAME} characters.")
    if not is_known(name) and ("#" in name or grammar.HEADING.search(f"{name}: 1")):
        raise Refusal(f"this is not one Ability. {HOW}")
    if item.italic and name not in ATTRIBUTES:
        raise Refusal(
            f"only an Attribute ({', '.join(ATTRIBUTES)}) can stand in for the user's. "
            "Take the italics off this."
        )
    unit = {AMMO: "shots", RELIABILITY_NUMBER: "plain numbers"}.get(name, "APs")
    if rated["unit"] and not unit.lower().startswith(rated["unit"].lower()):
        raise Refusal(f"{name} is counted in {unit}.")
    check = {AMMO: check_ammo, RELIABILITY_NUMBER: check_reliability}.get(name, check_aps)
    ability = Ability(name, check(int(rated["number"])), item.italic)

    start = rated.end("kind") if name.endswith(")") else 0
    for brackets in _BRACKETS.finditer(item.outline, start):
        if name in COUNTS.values():
            raise Refusal(f"{name} takes a number and nothing in brackets.")
        for term in item.cut(brackets.start() + 1, brackets.end() - 1).split():
            ability = with_term(ability, term)
    return ability


def _modified_or_trait(entry: Entry, abilities: dict[str, Ability]) -> Ability | Trait:
    """What a phrase that stands as an item is: a change to an Ability, or a trait of the whole."""
    text = clean(entry.item.text)
    rated = grammar.ABILITY.fullmatch(entry.item.outline)
    if rated and rated["dash"]:
        name, number = clean(rated["name"]), rated["number"]
        raise Refusal(
            f"this could be a Power or a drawback. Write {name}: {number} for a Power, "
            f"or {name} -{number} for a drawback."
        )
    if not entry.heading and text.lower().startswith(_ADVANTAGES):
        entry = entry._replace(heading="advantage")
    phrase = read_phrase(text, entry.heading, headed=entry.headed)
    if phrase.unit == "FC" and not entry.heading and grammar.ABILITY.fullmatch(phrase.words):
        raise Refusal("put an Ability's terms in brackets, as in Flight: 8 (10/3, Winged -1).")
    if phrase.words == HARDENED:
        return with_modifier(_body(abilities), phrase)
    if phrase.unit == "FC" or (entry.heading in _MODIFYING and phrase.unit != "HP"):
        if _is_about_the_whole(phrase, abilities):
            return _trait(entry, phrase)
        if subject := _subject(phrase.words, entry.follows, abilities):
            return with_modifier(subject, phrase)
        if phrase.amount is not None:
            raise Refusal("say which Ability this changes, as in Flight: 8 (10/3, Winged -1).")
    return _trait(entry, phrase)


def _is_about_the_whole(phrase: Phrase, abilities: dict[str, Ability]) -> bool:
    """Whether a bonus or limitation is really an advantage or drawback. Refuses if it may be."""
    if re.search(_NAMING + _any_name(abilities), phrase.words, re.IGNORECASE):
        return False
    trait = Trait(phrase.words, 0)
    if trait.owner_only or trait.personal:
        if phrase.unit == "FC":
            raise Refusal("this is about the whole gadget, so give it in Hero Points, as in -5 HP.")
        return True
    if phrase.amount and not phrase.unit and not phrase.sized_like_points:
        raise unclear(phrase)
    return phrase.sized_like_points


def _any_name(abilities: dict[str, Ability]) -> str:
    names = sorted(abilities.keys() - COUNTS.values(), key=len, reverse=True) or [BODY]
    return rf"({'|'.join(map(re.escape, names))})(?!\w)"


def _subject(words: str, follows: str | None, abilities: dict[str, Ability]) -> Ability | None:
    """The Ability that a phrase names, or else the one before it, or else the only Power."""
    names, any_name = abilities.keys() - COUNTS.values(), _any_name(abilities)
    if re.search(rf"\b{any_name} (and|&|or) {any_name}", words, re.IGNORECASE):
        return None
    if named := re.search(_NAMING + any_name, words, re.IGNORECASE):
        return next((abilities[name] for name in names if fold(name) == fold(named[1])), None)
    if follows in names:
        return abilities[follows]
    powers = [name for name in names if name not in FIXED_COSTS]
    return abilities[powers[0]] if len(powers) == 1 else None


def _trait(entry: Entry, phrase: Phrase) -> Trait:
    words, outline = phrase.words, entry.item.outline[: len(phrase.words)]
    if is_known(usual(words)):
        raise Refusal(f"{words} takes a whole number, with no sign.")
    loose = entry.heading in ("", "abilities") and not grammar.ADVICE.match(words)
    if loose and re.search(r"\d [A-Z][a-z]", outline):
        raise Refusal(f"this may be two items. {HOW}")
    if phrase.amount is not None:
        return Trait(words, phrase.amount)
    first, *others = re.split(r"[ :]+", words)
    botched = _has_digit(outline) or (is_known(usual(first)) and len(others) < 2)
    trait = Trait(words, 0)
    if trait.personal or trait.owner_only:
        return trait
    if loose and (botched or entry.heading):
        raise Refusal(f"this needs a whole number. {HOW}")
    if entry.heading == "advantage":
        if len(words) > LONGEST_NAME:
            raise Refusal("give this advantage's cost, as in Area Knowledge +20.")
        return replace(trait, priced=False)
    return trait

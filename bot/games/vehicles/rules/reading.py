"""Fittings as players type them: “blackout paint, husk noise cancellation -2”.

    fitting = ["husk" | "hull"] detail* name detail* ["on the husk" | "on the hull"]
    name    = a feature's name or alias, or else the opening words, for a feature of the user's own
    detail  = size ["per sf"] | option | number | filler
    size    = "20 sf" | "2 lb" | "$5" | "DR 20" | "x2" | "TL8" | "-4 radar" | the rest of _UNITS

A feature takes only its own sizes and options, once each. A bare number is its first size.
Brackets, colons and emphasis mean nothing. Whatever is left over is quoted in a refusal.
"""

import re
from decimal import Decimal

from bot.common.errors import Refusal, quoted
from bot.common.names import DASHES, clean, fold, nearest, spelt_like
from bot.common.quantities import (
    MULTIPLE,
    UNSPACED_DIGITS,
    WEIGHT_UNIT,
    read_list,
    read_number,
    read_numbers,
    read_weight,
)
from bot.common.wording import sentence
from bot.games.vehicles.rules.features import (
    BY_NAME,
    EXO_HUSK,
    FEATURES,
    Feature,
    feature_of,
    own_feature,
)
from bot.games.vehicles.rules.figures import PLACES, SENSES, Measure
from bot.games.vehicles.rules.hull import Fitting
from bot.games.vehicles.rules.pricing import IN_ALL

MOST_FITTINGS = 40
LONGEST_FITTING = 200
LONGEST_NAME = 40


def _pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


# Only a price or a PF takes “m” for millions. Elsewhere it may mean metres.
_NUMBER = rf"-?(?!\.\D){UNSPACED_DIGITS}(?:k(?![a-z0-9]))?"
_LARGE = rf"{_NUMBER}(?: ?{MULTIPLE})?"
_TIMES = "[x×*]"
_SF = r"(?:sf|sq\.? ?ft|square f[eo]{2}t|ft2|ft²)"
_LBF = r"(?:lb[fs]?|pounds?(?:[ -]force)?)"
_UNITS = {
    Measure.FORCE: rf"({_NUMBER}) ?{_LBF}",
    Measure.WEIGHT: rf"({_NUMBER} ?{WEIGHT_UNIT})",
    Measure.AREA: rf"({_NUMBER}) ?{_SF}",
    Measure.VOLUME: rf"({_NUMBER}) ?(?:cf|cu\.? ?ft|cubic f[eo]{{2}}t|ft3|ft³)",
    Measure.POWER: rf"({_NUMBER}) ?(?:kw|kilowatts?)",
    Measure.COST: rf"\$ ?({_LARGE})",
    Measure.PF: rf"pf ?({_LARGE})",
    Measure.DR: rf"dr ?({_NUMBER})",
    Measure.TL: r"tl ?(\d+)\+?",
    Measure.LEVEL: rf"(?:level|{_TIMES}) ?({_NUMBER})",
    Measure.COUNT: rf"{_TIMES} ?({_NUMBER})",
    Measure.MULTIPLIER: rf"{_TIMES} ?({_NUMBER})",
    Measure.SIGHT: r"(-\d+) (?:to )?(?:sight|vision|visual)",
    Measure.INFRARED: r"(-\d+) (?:to )?(?:infrared|ir)",
    Measure.RADAR: r"(-\d+) (?:to )?radar",
    Measure.SOUND: r"(-\d+) (?:to )?(?:sound|hearing)",
}
_SIZES = {measure: _pattern(rf"{unit}(?![a-z0-9])\.?") for measure, unit in _UNITS.items()}
_PER_SF = _pattern(rf" ?(?:/|per) ?{_SF}\b\.?")
_BARE = _pattern(_NUMBER)
_BARE_PF = _pattern(_LARGE)
_WORD = _pattern(r"in all\b|(?:[^ ():,]|(?<=\d),(?=\d))+")
_NAME_WORD = _pattern(r"(\()?[^\W\d_][\w'’-]*(?(1)\))")
_ENDS_A_NAME = _pattern(rf"\(?(?:{'|'.join(_UNITS.values())}|in all|total|per)(?![a-z0-9])")
_FILLER = ("a", "an", "at", "of", "for", "with", "and", "in", "to")
_OPENING = rf"^(?:(?:{'|'.join(_FILLER)}) )*"
_LAYER = _pattern(
    rf"{_OPENING}(?:exo[- ]?)?(husk|hull)[: ]+(?=[a-z])"
    r"|[ (](?:on |for )?(?:the )?(?:exo[- ]?)?(husk|hull)\)?$"
)
_EMPHASIS = _pattern(r"(?<![\w*])([*_]{1,3})([a-z][^*_]*)\1")
_MARKS = str.maketrans(dict.fromkeys(DASHES, "-") | {"=": " "})
_SYNONYMS = {"total": IN_ALL, "controls": "control"}


def _spelling(name: str) -> str:
    """Matches a name whatever its spacing, its plural, and the spelling of “armour”."""
    words = (word.removesuffix("s") + "s?" for word in re.findall(r"[a-z]+", name.lower()))
    return r"[ (:,-]*(?:in |for )?".join(words).replace("armour", "armou?r")


# Longest first, so that “drag reduction (water)” is not taken for “drag reduction”.
_NAMED = sorted(
    ((name, feature) for feature in FEATURES for name in (feature.name, *feature.aliases)),
    key=lambda named: -len(named[0]),
)
# Each spelling ends in an empty group, whose number says which one matched.
_NAME = _pattern(rf"(?<![a-z])(?:{'|'.join(f'{_spelling(n)}()' for n, _ in _NAMED)})(?![a-z])")


def read_area(text: str) -> Decimal:
    """Square feet, with or without the unit."""
    found = _SIZES[Measure.AREA].fullmatch(clean(text))
    return read_number(found[1] if found else text)


def read_strengths(text: str) -> list[Decimal]:
    """The sides of a link in lbf, with or without the unit."""
    return read_numbers(re.sub(rf"(?<=[\dk]) ?{_LBF}(?= ?;|, |$)", "", clean(text).lower()))


def read_fittings(text: str) -> tuple[Fitting, ...]:
    items = read_list(text)
    if not 1 <= len(items) <= MOST_FITTINGS:
        raise Refusal(
            f"List 1 to {MOST_FITTINGS} features, such as: blackout paint, noise cancellation 2."
        )
    return tuple(map(read_fitting, items))


def read_fitting(typed: str) -> Fitting:
    return check_fitting(read_mention(typed))


def check_fitting(fitting: Fitting) -> Fitting:
    """Refuses one that cannot be priced, whether it was typed or came from a file."""
    if not (_is_own(fitting) if fitting.own else fitting.feature in BY_NAME):
        raise _unknown(fitting.feature)
    feature, given = feature_of(fitting), dict(fitting.sizes)
    basis = feature.basis
    if strays := {*given, *fitting.options} - {*basis.measures, Measure.TL, *basis.options}:
        raise _not_understood(feature, min(strays))
    for measure in basis.required:
        if measure not in given:
            raise Refusal(f"{feature.name} needs its {measure}. Write it as: {feature.example}.")
    for measure, number in fitting.sizes:
        # A paint or a field may weigh nothing.
        if number or not (fitting.own and measure is Measure.WEIGHT):
            measure.check(number, feature.name)
    if given.get(Measure.TL, feature.tl) < feature.tl:
        raise Refusal(f"{feature.name} has no figures before TL{feature.tl}. Leave out the TL.")
    return fitting


def _is_own(fitting: Fitting) -> bool:
    """Whether it has its figures, and a name that is no slip for a feature that the bot prices."""
    name = fitting.feature
    return (
        {Measure.WEIGHT, Measure.COST} <= dict(fitting.sizes).keys()
        and 0 < len(name) <= LONGEST_NAME
        and all(map(_NAME_WORD.fullmatch, name.split(" ")))
        and not _LAYER.search(f"{name} x")
        and not spelt_like(fold(name), map(fold, BY_NAME), percent=82)
    )


def read_mention(typed: str) -> Fitting:
    """A fitting that is already aboard, which can be named without its sizes."""
    if len(typed) > LONGEST_FITTING:
        raise Refusal(
            f"{quoted(typed)} is over {LONGEST_FITTING} characters. Put commas between features."
        )
    text = _EMPHASIS.sub(r"\2", clean(typed).translate(_MARKS)).rstrip(".")
    text, on_husk = _take_layer(text)
    feature, details = _take_name(text)
    if on_husk and feature is EXO_HUSK:
        raise Refusal(f"{quoted(typed)} is a husk on a husk. Write it as: exo-husk.")
    sizes, options = _read_details(feature, details)
    return Fitting(feature.name, sizes, options, on_husk, own=feature.is_own)


def _take_layer(text: str) -> tuple[str, bool]:
    layer = _LAYER.search(text)
    rest = _without(text, layer) if layer else text
    # In “exo husk” and “husk TL9”, the word is the feature itself.
    if layer and (_NAME.search(rest) or _SIZES[Measure.COST].search(rest) or not _is_husk(text)):
        return rest, fold(layer[1] or layer[2]) == "husk"
    return text, False


def _is_husk(text: str) -> bool:
    return bool(_NAME.fullmatch(_SIZES[Measure.TL].sub("", text).strip(" ()")))


def _take_name(text: str) -> tuple[Feature, str]:
    """An alias with a price that it does not take, as in “data link 1 lb $5”, is the user's own."""
    priced = _SIZES[Measure.COST].search(text)
    for name in _NAME.finditer(text):
        called, feature = _NAMED[name.groups().index("")]
        if not priced or called == feature.name:
            return feature, _without(text, name)
    rest = re.sub(_OPENING, "", text, flags=re.IGNORECASE).replace(":", " ")
    words = []
    for word in re.finditer(r"\S+", rest):
        if not _NAME_WORD.fullmatch(word[0]) or _ENDS_A_NAME.match(rest, word.start()):
            break
        words.append(word)
    while words and words[-1][0] in _FILLER:
        words.pop()
    if not words or ((details := rest[words[-1].end() :]) and not priced):
        raise _unknown(text)
    typed = " ".join(word[0] for word in words)
    return own_feature(sentence(typed)), details


def _without(text: str, found: re.Match[str]) -> str:
    return f"{text[: found.start()]} {text[found.end() :]}".strip()


def _read_details(
    feature: Feature, text: str
) -> tuple[tuple[tuple[Measure, Decimal], ...], tuple[str, ...]]:
    basis = feature.basis
    measures = (*basis.measures, Measure.TL)
    sizes: dict[Measure, Decimal] = {}
    words: list[str] = []
    at, per_sf = 0, False
    while word := _WORD.search(text, at):
        at = word.end()
        for measure in measures:
            if measure not in sizes and (size := _SIZES[measure].match(text, word.start())):
                read = read_weight if measure is Measure.WEIGHT else read_number
                sizes[measure], at = read(size[1]), size.end()
                if measure in basis.per_sf and (per := _PER_SF.match(text, at)):
                    at, per_sf = per.end(), True
                break
        else:
            typed = word[0].lower()
            words.append(_SYNONYMS[typed] if _SYNONYMS.get(typed) in basis.options else typed)
    if sizes.get(Measure.TL) == feature.tl and re.search(r"\d\+", text):
        del sizes[Measure.TL]  # “TL7+” only says when the feature appears.

    allowed = (option for option in basis.options if not (per_sf and option == IN_ALL))
    options = tuple(option for option in allowed if option in words)
    if Measure.FORCE in measures and Measure.POWER in sizes and "wired" in words:
        words.remove("wired")
    for option in options:
        words.remove(option)
    left = [word for word in words if word not in _FILLER]
    if left and (bare := _bare_measure(feature, sizes, left[0])):
        sizes[bare] = read_number(left.pop(0))
    if left:
        raise _not_understood(feature, " ".join(left))
    return tuple((m, _as_kept(m, sizes[m])) for m in measures if m in sizes), options


def _as_kept(measure: Measure, number: Decimal) -> Decimal:
    """As fine as it is printed. A penalty is written with or without its minus."""
    if number != (rounded := round(number, PLACES)):
        number = rounded
    return abs(number) if measure in (Measure.LEVEL, *SENSES) else number


def _bare_measure(feature: Feature, given: dict[Measure, Decimal], word: str) -> Measure | None:
    """What a number with no unit means. A weight might be pounds or kilograms, so never that."""
    first = next(iter(feature.basis.measures), None)
    is_number = (_BARE_PF if first is Measure.PF else _BARE).fullmatch(word)
    return first if is_number and first is not Measure.WEIGHT and first not in given else None


def _unknown(typed: str) -> Refusal:
    words = re.split(r"[\d$]", typed)[0].strip(" -")
    guesses = nearest(words, BY_NAME)
    hint = "A comma starts the next feature, so put none before a detail."
    if guesses:
        hint = f"Did you mean {' or '.join(guesses)}?"
    return Refusal(
        f"{quoted(typed)} is not a feature that I price. {hint} For another, give your book's "
        "weight and price per sf: stealth 2 lb $300. See /rules vehicle features."
    )


def _not_understood(feature: Feature, left: str) -> Refusal:
    if not feature.basis.measures:
        return Refusal(
            f"{feature.name} covers the whole vehicle and takes no details, so {quoted(left)} "
            "does not belong. Put commas between features."
        )
    problem = "has no unit" if _BARE.fullmatch(left) else "is not understood"
    size = feature.basis.measures[0].show(Decimal(2))
    example = feature.example or f"{feature.name.lower()} {size}"
    return Refusal(f"{feature.name}: {quoted(left)} {problem}. Write it as: {example}.")

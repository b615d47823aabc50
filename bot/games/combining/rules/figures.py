"""One figure of a part, as equipment lists print it. `_GRAMMAR` says what each looks like.

That only sorts the fields. Their numbers and units are then read by `bot.common.quantities`.
"""

import re
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum

from bot.common.errors import Refusal, quoted
from bot.common.names import DASHES
from bot.common.quantities import (
    CURRENCY,
    DIGITS,
    LONGEST_QUANTITY,
    MULTIPLE,
    NEGLIGIBLE,
    TIME_UNIT,
    WEIGHT_UNIT,
    read_money,
    read_number,
    read_rate,
    read_weight,
    show_number,
)
from bot.games.devices.rules.cells import MOST_CELLS, Cell, Drain

WEIGHT_PLACES = 6
COUNT_PLACES = 4


class Form(StrEnum):
    WEIGHT = "weight"
    COST = "cost"
    DRAIN = "drain"
    KEEP = "keep"
    LABEL = "label"
    MEASURE = "measure"
    """A length, calibre or size, which belongs to the name."""
    NUMBER = "number"


FIGURES = frozenset(Form) - {Form.MEASURE, Form.NUMBER}

_SIGN = rf"(?:[{DASHES}+] ?)?"
_NUMBER = rf"{_SIGN}(?!\.\D){DIGITS} ?"
_SIZE = "|".join(Cell)
_COUNT = rf"(?:(?P<count>{_NUMBER})(?:[x×] ?(?=(?:{_SIZE})\b))?|(?:an?|one) )?"
_PER = r"(?:[ -]?cells?)?(?: ?/ ?| (?:per|every|each|for|an?) )"
_SHOTS = r"(?:shot|use|charge|round|hit)s?"
_UNIT = rf"(?:{TIME_UNIT}|{_SHOTS})"
_LENGTH = r"[mck]?m|met(?:er|re)s?|in|inch(?:es)?|ft|f(?:oo|ee)t|yds?|yards?|miles?|['\"′″]"
_SIZE_WORD = r"tiny|micro|mini|small|medium|large|huge|heavy|(?:short|medium|long)[ -]range"

_GRAMMAR = {
    # 20 lb   1/2 lb   8/2 lb   neg.
    Form.WEIGHT: rf"{_NUMBER}(?P<unit>{WEIGHT_UNIT})|{NEGLIGIBLE}",
    # $1,500   1.5k   500 credits
    Form.COST: rf"{_SIGN}\$ ?{_NUMBER}[a-z]*|{_NUMBER}(?:k|{MULTIPLE}? ?{CURRENCY})",
    # C/day   2B/100hr   an AA cell every week   B/20 hits
    Form.DRAIN: rf"{_COUNT}(?:(?:{_SIZE}){_PER}(?:{_NUMBER}.*|{_UNIT})|[a-z]+/{_NUMBER}{_UNIT})",
    Form.KEEP: r"(?:keeps?|kept|retain(?:s|ed)?|own)(?: (?:its )?(?:own )?cells?)?",
    # LC4   TL9^   reload 2 lb
    Form.LABEL: rf"(?:LC|TL) ?\d\d?\^?|reload {_NUMBER}{WEIGHT_UNIT}",
    # 50m   4mm   12 gauge   Small
    Form.MEASURE: rf"{DIGITS}[ -]?(?:{_LENGTH}|ga|gauge|cal)|{_SIZE_WORD}",
    Form.NUMBER: _NUMBER,
}
# The first that fits is taken.
_FIELD = re.compile("|".join(rf"(?P<{f.name}>{rule})\.?" for f, rule in _GRAMMAR.items()), re.I)
_GAP = re.compile(r"[ ,(]")
_DOLLARS = re.compile(r"\$ ?\d")
_DRAIN = re.compile(
    rf"{_COUNT}(?P<cell>[a-z]+?){_PER}(?P<span>(?P<shots>{_NUMBER})?(?P<unit>{_SHOTS})|.+?)\.?",
    re.I,
)
_WITH_RELOAD = re.compile(
    r"(?P<loaded>[\d.,]+) ?/ ?(?P<reload>[\d.,]+) ?(?P<unit>[a-z#]+)\.?", re.I
)
_PLAIN_FIGURE = (
    rf"(?:\$[\d.,]*\d[km]?|[\d.,/]*\d ?{WEIGHT_UNIT}|\d*(?:{_SIZE})/\d*{_UNIT})\.?(?= |$)"
)
_SPACED_FIGURE = re.compile(rf"(?:^| )({_PLAIN_FIGURE})", re.I)
_SPACED_FIGURES = re.compile(rf"(?:(?:^| ){_PLAIN_FIGURE}){{1,8}}$", re.I)


def form_of(field: str) -> Form | None:
    found = _FIELD.fullmatch(field) if len(field) <= LONGEST_QUANTITY else None
    return Form[found.lastgroup] if found and found.lastgroup else None


def required_form(field: str, name: str) -> Form:
    """What a field is, where only a figure may stand."""
    if (form := form_of(field)) in FIGURES:
        return form
    where = f"{quoted(field)} in {quoted(name)}"
    if form is Form.NUMBER:
        raise Refusal(
            f"{where} has no unit. Write a weight like 20 lb or 2.5 kg, and a cost like $1,500."
        )
    if form is Form.MEASURE:
        raise Refusal(f"{where} is a measure. Put it straight after the name, or give a cost a $.")
    if not _drain(field):
        raise Refusal(
            f"{where} is not a weight (20 lb), a cost ($1,500), a cell drain (C/day) or the word"
            " keep. Put commas between those, and semicolons between the parts."
        )
    return Form.DRAIN


def holds_figure(name: str) -> bool:
    """Whether a name has run on into its figures. A “500 lb bomb” has not."""
    endings = (name[gap.end() :].rstrip(")") for gap in _GAP.finditer(name))
    return bool(_DOLLARS.search(name)) or any(
        form_of(ending) in (Form.WEIGHT, Form.DRAIN, Form.COST)
        and ending[-1] not in "kK"
        and not ending.lower().startswith("neg")
        for ending in endings
    )


def split_at_spaces(field: str, *, first: bool) -> list[str]:
    """“Backpack $60 3 lb” is three fields. “Mk 2 500 lb” and a later “about 3 lb” stay whole."""
    run = _SPACED_FIGURES.search(field) if len(field) <= 2 * LONGEST_QUANTITY else None
    if not run:
        return [field]
    name, found = field[: run.start()], _SPACED_FIGURE.findall(run[0])
    if not name:
        return found
    ended = name[-1].isalpha() or name[-1] == ")" or (name[-1].isdigit() and found[0][0] == "$")
    named = (first or len(found) > 1) and not form_of(field) and not form_of(name)
    return [name, *found] if ended and named and not _SPACED_FIGURE.search(name, 1) else [field]


def unit_of(weight: str) -> str:
    typed = _FIELD.fullmatch(weight)
    return (typed and typed["unit"]) or "lb"


def read_weights(text: str) -> tuple[Decimal, tuple[str, ...]]:
    """The weight, and a note of any reload's. A reload is never the heavier, so 1/2 is a half."""
    if typed := _WITH_RELOAD.fullmatch(text):
        loaded, reload = (_pounds(f"{typed[key]} {typed['unit']}") for key in ("loaded", "reload"))
        if loaded >= reload:
            return loaded, (f"reload {show_number(reload, WEIGHT_PLACES)} lb",)
    return _pounds(text), ()


def read_cost(text: str) -> Decimal:
    return read_money(text.removesuffix("."))


def read_drain(text: str) -> Drain:
    """A drain as equipment lists print it: 2B/100hr., AA/week, 2C/56 shots."""
    if not (typed := _drain(text)):
        raise Refusal(
            f"{quoted(text)} is not a cell drain. Write it like C/day, 2B/100hr or 2C/56 shots."
        )
    if (size := typed["cell"].upper()) not in Cell.__members__:
        raise Refusal(f"{quoted(typed['cell'])} is not a cell size. Use {', '.join(Cell)}.")
    count = _as_printed(read_number(typed["count"] or "1"), COUNT_PLACES)
    if not 0 < count <= MOST_CELLS:
        raise Refusal(f"{quoted(text)} must use more than 0 cells, and at most {MOST_CELLS:,}.")
    if not typed["unit"]:
        return Drain(count, Cell(size), read_rate(typed["span"]))
    shots = read_number(typed["shots"] or "1")
    if shots < 1 or shots != int(shots):
        raise Refusal(f"The cells in {quoted(text)} must last for one or more whole shots.")
    return Drain(count, Cell(size), int(shots), per_shot=True)


def _drain(text: str) -> re.Match[str] | None:
    return _DRAIN.fullmatch(text) if len(text) <= LONGEST_QUANTITY else None


def _pounds(text: str) -> Decimal:
    return _as_printed(read_weight(text), WEIGHT_PLACES)


def _as_printed(amount: Decimal, places: int) -> Decimal:
    """No finer than it is shown, so that a form sent back unedited changes nothing."""
    rounded = amount.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    return amount if rounded == amount else rounded

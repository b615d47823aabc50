"""The gadgets that go into a combination, and how players list them.

    parts = part { ";" part }  |  number { "," number } "," weight  |  cost { "," cost }
    part  = [ [ count ] name { "," measure } [ count ] ] { "," figure [ "each" ] }

`figures` has the grammar of a figure. A line break is a ";", and in a list with neither, each name
starts a part. Before a figure, "and" or a full stop is a ",". Brackets may enclose figures.
A count, such as "2x" or "x3", makes that many parts, each with the figures given.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from bot.common.errors import Refusal, quoted
from bot.common.names import clean, fold
from bot.common.quantities import show_money, show_number, split_at_commas
from bot.games.combining.rules import figures
from bot.games.combining.rules.figures import Form, form_of
from bot.games.devices.rules.cells import Drain

MOST_PARTS = 20
LONGEST_NAME = 80
HEAVIEST = 10**10
DEAREST = 10**13
EXAMPLE = "Armor, 20 lb, $1,500, C/day; Sensor, 2 lb, $400, B/hr"

_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_PAUSE = re.compile(r"(\. |(?:^| )and )")
_DECIMAL_COMMA = re.compile(r"(?:^|\s|(?<!\d),)(\d+,\d{1,2})(?!\d)")
_BEFORE_UNIT = re.compile(r",(?<=\d,)\d{3}(?=[a-z])", re.IGNORECASE)
# An equipment list's “Backpack, Frame. $100”.
_INVERTED = re.compile(r"(^[^,.()\[\]]+|[.,] [A-Z][a-z][A-Za-z -]*), (?=[A-Z][A-Za-z -]*\. \$)")

_EACH = "each"
_SAYS_EACH = re.compile(r"[ /](?<=[\w.].)(?:each|apiece|ea)(?:\.|(?= ?(?:$|[,)\]$])))", re.I)
_TIMES = r"(?:[x×] ?|(?:qty|quantity)[.:]? ?)(?P<count>\d{1,6})"
_COUNT_FIELD = re.compile(rf"{_TIMES}\.?", re.I)
_COUNTED = (
    re.compile(r"(?P<count>\d{1,6}) ?(?:x |× ?|(?-i:x(?=[A-Z])))(?P<name>\D.*|\d+[a-z].*)", re.I),
    re.compile(rf"{_TIMES} (?P<name>.+)", re.I),
    # “X2” with a capital is a model, and “2 x 4” is a size.
    re.compile(rf"(?P<name>.*\D) (?!X\d){_TIMES}"),
    re.compile(r"(?P<name>.*\d) [x×](?P<count>\d{1,6})"),
    re.compile(r"(?P<name>.*[^\d ])×(?P<count>\d{1,6})"),
    re.compile(rf"(?P<name>.+?) ?[(\[]{_TIMES}[)\]]", re.I),
)
# These are counts only beside “each”: “100 nails, 1 lb” is one part.
_NUMBERED = (
    re.compile(r"(?P<count>\d{1,2}) (?P<name>[^\W\d].*s)"),
    re.compile(r"(?P<name>.+) \((?P<count>\d{1,2})\)"),
)
_MAGNIFIES = re.compile(r"(?:scope|sight|binoculars|lens|zoom|magnifier|optics?|spyglass)$", re.I)


@dataclass(frozen=True, order=True)
class Part:
    name: str
    weight: Decimal = Decimal(0)
    cost: Decimal = Decimal(0)
    drains: tuple[Drain, ...] = ()
    keeps_cells: bool = False
    notes: tuple[str, ...] = ()
    """What an equipment list gives and these rules do not use, such as LC4."""

    def __str__(self) -> str:
        """The part as a player would type it."""
        fields = [self.name]
        if self.weight:
            fields.append(f"{show_number(self.weight, figures.WEIGHT_PLACES)} lb")
        if self.cost:
            fields.append(show_money(self.cost))
        fields += map(str, self.drains)
        if self.keeps_cells:
            fields.append("keep")
        return ", ".join((*fields, *self.notes))


def read_parts(text: str) -> tuple[Part, ...]:
    """Two or more parts. After each name come its weight, cost and drains, in any order."""
    lines = (_INVERTED.sub(r"\1 ", clean(line)) for line in re.split(r"[;\n]", text))
    items = [fields for line in lines if (fields := _fields(line))]
    if len(items) == 1:
        items = _unnamed(items[0]) or _split_at_names(items[0])
    counted = list(map(_counted, items))
    if (total := sum(count for count, _ in counted)) > MOST_PARTS:
        raise Refusal(f"That is {total:,} parts, and a combination holds at most {MOST_PARTS}.")
    items = [fields for count, fields in counted for _ in range(count)]
    parts: dict[str, Part] = {}
    for number, fields in enumerate(items, 1):
        part = _part(fields, number)
        # Tasks name their parts, so twins are told apart.
        name, twin = part.name, 1
        while (key := fold(name)) in parts:
            twin += 1
            name = f"{part.name[: LONGEST_NAME - 5].rstrip()} ({twin})"
        parts[key] = replace(part, name=name) if twin > 1 else part
    if len(parts) < 2:
        raise Refusal(f"A combination needs two parts or more, with semicolons between: {EXAMPLE}")
    return tuple(parts.values())


def reads_as_a_name(name: str) -> bool:
    """Whether a list would take all of it for the name of one part."""
    try:
        return read_parts(f"{name};{name}")[0] == Part(name)
    except Refusal:
        return False


def read_figures(name: str, text: str) -> Part:
    """A part whose name is known already, and so is not read."""
    return _with_figures(name, _fields(text))


def _fields(item: str) -> list[str]:
    item = clean(item)
    if unclear := _DECIMAL_COMMA.search(item):
        raise Refusal(
            f"The comma in {quoted(unclear[1])} could be a decimal point or a separator. "
            "Write a point, or put a space after the comma."
        )
    # “1,500lb” is one weight.
    item = _SAYS_EACH.sub(f", {_EACH},", _BEFORE_UNIT.sub(r"\g<0> ", item))
    fields = enumerate(_split(_BRACKETED.sub(_unwrap, item)))
    return [each for at, field in fields for each in figures.split_at_spaces(field, first=not at)]


def _split(text: str) -> list[str]:
    return [
        field
        for place, between in enumerate(split_at_commas(text))
        for piece in _sentences(between.strip(), named=place > 0)
        if (field := piece.strip()) not in ("", ".")
    ]


def _sentences(field: str, *, named: bool) -> Iterator[str]:
    """“Scanner. $400” is two fields, but “Mk. 2 block and tackle” is one.

    Once the part is `named`, a figure's full stop ends the field too: “2 lb. Radio”.
    """
    first, *rest = _PAUSE.split(field)
    held = [first]
    for pause, words in zip(rest[::2], rest[1::2], strict=True):
        after_figure = named and len(held) == 1 and form_of(held[0]) in figures.FIGURES
        if form_of(words) in figures.FIGURES or (
            after_figure and pause == ". " and words[:1].isupper()
        ):
            yield "".join(held)
            held, named = [words], True
        else:
            held += pause, words
    yield "".join(held)


def _unwrap(brackets: re.Match[str]) -> str:
    """Brackets hold figures in “Armor (20 lb, $1,500)”, but are part of “Rifle (Mk 2)”."""
    forms = set(map(form_of, _split(brackets[1])))
    return f", {brackets[1]}, " if forms & (figures.FIGURES - {Form.LABEL}) else brackets[0]


def _unnamed(fields: list[str]) -> list[list[str]]:
    """A part for each figure of “20, 10 and 2 lb” or “$1,500, $400”. Otherwise nothing."""
    forms = list(map(form_of, fields))
    if forms[-1] is Form.WEIGHT and set(forms) <= {Form.WEIGHT, Form.NUMBER}:
        unit = figures.unit_of(fields[-1])
        return [[f"{field} {unit}" if form_of(field) is Form.NUMBER else field] for field in fields]
    return [[field] for field in fields] if set(forms) == {Form.COST} else []


def _split_at_names(fields: list[str]) -> list[list[str]]:
    items: list[list[str]] = []
    for field in fields:
        named = field[0].isalpha() or _COUNTED[0].fullmatch(field)
        if not items or (named and "/" not in field and not (form_of(field) or _counts(field))):
            items.append([])
        items[-1].append(field)
    return items


def _counts(field: str) -> bool:
    return field == _EACH or bool(_COUNT_FIELD.fullmatch(field))


def _counted(fields: list[str]) -> tuple[int, list[str]]:
    """How many there are of a part, and the fields of one."""
    typed, *rest = fields
    name, counts = typed, [found for field in rest if (found := _COUNT_FIELD.fullmatch(field))]
    for form in _COUNTED:
        if (found := form.fullmatch(name)) and not form_of(name):
            name, counts = found["name"], [*counts, found]
    if _EACH in rest and not counts:
        counts = [found for form in _NUMBERED if (found := form.fullmatch(name))]
        if not counts:
            raise Refusal(f"{quoted(typed)} has figures for each, but no count, such as 2x.")
        name = counts[0]["name"]
    count = int(counts[0]["count"]) if counts else 1
    if len(counts) > 1 or not count:
        raise Refusal(f"{quoted(typed)} needs one count, of 1 or more.")
    if count > 1 and _EACH not in rest and _MAGNIFIES.search(name):
        raise Refusal(
            f"The {count} in {quoted(typed)} could be a count or a magnification. For a"
            f" magnification write {quoted(f'{name} {count}x')}, and for a count list each one."
        )
    return count, [name, *(field for field in rest if not _counts(field))]


def _part(fields: list[str], number: int) -> Part:
    if form_of(fields[0]) not in (None, Form.MEASURE, Form.LABEL):
        return _with_figures(f"Part {number}", fields)
    end = 1
    while end < len(fields) and form_of(fields[end]) is Form.MEASURE:
        end += 1
    return _with_figures(_name(" ".join(fields[:end])), fields[end:])


def _name(name: str) -> str:
    if len(name) > LONGEST_NAME:
        raise Refusal(f"The name {quoted(name)} is over {LONGEST_NAME} characters. Shorten it.")
    if figures.holds_figure(name):
        raise Refusal(f"Put commas between the name and the figures in {quoted(name)}: {EXAMPLE}")
    if len(split_at_commas(f"{name}, next")) != 2:
        raise Refusal(f"{quoted(name)} has a bracket that is never closed.")
    return name


def _with_figures(name: str, fields: list[str]) -> Part:
    found: dict[Form, list[str]] = {form: [] for form in figures.FIGURES}
    for field in fields:
        found[figures.required_form(field, name)].append(field)
    for form in (Form.WEIGHT, Form.COST, Form.KEEP):
        if len(found[form]) > 1:
            raise Refusal(
                f"{quoted(name)} has more than one {form}, with {quoted(found[form][1])}."
                " Put semicolons between the parts."
            )
    weight, reload = figures.read_weights(*found[Form.WEIGHT] or ["0 lb"])
    part = Part(
        name,
        weight=weight,
        cost=figures.read_cost(*found[Form.COST] or ["$0"]),
        drains=tuple(map(figures.read_drain, found[Form.DRAIN])),
        keeps_cells=bool(found[Form.KEEP]),
        notes=(*reload, *(label.removesuffix(".") for label in found[Form.LABEL])),
    )
    if part.weight > HEAVIEST or part.cost > DEAREST:
        raise Refusal(
            f"{quoted(name)} is past a part's limits: {HEAVIEST:,} lb and {show_money(DEAREST)}."
        )
    return part


def check_parts(parts: tuple[Part, ...]) -> tuple[Part, ...]:
    """Refuses parts that the rules could not work with, as a file may hold."""
    for part in parts:
        drains = all(drain.in_range for drain in part.drains)
        if not (
            part.name and 0 <= part.weight <= HEAVIEST and 0 <= part.cost <= DEAREST and drains
        ):
            raise Refusal(f"The part {quoted(part.name)} has a figure that is out of range.")
    return parts

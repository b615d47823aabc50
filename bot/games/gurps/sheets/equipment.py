"""A sheet's equipment. An item whose figures cannot be read is left out, and spoils no import."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal, DecimalException
from itertools import islice
from typing import Any
from xml.etree.ElementTree import Element

from pydantic import ValidationError

from bot.common.errors import Refusal
from bot.common.names import clean, fold
from bot.common.quantities import CENT, read_weight
from bot.engine.fields import MAX_NAME
from bot.games.gurps.equipment import MOST_DRAINS, MOST_ITEMS, Item

MOST_ROWS = 2_000
LONGEST_NOTE = 2_000
_LIGHTEST = Decimal("0.000001")
_UNREADABLE = (Refusal, ValidationError, DecimalException)
_DRAIN = re.compile(
    r"(?<![\w/×.-])\d{0,3}(?:AA|[A-F])/(?:\d[\d,.]{0,8} ?)?"
    r"(?i:(?:sec|min|h|hr|hour|day|wk|week|mo|mon|month|yr|year|shot|use)s?)\b"
)
_GCS_UNITS = {"tn": "tons", "t": "tons"}


def gcs_equipment(document: dict[str, Any]) -> tuple[Item, ...]:
    rows = (row for key in ("equipment", "other_equipment") for row in _rows(document.get(key)))
    items = []
    for row in islice(rows, MOST_ROWS):
        with suppress(*_UNREADABLE):
            items.append(_gcs_item(row))
    return _merged(items)


def gca5_equipment(character: Element) -> tuple[Item, ...]:
    items = []
    for trait in islice(character.iterfind("traits/equipment/trait"), MOST_ROWS):
        with suppress(*_UNREADABLE):
            items.append(_gca5_item(trait))
    return _merged(items)


def _rows(rows: object) -> Iterator[dict[str, Any]]:
    for row in rows if isinstance(rows, list) else ():
        if isinstance(row, dict):
            yield row
            yield from _rows(row.get("children"))


def _gcs_item(row: dict[str, Any]) -> Item:
    """Each version stores different totals. Those that allow for modifiers come first."""
    calc = row["calc"] if isinstance(row.get("calc"), dict) else {}
    count = Decimal(str(row.get("quantity", 0)))

    def one(figure: str) -> tuple[str, Decimal]:
        """A stored figure, and how many of the item it is for."""
        if figure in calc:
            return str(calc[figure]), Decimal(1)
        if f"extended_{figure}" in calc and not row.get("children"):
            return str(calc[f"extended_{figure}"]), count
        return str(row.get(figure, row.get(f"base_{figure}", 0))), Decimal(1)

    (weight, weighed), (cost, costed) = one("weight"), one("value")
    number, _, unit = weight.partition(" ")
    pounds = _pounds(number, _GCS_UNITS.get(unit, unit)) / weighed
    notes = f"{row.get('notes', '')} {row.get('local_notes', '')}"
    return _item(str(row.get("description", "")), count, pounds, Decimal(cost) / costed, notes)


def _gca5_item(trait: Element) -> Item:
    def text(path: str) -> str:
        return clean(trait.findtext(path, ""))

    def number(*paths: str) -> str:
        return next(filter(None, map(text, paths)), "0").replace(",", ".")

    name = f"{text('name')} ({text('nameext')})" if text("nameext") else text("name")
    pounds = _pounds(number("calcs/precountweight", "calcs/baseweight"), text("ref/charunits"))
    cost = Decimal(number("calcs/precountcost", "calcs/basecost"))
    notes = " ".join(map(text, ("ref/description", "ref/notes", "ref/usernotes", "ref/itemnotes")))
    return _item(name, Decimal(number("count")), pounds, cost, notes)


def _pounds(number: str, unit: str) -> Decimal:
    return Decimal(number) * read_weight(f"1 {unit or 'lb'}")


def _item(name: str, count: Decimal, weight: Decimal, cost: Decimal, notes: str) -> Item:
    """Of the notes, only cell drains are kept."""
    drains = dict.fromkeys(_DRAIN.findall(clean(notes[:LONGEST_NOTE])))
    return Item(
        name=clean(name)[:MAX_NAME].strip(),
        count=int(count.max(0).quantize(Decimal(1))),
        weight=weight.quantize(_LIGHTEST),
        cost=cost.quantize(CENT),
        drains=tuple(drains)[:MOST_DRAINS],
    )


def _merged(items: Iterable[Item]) -> tuple[Item, ...]:
    """One for each name, with the first one's figures. A mere heading has none, and is no item."""
    named: dict[str, Item] = {}
    for item in items:
        if item.count and (item.weight or item.cost or item.drains):
            first = named.setdefault(key := fold(item.name), item)
            if first is not item and replace(item, count=first.count) == first:
                with suppress(ValidationError):
                    named[key] = replace(first, count=first.count + item.count)
    return tuple(named.values())[:MOST_ITEMS]

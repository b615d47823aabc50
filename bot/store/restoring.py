"""Stored values, from their JSON. Nothing is checked, so a limit that has since been tightened
cannot stop a campaign from opening. A file from outside goes through pydantic instead.
"""

from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from pydantic import AwareDatetime

from bot.engine.fields import cached_properties, restored
from bot.engine.parts import PartsOf
from bot.games.catalog import CATALOG

T = TypeVar("T")
Restorer = Callable[[Any], Any]

_FROM_TEXT: dict[Any, Restorer] = {
    Decimal: Decimal,
    Fraction: Fraction,
    date: date.fromisoformat,
    AwareDatetime: datetime.fromisoformat,
}


def _restorer(kind: Any) -> Restorer:
    """For a dataclass. A field that was added after a value was stored gets its default."""
    hints = get_type_hints(kind, include_extras=True)
    converted = [(f.name, convert) for f in fields(kind) if (convert := _converter(hints[f.name]))]
    defaults = {f.name: f.default for f in fields(kind) if f.default is not MISSING}
    defaults |= {
        f.name: f.default_factory() for f in fields(kind) if f.default_factory is not MISSING
    }
    # Worked out now, since a large campaign is loaded off the event loop but read on it.
    derived = cached_properties(kind)

    def restore(stored: dict[str, Any]) -> Any:
        values = defaults | stored
        for name, convert in converted:
            if stored.get(name) is not None:
                values[name] = convert(stored[name])
        made = restored(kind, values)
        for name in derived:
            getattr(made, name)
        return made

    return restore


restorer = cast(Callable[[Any], Restorer], cache(_restorer))


def _converter(hint: Any) -> Restorer | None:
    """None where JSON's own type is the right one."""
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        parts = next((note for note in args if isinstance(note, PartsOf)), None)
        return _parts(parts) if parts else _converter(args[0])
    if origin in (Union, UnionType):
        (only,) = set(args) - {NoneType}
        return _converter(only)
    if origin is tuple and args[-1] is Ellipsis:
        item = _converter(args[0])
        return (lambda items: tuple(map(item, items))) if item else tuple
    if origin is tuple:
        each = [_converter(arg) or _same for arg in args]
        return lambda items: tuple(convert(item) for convert, item in zip(each, items, strict=True))
    if origin is dict:
        key, held = (_converter(arg) or _same for arg in args)
        return lambda items: {key(k): held(v) for k, v in items.items()}
    if is_dataclass(hint):
        return restorer(hint)
    if isinstance(hint, type) and issubclass(hint, Enum):
        return hint
    if origin is Literal or hint in (int, float, str, bool):
        return None
    return _FROM_TEXT[hint]


def _parts(mark: PartsOf) -> Restorer:
    kinds = [(kind.key, restorer(kind)) for kind in CATALOG.parts(mark.base)]
    return lambda stored: tuple(restore(stored.get(key, {})) for key, restore in kinds)


def _same(held: T) -> T:
    return held

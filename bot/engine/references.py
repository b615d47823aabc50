"""Which records point at which, read from the `Ref` marks on their fields' types."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

from bot.engine.fields import Ref
from bot.engine.records import Thing
from bot.engine.views import View, remembered

V = TypeVar("V")


def references(holder: object) -> Iterator[tuple[str, int]]:
    """The kind and id of everything that a value points at, however deep."""
    for name, ref in _fields(type(holder)):  # type: ignore[arg-type]
        held = getattr(holder, name)
        for item in held if isinstance(held, tuple) else (held,):
            if item is not None and ref is None:
                yield from references(item)
            elif item is not None and ref is not None and not ref.loose:
                yield ref.kind, item


def repointed(held: V, move: Callable[[Ref, int], int | None], ref: Ref | None = None) -> V:
    """The value with each of its pointers, however deep, changed to what `move` gives."""
    changed: Any = held
    if isinstance(held, tuple):
        changed = tuple(repointed(item, move, ref) for item in held)
    elif is_dataclass(held) and not isinstance(held, type):
        inner = {n: repointed(getattr(held, n), move, r) for n, r in _fields(held.__class__)}
        changed = replace(held, **inner)
    elif ref is not None and isinstance(held, int):
        changed = move(ref, held)
    return cast(V, changed)


def users_of(view: View, thing: Thing) -> list[Thing]:
    """The other things that would be left pointing at nothing without this one."""
    pointers = _pointers(view).get(thing.id, ())
    ids = dict.fromkeys(id for kind, id in pointers if id != thing.id and thing.is_a(kind))
    return [user for id in ids if (user := view.maybe(Thing, id))]


@remembered
def _pointers(view: View) -> Mapping[int, Sequence[tuple[str, int]]]:
    """For each id, the records that point at it, each with the kind that it expects there."""
    found: dict[int, list[tuple[str, int]]] = {}
    for record in view.in_play():
        for kind, id in references(record):
            found.setdefault(id, []).append((kind, record.id))
    return found


@cache
def _fields(cls: Any) -> list[tuple[str, Ref | None]]:
    """The fields that can lead to a pointer, each with its mark if it is one itself."""
    hints = get_type_hints(cls, include_extras=True)
    return [(f.name, _ref_in(hints[f.name])) for f in fields(cls) if _leads_to_ref(hints[f.name])]


def _leads_to_ref(hint: object) -> bool:
    if is_dataclass(hint) and isinstance(hint, type):
        return bool(_fields(hint))
    return isinstance(hint, Ref) or any(map(_leads_to_ref, get_args(hint)))


def _ref_in(hint: object) -> Ref | None:
    parts = get_args(hint)
    if get_origin(hint) is Annotated:
        return next((note for note in parts if isinstance(note, Ref)), None) or _ref_in(parts[0])
    return next(filter(None, map(_ref_in, parts)), None)


def texts(held: object) -> list[str]:
    """Every text in a value, however deep."""
    found, parts = [], [held]
    for part in parts:
        if isinstance(part, str):
            found.append(part)
        elif isinstance(part, tuple):
            parts += part
        elif isinstance(part, dict):
            parts += (*part, *part.values())
        else:
            names = _names(type(part))  # type: ignore[arg-type]
            parts += [inner for name in names if (inner := getattr(part, name))]
    return found


@cache
def _names(cls: Any) -> list[str]:
    return [field.name for field in fields(cls)] if is_dataclass(cls) else []

"""Reading and changing a record's figures by name. GM forms and overrides are both built on it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache, reduce
from types import NoneType, UnionType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    NamedTuple,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from pydantic import ValidationError

from bot.common.errors import Refusal, quoted
from bot.common.names import fold, nearest
from bot.common.wording import sentence, with_abbreviations
from bot.engine.fields import Typed, unchecked
from bot.engine.parts import GamePart, HasParts

if TYPE_CHECKING:
    from bot.engine.transaction import Transaction

V = TypeVar("V")
NONE = "none"

Path = tuple[str | type[GamePart], ...]
Groups = Mapping[str, tuple[str, ...]]
"""A value's `groups`, if it has any, name the fields that share a form, under its heading."""


@dataclass(frozen=True)
class Figure:
    """A field with a `Typed` type, perhaps inside another value."""

    path: Path
    """The fields, and games' parts, that lead to it."""
    typed: Typed
    optional: bool

    @property
    def name(self) -> str:
        return str(self.path[-1])

    @property
    def label(self) -> str:
        return with_abbreviations(self.name.replace("_", " "))

    @property
    def title(self) -> str:
        return titled(self.label)

    @property
    def choices(self) -> tuple[str, ...]:
        few = self.typed.choices
        return (*few, NONE) if few and self.optional and NONE not in few else few

    def owner(self, holder: object) -> object:
        """The innermost value, whose field it is."""
        return reduce(_inside, self.path[:-1], holder)

    def of(self, holder: Any) -> Any:
        return reduce(_inside, self.path, holder)

    def shown(self, holder: object) -> str:
        held = self.of(holder)
        return NONE if held is None else self.typed.show(held)

    def changed(self, holder: V, text: str) -> V:
        with self.named_in_refusals():
            return _with(holder, {self.path: self.read(self.owner(holder), text)})

    def read(self, owner: object, text: str) -> object:
        if self.optional and fold(text) in ("", NONE):
            return None
        within = self.typed.read_within
        return within(owner, text) if within else self.typed.read(text)

    @contextmanager
    def named_in_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise Refusal(f"{sentence(self.label)}: {refusal}") from None


def titled(label: str) -> str:
    """A label of two letters is an abbreviation, such as HT or DR."""
    return label.upper() if len(label) == len("HT") else sentence(with_abbreviations(label))


def figures(holder: object) -> Iterator[Figure]:
    for name, typed, optional in _typed_fields(type(holder)):  # type: ignore[arg-type]
        if typed is not None:
            yield Figure((name,), typed, optional)
        elif name == "parts" and isinstance(holder, HasParts):
            for part in holder.parts:
                yield from (replace(f, path=(type(part), *f.path)) for f in figures(part))
        elif is_dataclass(inner := getattr(holder, name)):
            yield from (replace(figure, path=(name, *figure.path)) for figure in figures(inner))


def pick(choices: Mapping[str, V], label: str) -> V:
    wanted = fold(with_abbreviations(label.replace("_", " ")))
    for known, choice in choices.items():
        if fold(known) == wanted:
            return choice
    close = " or ".join(nearest(label, list(choices))) or f"one of {', '.join(choices)}"
    raise Refusal(f"There is no figure called {quoted(label)}. Did you mean {close}?")


def as_form(holder: object) -> str:
    """A value's figures as "Label: figure" lines, for a GM to edit."""
    return "\n".join(f"{sentence(f.label)}: {f.shown(holder)}" for f in _in_form(holder).values())


def from_form(holder: V, form: str) -> V:
    """The value with an edited form's figures. Lines that are left out change nothing."""
    return from_texts(holder, read_form(form))


def read_form(form: str) -> dict[str, str]:
    texts = {}
    for line in filter(str.strip, form.splitlines()):
        label, colon, text = line.partition(":")
        if not colon:
            raise Refusal(f"Write {quoted(line)} as a name, a colon and a figure.")
        texts[label] = text
    return texts


def from_texts(holder: V, texts: Mapping[str, str]) -> V:
    """The value with these figures, by label. One that reads as it is shown is not rounded.

    They are set at once, since each may be valid only beside another's new figure.
    """
    known = _in_form(holder)
    typed = {label: (pick(known, label), text.strip()) for label, text in texts.items()}
    edited = [(figure, text) for figure, text in typed.values() if text != figure.shown(holder)]
    new: dict[Path, object] = {}
    for figure, text in sorted(edited, key=lambda pair: pair[0].typed.read_within is not None):
        beside = {str(path[-1]): new[path] for path in new if path[:-1] == figure.path[:-1]}
        with figure.named_in_refusals():
            new[figure.path] = figure.read(unchecked(figure.owner(holder), **beside), text)
    try:
        return _with(holder, new) if new else holder
    except Refusal as refusal:
        for figure, _ in edited:
            if _refusal_of(holder, {figure.path: new[figure.path]}) == str(refusal):
                with figure.named_in_refusals():
                    raise
        raise


def _refusal_of(holder: object, changes: Mapping[Path, object]) -> str | None:
    try:
        _with(holder, changes)
    except (Refusal, ValidationError) as error:
        return str(error)
    return None


def differences(old: V, new: V) -> list[str]:
    if isinstance(new, HasParts) and isinstance(old, HasParts):
        old = old.with_all(map(type, new.parts))
    was = {figure.path: figure.shown(old) for figure in figures(old)}
    return [
        f"{figure.label} {was.get(figure.path) or NONE} → {figure.shown(new) or NONE}"
        for figure in figures(new)
        if was.get(figure.path) != figure.shown(new)
    ]


def _in_form(holder: object) -> dict[str, Figure]:
    return {figure.label: figure for figure in figures(holder)}


def _inside(holder: Any, step: str | type[GamePart]) -> Any:
    return getattr(holder, step) if isinstance(step, str) else holder.part(step)


def _with(holder: V, changes: Mapping[Path, object]) -> V:
    """Each value on the way is rebuilt, and so checked, once."""
    new: dict[Any, Any] = {}
    for step in dict.fromkeys(path[0] for path in changes):
        inner = {path[1:]: held for path, held in changes.items() if path[0] == step}
        new[step] = inner[()] if () in inner else _with(_inside(holder, step), inner)
    changed: Any = holder
    for part in [step for step in new if not isinstance(step, str)]:
        changed = changed.with_part(new.pop(part))
    return cast(V, replace(changed, **new) if new else changed)


def typed_field(cls: Any, name: str) -> tuple[Typed, bool]:
    """How one field is typed, and whether it may be None."""
    return next((t, optional) for each, t, optional in _typed_fields(cls) if each == name and t)


@cache
def _typed_fields(cls: Any) -> list[tuple[str, Typed | None, bool]]:
    hints = get_type_hints(cls, include_extras=True)
    found = []
    for field in fields(cls):
        hint = hints[field.name]
        options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
        notes = get_args(options[0])[1:] if get_origin(options[0]) is Annotated else ()
        typed = next((note for note in reversed(notes) if isinstance(note, Typed)), None)
        found.append((field.name, typed, NoneType in options))
    return found


class FigureEditor(NamedTuple):
    """One figure that a GM can set from text."""

    label: str
    shown: str
    set: Callable[["Transaction", str], None]
    secret: bool = False
    choices: tuple[str, ...] = ()

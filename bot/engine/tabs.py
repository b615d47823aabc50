"""How a game puts its things in a spreadsheet, and takes them back from one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, MISSING, dataclass, fields, replace
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from pydantic import ValidationError

from bot.common.errors import Refusal, quoted
from bot.common.names import clean, fold, nearest
from bot.engine.characters import Character, PartChanges
from bot.engine.fields import out_of_range
from bot.engine.figures import NONE, titled, typed_field
from bot.engine.records import Thing
from bot.engine.transaction import Transaction
from bot.engine.views import N, View


class Entry(Protocol):
    """What one row stands for: a thing, or else something with a name and an id of 0."""

    @property
    def id(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def hidden(self) -> bool: ...


E = TypeVar("E", bound=Entry)


@dataclass(frozen=True, eq=False)
class Column(Generic[E]):
    heading: str
    write: Callable[[E, View], str]
    """The cell, in words that `read` takes. A player's is written from the public view."""
    read: Callable[[str], Any] | None = None
    """The command's own reader, never given a blank. Without one, the column is only shown."""
    _: KW_ONLY
    also: tuple[str, ...] = ()
    """Other headings that GMs give it. Case, spacing and punctuation do not matter."""
    set: Callable[[E, Any], E] | None = None
    """For `Row.applied_to`, where the cell changes nothing but the record."""
    required: bool = False
    """Whether a new row must fill it in."""
    secret: bool = False
    """Whether it is left out of a player's workbook, and a change to it is told to GMs alone."""
    hint: str = ""
    """What to write in it, for the template."""
    spread: "Spread[E] | None" = None


@dataclass(frozen=True)
class Spread(Generic[E]):
    """For a column that lists names and numbers, where a GM may keep a column for each name."""

    label: str
    """In the preview's menu: "One skill's level"."""
    column: Callable[[str], Column[E]]
    """The column for the name in a heading. It needs a `set`."""
    usual: tuple[str, ...]
    """The headings that are taken so without asking, if there are numbers under them."""


class CellRefusal(Refusal):
    def __init__(self, column: Column[Any], cause: object) -> None:
        super().__init__(str(cause))
        self.column = column


class blaming(NamedTuple):
    """A refusal or a broken limit in here is reported against this column."""

    column: Column[Any]

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, ValidationError):
            error = out_of_range(error)
        if isinstance(error, Refusal) and not isinstance(error, CellRefusal):
            raise CellRefusal(self.column, error) from None


@dataclass(frozen=True)
class Row:
    name: str
    hidden: bool
    cells: Mapping[Column[Any], Any]
    """As read: a new row's that are filled in, or a known row's that differ from the campaign.

    One that the GM has emptied is None.
    """

    def __contains__(self, column: Column[Any]) -> bool:
        return column in self.cells

    def get(self, column: Column[Any], default: Any = None) -> Any:
        return default if (given := self.cells.get(column)) is None else given

    def applied_to(self, entry: E) -> E:
        """With the cell of each column that has a `set`."""
        for column, given in self.cells.items():
            if column.set:
                with blaming(column):
                    entry = column.set(entry, given)
        return entry

    def find(self, view: View, column: Column[Any], kind: type[N], needs: str = "") -> N | None:
        """What a `name_column` names, which an earlier tab may just have added.

        `needs` is what one that is missing must be added with, or it will be refused in its turn.
        """
        if (name := self.get(column)) is None:
            return None
        with blaming(column):
            if (found := named(view, kind, name)) is None:
                close = nearest(name, view.names(kind))
                add = f"Add them with {needs}" if needs else "Add them"
                hint = f"Did you mean {close[0]}?" if close else f"{add}, or change the cell."
                raise Refusal(f"There is no {kind.noun} called {quoted(name)}. {hint}")
        return found


@dataclass(frozen=True, kw_only=True)
class Tab(Generic[E]):
    """One kind of thing. The Name column comes first, and a GM also gets Hidden."""

    title: str
    """Plural: "Devices"."""
    noun: str
    entries: Callable[[View], Iterable[E]]
    columns: Sequence[Column[E]]
    add: Callable[[Transaction, Row], object]
    """Stores a thing that already exists in the story: no charge, roll, card or approval."""
    update: Callable[[Transaction, E, Row], object]
    rename: Callable[[Transaction, E, str], object] | None = None
    also: tuple[str, ...] = ()
    """Other headings for its Name column, and other titles for the sheet: "System"."""
    can_hide: bool = True
    after: tuple[str, ...] = ()
    """The titles of the tabs whose things its rows name. Characters always come first."""


def rename(tx: Transaction, thing: Thing, name: str) -> None:
    """A tab's usual `rename`, from which follows whatever would if a GM set the name."""
    tx.put_override(replace(thing, name=tx.changed_name(thing, name)), thing)


def named(view: View, kind: type[N], name: str) -> N | None:
    """For a row that adds what it names, if that is not there yet."""
    key = fold(name).rstrip(".")  # A cell may end like a sentence.
    things = view.unordered(kind)
    found = [each for each in things if key in (fold(each.name).rstrip("."), fold(each.label))]
    return view.find(kind, name) if len(found) > 1 else next(iter(found), None)


def field_column(kind: type[E], name: str, heading: str = "", **options: Any) -> Column[E]:
    """For a field whose type is `Typed`. Emptying the cell restores the field's default."""
    typed, optional = typed_field(kind, name)

    def write(entry: E, view: View) -> str:
        return "" if (held := getattr(entry, name)) is None else typed.show(held)

    def read(text: str) -> Any:
        return None if optional and fold(text) == NONE else typed.read(text)

    def set(entry: Any, given: Any) -> Any:
        return replace(entry, **{name: _default(kind, name) if given is None else given})

    declared: dict[str, Any] = {"set": set, "hint": " or ".join(typed.choices)} | options
    return Column(heading or titled(name.replace("_", " ")), write, read, **declared)


def nested_column(
    within: str, kind: Any, name: str, heading: str = "", **options: Any
) -> Column[E]:
    """For a field of the `kind` of value that an entry holds in its own field, `within`."""
    plain = field_column(kind, name, heading, **options)

    def write(entry: E, view: View) -> str:
        return plain.write(getattr(entry, within), view)

    def set(entry: Any, given: Any) -> Any:
        assert plain.set
        return replace(entry, **{within: plain.set(getattr(entry, within), given)})

    return replace(plain, write=write, set=set)


def part_column(
    changes: type[PartChanges], name: str, heading: str = "", **options: Any
) -> Column[Character]:
    """For one figure of a game's part of a character."""
    part: Any = changes.of
    plain = field_column(part, name, heading, **options)

    def write(person: Character, view: View) -> str:
        return plain.write(person.part(part), view)

    def set(person: Character, given: Any) -> Character:
        if given is None:
            return person.with_part(replace(person.part(part), **{name: _default(part, name)}))
        return person.with_part(changes(**{name: given}).applied_to(person.part(part)))

    return replace(plain, write=write, set=set)


def name_column(
    heading: str, kind: type[Thing], id_of: Callable[[E], int | None], **options: Any
) -> Column[E]:
    """For the name of another thing. `Row.find` looks it up."""

    def write(entry: E, view: View) -> str:
        other = view.maybe(kind, id_of(entry) or 0)
        return other.label if other else ""

    declared: dict[str, Any] = {"hint": f"a {kind.noun}'s name"} | options
    return Column(heading, write, read_name, **declared)


class _Name(str):
    """Equal to any other spelling of itself, so that "thorndyke" is no change to Thorndyke."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str) and fold(str(self)) == fold(str(other))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(fold(str(self)))


def read_name(text: str) -> str | None:
    return None if fold(text) in (NONE, "nobody", "noone", "n/a", "-") else _Name(clean(text))


def _default(kind: Any, name: str) -> Any:
    default = next(field.default for field in fields(kind) if field.name == name)
    if default is MISSING:
        raise Refusal("This cannot be left empty.")
    return default

"""Putting a spreadsheet's rows into a campaign, by way of a copy, which the preview shows."""

from collections import Counter, defaultdict
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

from pydantic import ValidationError

from bot.campaign.spreadsheet import changes, marks
from bot.campaign.spreadsheet.cells import has_decimal_commas, read_cell
from bot.campaign.spreadsheet.changes import Change, identity
from bot.campaign.spreadsheet.marks import Mark
from bot.campaign.spreadsheet.matching import Layout
from bot.campaign.spreadsheet.tabs import HIDDEN, MARK, NAME, all_tabs, columns_of
from bot.common.errors import Refusal
from bot.common.names import clean, fold
from bot.engine.events import NEWS, Importance
from bot.engine.fields import MAX_NAME, out_of_range
from bot.engine.former import FormerId
from bot.engine.stale import require_fresh, stamp
from bot.engine.tabs import CellRefusal, Column, Entry, Row, blaming
from bot.engine.transaction import Context, RandomSources, Transaction
from bot.engine.views import GMView

TO_LOAD = "load a spreadsheet"
_TOTALS = ("total", "totals", "subtotal", "grandtotal")


class Problem(NamedTuple):
    layout: Layout
    row: int
    column: Column[Any] | None
    cause: str


@dataclass
class Outcome:
    changes: list[Change] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)
    """The names in unedited rows whose things have since been removed."""
    refused: set[tuple[str, str]] = field(default_factory=set)
    """The noun and the folded name of each bad row."""
    lookalikes: list[str] = field(default_factory=list)
    from_elsewhere: bool = False
    """Whether anything is added from another campaign's workbook."""

    @property
    def stamp(self) -> int:
        shown = [(change.noun, change.label, change.cells) for change in self.changes]
        return stamp((shown, len(self.problems)))


class Attempt(NamedTuple):
    layouts: Sequence[Layout]
    copy: Transaction
    """If any row is bad, it is fit only to be thrown away."""
    outcome: Outcome


def attempt(
    campaign: GMView, context: Context, layouts: Sequence[Layout]
) -> Generator[None, None, Attempt]:
    """Every row is tried. Nobody sees its rolls, so they leave the open dice alone."""
    secret = context.dice.secret
    tx = Transaction(campaign, replace(context, dice=RandomSources(secret, secret)))
    tx.require_gm(TO_LOAD)
    outcome = Outcome()
    for tab in all_tabs(tx.catalog).values():
        taken: dict[object, str] = {}
        for layout in layouts:
            if layout.tab is tab:
                yield from _SheetLoader(tx, layout, outcome, taken).run()
    # A bad row may have been half stored.
    found = yield from changes.find_changes(tx)
    outcome.changes = [c for c in found if (c.noun, fold(c.entry.name)) not in outcome.refused]
    outcome.lookalikes = yield from changes.find_lookalikes(tx, outcome.changes)
    return Attempt(layouts, tx, outcome)


def load(tx: Transaction, tried: Attempt, shown: int) -> Generator[None, None, None]:
    """`shown` is the stamp of the preview."""
    if tried.copy.before is not tx.before or tried.copy.user != tx.user:
        context = Context(user=tx.user, at=tx.at, dice=tx.dice)
        tried = yield from attempt(tx.before, context, tried.layouts)
    outcome = tried.outcome
    require_fresh(shown, outcome.stamp, "The campaign has changed since that preview.")
    if outcome.problems:
        raise Refusal(outcome.problems[0].cause)
    tx.adopt(tried.copy)
    # The games' own events stay only where a history is drawn from them, and make no news.
    own = [event for event in tx.events if event.money or not event.is_a(NEWS)]
    tx.events.clear()
    changes.tell(tx, outcome.changes)
    tx.events += [e._replace(importance=min(e.importance, Importance.ROUTINE)) for e in own]
    tx.posts[:] = [post for post in tx.posts if post.replaces is not None]


@dataclass
class _Line:
    """A row of the file, by the tab's columns."""

    number: int
    texts: dict[Column[Any], str]
    mark: Mark | None = None
    ours: bool = False
    """Whether its mark names a thing of this campaign."""

    @property
    def is_a_thing(self) -> bool:
        """A list also has totals, and rows that are only ruled."""
        filled = [text for text in self.texts.values() if text]
        if self.mark:
            return bool(filled)
        is_total = fold(self.texts[NAME]).removesuffix(":") in _TOTALS
        return not is_total and any(text.strip("-=_`*~. ") for text in filled)

    def is_edited(self, column: Column[Any]) -> bool:
        """Without a mark to go by, whatever is filled in counts, and a blank does not."""
        text = self.texts[column]
        return self.mark.is_edited(column, text) if self.mark and self.ours else bool(text)


class _SheetLoader:
    def __init__(
        self, tx: Transaction, layout: Layout, outcome: Outcome, taken: dict[object, str]
    ) -> None:
        assert layout.tab
        self.tx, self.layout, self.tab, self.outcome = tx, layout, layout.tab, outcome
        self.taken = taken
        """The row that has already dealt with each thing."""
        self.units = {column: layout.unit(at) for at, column in layout.columns.items()}
        declared = columns_of(self.tab)
        spread = (column for column in layout.columns.values() if column not in declared)
        self.columns = (*self.tab.columns, *spread)
        self.read = cache(read_cell)
        self.owner = marks.owner(marks.campaign_key(tx), self.tab)
        self.commas = has_decimal_commas(layout.sheet)
        self.by_name: defaultdict[str, list[Entry]] = defaultdict(list)
        self.by_id: dict[int, Entry] = {}
        for entry in self.tab.entries(tx):
            self.by_name[fold(entry.name)].append(entry)
            self.by_id[entry.id] = entry
        for former in tx.all(FormerId):
            if revealed := self.by_id.get(former.id):
                self.by_id[former.was] = revealed

    def run(self) -> Iterator[None]:
        if NAME not in self.layout.columns.values():
            self._note(self.layout.header, None, "No column is taken for the name. Pick one below.")
            return
        lines = []
        for number, cells in self.layout.rows():
            texts = {c: cells.get(at, "") for at, c in self.layout.columns.items() if c.read}
            with self._noting(number):
                self._require_unsplit(cells)
                if (line := self._line(number, texts, cells)).is_a_thing:
                    lines.append(line)
            yield
        marked = Counter(line.mark.id for line in lines if line.mark and line.ours)
        for line in lines:
            # A row that was copied, and given another name, is no longer the marked thing.
            if line.mark and line.ours and line.is_edited(NAME):
                thing = self.by_id.get(line.mark.id) if line.mark.id else None
                namesakes = self.by_name.get(fold(line.texts[NAME]), [thing])
                line.ours = bool(thing) and marked[line.mark.id] == 1 and thing in namesakes
            problems = len(self.outcome.problems)
            with self._noting(line.number):
                self._load(line)
            if len(self.outcome.problems) > problems:
                self.outcome.refused.add((self.tab.noun, fold(line.texts[NAME])))
            yield

    def _require_unsplit(self, cells: dict[int, str]) -> None:
        """A CSV file of one column has nothing to show which mark would separate its cells."""
        header = self.layout.sheet.rows[self.layout.header]
        if len(header) == 1 and cells.keys() - self.layout.columns.keys() - header.keys():
            raise Refusal(
                "This has more cells than headings. Give each column a heading, or put a name"
                " that holds a comma or a semicolon in quotation marks."
            )

    def _line(self, number: int, texts: dict[Column[Any], str], cells: dict[int, str]) -> _Line:
        for at, column in self.layout.columns.items():
            if column is MARK and at in cells:
                with blaming(MARK):
                    mark = marks.read_mark(cells[at])
                return _Line(number, texts, mark, mark.owner == self.owner)
        return _Line(number, texts)

    def _load(self, line: _Line) -> None:
        name, hidden = clean(line.texts[NAME]), self._hidden(line)
        if not name:
            raise CellRefusal(NAME, "Give it a name, or delete the row.")
        if len(name) > MAX_NAME:
            raise CellRefusal(NAME, f"Give it a name of at most {MAX_NAME} characters.")
        entry = None
        if line.mark and line.ours:
            entry = self.by_id.get(line.mark.id) if line.mark.id else self._named(name, hidden)
            if entry is None and not any(map(line.is_edited, line.texts)):
                self.outcome.gone.append(name)
                return
        foreign = bool(line.mark and line.mark.owner != self.owner)
        if entry is None:
            line.ours, entry = False, self._named(name, hidden)
        key = identity(entry) if entry else (fold(name), bool(hidden))
        if key in self.taken:
            raise CellRefusal(NAME, f"{name} is already in {self.taken[key]}.")
        self.taken[key] = f"row {line.number:,}"
        if entry:
            self._update(line, entry, name, hidden)
        else:
            self.outcome.from_elsewhere |= foreign
            self._add(line, name, bool(hidden))

    def _hidden(self, line: _Line) -> bool | None:
        """None if the row does not say. A hidden thing's mark does, even with the column gone."""
        if text := line.texts.get(HIDDEN):
            with blaming(HIDDEN):
                return bool(read_cell(HIDDEN, text))
        return True if line.mark and line.mark.id < 0 else None

    def _named(self, name: str, hidden: bool | None) -> Entry | None:
        namesakes = self.by_name.get(fold(name), [])
        found = [entry for entry in namesakes if entry.hidden == bool(hidden)]
        if hidden is None:
            found = found or namesakes
        if len(found) > 1:
            raise CellRefusal(
                NAME,
                f"More than one {self.tab.noun} is called that."
                " Edit its row in the workbook from /campaign spreadsheet.",
            )
        return found[0] if found else None

    def _add(self, line: _Line, name: str, hidden: bool) -> None:
        problems = len(self.outcome.problems)
        cells = self._read(line)
        for column in self.tab.columns:
            if column.required and not line.texts.get(column):
                self._note(line.number, column, f"A new {self.tab.noun} needs this.")
        if hidden and not self.tab.can_hide:
            raise CellRefusal(HIDDEN, f"A {self.tab.noun} cannot be hidden.")
        with self._unless_bad_since(problems):
            self.tab.add(self.tx, Row(name, hidden, cells))

    def _update(self, line: _Line, entry: Entry, name: str, hidden: bool | None) -> None:
        if HIDDEN in line.texts and line.is_edited(HIDDEN) and hidden not in (None, entry.hidden):
            seen = "The players have already seen it."
            raise CellRefusal(HIDDEN, "Reveal it with /gm reveal." if entry.hidden else seen)
        problems = len(self.outcome.problems)
        cells = self._read(line, entry)
        with self._unless_bad_since(problems):
            if line.ours and line.is_edited(NAME) and name != entry.name:
                entry = self._renamed(entry, name)
            if cells:
                self.tab.update(self.tx, self._current(entry), Row(entry.name, entry.hidden, cells))

    def _renamed(self, entry: Entry, name: str) -> Entry:
        with blaming(NAME):
            if not self.tab.rename:
                raise Refusal(
                    f"{entry.name} cannot be renamed here. To add another, empty the row's Mark."
                )
            self.tab.rename(self.tx, self._current(entry), name)
        return self._current(entry)

    def _current(self, entry: Entry) -> Entry:
        """An earlier row may have changed it."""
        if entry.id and all(id != entry.id for _, id in self.tx.touched):
            return entry
        now = (each for each in self.tab.entries(self.tx) if identity(each) == identity(entry))
        return next(now, entry)

    def _read(self, line: _Line, entry: Entry | None = None) -> dict[Column[Any], Any]:
        """The edited cells that differ from `entry`, in the tab's order. Bad ones are noted."""
        cells: dict[Column[Any], Any] = {}
        for column in self.columns:
            if column not in line.texts or not line.is_edited(column):
                continue
            text, held = line.texts[column], column.write(entry, self.tx) if entry else None
            if text == held:
                continue
            commas = self.commas and (not line.mark or line.mark.is_edited(column, text))
            try:
                given = self.read(column, text, unit=self.units[column], commas=commas)
            except (Refusal, ValidationError) as error:
                self._note(line.number, column, _cause(error))
            else:
                if held is None or not _reads_as(column, held, given):
                    cells[column] = given
        return cells

    @contextmanager
    def _unless_bad_since(self, problems: int) -> Iterator[None]:
        """A row with a bad cell is still tried, to find its other faults but not that one again."""
        noted = {problem.column for problem in self.outcome.problems[problems:]}
        if any(column and column.required for column in noted):
            raise _Reported
        try:
            yield
        except (Refusal, ValidationError) as error:
            if not noted or (isinstance(error, CellRefusal) and error.column not in noted):
                raise

    @contextmanager
    def _noting(self, number: int) -> Iterator[None]:
        try:
            yield
        except _Reported:
            pass
        except (Refusal, ValidationError) as error:
            self._note(number, getattr(error, "column", None), _cause(error))

    def _note(self, number: int, column: Column[Any] | None, cause: str) -> None:
        self.outcome.problems.append(Problem(self.layout, number, column, cause))


class _Reported(Exception):
    """Ends a row whose faults have all been noted."""


def _reads_as(column: Column[Any], text: str, given: object) -> bool:
    try:
        return bool(read_cell(column, text) == given)
    except Refusal:  # A GM can set a figure that nobody can type.
        return False


def _cause(error: Refusal | ValidationError) -> str:
    return str(out_of_range(error) if isinstance(error, ValidationError) else error)

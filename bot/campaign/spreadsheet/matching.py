"""Which kind of thing a sheet holds, where its header is, and which column is which."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import islice
from types import MappingProxyType
from typing import Any, NamedTuple

from bot.campaign.spreadsheet import marks
from bot.campaign.spreadsheet.tabs import MARK, NAME, all_tabs, columns_of, spreads_of
from bot.campaign.spreadsheet.workbook import ACCOUNTS_HEADER, GUIDE_HEADER
from bot.common.names import clean, fold, spelt_like
from bot.common.spreadsheets import Sheet
from bot.engine.game import Catalog
from bot.engine.tabs import Column, Tab

LEFT_OUT = "-"
ROWS_SEARCHED = 30
LONGEST_HEADING = 60
_CLOSE_SPELLING = 88
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")

Headings = Mapping[int, Column[Any]]
Spellings = Mapping[str, tuple[int, Column[Any]]]
"""A tab's columns by every heading that they answer to, each with that heading's rank."""


@dataclass
class Choices:
    """What a GM has picked from the preview's menus. Sheets and columns go by their positions."""

    sheet: int | None = None
    """The one that the menus are for."""
    kinds: dict[int, str] = field(default_factory=dict)
    columns: dict[int, dict[int, str]] = field(default_factory=dict)


class Layout(NamedTuple):
    sheet: Sheet
    tab: Tab[Any] | None
    """None if the sheet is left out."""
    header: int = 0
    columns: Headings = MappingProxyType({})

    @property
    def headings(self) -> dict[int, str]:
        """The GM's own, for every column that holds anything."""
        header = self.sheet.rows.get(self.header, {})
        used = set(header).union(*(cells for _, cells in self.rows()))
        return {at: header.get(at, "") for at in sorted(used)}

    @property
    def is_the_bots_own(self) -> bool:
        """Whether it is a workbook's accounts or guide, which are there only to be read."""
        return tuple(next(iter(self.sheet.rows.values())).values()) in (
            ACCOUNTS_HEADER,
            GUIDE_HEADER,
        )

    @property
    def has_known_headings(self) -> bool:
        """If not, what was taken for the header may be the first thing in the list."""
        return bool(self.tab and _match(_known(self.tab), self.sheet.rows[self.header]))

    def rows(self) -> Iterator[tuple[int, dict[int, str]]]:
        """A long list may repeat its header."""
        header = self.sheet.rows.get(self.header)
        return ((n, row) for n, row in self.sheet.rows.items() if n > self.header and row != header)

    def unit(self, at: int) -> str:
        """The kg of "Weight (kg)"."""
        found = _BRACKETS.search(self.sheet.rows[self.header].get(at, "")[:LONGEST_HEADING])
        return found[1].strip().removeprefix("in ") if found else ""


def lay_out(catalog: Catalog, sheets: Iterable[Sheet], choices: Choices) -> Iterator[Layout]:
    tabs = all_tabs(catalog)
    for at, sheet in enumerate(sheets):
        if at not in choices.kinds:
            layout = _guessed(sheet, tabs.values())
        elif tab := tabs.get(choices.kinds[at]):
            layout = _as_tab(sheet, tab)[1]
        else:
            layout = Layout(sheet, None)
        yield _corrected(_completed(layout), choices.columns.get(at, {}))


def _guessed(sheet: Sheet, tabs: Iterable[Tab[Any]]) -> Layout:
    tried = (_as_tab(sheet, tab) for tab in tabs)
    score, best = max(tried, key=lambda found: (found[0], len(found[1].columns)))
    return best if score >= 2 and not best.is_the_bots_own else Layout(sheet, None)


def _as_tab(sheet: Sheet, tab: Tab[Any]) -> tuple[int, Layout]:
    """A point for each heading, and more if the first heading or the sheet's title says so."""
    top = dict(islice(sheet.rows.items(), ROWS_SEARCHED))
    known = _known(tab)
    usual = {_key(heading): spread for spread in spreads_of(tab) for heading in spread.usual}
    keys = known.keys() | usual.keys()
    hits = {
        number: len({_bare_key(text[:LONGEST_HEADING]) for text in cells.values()} & keys)
        for number, cells in top.items()
    }
    # A title may be one word that is also a heading, but it is alone in its row.
    # Only a list of bare names has a header like that, and no list has Name for its title.
    bare = [[_key(name)] for name in (NAME.heading, tab.noun, f"{tab.noun} name")]
    alone = {n for n, cells in top.items() if [_key(text) for text in cells.values()] in bare}
    header = max(top, key=lambda n: (hits[n] > 1 and hits[n], n in alone, len(top[n]) > 1))
    columns, names = _match(known, top[header]), _names_of(tab)
    for at, heading in top[header].items():
        spread = at not in columns and usual.get(_bare_key(heading[:LONGEST_HEADING]))
        if spread and any(row.get(at, "").isdigit() for n, row in top.items() if n > header):
            columns[at] = spread.column(clean(heading))
    first = min(top[header])
    score = len(columns) + (columns.get(first) is NAME and _key(top[header][first]) in names)
    if columns and not names.isdisjoint(map(_key, (sheet.title, *re.split(r"[\W_]", sheet.title)))):
        score += 2
    return score, Layout(sheet, tab, header, columns)


def _completed(layout: Layout) -> Layout:
    """Marks are known by their look, and the names are in the first spare column if in no other."""
    if layout.tab is None:
        return layout
    columns = {at: column for at, column in layout.columns.items() if column is not MARK}
    marked = (at for _, row in layout.rows() for at, text in row.items() if marks.is_mark(text))
    if (at := next(marked, None)) is not None:
        columns[at] = MARK
    spare = layout.sheet.rows[layout.header].keys() - columns.keys()
    if spare and NAME not in columns.values():
        columns[min(spare)] = NAME
    return layout._replace(columns=columns)


def _match(known: Spellings, cells: Mapping[int, str]) -> dict[int, Column[Any]]:
    """Each of the tab's columns goes to the heading that fits it best."""
    fits = []
    for at, text in cells.items():
        if len(text) <= LONGEST_HEADING:
            bare = _bare_key(text)
            tries = (_key(text), bare, *spelt_like(bare, known, limit=1, percent=_CLOSE_SPELLING))
            fits += [
                (n, known[key][0], at, known[key][1]) for n, key in enumerate(tries) if key in known
            ]
    matched: dict[int, Column[Any]] = {}
    for _, _, at, column in sorted(fits, key=lambda fit: fit[:3]):
        if at not in matched and column not in matched.values():
            matched[at] = column
    return matched


def _known(tab: Tab[Any]) -> Spellings:
    return _spellings(tab.title, (*tab.also, tab.noun), tuple(columns_of(tab)))


@cache
def _spellings(title: str, names: tuple[str, ...], columns: tuple[Column[Any], ...]) -> Spellings:
    ranked = [(column.heading, column) for column in columns]
    ranked += [(f"{names[-1]} name", NAME), (names[-1], NAME), (title, NAME)]
    ranked += [(also, column) for column in columns for also in column.also]
    ranked += [(name, NAME) for name in names]
    return {_key(text): (rank, column) for rank, (text, column) in [*enumerate(ranked)][::-1]}


def _names_of(tab: Tab[Any]) -> set[str]:
    return {_key(name) + end for name in (tab.title, tab.noun, *tab.also) for end in ("", "s")}


@lru_cache(maxsize=1024)
def _bare_key(heading: str) -> str:
    return _key(_BRACKETS.sub("", heading))


@lru_cache(maxsize=1024)
def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", folded := fold(heading)) or folded


def _corrected(layout: Layout, picked: Mapping[int, str]) -> Layout:
    if layout.tab is None:
        return layout
    columns, known = dict(layout.columns), {c.heading: c for c in columns_of(layout.tab)}
    spreads = {spread.label: spread for spread in spreads_of(layout.tab)}
    for at, heading in picked.items():
        columns = {n: c for n, c in columns.items() if n != at and c.heading != heading}
        if heading in known:
            columns[at] = known[heading]
        elif heading in spreads:
            columns[at] = spreads[heading].column(clean(layout.headings.get(at, "")))
    return layout._replace(columns=dict(sorted(columns.items())))

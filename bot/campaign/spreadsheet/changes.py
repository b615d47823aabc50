"""What a load has added and changed, found by comparing the campaign with what it was."""

import re
from collections.abc import Generator, Iterator, Sequence
from typing import Any, NamedTuple

from bot.campaign.spreadsheet.tabs import NAME, all_tabs
from bot.common.cards import mention
from bot.common.names import fold, spelt_like
from bot.common.quantities import counted
from bot.engine.events import ROUTINE
from bot.engine.figures import NONE
from bot.engine.tabs import Column, Entry, Tab
from bot.engine.transaction import Transaction
from bot.engine.views import View

MOST_NAMED = 8
LONGEST_SHOWN = 80
_ALIKE = 88
_NUMBERING = re.compile(r"\d+|\b(?:\w|[IVX]+)\b")


class Change(NamedTuple):
    noun: str
    entry: Entry
    added: bool
    cells: tuple[str, ...] = ()
    """Each that differs, as a GM sees it: "Reliability 12 → 14"."""
    public_cells: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return self.entry.name + " (hidden)" * self.entry.hidden

    @property
    def is_public(self) -> bool:
        return not self.entry.hidden and (self.added or bool(self.public_cells))


def identity(entry: Entry) -> int | str:
    return entry.id or fold(entry.name)


def find_changes(tx: Transaction) -> Generator[None, None, list[Change]]:
    touched, changes = {id for _, id in tx.touched if id}, []
    for tab in all_tabs(tx.catalog).values():
        before = {identity(entry): entry for entry in tab.entries(tx.before)}
        for new in tab.entries(tx):
            if (old := before.get(identity(new))) is None:
                changes.append(Change(tab.noun, new, added=True))
            elif new.id in touched or old != new:
                if cells := tuple(_cells(tab, old, tx.before, new, tx)):
                    public = (
                        () if new.hidden else _cells(tab, old, tx.before.public, new, tx.public)
                    )
                    changes.append(Change(tab.noun, new, False, cells, tuple(public)))
                yield
        yield
    return changes


def find_lookalikes(tx: Transaction, changes: Sequence[Change]) -> Generator[None, None, list[str]]:
    """New names that may be others misspelt. Pump 2 is not Pump 1, nor Beam B Beam A."""
    added, found = by_noun(changes, added=True), []
    for tab in all_tabs(tx.catalog).values():
        if tab.noun not in added:
            continue
        names = {_stem(entry.name): entry.name for entry in tab.entries(tx.before)}
        for change in added[tab.noun]:
            if (stem := _stem(name := change.entry.name)) not in names:
                for other in spelt_like(stem, names, limit=1, percent=_ALIKE):
                    found.append(f"{name} would be a new {tab.noun}, beside {names[other]}.")
                names[stem] = name
                yield
    return found


def _stem(name: str) -> str:
    return fold(_NUMBERING.sub("", name))


def _cells(tab: Tab[Any], old: Entry, before: View, new: Entry, after: View) -> Iterator[str]:
    columns: Sequence[Column[Any]] = (NAME, *tab.columns)
    for column in columns:
        if column.read and (after.sees_hidden or not column.secret):
            was, now = column.write(old, before), column.write(new, after)
            if was != now:
                yield f"{column.heading} {_apart_from(was, now)} → {_apart_from(now, was)}"


def _apart_from(text: str, other: str) -> str:
    """Of a long list, only the items that the other lacks."""
    if max(len(text), len(other)) > LONGEST_SHOWN:
        shared = set(other.split("; "))
        own = [item for item in text.split("; ") if item not in shared]
        if len(own) <= text.count("; "):
            return "; ".join(("…", *own))
    return text or NONE


def tell(tx: Transaction, changes: Sequence[Change]) -> None:
    """One piece of news, and a line in the log for each thing."""
    public = [change for change in changes if change.is_public]
    secret = [change for change in changes if not change.is_public]
    if public:
        tx.tell(f"{mention(tx.user)} loads a spreadsheet. {_summary(public)}")
    if secret:
        tx.tell(f"In secret, from a spreadsheet. {_summary(secret)}", secret=True)
    for change in changes:
        name, ids = change.entry.name, (change.entry.id,) if change.entry.id else ()
        if change.added:
            text = f"{name} is added from a spreadsheet."
            tx.tell_about(text, ids, kind=ROUTINE, secret=change.entry.hidden)
        private = [cell for cell in change.cells if cell not in change.public_cells]
        for cells, hidden in ((change.public_cells, False), (private, True)):
            if cells:
                tx.tell_about(f"{name}: {'; '.join(cells)}.", ids, kind=ROUTINE, secret=hidden)


def by_noun(changes: Sequence[Change], *, added: bool) -> dict[str, list[Change]]:
    groups: dict[str, list[Change]] = {}
    for change in changes:
        if change.added == added:
            groups.setdefault(change.noun, []).append(change)
    return groups


def _summary(changes: Sequence[Change]) -> str:
    return " ".join(
        f"{verb}: {'; '.join(_listed(*group) for group in groups.items())}."
        for verb, added in (("Added", True), ("Changed", False))
        if (groups := by_noun(changes, added=added))
    )


def _listed(noun: str, changes: Sequence[Change]) -> str:
    names = ", ".join(change.entry.name for change in changes)
    return counted(len(changes), noun) + (f" ({names})" if len(changes) <= MOST_NAMED else "")

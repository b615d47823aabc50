"""The pages of a campaign's workbook. A player's are drawn from the public view alone."""

import csv
import io
from collections.abc import Generator, Iterator, Sequence
from decimal import Decimal
from typing import Any

from bot.campaign.spreadsheet import marks
from bot.campaign.spreadsheet.tabs import HIDDEN, MARK, all_tabs, columns_of
from bot.common.spreadsheets import LONGEST_CELL, Page, unescaped
from bot.engine.tabs import Column, Tab
from bot.engine.views import View

ACCOUNTS_HEADER = ("Log", "Day", "Date", "Description", "Amount", "Balance")
GUIDE_HEADER = ("Tab", "Column", "What to write")
_ADVICE = (
    ("Name", "One thing to a row. A new name adds one."),
    ("Mark", "Leave it as it is, and empty in a new row."),
)


def pages(view: View, campaign: str, accounts: bytes) -> Generator[None, None, list[Page]]:
    """`campaign` is its key for marks, and `accounts` are a CSV file."""
    played = {tab.title for game in view.games_played() for tab in game.tabs}
    drawn: list[Page] = []
    guide = [GUIDE_HEADER, *(("Every tab", *advice) for advice in _ADVICE)]
    for tab in all_tabs(view.catalog).values():
        entries, columns = list(tab.entries(view)), _columns(tab, view)
        if not entries and tab.title not in played:
            continue
        if not view.sees_hidden and all(column.secret for column in tab.columns):
            continue
        rows = [[column.heading for column in (*columns, MARK)]]
        owner = marks.owner(campaign, tab)
        for entry in entries:
            cells = {column: column.write(entry, view)[:LONGEST_CELL] for column in columns}
            rows.append([*cells.values(), str(marks.mark(owner, entry.id, cells))])
            yield
        drawn.append(Page(tab.title, rows, marked=True))
        guide += [(tab.title, column.heading, hint) for column, hint in _hints(columns[1:])]
    return [*drawn, Page("Accounts", list(_accounts(accounts))), Page("Guide", guide)]


def _columns(tab: Tab[Any], view: View) -> list[Column[Any]]:
    left_out = (MARK,) if tab.can_hide else (MARK, HIDDEN)
    return [c for c in columns_of(tab) if c not in left_out and (view.sees_hidden or not c.secret)]


def _hints(columns: Sequence[Column[Any]]) -> Iterator[tuple[Column[Any], str]]:
    for column in columns:
        if not column.read:
            yield column, "Nothing: it is only shown."
        elif column.required:
            yield column, f"Needed: {column.hint}" if column.hint else "Needed."
        elif column.hint:
            yield column, column.hint


def _accounts(file: bytes) -> Iterator[Sequence[str | Decimal]]:
    header, *rows = csv.reader(io.StringIO(file.decode("utf-8-sig"), newline=""))
    yield header
    for *when, description, amount, balance in rows:
        yield (*when, unescaped(description), Decimal(amount), Decimal(balance))

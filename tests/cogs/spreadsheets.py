"""Spreadsheets as a GM makes, edits and loads them."""

import csv
import io
from pathlib import Path

from bot.common.spreadsheets import Page, read_sheets, write_workbook
from tests.cogs.exports import exported

SAMPLES = Path(__file__).parents[1] / "fixtures" / "spreadsheets"


def sample(name):
    return name, (SAMPLES / name).read_bytes()


def typed(text, name="list.csv"):
    return name, text.encode()


class Book(dict):
    """Each tab's rows, as mappings by heading."""

    @classmethod
    def of(cls, file):
        book = cls()
        for title, rows, _ in read_sheets(file[1], "sheet"):
            header, *body = rows.values()
            book[title] = [{name: row.get(at, "") for at, name in header.items()} for row in body]
        return book

    def row(self, tab, name):
        (found,) = (row for row in self[tab] if row["Name"] == name)
        return found

    def grid(self, tab):
        headings = list(dict.fromkeys(heading for row in self[tab] for heading in row))
        return [headings, *([str(row.get(name, "")) for name in headings] for row in self[tab])]

    @property
    def file(self):
        return "edited.xlsx", write_workbook(Page(t, self.grid(t)) for t in self if self[t])

    def as_csv(self, tab, **dialect):
        text = io.StringIO()
        csv.writer(text, **dialect).writerows(self.grid(tab))
        return typed(text.getvalue())


async def workbook(seat, **where):
    return await exported(seat, "campaign spreadsheet", **where)


async def preview(seat, file, channel=None):
    reply = await seat.run("campaign load", channel, file=file)
    assert reply.private
    return reply


async def load(seat, file, channel=None):
    shown = await preview(seat, file, channel)
    assert "Apply" in shown.buttons, shown.text
    return await seat.click(shown, "Apply")


async def changes_nothing(seat, file, channel=None):
    shown = await preview(seat, file, channel)
    assert "would change nothing" in shown, shown.text
    return "Apply" not in shown.buttons

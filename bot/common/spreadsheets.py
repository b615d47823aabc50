"""Spreadsheet files as rows of text, read within limits. The libraries load when first needed."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

from bot.common.errors import Refusal

LARGEST_FILE = 4 * 2**20
LARGEST_UNPACKED = 40 * 2**20
MOST_SHEETS = 25
MOST_ROWS = 10_000
MOST_COLUMNS = 50
MOST_CHARACTERS = 5_000_000
LONGEST_CELL = 32_000
UNREADABLE = (
    "That file is damaged, has a password, has a cell very far from the rest, or is not a"
    " spreadsheet. Copy its rows into a new one, and save that as XLSX, ODS or CSV."
)
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SAMPLE = 2000
_NARROWEST, _WIDEST = 9, 45
# Where a spreadsheet splits at semicolons, a cell can also begin after one.
_FORMULA = r"""(?='*[\s"]*[=+\-@＝＋－＠])"""
_UNESCAPED, _ESCAPED = re.compile(f"(^|;){_FORMULA}"), re.compile(f"(^|;)'{_FORMULA}")
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,8}")

Grid = Iterable[Sequence[Any]]


class Sheet(NamedTuple):
    title: str
    rows: dict[int, dict[int, str]]
    """The cells that hold anything: by row, counted from 1, and then by column, from 0."""
    semicolons: bool = False
    """Whether they came between its cells, as they do where a comma marks decimals."""


class Page(NamedTuple):
    """A sheet to be written. Its first row is the header."""

    title: str
    rows: Sequence[Sequence[str | Decimal]]
    marked: bool = False
    """Whether the last column is the bot's own, and so narrow and grey."""


def escaped(text: str) -> str:
    """With an apostrophe before whatever a spreadsheet would run, if it met it in a CSV file."""
    return _UNESCAPED.sub(r"\1'", text)


def unescaped(text: str) -> str:
    return _ESCAPED.sub(r"\1", text) if "'" in text else text


def column_letter(index: int) -> str:
    more, last = divmod(index, 26)
    return (column_letter(more - 1) if more else "") + chr(ord("A") + last)


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_sheets(data: bytes, title: str) -> list[Sheet]:
    """Those that hold anything. `title` is for a text file, whose one sheet has none."""
    sheets, rows, characters = [], 0, 0
    for sheet, grid in _workbook(data) if is_workbook(data) else [_delimited(data, title)]:
        for number, row in enumerate(grid, 1):
            if cells := {at: text for at, cell in enumerate(row) if (text := _text(cell))}:
                sheet.rows[number] = cells
                rows, characters = rows + 1, characters + sum(map(len, cells.values()))
                _require_at_most(rows, MOST_ROWS, "rows")
                _require_at_most(characters, MOST_CHARACTERS, "characters of text")
        _require_at_most(len(set().union(*sheet.rows.values())), MOST_COLUMNS, "columns in a sheet")
        if sheet.rows:
            sheets.append(sheet)
    if not sheets:
        raise Refusal("That spreadsheet has nothing in it.")
    return sheets


def _require_at_most(count: int, most: int, what: str) -> None:
    if count > most:
        raise Refusal(f"That file has more than {most:,} {what}. Load it in parts.")


def _delimited(data: bytes, title: str) -> tuple[Sheet, Grid]:
    import charset_normalizer
    import clevercsv

    fitting = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1)
    # Its own ranking can take a short file of UTF-8 for Windows-1252.
    decoded = min(fitting, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if decoded is None or "\0" in (text := str(decoded)):
        raise Refusal(UNREADABLE)
    sample = text if len(text) <= _SAMPLE else text[: text.rfind("\n", 0, _SAMPLE) + 1 or _SAMPLE]
    dialect = clevercsv.Detector().detect(sample, delimiters=[",", ";", "\t"])
    delimiter = (dialect and dialect.delimiter) or ","
    return Sheet(title, {}, semicolons=delimiter == ";"), _split(text, delimiter)


def _split(text: str, delimiter: str) -> Grid:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    try:
        yield from reader
    except csv.Error:
        raise Refusal(
            f"That file has a quotation mark out of place, at or before line {reader.line_num:,}."
            " Save it again from your spreadsheet."
        ) from None


def _workbook(data: bytes) -> Iterator[tuple[Sheet, Grid]]:
    """A formula gives the value that was saved with it, and is never run."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
            is_ods = "content.xml" in archive.namelist()  # Its merged cells cannot be asked for.
        _require_at_most(-(-unpacked // 2**20), LARGEST_UNPACKED // 2**20, "MB when unpacked")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        _require_at_most(len(book.sheet_names), MOST_SHEETS, "sheets")
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=not is_ods)
            grid: list[Any] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            for (top, left), (bottom, _) in () if is_ods else sheet.merged_cell_ranges or ():
                for row in grid[top + 1 : bottom + 1]:
                    row[left : left + 1] = grid[top][left : left + 1]
            yield Sheet(name, {}), grid
    except (zipfile.BadZipFile, CalamineError):
        raise Refusal(UNREADABLE) from None


def _text(cell: Any) -> str:
    match cell:
        case str():
            return unescaped(cell.strip())
        case bool():
            return "yes" if cell else "no"
        case float():
            return f"{Decimal(f'{cell:.15g}'):f}"
    return str(getattr(cell, "value", cell))  # A date, or an error such as #REF!


def write_workbook(pages: Iterable[Page]) -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"created": datetime.fromisoformat("2000-01-01")})
        heading = book.add_format({"bold": True, "bg_color": "#DDE7F0", "bottom": 1})
        # What is typed into a text column stays as typed: 50% is not 0.5, nor 1/2 a date.
        text = book.add_format({"num_format": "@"})
        whole = book.add_format({"align": "left"})
        money = book.add_format({"num_format": "#,##0.00"})
        faint = book.add_format({"num_format": "@", "font_color": "#AAAAAA", "align": "fill"})
        for page in pages:
            sheet, last = book.add_worksheet(page.title), len(page.rows[0]) - 1
            for at, column in enumerate(zip(*page.rows, strict=True)):
                width = min(max(len(str(cell)) + 4 for cell in column), _WIDEST)
                style, width = (faint, 0) if page.marked and at == last else (text, width)
                sheet.set_column(at, at, max(width, _NARROWEST), style)
                for row, cell in enumerate(column):
                    if isinstance(cell, Decimal):
                        sheet.write_number(row, at, cell, money)
                    elif _WHOLE.fullmatch(cell):
                        sheet.write_number(row, at, int(cell), whole)
                    elif cell:
                        sheet.write_string(row, at, escaped(cell), style if row else heading)
            sheet.freeze_panes(1, 1)
            sheet.autofilter(0, 0, len(page.rows) - 1, last)
    return file.getvalue()

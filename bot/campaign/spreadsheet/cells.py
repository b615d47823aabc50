"""A cell's text, as the command's own reader needs it."""

import re
from contextlib import suppress
from decimal import Decimal
from typing import Any

from bot.common.errors import Refusal, quoted
from bot.common.spreadsheets import Sheet
from bot.engine.tabs import Column

_UNIT = r"(\s?[^\d,.;]{0,12})"
_DECIMAL_COMMA = re.compile(rf"(\$?\s?[-+−]?)(\d{{1,3}}(?:[.\s]\d{{3}})+|\d+),(\d+){_UNIT}")
_THREE_PLACES = re.compile(rf"[-+−]?([1-9]\d{{0,2}})[.,](\d{{3}}){_UNIT}")
_BARE_NUMBER = re.compile(r"[-+−]?[\d.,]+")
_EXPONENT = re.compile(r"-?\d([.,]\d{1,20})?[eE][-+]\d\d?")
_ERROR = re.compile(r"#(?:N/A|REF!|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|ERROR!|SPILL!)|Err:\d{3}")


def has_decimal_commas(sheet: Sheet) -> bool:
    texts = (text for row in sheet.rows.values() for text in row.values() if "," in text)
    return sheet.semicolons or any(
        (found := _DECIMAL_COMMA.fullmatch(t)) and len(found[3]) < 3 for t in texts
    )


def read_cell(column: Column[Any], text: str, *, unit: str = "", commas: bool = False) -> Any:
    """`unit` is from the heading. With `commas`, the sheet may have decimal commas."""
    if not text:
        return None
    if _ERROR.fullmatch(text):
        raise Refusal(f"Its formula gave {text}.")
    if unit and _BARE_NUMBER.fullmatch(text):
        with suppress(Refusal):
            if _is_number(given := _read(column, f"{text} {unit}")):
                _require_plain(text, commas)
                return given
    if _is_number(given := _read(column, text)):
        _require_plain(text, commas)
    return given


def _read(column: Column[Any], text: str) -> Any:
    """Only a spreadsheet writes 2,5 or 1.2E+06, so the reader is tried on it as it is first."""
    assert column.read
    try:
        return column.read(text)
    except Refusal:
        if _EXPONENT.fullmatch(text):
            return column.read(f"{Decimal(text.replace(',', '.')):f}")
        if not (found := _DECIMAL_COMMA.fullmatch(text)):
            raise
    sign, whole, fraction, unit = found.groups()
    return column.read(f"{sign}{re.sub(r'[^0-9]', '', whole)}.{fraction}{unit}")


def _is_number(given: object) -> bool:
    return isinstance(given, int | float | Decimal)


def _require_plain(text: str, commas: bool) -> None:
    if commas and (found := _THREE_PLACES.fullmatch(text)):
        raise Refusal(
            f"{quoted(text)} may be thousands or decimals, as this file was saved."
            f" Write {found[1]}{found[2]} or {found[1]},{found[2]}0."
        )

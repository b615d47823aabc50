"""The last cell of a workbook's row, which tells a cell that was edited from one that was not.

It names the campaign and the thing, and has a short hash of each cell beside it. So it holds
nothing that the row does not, and survives sorting, moving columns and saving as CSV.
"""

import re
from base64 import b32encode
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from hashlib import blake2s
from typing import Any, NamedTuple

from bot.common.errors import Refusal
from bot.common.names import clean
from bot.engine.tabs import Column, Tab
from bot.engine.views import GMView

_HEADING, _CELL, _OWNER = 3, 5, 8
_MARK = re.compile(rf"g(\w{{{_OWNER}}})_(-?[0-9]{{1,16}})_((?:\w{{{_HEADING + _CELL}}})+)")
_NUMBER = re.compile(r"\$?(\d{1,3}(?:,\d{3}){1,6}|\d{1,20})(\.\d{1,20})?(%?)")


class Mark(NamedTuple):
    owner: str
    """The campaign and the tab that it was written for."""
    id: int
    cells: Mapping[str, str]
    """For each cell that was filled in, its hash by that of its heading."""

    def __str__(self) -> str:
        return f"g{self.owner}_{self.id}_{''.join(map(''.join, self.cells.items()))}"

    def is_edited(self, column: Column[Any], text: str) -> bool:
        return self.cells.get(heading_key(column)) != (_cell_key(text) if text else None)


def campaign_key(campaign: GMView) -> str:
    """It stays through a move, and changes with an import. Anyone saw the command that it names."""
    return str(campaign.metadata.start_id)


def owner(campaign: str, tab: Tab[Any]) -> str:
    return _hash(f"{campaign} {tab.title}", _OWNER)


def mark(owner: str, id: int, cells: Mapping[Column[Any], str]) -> Mark:
    return Mark(owner, id, {heading_key(c): _cell_key(t) for c, t in cells.items() if t and c.read})


def read_mark(text: str) -> Mark:
    if not (found := _MARK.fullmatch(text)):
        raise Refusal("This is not as the bot wrote it. Put it back, or empty it.")
    pairs = re.findall(f"(.{{{_HEADING}}})(.{{{_CELL}}})", found[3])
    return Mark(found[1], int(found[2]), dict(pairs))


def is_mark(text: str) -> bool:
    return bool(_MARK.fullmatch(text))


def heading_key(column: Column[Any]) -> str:
    return _heading_key(column.heading)


@lru_cache(maxsize=1024)
def _heading_key(heading: str) -> str:
    return _hash(heading, _HEADING)


def _cell_key(text: str) -> str:
    """A spreadsheet that opens a CSV file turns $1,500 into 1500, and 50% into 0.5."""
    if found := _NUMBER.fullmatch(text := clean(text)):
        number = Decimal(found[1].replace(",", "") + (found[2] or "")) / (100 if found[3] else 1)
        text = str(number.normalize())
    return _hash(text, _CELL)


def _hash(text: str, length: int) -> str:
    return b32encode(blake2s(text.encode(), digest_size=5).digest())[:length].decode().lower()

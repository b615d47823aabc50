"""The accounts, as a CSV file for a spreadsheet."""

import codecs
import csv
import io
from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal

from bot.campaign.spreadsheet.workbook import ACCOUNTS_HEADER
from bot.common.quantities import DAY
from bot.common.spreadsheets import escaped
from bot.engine.events import Event
from bot.engine.views import PublicView, View
from bot.runtime import background
from bot.runtime.background import Steps
from bot.store import export, rows
from bot.store.export import Export
from db import ledger
from db.connection import Database
from db.ledger import LedgerRow

_ROOM_FOR_HEADINGS = 200


async def accounts(database: Database, view: PublicView, largest: int | None = None) -> Export:
    """Every change to the funds, oldest first. Balances are worked back from today's."""
    lines: list[bytes] = []
    balance, room = view.state.funds, (largest or export.LARGEST_FILE) - _ROOM_FOR_HEADINGS

    def add(entries: list[LedgerRow]) -> Steps[bool]:
        """Whether they all fitted."""
        nonlocal balance, room
        for number, event in _newest_first(entries):
            if event.money and not event.secret:
                line = _line(number, *_cells(view, event), f"{balance:.2f}")
                if (room := room - len(line)) < 0:
                    lines.append(_line("", "", "", "Brought forward", *[f"{balance:.2f}"] * 2))
                    return False
                lines.append(line)
                balance -= event.money
            yield
        return True

    async for entries in ledger.newest_first(database, view.channel, public=True):
        if not await background.run(add(entries)):
            return _file(lines, complete=False)
    return _file(lines, complete=True)


def _newest_first(entries: list[LedgerRow]) -> Iterator[tuple[int | None, Event]]:
    for row in entries:
        for batch in reversed(list(rows.event_batches(row.events))):
            for event in reversed(rows.EVENTS.validate_json(batch)):
                yield row.number, event


def _cells(view: View, event: Event) -> tuple[object, ...]:
    start, days = view.settings.start_date, event.at // DAY
    date = start + timedelta(days=days) if start else ""
    text = escaped(export.unfenced(view.word(event)))
    return days + 1, date, text, f"{event.money or Decimal(0):.2f}"


def _line(*cells: object) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().encode()


def _file(lines: list[bytes], *, complete: bool) -> Export:
    # Without the byte-order mark, Excel does not read UTF-8.
    return Export(
        b"".join((codecs.BOM_UTF8, _line(*ACCOUNTS_HEADER), *reversed(lines))), "csv", complete
    )

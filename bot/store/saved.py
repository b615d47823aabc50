"""Reading a GM's export. Nothing in the file is trusted."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from bot.campaign import importing
from bot.campaign.importing import Impossible
from bot.common.cards import FENCE
from bot.common.documents import AGAIN, TOO_DEEP, checking, is_json, read_json, require_size
from bot.common.errors import Refusal, quoted
from bot.common.names import clean
from bot.common.users import FORGOTTEN, NOBODY
from bot.dice.roll_under import Outcome
from bot.engine.events import ROLL, USER, Event, EventRoll, Importance
from bot.engine.fields import Balance, Id, Second, Snowflake
from bot.engine.parts import adapter
from bot.engine.records import Record
from bot.engine.references import references
from bot.engine.state import Metadata
from bot.engine.views import GMView
from bot.games.catalog import CATALOG
from bot.runtime import background
from bot.store import export, format_1, rows
from bot.store.anonymous import without
from bot.store.forgetting import LOWEST_USER, log_without
from db.ledger import LedgerRow

MOST_RECORDS = 10_000
DEEPEST_RECORD = 20
_MARKUP = re.compile(
    rf"({FENCE}(?:\*\*|<#[1-9][0-9]{{0,18}}>|<t:[0-9]{{1,12}}:F>){FENCE}|{USER}|{ROLL})"
)


def _sanitised(text: str) -> str:
    """A log line with nothing invisible, and no markup but what the bot's own lines have."""
    if text.isprintable():
        return text
    parts = _MARKUP.split(text)
    parts[::2] = ["".join(filter(str.isprintable, part)) for part in parts[::2]]
    return "".join(parts)


_Line = Annotated[str, Field(max_length=100_000), AfterValidator(_sanitised)]
_Kind = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z ]{0,39}$")]
_Number = Annotated[int, Field(ge=-(10**9), le=10**9)]
_Roll = tuple[str, Annotated[tuple[_Number, ...], Field(max_length=100)], _Number, _Number, Outcome]
_Event = tuple[
    Second,
    _Kind,
    Importance,
    _Line,
    tuple[Id, ...],
    tuple[Snowflake, ...],
    bool,
    Balance | None,
    _Roll | None,
]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    seq: int
    number: int | None
    actor: Snowflake
    at: Annotated[int, Field(ge=0, lt=2**40)]
    events: list[_Event] = Field(fail_fast=True)


class _File(BaseModel):
    records: list[tuple[str, dict[str, Any]]] = Field(max_length=MOST_RECORDS, fail_fast=True)
    log: list[Any]


@dataclass(frozen=True)
class Saved:
    records: Sequence[Record]
    log: Sequence[LedgerRow]
    booked: Decimal
    """The sum of the log's changes to the funds."""
    users: Sequence[int]
    """Everyone it names, starting with those to whom it gives a say."""

    @property
    def campaign(self) -> GMView:
        return GMView.of(CATALOG, 0, self.records)

    def among(self, members: Collection[int]) -> "Saved":
        """The same campaign, with everyone else forgotten."""
        gone = frozenset(self.users).difference(members)
        if not gone:
            return self
        records = [without(record, gone) for record in self.records]
        log = background.finish(log_without(self.log, gone))
        return Saved(records, log, self.booked, [user for user in self.users if user not in gone])


def read_saved(data: bytes, at: datetime) -> Saved:
    with checking("That export"):
        file = _File.model_validate(_document(data))
    records = [_record(kind, body) for kind, body in file.records]
    importing.check(CATALOG, records, at)
    metadata = GMView.of(CATALOG, 0, records).metadata
    log, booked, in_events = _log(file.log, metadata)
    named = [
        *(id for r in records if r is not metadata for to, id in references(r) if to == "user"),
        *metadata.members,
        *in_events,
    ]
    users = [user for user in dict.fromkeys(named) if user not in (NOBODY, FORGOTTEN)]
    if odd := [user for user in users if not LOWEST_USER <= user < 2**63]:
        raise Impossible(f"{odd[0]} is not the id of a Discord user")
    return Saved(records, log, booked, users)


def is_packed(data: bytes) -> bool:
    return data.startswith(b"\x1f\x8b")


def _document(data: bytes) -> object:
    if is_packed(data):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(export.LARGEST_UNPACKED + 1)
        except (OSError, EOFError, zlib.error):
            raise Refusal(f"That file is cut short or damaged. {AGAIN}") from None
    require_size(len(data), export.LARGEST_UNPACKED)
    document = read_json(data) if is_json(data) else None
    if not isinstance(document, dict) or "gadgeteer" not in document:
        raise Refusal(
            "That is not a campaign export. Attach the file that /campaign export gives a GM."
            " For a character sheet, use /character import."
        )
    if isinstance(version := document.get("format"), int) and version > export.FORMAT:
        raise Refusal("That export is from a newer Gadgeteer. Ask this bot's host to update it.")
    if document["gadgeteer"] == export.PLAYERS:
        raise Refusal(
            "That is a player's export, which has no secrets and cannot be imported."
            " Ask the campaign's GM for theirs."
        )
    if (document["gadgeteer"], version) == (export.FULL, 1):
        return format_1.upgrade_export(document)
    if (document["gadgeteer"], version) != (export.FULL, export.FORMAT):
        raise Impossible("it does not say what format it is in")
    return document


def _record(kind: str, body: dict[str, Any]) -> Record:
    if kind not in CATALOG.kinds:
        raise Refusal(
            f"That export has a kind of record that this bot does not know: {quoted(kind)}."
            " If it is from a newer Gadgeteer, ask this bot's host to update it."
        )
    with checking(f"One {kind} record in that export"):
        typed = json.dumps(_as_typed(body, DEEPEST_RECORD))
        record: Record = adapter(CATALOG.kinds[kind]).validate_json(typed, context=CATALOG)
        return record


def _as_typed(part: Any, depth: int) -> Any:
    """With its text tidied, as it would be if it were typed."""
    if depth < 0:
        raise Refusal(TOO_DEEP)
    if isinstance(part, dict):
        return {clean(key): _as_typed(item, depth - 1) for key, item in part.items()}
    if isinstance(part, list):
        return [_as_typed(item, depth - 1) for item in part]
    return clean(part) if isinstance(part, str) else part


def _log(entries: list[Any], metadata: Metadata) -> tuple[list[LedgerRow], Decimal, list[int]]:
    """Its rows, the sum of its changes to the funds, and everyone whom it names."""
    log: list[LedgerRow] = []
    users: list[int] = []
    seq, number, booked = 0, 0, Decimal(0)
    for place, raw in enumerate(entries, 1):
        with checking(f"Entry {place:,} of that export's log"):
            entry = _Entry.model_validate(raw)
        events = [
            Event(*event[:-1], EventRoll(*roll) if (roll := event[-1]) else None)
            for event in entry.events
        ]
        if any(event.roll and event.roll.style not in CATALOG.rolls for event in events):
            raise Impossible(f"entry {place:,} of its log has an unknown kind of roll")
        users += (entry.actor, *(user for event in events for user in event.users))
        public = any(not event.secret for event in events)
        if (
            not seq < entry.seq <= metadata.entries
            or public != (entry.number is not None)
            or (entry.number is not None and not number < entry.number <= metadata.public_entries)
        ):
            raise Impossible(f"entry {place:,} of its log is wrongly numbered")
        if any(event.secret and event.money for event in events):
            raise Impossible(f"entry {place:,} of its log moves the funds in secret")
        seq, number = entry.seq, entry.number or number
        booked += sum(event.money for event in events if event.money)
        row = rows.entry_row(seq, entry.number, f"import {seq}", entry.actor, entry.at, events)
        log.append(background.finish(row))
    return log, booked, users

"""Records, events and posts, to and from the JSON that rows hold."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from bot.campaign.card import Card, Post
from bot.campaign.events import Event
from bot.campaign.records import Record
from bot.campaign.road import kinds
from bot.campaign.undo import Entry, Reversal
from db.ledger import LedgerRow

SECRETS_KEPT = 20

EVENTS = TypeAdapter(list[Event])
POST = TypeAdapter(Post)
CARD = TypeAdapter(Card)


@cache
def adapter(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(kinds()[kind])


def load(kind: str, body: str) -> Record:
    record: Record = adapter(kind).validate_json(body)
    return record


def dump(record: Record) -> str:
    return adapter(record.kind).dump_json(record).decode()


def dump_overwritten(changes: Iterable[tuple[Record | None, Record | None]]) -> str | None:
    """What undo needs: each changed record as it was, or null if it is new."""
    parts = [
        f'["{record.kind}",{record.id},{dump(old) if old else "null"}]'
        for old, new in changes
        if (record := old or new) and record.undoable
    ]
    return f"[{','.join(parts)}]" if parts else None


def load_reversal(row: LedgerRow, overwritten: str) -> Reversal:
    parts = json.loads(overwritten)
    return Reversal(
        load_entry(row),
        restore=[adapter(kind).validate_python(body) for kind, _, body in parts if body],
        remove=[(kinds()[kind], id) for kind, id, body in parts if not body],
    )


def load_entry(row: LedgerRow) -> Entry:
    return Entry(row.seq, row.number, row.actor, EVENTS.validate_json(row.events))


def entry_row(
    seq: int, number: int | None, key: str, actor: int, at: int, events: list[Event]
) -> LedgerRow:
    secrets = _dump_secrets(events)
    dumped = EVENTS.dump_json(events).decode()
    return LedgerRow(seq, number, key, actor, at, secrets, _about(events), dumped)


def _about(events: Sequence[Event]) -> str:
    """Each record that the events mention, and whether any that players see does."""
    about = {id: False for event in events if event.secret for id in event.about}
    about |= {id: True for event in events if not event.secret for id in event.about}
    return json.dumps(about)


def _dump_secrets(events: Sequence[Event]) -> str | None:
    latest = [event for event in events if event.secret][-SECRETS_KEPT:]
    return EVENTS.dump_json(latest).decode() if latest else None

"""Records, events and posts, to and from the JSON that rows hold."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import starmap

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from bot.common.cards import Card, Post
from bot.engine.events import Event
from bot.engine.parts import adapter
from bot.engine.records import Record
from bot.engine.transaction import Key
from bot.engine.undo import Entry, Reversal
from bot.games.catalog import CATALOG
from bot.runtime.background import Steps, listing
from bot.store.restoring import restorer
from db.ledger import LedgerRow

SECRETS_KEPT = 20
# One advance can log megabytes, and no other thread runs during a single parse or dump.
BATCH_EVENTS = 500
BATCH_CHARACTERS = 50_000
# No text can hold this, since a text's quotes are escaped and its last is followed by a comma.
_BETWEEN_EVENTS = re.compile(r'\],\[[0-9]+,"[a-z]')

# Made at the start, so that a field of a type that cannot be restored is found then.
_RESTORERS = {kind: restorer(record) for kind, record in CATALOG.kinds.items()}

EVENTS = TypeAdapter(list[Event])
POST = TypeAdapter(Post)
CARD = TypeAdapter(Card)


def load(kind: str, body: str) -> Record:
    record: Record = _RESTORERS[kind](from_json(body))
    return record


def dump(record: Record) -> str:
    return adapter(type(record)).dump_json(record).decode()


def dump_overwritten(changes: Iterable[tuple[Record | None, Record | None]]) -> Steps[str | None]:
    """What undo needs: each changed record as it was, or null if it is new."""
    versions = (((type(r), r.id), old) for old, new in changes if (r := old or new) and r.undoable)
    parts = yield from listing(starmap(_dump_version, versions))
    return f"[{','.join(parts)}]" if parts else None


def dump_versions(versions: Iterable[tuple[Key, Record | None]]) -> str:
    return f"[{','.join(starmap(_dump_version, versions))}]"


def _dump_version(key: Key, old: Record | None) -> str:
    return f'["{key[0].kind}",{key[1]},{dump(old) if old else "null"}]'


def load_versions(overwritten: str) -> Iterator[tuple[Key, Record | None]]:
    parts = json.loads(overwritten, object_hook=lambda parsed: parsed)  # Lets other threads run.
    for kind, id, body in parts:
        yield (CATALOG.kinds[kind], id), body and _RESTORERS[kind](body)


def load_reversal(row: LedgerRow, overwritten: str) -> Steps[Reversal]:
    events = yield from listing(load_events(row.events))
    versions = yield from listing(load_versions(overwritten))
    return Reversal(
        Entry(row.seq, row.number, row.actor, events),
        restore=[old for _, old in versions if old],
        remove=[key for key, old in versions if not old],
    )


def load_events(stored: str) -> Iterator[Event]:
    """Parsed only as they are needed."""
    for batch in event_batches(stored):
        yield from EVENTS.validate_json(batch)


def skim_events(batch: str) -> Iterator[Event]:
    """With their fields still in JSON's types, to pick out those that are worth validating."""
    return map(Event._make, from_json(batch))


def event_batches(stored: str) -> Iterator[str]:
    """A stored list of events, as several short lists."""
    start = 1
    while boundary := _BETWEEN_EVENTS.search(stored, start + BATCH_CHARACTERS):
        comma = boundary.start() + 1
        yield f"[{stored[start:comma]}]"
        start = comma + 1
    yield f"[{stored[start:]}"


def joined(batches: Iterable[str]) -> str:
    """The one stored list that `event_batches` would divide into these."""
    return f"[{','.join(batch[1:-1] for batch in batches)}]"


def entry_row(
    seq: int, number: int | None, key: str, actor: int, at: int, events: list[Event]
) -> Steps[LedgerRow]:
    batches: list[str] = []
    secrets: list[Event] = []
    about: dict[int, bool] = {}  # Each record mentioned, and whether players saw it mentioned.
    for start in range(0, len(events), BATCH_EVENTS):
        batch = events[start : start + BATCH_EVENTS]
        batches.append(EVENTS.dump_json(batch).decode())
        secrets = [*secrets, *(event for event in batch if event.secret)][-SECRETS_KEPT:]
        about |= {id: False for e in batch if e.secret for id in e.about if id not in about}
        about |= {id: True for e in batch if not e.secret for id in e.about}
        yield
    latest = EVENTS.dump_json(secrets).decode() if secrets else None
    return LedgerRow(seq, number, key, actor, at, latest, to_json(about).decode(), joined(batches))

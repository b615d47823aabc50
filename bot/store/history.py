"""The log, a page at a time. No page costs more for the campaign being old."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.events import Event
from bot.engine.undo import Entry
from bot.runtime import background
from bot.runtime.background import Steps
from bot.store import rows
from db import ledger
from db.connection import Database

LINES_A_PAGE = 20


class Place(NamedTuple):
    """An entry, and how many of its lines are behind the reader.

    A player's place counts public entries alone, so that it shows no gaps where secrets are.
    """

    entry: int = ledger.NEWEST
    skip: int = 0


class Page(NamedTuple):
    entries: list[Entry]
    older: Place | None


async def page(
    database: Database, campaign: int, place: Place, *, for_gm: bool, about: Sequence[int] = ()
) -> Page:
    """The newest entries from `place` back, with only the events that the reader may see."""
    up_to = place.entry
    if not for_gm and up_to != ledger.NEWEST:
        up_to = await ledger.seq_of(database, campaign, place.entry)
    room, skip = LINES_A_PAGE, place.skip
    shown: list[Entry] = []
    async for batch in ledger.newest_first(
        database, campaign, up_to=up_to, at_once=LINES_A_PAGE + 1, public=not for_gm, about=about
    ):
        for row in batch:
            here = row.seq if for_gm else row.number or 0
            if not room:
                return Page(shown, Place(here))
            # Ticks are large, so only as much is parsed as the page has room for.
            events = await background.run(_some(row.events, skip, room + 1, for_gm, set(about)))
            shown.append(Entry(row.seq, row.number, row.actor, events[:room]))
            if len(events) > room:
                return Page(shown, Place(here, skip + room))
            room, skip = room - max(len(events), 1), 0
    return Page(shown, None)


async def public_events(
    database: Database, campaign: int, number: int, start: int
) -> tuple[list[Event], int]:
    """A page of what players saw of one entry, and how many events they saw in all."""
    seq = await ledger.seq_of(database, campaign, number)
    found = await ledger.latest(database, campaign, up_to=seq, limit=1, public=True)
    events = (event for row in found for event in rows.load_events(row.events))

    def count() -> Steps[tuple[list[Event], int]]:
        shown, seen = [], 0
        for event in events:
            if not event.secret:
                if start <= seen < start + LINES_A_PAGE:
                    shown.append(event)
                seen += 1
            yield
        return shown, seen

    return await background.run(count())


async def recent_secrets(database: Database, campaign: int) -> list[Event]:
    """The latest secret events, newest entry first."""
    events: list[Event] = []
    for secrets in await ledger.latest_secrets(database, campaign, LINES_A_PAGE):
        events += rows.EVENTS.validate_json(secrets)
        if len(events) >= LINES_A_PAGE:
            break
    return events


def _some(stored: str, skip: int, count: int, for_gm: bool, about: set[int]) -> Steps[list[Event]]:
    """Up to `count` of the events that the reader may see, after the first `skip` of them."""
    found: list[Event] = []
    for batch in rows.event_batches(stored):
        events = [e for e in rows.skim_events(batch) if _shows(e, for_gm, about)]
        found += rows.EVENTS.validate_python(events[skip : skip + count - len(found)])
        skip = max(skip - len(events), 0)
        if len(found) >= count:
            break
        yield
    return found


def _shows(event: Event, for_gm: bool, about: set[int]) -> bool:
    concerns = not about or not about.isdisjoint(event.about)
    return concerns and (for_gm or not event.secret)

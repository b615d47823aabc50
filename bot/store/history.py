"""The log, a page at a time. No page costs more for the campaign being old."""

from typing import NamedTuple

from bot.campaign.events import Event
from bot.campaign.undo import Entry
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
    database: Database, campaign: int, place: Place, *, for_gm: bool, about: int | None = None
) -> Page:
    """The newest entries from `place` back, with only the events that the reader may see."""
    up_to = place.entry
    if not for_gm and up_to != ledger.NEWEST:
        up_to = await ledger.seq_of(database, campaign, place.entry)
    room, skip = LINES_A_PAGE, place.skip
    shown: list[Entry] = []
    # Ticks are large, so only as many entries are parsed as the page has room for.
    for row in await ledger.latest(
        database, campaign, up_to=up_to, limit=LINES_A_PAGE + 1, public=not for_gm, about=about
    ):
        here = row.seq if for_gm else row.number or 0
        if not room:
            return Page(shown, Place(here))
        entry = rows.load_entry(row)
        events = [e for e in entry.events if _shows(e, for_gm, about)][skip:]
        shown.append(entry._replace(events=events[:room]))
        if len(events) > room:
            return Page(shown, Place(here, skip + room))
        room, skip = room - max(len(events), 1), 0
    return Page(shown, None)


async def public_events(database: Database, campaign: int, number: int) -> list[Event]:
    """Everything that players saw of one entry."""
    seq = await ledger.seq_of(database, campaign, number)
    found = await ledger.latest(database, campaign, up_to=seq, limit=1, public=True)
    return [event for row in found for event in rows.load_entry(row).events if not event.secret]


async def recent_secrets(database: Database, campaign: int) -> list[Event]:
    """The latest secret events, newest entry first."""
    events: list[Event] = []
    for secrets in await ledger.latest_secrets(database, campaign, LINES_A_PAGE):
        events += rows.EVENTS.validate_json(secrets)
        if len(events) >= LINES_A_PAGE:
            break
    return events


def _shows(event: Event, for_gm: bool, about: int | None) -> bool:
    return (for_gm or not event.secret) and (about is None or about in event.about)

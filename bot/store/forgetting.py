"""Taking a user out of every campaign, and leaving the campaigns playable."""

import asyncio
from collections.abc import Iterable, Set
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from bot.campaign import namesakes
from bot.common.cards import Card, Post
from bot.common.users import FORGOTTEN
from bot.engine.characters import Character
from bot.engine.records import Record
from bot.engine.views import GMView
from bot.runtime import background
from bot.runtime.background import Steps, listing
from bot.store import rows
from bot.store.anonymous import event_without, without
from bot.store.receipts import RECEIPT
from bot.store.store import Store
from db import bulk, drafts, ledger, privacy, seen_roles
from db.ledger import LedgerRow

LOWEST_USER = 10**12
"""Discord's ids are far above this, so none can be mistaken for a figure of the game."""

_ADAPTERS: dict[str, TypeAdapter[Any]] = {
    "outbox": rows.POST,
    "saved_replies": rows.CARD,
    "receipts": RECEIPT,
}


async def forget(store: Store, user: int, at: datetime) -> list[int]:
    """Returns the campaigns that named the user."""
    database, tried, changed = store.database, set[int](), set[int]()
    # A campaign that moves meanwhile has a new id, so ask until there are no more.
    while ids := sorted({*await privacy.campaigns_naming(database, user)} - tried):
        tried.update(ids)
        for id in ids:
            async with store.lock(id):
                if id in store.known:
                    await _forget_in(store, id, user, at)
                    changed.add(id)
    changed.update(await seen_roles.forget(database, user), await drafts.forget(database, user))
    if changed:
        await privacy.empty_journal(database)
    return sorted(changed)


async def _forget_in(store: Store, id: int, user: int, at: datetime) -> None:
    campaign = await store.load(id)
    notice = _notice(campaign, user)
    # The log goes first, so the campaign is found again if this is cut short.
    async for entries in ledger.newest_first(store.database, id):
        kept = await background.run(log_without(entries, {user}))
        if altered := [new for old, new in zip(entries, kept, strict=True) if new != old]:
            await bulk.rewrite(store.database, id, altered)
    found = await privacy.rows_naming(store.database, id, user)
    cleared = await background.run(listing(_row_without(user, row) for row in found))
    cleared += await asyncio.to_thread(_told_apart, campaign, cleared)
    post = (int(at.timestamp()), rows.POST.dump_json(notice).decode()) if notice else None
    try:
        await privacy.forget(store.database, id, user, cleared, post)
    finally:
        store.evict(id)


def log_without(entries: Iterable[LedgerRow], users: Set[int]) -> Steps[list[LedgerRow]]:
    def cleared(stored: str) -> str:
        if not any(str(user) in stored for user in users):  # Most need not even be parsed.
            return stored
        events = [event_without(event, users) for event in rows.EVENTS.validate_json(stored)]
        return rows.EVENTS.dump_json(events).decode()

    log = []
    for row in entries:
        events = rows.joined((yield from listing(map(cleared, rows.event_batches(row.events)))))
        actor = FORGOTTEN if row.actor in users else row.actor
        secrets = row.secrets and cleared(row.secrets)
        log.append(row._replace(actor=actor, secrets=secrets, events=events))
    return log


def _row_without(user: int, row: privacy.Row) -> privacy.Row:
    if row.table == "records":
        body = rows.dump(without(rows.load(str(row.key[0]), row.body), {user}))
    elif row.table == "undo":
        body = rows.dump_versions(
            (key, without(old, {user})) for key, old in rows.load_versions(row.body)
        )
    else:
        adapter = _ADAPTERS[row.table]
        body = adapter.dump_json(without(adapter.validate_json(row.body), {user})).decode()
    return row._replace(body=body)


def _told_apart(campaign: GMView, changed: list[privacy.Row]) -> list[privacy.Row]:
    """New names for the things that these rows would leave with the same one."""
    edited = (rows.load(str(row.key[0]), row.body) for row in changed if row.table == "records")
    after = campaign.holding_only((*campaign.all(Record), *edited))
    return [privacy.Row("records", (t.kind, t.id), rows.dump(t)) for t in namesakes.renamed(after)]


def _notice(campaign: GMView, user: int) -> Post | None:
    """What the table needs to know to carry on."""
    lines = []
    if theirs := [person.name for person in campaign.public.all(Character) if person.owner == user]:
        lines.append(
            f"The player of {', '.join(theirs)} has left."
            " A GM acts for them, or hands them on with /character give."
        )
    if campaign.state.gms == (user,):
        lines.append("The GM has left. A server manager can name another with /campaign add-gm.")
    elif campaign.is_gm(user):
        lines.append("One of the GMs has left.")
    return Post(card=Card(title=campaign.state.name, lines=tuple(lines))) if lines else None

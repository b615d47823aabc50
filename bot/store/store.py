"""Every campaign, with the locks, the cache and the commit that each change goes through."""

import asyncio
import sqlite3
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, Self, TypeVar
from weakref import WeakValueDictionary

from bot.campaign.links import Links, linked
from bot.campaign.pipeline import Operation, OperationResult, run_operation
from bot.common.cards import Post
from bot.common.errors import NoCampaign, Refusal
from bot.common.users import NOBODY
from bot.engine import undo
from bot.engine.shares import pseudonym
from bot.engine.stale import require_fresh
from bot.engine.state import GMChannel, Metadata, Schedule
from bot.engine.transaction import Context, RandomSources, Transaction
from bot.engine.views import GMView
from bot.games.catalog import CATALOG
from bot.runtime import background
from bot.runtime.background import listing
from bot.store import format_1, rows, storage
from bot.store.receipts import RECEIPT, Receipt, Receipts, Unanswered
from db import bulk, campaigns, ledger, links, privacy
from db.campaigns import Change, NewCampaign, RecordRow
from db.connection import Database
from db.receipts import ReceiptRow

T = TypeVar("T")
BeforeCommit = Callable[[OperationResult[Any]], Awaitable[Receipt]]
"""An interaction's last chance to call a change off. Its id is the change's key."""

CACHED_CAMPAIGNS = 200
RECORDS_AT_ONCE = 100
MANY_RECORDS = 300
NO_CAMPAIGN = "There is no campaign in this channel.", "Start one with /campaign start."


def destination(campaign: GMView, post: Post) -> int:
    """The channel that a post is owed to."""
    gm_channel = campaign.maybe(GMChannel)
    return gm_channel.channel if gm_channel and post.secret else campaign.channel


class Store:
    def __init__(self, database: Database, dice: RandomSources, known: set[int]) -> None:
        self.database = database
        self.dice = dice
        self.receipts = Receipts(database)
        self.known = known
        """The channel of every campaign."""
        self.links: dict[int, int] = {}
        """The campaign that each linked channel or category plays in."""
        self.in_use: set[int] = set()
        """Campaigns in which someone has been answered lately. The ticker stores and clears it."""
        self._cache: OrderedDict[int, GMView] = OrderedDict()
        self.undoable: set[int] = set()
        """Cached campaigns that are known to have a change to undo."""
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @classmethod
    async def open(cls, path: Path, dice: RandomSources) -> Self:
        database = await Database.open(path, {1: format_1.upgrade_database})
        for log in await bulk.orphans(database):
            await bulk.erase(database, log)
            await privacy.empty_journal(database)
        store = cls(database, dice, await campaigns.ids(database))
        store.links = await links.campaigns_by_channel(database)
        return store

    async def close(self) -> None:
        await self.database.close()

    def lock(self, id: int) -> asyncio.Lock:
        return self._locks.setdefault(id, asyncio.Lock())

    def evict(self, id: int) -> None:
        """Forget the cached copy, after changing a campaign's rows by other means."""
        self._cache.pop(id, None)
        self.undoable.discard(id)

    def cached(self, id: int) -> GMView | None:
        return self._cache.get(id)

    async def campaign(self, id: int) -> GMView:
        """As last committed. It waits for an operation only if the campaign must be loaded."""
        if (campaign := self._cache.get(id)) is not None:
            return campaign
        async with self.lock(id):
            return await self.load(id)

    async def act(
        self,
        id: int,
        operation: Operation[T],
        *,
        key: str,
        at: datetime,
        user: int = NOBODY,
        announce: bool = False,
        bulky: bool = False,
        before_commit: BeforeCommit | None = None,
        then: Callable[[sqlite3.Connection], None] | None = None,
    ) -> OperationResult[T]:
        """Run one operation and commit it whole. A `key` used before raises `Replay`.

        A `bulky` one is a GM's, and needs room under the storage limits.
        """
        async with self.lock(id):
            campaign = await self.load(id)
            if bulky and campaign.is_gm(user):
                await storage.require_room(self.database, id, user)
            done = await self._run(campaign, operation, at, user, announce=announce, bulky=bulky)
            return await self._commit(done, key, at, user, before_commit, bulky=bulky, then=then)

    @asynccontextmanager
    async def held(self, id: int) -> AsyncIterator[GMView]:
        """A campaign that nothing else can change until the block ends."""
        async with self.lock(id):
            yield await self.load(id)

    async def create(
        self,
        id: int,
        guild: int,
        operation: Operation[T],
        *,
        key: str,
        at: datetime,
        user: int,
        log: Sequence[ledger.LedgerRow] = (),
        replacing: int | None = None,
        before_commit: BeforeCommit | None = None,
    ) -> OperationResult[T]:
        """The operation that starts a campaign, after the `log` that it brings from elsewhere.

        One that is running is replaced only by its own GM, with its `start_id` as `replacing`.
        Its links stay, since they are the channel's.
        """
        kept: Links | None = None

        def start(tx: Transaction) -> T:
            if kept:
                tx.put(kept)
            return operation(tx)

        async with self.lock(id):
            if id in self.known:
                running = await self.load(id)
                if running.metadata.start_id != replacing or not running.is_gm(user):
                    name = running.state.name
                    raise Refusal(f"{name} is already running here. See /campaign status.")
                kept = running.maybe(Links)
            stored = await ledger.packed(log)
            if size := await bulk.size(stored):
                await storage.require_room(self.database, id, user, importing=size)
            done = await self._run(GMView.of(CATALOG, id, []), start, at, user, bulky=bool(log))
            # The log goes in first, so that a running campaign outlives an import that fails.
            old = await bulk.log_of(self.database, id) if id in self.known else None
            large = log or len(done.changes) > RECORDS_AT_ONCE
            new = await bulk.new_log(self.database) if large else None
            try:
                if new:
                    await bulk.fill(self.database, new, stored)
                new_campaign = NewCampaign(guild, new, size)
                await self._commit(
                    done, key, at, user, before_commit, bulky=True, new_campaign=new_campaign
                )
                self.known.add(id)
            finally:
                # Of the two, `erase` spares whichever is now the campaign's.
                for each in filter(None, (old, new)):
                    await bulk.erase(self.database, each)
            return done

    async def delete(self, id: int) -> None:
        """Erase a campaign whose lock the caller holds."""
        log = await bulk.log_of(self.database, id)
        await campaigns.delete(self.database, id)
        self.known.discard(id)
        self.relink(id, ())
        self.in_use.discard(id)
        self.evict(id)
        if log:
            await bulk.erase(self.database, log)
        await privacy.empty_journal(self.database)

    def relink(self, id: int, channels: Sequence[int]) -> None:
        """Make these the channels that are linked to a campaign."""
        for channel in [channel for channel, to in self.links.items() if to == id]:
            del self.links[channel]
        self.links.update(dict.fromkeys(channels, id))

    async def last_change(self, id: int) -> undo.Reversal:
        if (found := await ledger.last_change(self.database, id)) is None:
            raise Refusal("There is nothing left to undo. Undo reaches back 50 actions.")
        return await background.run(rows.load_reversal(*found))

    async def undo(
        self, id: int, seq: int, *, key: str, at: datetime, user: int, before_commit: BeforeCommit
    ) -> OperationResult[None]:
        """Reverse entry `seq`, if it is still the last one that changed anything."""
        async with self.lock(id):
            campaign = await self.load(id)
            reversal = await self.last_change(id)

            def operation(tx: Transaction) -> None:
                undo.undo(tx, reversal)
                require_fresh(
                    seq,
                    reversal.entry.seq,
                    "The campaign has changed since that preview. Run /gm undo again.",
                )

            done = await self._run(campaign, operation, at, user, announce=True)
            return await self._commit(done, key, at, user, before_commit, undoes=seq)

    async def load(self, id: int) -> GMView:
        """For a caller who holds the campaign's lock."""
        if (campaign := self._cache.get(id)) is not None:
            return campaign
        if id not in self.known:
            raise NoCampaign(*NO_CAMPAIGN)
        stored = await campaigns.records(self.database, id)
        records = await background.run(listing(rows.load(kind, body) for kind, body in stored))
        return self._keep(GMView.of(CATALOG, id, records))

    def _keep(self, campaign: GMView) -> GMView:
        self._cache[campaign.channel] = campaign
        self._cache.move_to_end(campaign.channel)
        if len(self._cache) > CACHED_CAMPAIGNS:
            self.evict(next(iter(self._cache)))
        return campaign

    async def _run(
        self,
        campaign: GMView,
        operation: Operation[T],
        at: datetime,
        user: int,
        *,
        announce: bool = False,
        bulky: bool = False,
    ) -> OperationResult[T]:
        """A `bulky` operation can make a small campaign large in one step."""
        steps = run_operation(
            campaign, operation, Context(user=user, at=at, dice=self.dice), announce=announce
        )
        return await background.run(steps, heavy=bulky or campaign.size > MANY_RECORDS)

    async def _commit(
        self,
        done: OperationResult[T],
        key: str,
        at: datetime,
        user: int,
        before_commit: BeforeCommit | None,
        *,
        bulky: bool = False,
        new_campaign: NewCampaign | None = None,
        undoes: int | None = None,
        then: Callable[[sqlite3.Connection], None] | None = None,
    ) -> OperationResult[T]:
        if not done.changes:
            return done
        receipt = await before_commit(done) if before_commit else None
        campaign, changes = done.campaign, done.changes
        body = RECEIPT.dump_json(receipt).decode() if receipt else None
        metadata, next_tick = campaign.get(Metadata), campaign.schedule.next_tick
        number = metadata.public_entries if done.public else None
        entry = rows.entry_row(
            metadata.entries, number, key, user, int(at.timestamp()), done.events
        )
        dumped = (RecordRow(new.kind, new.id, rows.dump(new)) for _, new in changes if new)
        written = await background.run(listing(dumped))
        if new_campaign and new_campaign.log:
            await bulk.fill_records(self.database, new_campaign.log, written)
            written = []
        named_before = (old.named for old, _ in changes if isinstance(old, Metadata))
        overwritten = rows.dump_overwritten(changes if done.undoable and not new_campaign else ())
        (stored,) = await ledger.packed([await background.run(entry)])
        change = Change(
            campaign=campaign.channel,
            entry=stored,
            written=written,
            removed=[(old.kind, old.id) for old, new in changes if old and not new],
            newly_named=metadata.named.difference(*named_before),
            overwritten=await background.run(overwritten),
            posts=[
                (destination(campaign, post), rows.POST.dump_json(post).decode())
                for post in done.posts
            ],
            new_campaign=new_campaign,
            rescheduled=any(isinstance(new, Schedule) for _, new in changes),
            next_tick=int(next_tick.timestamp()) if next_tick else None,
            undoes=undoes,
            changes_board=done.changes_board,
            receipt=ReceiptRow(int(key), campaign.channel, body) if body else None,
            charged_to=pseudonym(user) if bulky else None,
            then=then,
        )
        try:
            await campaigns.commit(self.database, change)
        except BaseException:
            # A commit that was interrupted may still have happened.
            self.evict(campaign.channel)
            raise
        self._keep(campaign)
        if change.overwritten:
            self.undoable.add(campaign.channel)
        elif new_campaign or undoes is not None:
            self.undoable.discard(campaign.channel)
        if any(isinstance(new, Links) for _, new in changes):
            self.relink(campaign.channel, linked(campaign))
        if receipt:
            self.receipts.unanswered[int(key)] = Unanswered(receipt, at)
        return done

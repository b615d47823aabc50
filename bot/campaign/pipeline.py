"""The one pipeline for every change: the operation, then the clock, then what the table is owed."""

import re
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from bot.campaign.digest import digest, news, pings_for, raised_by, secrets_card
from bot.common.cards import Card, Post
from bot.common.users import NOBODY
from bot.engine import clock, consent, shares, stops
from bot.engine.events import Event
from bot.engine.fields import unchecked
from bot.engine.records import Record
from bot.engine.references import texts
from bot.engine.state import GMChannel
from bot.engine.transaction import Context, Transaction
from bot.engine.views import GMView
from bot.engine.work import reconsider

T = TypeVar("T")
Operation = Callable[[Transaction], T]

_MENTION = re.compile(r"<@!?([0-9]{13,18}|[1-8][0-9]{18})>")


@dataclass(frozen=True, kw_only=True)
class OperationResult(Generic[T]):
    result: T
    campaign: GMView
    changes: list[tuple[Record | None, Record | None]]
    events: list[Event]
    own_events: list[Event]
    """Those of the operation itself, without what the clock went on to do."""
    news: Card
    posts: list[Post]
    undoable: bool

    @property
    def public(self) -> bool:
        return any(not event.secret for event in self.events)

    @property
    def changes_board(self) -> bool:
        """Whether it may have. A secret change never does."""
        return any(not record.hidden for change in self.changes for record in change if record)


def run_operation(
    campaign: GMView, operation: Operation[T], context: Context, *, announce: bool = False
) -> Generator[None, None, OperationResult[T]]:
    """Work out one operation, in short steps between which the caller may pause it.

    With `announce`, the operation's public news is posted, since no public reply will carry it.
    A long operation is itself a generator, so that it too can be paused.
    """
    tx = Transaction(campaign, context)
    result = operation(tx)
    if isinstance(result, Generator):
        result = yield from result
    yield from reconsider(tx)
    yield from consent.drop_impossible(tx, tell=True)
    own_events, own_posts, raised = list(tx.events), tx.posts, raised_by(tx)
    own_news = news(tx.public, own_events, raised)
    must_act = pings_for(tx, raised)
    own_news = replace(own_news, pings=shares.spend_pings(tx, must_act))
    # They may be unable to read a linked channel, so they are pinged in the campaign's own.
    ping_by_post = tx.in_linked_channel and bool(must_act)
    tx.posts = [Post(card=own_news)] if (announce or ping_by_post) and own_news.lines else []
    if ping_by_post:
        own_news = replace(own_news, pings=())

    stops.note(tx)
    if clock.can_run(tx):
        yield from clock.run(tx)
        stops.note(tx)
        yield from consent.drop_impossible(tx, tell=False)
        number = tx.metadata.public_entries + 1
        if card := digest(tx.public, tx.events[len(own_events) :], number):
            tx.posts.append(Post(card=replace(card, pings=_digest_pings(tx))))
    tx.posts += own_posts
    if tx.maybe(GMChannel) and (card := secrets_card(tx, tx.events)):
        tx.posts.append(Post(card=card, secret=True))

    if tx.events or tx.posts or tx.changes():
        _count_entry(tx)
    return OperationResult(
        result=result,
        campaign=tx.finished(),
        changes=tx.changes(),
        events=tx.events,
        own_events=own_events,
        news=own_news,
        posts=[_numbered(tx, post) for post in tx.posts],
        undoable=tx.undoable,
    )


def _digest_pings(tx: Transaction) -> tuple[int, ...]:
    """A player who has just let the clock go on is pinged too, if it stops for them again."""
    asked = (decision for record in clock.holding(tx) for decision in tx.public.decisions(record))
    again = any(decision.who == tx.user for decision in asked)
    own = (tx.user,) if again and tx.user != NOBODY and not tx.is_gm(tx.user) else ()
    return (*pings_for(tx, raised_by(tx)), *own)


def _count_entry(tx: Transaction) -> None:
    """Number the log entry, and note the users that it brings into the campaign's data."""
    metadata = tx.metadata
    public = any(not event.secret for event in tx.events)
    newcomers = sorted({tx.user, *tx.met} - {NOBODY, *metadata.members})
    strangers = _mentioned(tx) - {*metadata.members, *newcomers, *metadata.mentioned}
    used = public and tx.user != NOBODY
    tx.put(
        unchecked(
            metadata,
            entries=metadata.entries + 1,
            public_entries=metadata.public_entries + public,
            members=(*metadata.members, *newcomers),
            mentioned=(*metadata.mentioned, *sorted(strangers)),
            idle_ticks=0 if used else metadata.idle_ticks,
        )
    )


def _mentioned(tx: Transaction) -> set[int]:
    """Whom the events name, and whose mentions the user has typed into anything."""
    named = {user for event in tx.events for user in event.users}
    if tx.user == NOBODY:
        return named
    changed = tuple(new for _, new in tx.changes() if new and new.undoable)
    typed = (*(event.sentence for event in tx.events), *texts(changed))
    return named | {int(id) for text in typed if "<@" in text for id in _MENTION.findall(text)}


def _numbered(tx: Transaction, post: Post) -> Post:
    """Mark a post with its log entry. After a crash, that tells whether it already went out."""
    metadata = tx.metadata
    number = f"GM log {metadata.entries}" if post.secret else f"Log {metadata.public_entries}"
    footer = f"{post.card.footer} · {number}" if post.card.footer else number
    return replace(post, card=replace(post.card, footer=footer))

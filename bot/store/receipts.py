"""Changes whose answers have not arrived. Whoever made one is likely to send it again."""

import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from pydantic import TypeAdapter

from bot.common.cards import Card
from db import receipts
from db.connection import Database

REMEMBERED = timedelta(hours=1)
GIVEN_UP_AFTER = 3000 << 22
"""Three seconds, as the difference between two ids, whose high bits count milliseconds."""


@dataclass(frozen=True, kw_only=True)
class Receipt:
    """What a change did. It is committed with the change, in case its answer is lost."""

    user: int
    channel: int
    campaign: int
    command: str
    """A digest of what the user sent."""
    private: bool
    card: Card


RECEIPT = TypeAdapter(Receipt)


@dataclass
class Unanswered:
    receipt: Receipt
    since: datetime
    lost: bool = False
    repeat: Callable[[Any], Awaitable[None]] | None = None
    """Makes the change again, for the interaction in which the user says that they mean it."""


class Receipts:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.unanswered: dict[int, Unanswered] = {}
        """By the id of the interaction."""

    async def load(self, now: datetime) -> list[int]:
        """Take up where the last process left off. Returns the answers that it never sent."""
        since = int((now - REMEMBERED).timestamp())
        rows = await receipts.outstanding(self._database, rerouted_since=since)
        for row in rows:
            receipt = RECEIPT.validate_json(row.body)
            self.unanswered[row.interaction] = Unanswered(receipt, now, lost=True)
        return [row.interaction for row in rows if row.rerouted_at is None]

    def repeated_by(self, sent: int, receipt: Receipt, now: datetime) -> int | None:
        """An earlier interaction that was the same, and whose sender cannot know that it worked."""
        for interaction, earlier in list(self.unanswered.items()):
            given_up = earlier.lost or sent - interaction > GIVEN_UP_AFTER
            if now - earlier.since > REMEMBERED:
                if earlier.lost:  # Any other is on its way, and `settle` must still find it.
                    del self.unanswered[interaction]
            elif given_up and _same(earlier.receipt, receipt):
                return interaction
        return None

    async def settle(self, interaction: int) -> None:
        """The user has heard."""
        if self.unanswered.pop(interaction, None):
            with suppress(sqlite3.OperationalError):  # At worst, they hear again after a restart.
                await receipts.remove(self._database, interaction)


def _same(one: Receipt, other: Receipt) -> bool:
    """Someone who got no answer may try again in another of the campaign's channels."""
    return (one.user, one.campaign, one.command) == (other.user, other.campaign, other.command)

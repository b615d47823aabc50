"""Each user's share of the table's attention, so that nobody can crowd out or pester the rest."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Annotated, ClassVar, NamedTuple

from pydantic import StringConstraints

from bot.common.errors import Refusal
from bot.common.quantities import DAY
from bot.common.users import NOBODY
from bot.engine.characters import Character
from bot.engine.fields import UserId, value
from bot.engine.records import Record
from bot.engine.transaction import Transaction
from bot.engine.views import View


class Share(NamedTuple):
    waiting: int
    """Proposals, and as many requests."""
    pings: int
    """Of any one person, in a real day."""


PLAYER = Share(waiting=10, pings=3)
NEWCOMER = Share(waiting=3, pings=1)


Pseudonym = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{24}$")]


def pseudonym(user: int) -> str:
    """Stands for a user in bans and counts of pings, which /forget-me must not reset."""
    return sha256(str(user).encode()).hexdigest()[:24]


@value
class Ping:
    by: Pseudonym
    to: UserId
    at: int
    """In real time, as a Unix timestamp."""


@value
class RecentPings(Record):
    kind: ClassVar[str] = "recent pings"
    undoable: ClassVar[bool] = False

    pings: tuple[Ping, ...] = ()


def share_of(view: View, user: int) -> Share:
    plays = any(person.owner == user for person in view.public.all(Character))
    return PLAYER if plays else NEWCOMER


def require_room(tx: Transaction, askers: list[int], most: int, noun: str) -> None:
    """Refuse one more proposal or request. `askers` has the user behind each that is waiting."""
    own = askers.count(tx.user)
    if not tx.is_gm(tx.user) and own >= share_of(tx, tx.user).waiting:
        raise Refusal(
            f"You have {own} {noun}s waiting, which is your share. Wait for an answer, or withdraw"
            " one in /todo."
        )
    if len(askers) >= most:
        raise Refusal(f"{most} {noun}s are already waiting. A GM must decide some first.")


def spend_pings(tx: Transaction, users: Iterable[int]) -> tuple[int, ...]:
    """Those of these users whom the actor may still ping today. The rest have it in /todo."""
    users = tuple(users)
    if not users or tx.user == NOBODY or tx.is_gm(tx.user):
        return users
    now, by = int(tx.at.timestamp()), pseudonym(tx.user)
    recent = [ping for ping in _pings(tx) if abs(now - ping.at) < DAY]
    pinged = [ping.to for ping in recent if ping.by == by]
    most = share_of(tx, tx.user).pings
    allowed = tuple(user for user in users if pinged.count(user) < most)
    new = (Ping(by=by, to=user, at=now) for user in allowed)
    tx.put(RecentPings(pings=(*recent, *new)))
    return allowed


def restore_pings(tx: Transaction, user: int) -> None:
    """The actor has welcomed what this user asked, so may be pinged again. A GM speaks for all."""
    welcomed = tx.state.gms if tx.is_gm(tx.user) else (tx.user,)
    pings, by = _pings(tx), pseudonym(user)
    kept = tuple(ping for ping in pings if ping.by != by or ping.to not in welcomed)
    if kept != pings:
        tx.put(RecentPings(pings=kept))


def _pings(view: View) -> tuple[Ping, ...]:
    recent = view.maybe(RecentPings)
    return recent.pings if recent else ()

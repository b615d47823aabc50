"""One change to one campaign, while it is being made."""

from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from operator import attrgetter
from random import Random
from typing import NamedTuple, Self, TypeVar

from bot.common.cards import Post
from bot.common.errors import Refusal, quoted
from bot.common.names import clean, fold
from bot.common.quantities import show_money
from bot.common.users import NOBODY
from bot.engine.events import NEWS, Event, EventKind, EventRoll, lift_users
from bot.engine.fields import unchecked
from bot.engine.former import NAMES_KEPT, FormerId, FormerName
from bot.engine.records import Record, Thing
from bot.engine.views import GMView, N, View

R = TypeVar("R", bound=Record)
Key = tuple[type[Record], int]


class RandomSources(NamedTuple):
    open: Random
    secret: Random

    @classmethod
    def spare(cls) -> Self:
        """For a transaction that is thrown away, so that it uses up none of the table's rolls."""
        return cls(Random(0), Random(0))


@dataclass(frozen=True, kw_only=True)
class Context:
    """Who is acting, when in real time, and with what dice."""

    user: int = NOBODY
    at: datetime
    dice: RandomSources


class Transaction(GMView):
    """A working copy. The campaign it started from is untouched, so a refusal changes nothing."""

    def __init__(self, before: GMView, context: Context) -> None:
        super().__init__(before.catalog, before.channel, before._contents.copy())
        self.before = before
        self.user = context.user
        self.at = context.at
        self.dice = context.dice
        self.events: list[Event] = []
        self.posts: list[Post] = []
        self.touched: list[Key] = []
        """The key of each record put or dropped, in order."""
        self._keys: dict[Key, Key] = {}
        self.staffing_changed = False
        self.undoable = True
        """Whether undo may reverse this, or must pass over it to the change before."""
        self.in_linked_channel = False
        """Whether it is answered in a linked channel, which not every player may read."""
        self.until_news = False
        """Whether the clock should stop at the first thing that players would notice."""
        self.met: set[int] = set()
        """Users, other than the actor, whose ids this operation has stored."""

    @property
    def seen(self) -> View:
        """What the actor may know. Look up whatever a user named in here."""
        return self.seen_by(self.user)

    def put(self, record: R, *, affects_work: bool = True) -> R:
        """Without `affects_work`, the change is no reason to share out everyone's hours again."""
        self._records.setdefault(type(record), {})[record.id] = record
        self._touch(record, affects_work)
        return record

    def put_override(self, new: R, old: R) -> None:
        """Store a GM's change to a record, with whatever its game makes follow from that."""
        if on_override := self.catalog.type_of(old).on_override:
            on_override(new, old, self)
        else:
            self.put(new)

    def drop(self, record: Record) -> None:
        del self._records[type(record)][record.id]
        self._touch(record)

    def adopt(self, other: "Transaction") -> None:
        """Do all that another transaction did, which began from the same campaign."""
        for old, new in other.changes():
            if new:
                self.put(new)
            elif old:
                self.drop(old)
        self.events += other.events
        self.posts += other.posts
        self.met |= other.met

    def discard(self, thing: Thing) -> None:
        """Drop a thing, and with it its secrets and whatever else shares its id.

        Its name is kept, so that the log can still be asked about it.
        """
        for record in self.sharing(thing.id):
            if not isinstance(record, FormerId):
                self.drop(record)
        id, noun, hidden = thing.id, thing.noun, thing.hidden
        self.put(FormerName(id=id, name=thing.name, noun=noun, hidden=hidden, ended=self.now))
        peers = [f for f in self.all(FormerName) if (f.noun, f.hidden) == (noun, hidden)]
        if len(peers) > NAMES_KEPT:
            for record in self.sharing(min(peers, key=lambda former: former.ended).id):
                if isinstance(record, FormerName | FormerId):
                    self.drop(record)

    def _touch(self, record: Record, affects_work: bool = True) -> None:
        # One tuple serves for each record, or a long advance would lengthen garbage collection.
        key = type(record), record.id
        self.touched.append(self._keys.setdefault(key, key))
        self.staffing_changed |= affects_work and record.changes_staffing
        self._contents.worked_out.clear()

    def changes(self) -> list[tuple[Record | None, Record | None]]:
        """Each record that differs, as it was and as it is."""
        versions = ((self.before.maybe(*key), self.maybe(*key)) for key in self._keys)
        return [(old, new) for old, new in versions if old is not new and old != new]

    def put_since(self, start: int) -> list[Record]:
        """The records touched since `touched` had this length, as they are now."""
        keys = dict.fromkeys(self.touched[start:])
        return [record for key in keys if (record := self.maybe(*key))]

    def finished(self) -> GMView:
        return self._as(GMView)

    def new_id(self, *, hidden: bool = False) -> int:
        metadata = self.metadata
        if hidden:
            lower = metadata.last_hidden_id - 1
            return self.put(unchecked(metadata, last_hidden_id=lower)).last_hidden_id
        return self.put(unchecked(metadata, last_id=metadata.last_id + 1)).last_id

    def new_name(self, kind: type[N], typed: str, *, hidden: bool = False) -> str:
        """A name for a new thing, if it is free and there is room for one more.

        Hidden things are counted apart, or a refusal would give them away.
        """
        peers = [thing for thing in self.unordered(kind) if thing.hidden == hidden]
        name = _unused_name(kind, typed, peers)
        if len(peers) >= kind.most:
            raise Refusal(f"A campaign holds at most {kind.most} {kind.noun}s. Retire one first.")
        return name

    def changed_name(self, thing: Thing, typed: str) -> str:
        """Another name for a thing, if it is free. It needs no more room."""
        kind = type(thing)
        peers = [peer for peer in self.all(kind) if peer.hidden == thing.hidden]
        same = fold(typed) == fold(thing.name)
        return _unused_name(kind, typed, [] if same else peers)

    def tell(
        self,
        text: str,
        *about: Record,
        kind: EventKind = NEWS,
        secret: bool = False,
        money: Decimal | None = None,
        roll: EventRoll | None = None,
    ) -> None:
        """Record an event. One that is about anything hidden is secret."""
        ids: tuple[int, ...] = ()
        for record in about:
            ids, secret = (*ids, record.id), secret or record.hidden
        self.tell_about(text, ids, kind=kind, secret=secret, money=money, roll=roll)

    def tell_about(
        self,
        text: str,
        ids: tuple[int, ...],
        *,
        kind: EventKind = NEWS,
        secret: bool = False,
        money: Decimal | None = None,
        roll: EventRoll | None = None,
    ) -> None:
        """Record an event about things that may be gone. The caller says whether it is secret."""
        sentence, users = lift_users(text)
        self.events.append(Event(self.now, *kind, sentence, ids, users, secret, money, roll))

    def open_dice(self, about: Record) -> Random:
        """The dice for an open roll. Hidden work must not disturb the ones that players see."""
        return self.dice.secret if about.hidden else self.dice.open

    def require_gm(self, to: str) -> None:
        self.require_gm_in(self.user, to)

    def require_funds(self, cost: Decimal, thing: Thing) -> None:
        if not self.can_afford(cost, thing):
            raise Refusal(
                f"That costs {show_money(cost)}, and the funds are {show_money(self.state.funds)}."
                " A GM can add more with /campaign funds."
            )

    def pay(self, cost: Decimal, what: str, thing: Thing) -> None:
        """Spend the shared funds, or refuse. `what` follows "Paid $5 for"."""
        self.require_funds(cost, thing)
        whose = ", from outside the table's funds" if thing.rival else ""
        self.book(-cost, f"Paid {show_money(cost)} for {what}{whose}.", thing)

    def book(self, change: Decimal, text: str, *about: Thing, kind: EventKind = NEWS) -> None:
        """The one way that the funds change, so that they always equal the ledger's sum."""
        payers = [self.get(Thing, thing.payer) for thing in about if thing.payer]
        if any(thing.off_the_books for thing in about):
            self.tell(text, *about, *payers, kind=kind)
            return
        self.put(replace(self.state, funds=self.state.funds + change))
        self.staffing_changed |= change > 0  # Work that was ordered may now be affordable.
        self.tell(text, *about, *payers, kind=kind, money=change)


def _unused_name(kind: type[N], typed: str, peers: list[N]) -> str:
    name = clean(typed)
    if not name:
        raise Refusal(f"Give the {kind.noun} a name.")
    if fold(name) in map(fold, map(attrgetter("name"), peers)):
        raise Refusal(f"There is already a {kind.noun} called {quoted(name)}. Pick another name.")
    return name

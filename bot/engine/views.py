"""A campaign at one moment: as the players see it, and as its GMs do."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from decimal import Decimal
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, ClassVar, Concatenate, ParamSpec, Self, TypeVar

from bot.common.cards import mention
from bot.common.errors import Refusal, quoted
from bot.common.names import fold, nearest
from bot.common.quantities import DAY
from bot.common.users import FORGOTTEN, NOBODY
from bot.engine.decisions import Decision
from bot.engine.events import ROLL, USER, Event
from bot.engine.fields import MAX_MOMENT, unchecked
from bot.engine.parts import GamePart, HasParts
from bot.engine.records import Record, Thing
from bot.engine.state import CampaignState, Metadata, Schedule, Settings

if TYPE_CHECKING:
    from bot.engine.game import Catalog, Game

R = TypeVar("R", bound=Record)
V = TypeVar("V", bound="View")
N = TypeVar("N", bound=Thing)
T = TypeVar("T")
P = ParamSpec("P")

MOST_NAMED = 2

_SPELLINGS: tuple[Callable[[Thing], str], ...] = (
    lambda thing: thing.label,
    lambda thing: thing.name,
    lambda thing: f"{thing.label} ({thing.noun})",
)


class Contents:
    """A campaign's records, which its views share, and what has been worked out from them."""

    def __init__(self, by_kind: dict[type[Record], dict[int, Record]]) -> None:
        self.by_kind = by_kind
        self.clock_time: int | None = None
        self.worked_out: dict[object, Any] = {}
        """The answers of `remembered` queries. Any change to a record or the time empties it."""

    def copy(self) -> "Contents":
        """With the same records, and a clock that is not running."""
        copy = Contents({kind: dict(by_id) for kind, by_id in self.by_kind.items()})
        if self.clock_time is None:
            copy.worked_out.update(self.worked_out)
        return copy


def remembered(query: Callable[Concatenate[V, P], T]) -> Callable[Concatenate[V, P], T]:
    """Caches a query of a view until the campaign changes, apart for players and for GMs.

    Every caller gets the same object, so the query should return a type that cannot be changed.
    """

    @wraps(query)
    def recall(view: V, /, *args: P.args, **keywords: P.kwargs) -> T:
        known, key = view._contents.worked_out, (query, view.sees_hidden, *args, *keywords.items())
        if key not in known:
            known[key] = query(view, *args, **keywords)
        answer: T = known[key]
        return answer

    return recall


def remembered_of(query: Callable[Concatenate[V, R, P], T]) -> Callable[Concatenate[V, R, P], T]:
    """The same, for a query about a record. Of one that is not stored, nothing is cached."""

    @remembered
    def of_stored(view: V, kind: type[R], id: int, /, *args: P.args, **keywords: P.kwargs) -> T:
        return query(view, view.get(kind, id), *args, **keywords)

    @wraps(query)
    def recall(view: V, record: R, /, *args: P.args, **keywords: P.kwargs) -> T:
        if view.maybe(type(record), record.id) is record:
            return of_stored(view, type(record), record.id, *args, **keywords)
        return query(view, record, *args, **keywords)

    return recall


class View:
    """Reads a campaign. Rules take any view, but a card says which subclass it may draw on."""

    sees_hidden: ClassVar[bool]

    def __init__(self, catalog: "Catalog", channel: int, contents: Contents) -> None:
        self.catalog = catalog
        self.channel = channel
        self._contents = contents
        self._records = contents.by_kind

    def all(self, kind: type[R]) -> list[R]:
        """The records of a kind and its subkinds, in order of creation."""
        known, key = self._contents.worked_out, (kind, self.sees_hidden)
        if (found := known.get(key)) is None:
            found = known[key] = sorted(self.unordered(kind), key=creation_order)
        return list(found)

    def unordered(self, kind: type[R]) -> list[R]:
        """The same, faster, for counting and checking. Their order is never to be shown."""
        return self._of_kinds(held for held in self._records if issubclass(held, kind))

    @remembered
    def in_play(self) -> Sequence[Record]:
        """Every record that can wait for something or be waited for, in order of creation."""
        kinds = (kind for kind in self._records if not kind.is_past)
        return sorted(self._of_kinds(kinds), key=creation_order)

    def _of_kinds(self, kinds: Iterable[type[Record]]) -> list[Any]:
        found: list[Record] = []
        for kind in kinds:
            found += self._records[kind].values()
        if not self.sees_hidden:
            found = [record for record in found if not record.hidden]
        return found

    @property
    def size(self) -> int:
        """How many records are in play, hidden ones included. It is never to be shown."""
        return sum(len(by_id) for kind, by_id in self._records.items() if not kind.is_past)

    def maybe(self, kind: type[R], id: int = 0) -> R | None:
        if (by_id := self._records.get(kind)) is not None:
            record: Any = by_id.get(id)
        elif hasattr(kind, "kind"):
            return None
        else:
            for held, by_id in self._records.items():
                if id in by_id and issubclass(held, kind):
                    record = by_id[id]
                    break
            else:
                return None
        return record if record is not None and (self.sees_hidden or not record.hidden) else None

    def get(self, kind: type[R], id: int = 0) -> R:
        record = self.maybe(kind, id)
        if record is None:
            raise Refusal("That is no longer part of this campaign. /todo shows what is waiting.")
        return record

    def find(self, kind: type[N], name: str | int) -> N:
        """A thing by the name a user typed, or by the id that a button carries."""
        if isinstance(name, int):
            return self.get(kind, name)
        things, key = self.all(kind), fold(name)
        for spelling in _SPELLINGS:
            matches = [thing for thing in things if fold(spelling(thing)) == key]
            owners = [thing for thing in matches if not thing.borrows_name] or matches
            if len(owners) == 1:
                return owners[0]
            if matches:
                both = " or ".join(f"“{thing.label} ({thing.noun})”" for thing in matches)
                raise Refusal(f"More than one thing has that name. Write {both}.")
        close = nearest(name, [thing.label for thing in things])
        hint = f"Did you mean {' or '.join(close)}?" if close else "Pick one from the list."
        raise Refusal(f"There is no {kind.noun} called {quoted(name)} here. {hint}")

    def names(self, kind: type[Thing]) -> list[str]:
        """A name for each thing that `find` will take, even where two kinds share one."""
        things = self.all(kind)
        shared = Counter(thing.label for thing in things)
        return [t.label if shared[t.label] == 1 else f"{t.label} ({t.noun})" for t in things]

    @property
    def state(self) -> CampaignState:
        return self.get(CampaignState)

    @property
    def settings(self) -> Settings:
        return self.get(Settings)

    @property
    def schedule(self) -> Schedule:
        return self.get(Schedule)

    @property
    def clock_time(self) -> int | None:
        """Where a running clock is; kept apart so that each event need not rewrite the state."""
        return self._contents.clock_time

    @clock_time.setter
    def clock_time(self, moment: int | None) -> None:
        self._contents.clock_time = moment
        self._contents.worked_out.clear()

    @property
    def now(self) -> int:
        moment = self._contents.clock_time
        return self.state.now if moment is None else moment

    @property
    def public(self) -> "PublicView":
        return self if isinstance(self, PublicView) else self._public

    @cached_property
    def _public(self) -> "PublicView":
        return self._as(PublicView)

    def _as(self, kind: type[V]) -> V:
        return kind(self.catalog, self.channel, self._contents)

    @remembered
    def systems_played(self) -> frozenset[str | None]:
        """With None, for what every table has. One that has given no sign plays them all."""
        signs = {
            sign
            for thing in self.public.all(Thing)
            for sign in self.catalog.systems_shown_by(thing)
        }
        systems = {self.settings.game, None, *(sign[0] for sign in signs if len(sign) == 1)}
        systems |= {sign[0] for sign in signs if systems.isdisjoint(sign)}
        return frozenset(systems if len(systems) > 1 else {None, *self.catalog.systems})

    def games_played(self) -> "list[Game]":
        systems = self.systems_played()
        return [game for game in self.catalog.games if not systems.isdisjoint(game.systems)]

    def parts_played(self) -> set[type[GamePart]]:
        """The parts of a character, and of the settings, that the table's games have."""
        return {part for game in self.games_played() for part in game.parts}

    def as_played(self, holder: T) -> T:
        """For display: without the parts that are blank and belong to no game of the table's."""
        if not isinstance(holder, HasParts):
            return holder
        played = self.parts_played()
        kept = (part for part in holder.parts if type(part) in played or part != type(part)())
        return unchecked(holder, parts=tuple(kept))

    def plays(self, *systems: str) -> bool:
        """Whether the table plays any of these."""
        return not self.systems_played().isdisjoint(systems)

    def decisions(self, record: Record) -> Iterable[Decision]:
        return self.catalog.type_of(record).decisions(record, self)

    def progress(self, record: Record) -> str | None:
        return self.catalog.type_of(record).progress(record, self)

    def who(self, user: int) -> str:
        """A mention, with the player's characters: Discord may show the mention as a number."""
        from bot.engine.characters import Character  # That module is built on this one.

        if user in (NOBODY, FORGOTTEN) or self.is_gm(user):
            return mention(user)
        names = [
            person.name
            for person in self.all(Character)
            if person.owner == user and not person.hidden
        ]
        shown = ", ".join(names[:MOST_NAMED]) + ("…" if len(names) > MOST_NAMED else "")
        return f"{mention(user)} ({shown})" if names else mention(user)

    def word(self, event: Event) -> str:
        text = event.sentence
        for user in event.users:
            before, _, after = text.partition(USER)
            # A sentence that quotes another already has the name.
            text = before + (mention(user) if after.startswith(" (") else self.who(user)) + after
        if roll := event.roll:
            text = text.replace(ROLL, self.catalog.rolls[roll.style](roll))
        return text

    def holding_only(self, records: Iterable[Record]) -> "GMView":
        """A stand-in for this campaign, on which to try something out."""
        return GMView.of(self.catalog, self.channel, records)

    def is_gm(self, user: int) -> bool:
        return user != NOBODY and user in self.state.gms

    def require_gm_in(self, user: int, to: str) -> None:
        if not self.is_gm(user):
            raise Refusal(f"Only this campaign's GMs can {to}. /campaign status lists them.")

    def can_afford(self, cost: Decimal, thing: Thing) -> bool:
        state = self.state
        return thing.off_the_books or not state.budgeted or cost <= max(state.funds, Decimal(0))

    def day(self, moment: int) -> str:
        """A game time as the table names it: "day 9", or a date."""
        if (start := self.settings.start_date) is None:
            return f"day {moment // DAY + 1:,}"
        date = start + timedelta(days=min(moment, MAX_MOMENT) // DAY)
        return f"{date.day} {date:%b} {date.year}"

    def short_day(self, moment: int) -> str:
        """The same, without the year if it is this one."""
        if self.settings.start_date is None:
            return self.day(moment)
        return self.day(moment).removesuffix(f" {self.day(self.now).rpartition(' ')[2]}")

    def hand_dice(self, rolled: str | None) -> str | None:
        """Dice that a user rolled by hand, if this table takes them."""
        if rolled is not None and not self.settings.hand_dice:
            raise Refusal("The GM has turned off dice rolled by hand. Let the bot roll them.")
        return rolled


class PublicView(View):
    """What players know. Its queries pass over hidden things and secrets."""

    sees_hidden = False


class HiddenThingView(View):
    """For the card of a hidden thing, which only a GM is sent. `view_for` is the way to one."""

    sees_hidden = True


ThingView = PublicView | HiddenThingView


class GMView(View):
    """Everything, secrets included."""

    sees_hidden = True

    @classmethod
    def of(cls, catalog: "Catalog", channel: int, records: Iterable[Record]) -> Self:
        records_by_kind: dict[type[Record], dict[int, Record]] = {}
        for record in records:
            records_by_kind.setdefault(type(record), {})[record.id] = record
        return cls(catalog, channel, Contents(records_by_kind))

    @property
    def metadata(self) -> Metadata:
        return self.get(Metadata)

    def sharing(self, id: int) -> list[Record]:
        """A thing, its secrets, and whatever else has its id."""
        return [by_id[id] for by_id in self._records.values() if id in by_id]

    def seen_by(self, user: int) -> "PublicView | GMView":
        return self if self.is_gm(user) else self.public

    def view_for(self, record: Record) -> ThingView:
        """What a card about this record may draw on."""
        return self._as(HiddenThingView) if record.hidden else self.public


def creation_order(record: Record) -> tuple[bool, int, str]:
    return record.hidden, abs(record.id), record.kind

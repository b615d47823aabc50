"""What a game declares, and the catalog through which the engine calls it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from bot.common.cards import Card, Section, Verb
from bot.common.reference import Book, RuleEntry
from bot.common.topics import Topic
from bot.engine.characters import Character, CharacterPart, PartChanges
from bot.engine.decisions import Decision
from bot.engine.events import Event, EventKind, EventRoll
from bot.engine.figures import FigureEditor
from bot.engine.panels import Panel
from bot.engine.parts import GamePart, P
from bot.engine.records import Record, Secret, Thing
from bot.engine.state import SettingsPart
from bot.engine.tabs import Column, Tab
from bot.engine.transaction import Transaction
from bot.engine.views import GMView, PublicView, ThingView, View

R = TypeVar("R", bound=Record)


class DeclarationError(Exception):
    """A handler is missing or doubled. It stops the bot from starting."""


def _nothing(*_: object) -> tuple[()]:
    return ()


def _none(*_: object) -> None:
    return None


@dataclass(frozen=True)
class RecordType(Generic[R]):
    """A kind of record and its handlers. Being declared gets it stored, undone and exported."""

    record: type[R]
    _: KW_ONLY
    on_due: Callable[[R, Transaction], object] | None = None
    """Resolves the event that `due` announced, and moves or clears that time."""
    on_timeout: Callable[[R, Transaction], object] = _none
    """Lets go of the clock, which it has held for as long as the table waits. It never spends."""
    review: Callable[[R, Transaction], None] = _none
    """Lets a job act on a change in its people, terms or funds, such as by starting its work."""
    next_work: Callable[[R, View], R | None] = _none
    """A job as it will be once its work has gone well, if it keeps its people for more."""
    later_steps: Callable[[R, View], Iterable[R]] = _nothing
    """A job as it would be at each step that it has yet to begin, with the work to be expected."""
    decisions: Callable[[R, View], Iterable[Decision]] = _nothing
    """What it is waiting for: shown in /todo, in digests and as buttons."""
    progress: Callable[[R, View], str | None] = _none
    """One line for the status and the digest, while there is something to follow."""
    lowers_anothers_roll: Callable[[R, View, View, int], bool] | None = None
    """Whether a user's change to a sheet, from one view to the other, weakens this job."""

    editors: Callable[[R, View], Iterable[FigureEditor]] = _nothing
    """Figures for /gm set that are not simply a field with a `Typed` type."""
    on_override: Callable[[R, R, Transaction], object] | None = None
    """Stores the new record in place of the old, where more must follow from a GM's change."""
    secrets: type[Secret] | None = None
    """The record, with the same id, that holds what the GM's form can set in secret."""
    briefing: Callable[[R, GMView], Iterable[str]] = _nothing
    """What a secret holds, for /gm secrets."""
    revealed_with: Callable[[R, GMView], Iterable[int]] = _nothing
    """The ids of what belongs to a hidden thing, beyond what it points at."""
    before_reveal: Callable[[R, View], None] = _none
    """Refuses if the open things have no room for it."""

    proposal: "ProposalHandlers[R] | None" = None

    def __post_init__(self) -> None:
        if (self.record.due is Record.due) != (self.on_due is None):
            raise DeclarationError(f"{self.record.kind} needs both `due` and `on_due`, or neither")


@dataclass(frozen=True)
class ProposalHandlers(Generic[R]):
    describe: Callable[[R, PublicView], Iterable[Section]]
    """The terms and what they imply, for its card."""
    enact: Callable[[R, Transaction], object]
    """Brings about what was approved. The new thing may take the proposal's id and secrets."""
    edit: Verb | None
    """How the proposer changes it, other than by running the same command again."""


class DigestSection(NamedTuple):
    kinds: tuple[EventKind, ...]
    """Events of these kinds are its to tell, and are left out of the news."""
    draw: Callable[[PublicView, Sequence[Event], int], Section]
    """It is also given how many rows of a phone's screen are left for it."""


@dataclass(frozen=True, kw_only=True)
class Game:
    system: str | None = None
    """What a GM would say that the table plays. Several games may make up one system."""
    shared_with: tuple[str, ...] = ()
    """Other systems that it is part of too."""
    records: Sequence[RecordType[Any]] = ()
    verbs: Sequence[Verb] = ()
    """Those of its buttons and forms. Its extensions must handle each exactly once."""
    extensions: Sequence[str] = ()
    """The modules in `cogs` that hold its commands."""
    parts: Sequence[type[GamePart]] = ()
    """Its part of a character, the changes to that part, and its settings."""
    panels: Sequence[Panel[Any]] = ()
    tabs: Sequence[Tab[Any]] = ()
    """Its things in a spreadsheet."""
    character_columns: Sequence[Column[Character]] = ()
    """Its part of a character in a spreadsheet. Each that is read has a `set`."""
    uses_funds: bool = False
    reference: Mapping[Book, Sequence[RuleEntry]] = field(default_factory=dict)

    rolls: Mapping[str, Callable[[EventRoll], str]] = field(default_factory=dict)
    """How each style of roll that its events hold is put into words."""
    digest: DigestSection | None = None
    board: Callable[[View], Section] | None = None
    """Its section of the board, which for a GM's own board is drawn from the GM's view."""
    status: Callable[[PublicView], Section] | None = None
    """Its section of the campaign's status."""
    duties: Callable[[ThingView, Character], Section] | None = None
    """Its section of a character's card."""
    on_leave: Callable[[Character, Transaction], None] = _none
    """Tells what a character who has just gone away or to rest leaves undone."""
    welcome: str = ""
    """What a new campaign's characters need."""
    topics: Sequence[Topic] = ()
    """What /help lists its commands under."""

    @property
    def systems(self) -> tuple[str | None, ...]:
        return self.system, *self.shared_with


class Catalog:
    """The games that a bot plays, checked against each other and indexed."""

    def __init__(self, games: Sequence[Game]) -> None:
        self.games = tuple(games)
        declared = [each for game in games for each in game.records]
        _require_unique(each.record.kind for each in declared)
        _require_unique(verb for game in games for verb in game.verbs)
        _require_unique(style for game in games for style in game.rolls)
        _require_unique(tab.title for game in games for tab in game.tabs)
        self.rolls = {style: word for game in games for style, word in game.rolls.items()}
        self.kinds = {each.record.kind: each.record for each in declared}
        self._types = {each.record: each for each in declared}
        self.systems = tuple(dict.fromkeys(game.system for game in games if game.system))
        self._systems_of: dict[type[Any], tuple[str | None, ...]] = {
            kind: game.systems
            for game in games
            for kind in (*game.parts, *(each.record for each in game.records))
        }
        panels = [(game, panel) for game in games for panel in game.panels]
        # A game's part of a character comes first, and what every thing has comes last.
        panels.sort(key=lambda pair: pair[1].kind is Character and pair[0].system is None)
        panels.sort(key=lambda pair: -len(pair[1].kind.__mro__))
        self._panels = {
            kind: [pair for pair in panels if issubclass(kind, pair[1].kind)]
            for kind in self._types
        }
        for pairs in self._panels.values():
            _require_unique(action.label for _, panel in pairs for action in panel.actions)
        for base in (CharacterPart, PartChanges, SettingsPart):
            _require_unique(part.key for part in self.parts(base))
        for each in declared:
            if each.record.needs_approval != (each.proposal is not None):
                raise DeclarationError(f"{each.record.kind} needs `approval.proposal_type`")
            if each.secrets and each.secrets not in self._types:
                raise DeclarationError(f"The secrets of {each.record.kind} are not declared")

    def type_of(self, record: R) -> RecordType[R]:
        return self._types[type(record)]

    def panels_of(self, record: Record) -> list[tuple[Game, Panel[Any]]]:
        return self._panels[type(record)]

    def card_of(self, record: R) -> Callable[[ThingView, R], Card] | None:
        return next((panel.card for _, panel in self.panels_of(record) if panel.card), None)

    def step_of(self, job: Thing) -> str:
        """A word or two for what a job is doing now."""
        return next((panel.step(job) for _, panel in self.panels_of(job) if panel.step), job.noun)

    def parts(self, base: type[P]) -> list[type[P]]:
        return [part for game in self.games for part in game.parts if issubclass(part, base)]

    def systems_shown_by(self, thing: Thing) -> set[tuple[str | None, ...]]:
        """Having this thing shows a table to be playing one system from each of these."""
        parts = thing.parts if isinstance(thing, Character) else ()
        return {self._systems_of[type(each)] for each in (thing, *(p for p in parts if p.in_use))}


def _require_unique(names: Iterable[str]) -> None:
    if doubled := [name for name, count in Counter(names).items() if count > 1]:
        raise DeclarationError(f"Declared twice: {', '.join(doubled)}")

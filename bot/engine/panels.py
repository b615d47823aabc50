"""What a game puts on a thing's panel. Each action runs one of its commands, for that thing."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Generic, TypeVar
from zlib import crc32

from bot.common.cards import Button, Card
from bot.engine.characters import Character
from bot.engine.records import Record
from bot.engine.views import ThingView, View

R = TypeVar("R", bound=Record)

HOME = 0
"""The id of the campaign's own panel, which is the board in private."""


@dataclass(frozen=True)
class Viewer:
    """Whoever has a panel open, and what they know."""

    view: View
    user: int
    can_undo: bool = True
    """Only the ledger knows."""

    @cached_property
    def is_gm(self) -> bool:
        return self.view.is_gm(self.user)

    @property
    def characters(self) -> list[Character]:
        """Those that they may act for."""
        return [person for person in self.view.all(Character) if self.plays(person.id)]

    def plays(self, *characters: int | None) -> bool:
        """Whether they may act for any of these, as a GM always may."""
        people = (self.view.maybe(Character, id) for id in characters if id is not None)
        return self.is_gm or any(person and person.owner == self.user for person in people)


def _always(*_: object) -> bool:
    return True


def _empty(*_: object) -> dict[str, str]:
    return {}


@dataclass(frozen=True)
class Action(Generic[R]):
    """A control that runs a command. Options are named, and their values given, as users type them.

    The thing goes to the command's first option that names its kind, or else to `subject`.
    """

    label: str
    command: str
    ask: Sequence[str] = ()
    """The options on its form, at most five. With none, it acts at once."""
    _: KW_ONLY
    when: Callable[[R, Viewer], object] = _always
    """It is offered only if it would not be refused."""
    gm: bool = False
    subject: str | None = None
    given: Mapping[str, str] = field(default_factory=dict)
    filled: Callable[[R, Viewer], Mapping[str, str]] = _empty
    """What the form starts with, and the values of any other options that depend on the thing."""
    choices: Mapping[str, Callable[[R, Viewer], Iterable[str]]] = field(default_factory=dict)
    """What an option's menu offers. By default, that is its choices or every name that fits."""
    picks: Mapping[str, Callable[[R, Viewer], Iterable[str]]] = field(default_factory=dict)
    """A menu beside an option's text box, whose picks are added to the list that is typed."""
    required: Sequence[str] = ()
    """Options that the command can do without, but this action cannot."""
    more: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Further forms, by the labels of their buttons. With any, the user reviews before it runs."""
    preview: str | None = None
    """A command that changes nothing. Its answer to the same options is shown for review."""
    confirm: str = "Do it"
    """The label of the button that ends a review, such as “Propose it”."""
    new: bool = False
    """Whether it is under the board's New…"""
    why_not: Callable[[R, Viewer], str | None] = lambda *_: None
    """What New… says in its place, where the user would look for it and could put that right."""
    proposes: bool = False
    """Whether its command makes a proposal whenever a player runs it. Any under New… may."""

    @cached_property
    def key(self) -> int:
        return crc32(f"{self.command} {self.label}".encode())

    @cached_property
    def shown(self) -> str:
        """Its control's label."""
        return f"{self.label}…" if self.ask and not self.new else self.label

    @property
    def forms(self) -> list[Sequence[str]]:
        return [self.ask, *self.more.values()]

    @property
    def is_reviewed(self) -> bool:
        return bool(self.more or self.preview)

    def is_offered(self, thing: R, viewer: Viewer) -> bool:
        return (viewer.is_gm or not self.gm) and bool(self.when(thing, viewer))


@dataclass(frozen=True)
class Panel(Generic[R]):
    """Several games can add to one kind's panel. That of `CampaignState` is the home panel."""

    kind: type[R]
    actions: Sequence[Action[R]] = ()
    """The likeliest first."""
    _: KW_ONLY
    card: Callable[[ThingView, R], Card] | None = None
    """A thing is on the board's menu only if one of its panels has this."""
    buttons: Callable[[R, Viewer], Iterable[Button]] | None = None
    """Controls that are no command, beyond those of the viewer's decisions."""
    step: Callable[[R], str] | None = None
    """For work, a word or two beside its bar on the board."""

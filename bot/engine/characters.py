"""Characters and crews, and who may act for them."""

from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from bot.common.cards import Section, mention
from bot.common.errors import Refusal
from bot.common.users import NOBODY
from bot.engine.events import ROUTINE
from bot.engine.fields import WHOLE, Moment, UserId, one_of, value
from bot.engine.figures import FigureEditor, figures
from bot.engine.parts import GamePart, HasParts, P, PartsOf
from bot.engine.records import Thing
from bot.engine.transaction import Transaction
from bot.engine.views import N, View

WORKING_DAY = 8
LONG_DAY = 16
MAX_CREW = 10_000

CrewSize = Annotated[int, Field(ge=1, le=MAX_CREW), WHOLE]


class Absence(StrEnum):
    AWAY = "away"
    RESTING = "resting"


@value
class CharacterPart(GamePart):
    """One game's figures for a character."""

    essentials: ClassVar[str]
    """What a character with nothing yet should be given first: "skills"."""
    balances: ClassVar[tuple[str, ...]] = ()
    """The fields that play adds to and spends. Approving a change to one adds the difference."""

    @property
    def in_use(self) -> bool:
        """Whether it shows the character to be playing its game."""
        return False

    @property
    def next_step(self) -> str | None:
        """What a new character can go on to do with it."""
        return None

    def scores(self, person: "Character") -> tuple[str, ...]:
        """For one line of the character's card."""
        return ()

    def sections(self) -> tuple[Section, ...]:
        return ()

    def changes_from(self, old: Self) -> list[str]:
        """Those that are not simply of a `Typed` field."""
        return []

    def gains_on(self, old: Self) -> bool:
        """Whether any figure has risen. A figure's choices are declared from least to most."""
        return any(_rank(f.of(self)) > _rank(f.of(old)) for f in figures(self))

    def editors(self, person: "Character") -> Iterable[FigureEditor]:
        return ()

    def rested(self) -> Self:
        return self


def _rank(held: int | StrEnum | None) -> int:
    return list(type(held)).index(held) if isinstance(held, StrEnum) else held or 0


@value
class PartChanges(GamePart):
    """Changes to one game's part of a character. A field that is None stays as it is."""

    of: ClassVar[type[CharacterPart]]

    def check(self, person: "Character") -> None:
        """Refuses changes that make no sense for this character."""

    def applied_to(self, part: P) -> P:
        """`part` may also be earlier changes, which these then add to."""
        return replace(part, **self.given())

    def options(self) -> dict[str, str]:
        """What is not simply a figure, as the options of /character that would ask for it again."""
        return {}

    def given(self) -> dict[str, Any]:
        figured = ((str(figure.path[0]), figure.of(self)) for figure in figures(self))
        return {name: given for name, given in figured if given is not None}


@value
class Character(Thing, HasParts):
    """A person, or a crew of people who are all alike."""

    kind: ClassVar[str] = "character"
    noun: ClassVar[str] = "character"
    most: ClassVar[int] = 100
    most_imported: ClassVar[int | None] = most
    unique_name: ClassVar[bool] = True
    changes_staffing: ClassVar[bool] = True

    owner: UserId = NOBODY
    size: CrewSize = 1
    away: Annotated[Absence, one_of(Absence)] | None = None
    back_at: Moment | None = None
    working_day: Annotated[int, Field(ge=1, le=LONG_DAY)] = WORKING_DAY
    parts: Annotated[tuple[CharacterPart, ...], PartsOf(CharacterPart)] = ()

    @property
    def due(self) -> int | None:
        return self.back_at

    @property
    def daily_hours(self) -> int:
        return 0 if self.away else self.working_day


def own_characters(view: View, user: int) -> list[Character]:
    if own := [person for person in view.public.all(Character) if person.owner == user]:
        return own
    if view.is_gm(user):
        raise Refusal("Say who, with “character”. For a rival, /character add has “hidden”.")
    raise Refusal("You have no character here. Add one with /character add.")


def own_character(view: View, user: int, name: str | int | None) -> Character:
    """The character that was named, or else the user's only one."""
    if name is not None:
        return view.find(Character, name)
    own = own_characters(view, user)
    if len(own) > 1:
        names = ", ".join(person.name for person in own)
        raise Refusal(f"You have several characters ({names}). Say which, with “character”.")
    return own[0]


def require_same_side(thing: Thing, character: Character) -> None:
    """Keep hidden and open work apart, so that neither gives the other away."""
    if thing.hidden and character.owner != NOBODY:
        raise Refusal(
            f"{thing.name} is hidden, so it cannot use a player's character."
            " Add one for it with /character add, and “hidden”."
        )
    if character.hidden and not thing.hidden:
        raise Refusal(f"{character.name} is hidden. Reveal them first, with /gm reveal.")


def given_to(tx: Transaction, thing: N, player: int) -> N:
    """A stored thing that is about to be a player's stops being a rival's, as by /gm set."""
    if not thing.rival or player == NOBODY or tx.is_gm(player):
        return thing
    tx.tell(f"{thing.name} is no longer a rival's.", thing)
    tx.put_override(replace(thing, rival=False), thing)
    return tx.get(type(thing), thing.id)


def not_theirs(view: View, user: int, character: Character, to: str) -> str | None:
    """Why a user may not act for a character, unless they are its owner or a GM."""
    if user == character.owner or view.is_gm(user):
        return None
    who = "a GM" if character.owner == NOBODY else f"{character.name}'s player, or a GM,"
    return f"Only {who} can {to}."


def require_owner(tx: Transaction, character: Character, to: str) -> None:
    """Refuse anyone but the character's owner or a GM. The log notes a GM who stands in."""
    if why := not_theirs(tx, tx.user, character, to):
        raise Refusal(why)
    if character.owner not in (tx.user, NOBODY):
        stand_in = f"{mention(tx.user)}, as GM, acts for {character.name}."
        tx.tell(stand_in, character, kind=ROUTINE)

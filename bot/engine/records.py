"""What a campaign is made of. Each game declares its kinds of record in its `Game`."""

from typing import ClassVar, Literal

from bot.engine.fields import Flag, Id, Name, value


@value
class Record:
    """One row of state. A record that adds to a thing, such as its secrets, shares its id."""

    kind: ClassVar[str]
    family: ClassVar[str | None] = None
    """What a `Ref` calls it, if that may as well point at a record of another game."""
    undoable: ClassVar[bool] = True
    is_past: ClassVar[bool] = False
    """Whether it only serves the log, so that play can pass over it."""
    changes_staffing: ClassVar[bool] = False
    needs_approval: ClassVar[bool] = False
    holds_clock_as: ClassVar[str] = "a decision"

    id: Id = 0
    hidden: bool = False

    def is_a(self, kind: str) -> bool:
        return kind in (self.kind, self.family)

    @property
    def due(self) -> int | None:
        """The game time of this record's next event. The clock calls its `on_due` then."""
        return None

    @property
    def holds_clock(self) -> bool:
        """Whether game time must wait until someone has dealt with this."""
        return False

    @property
    def under_way(self) -> bool:
        """Whether this is work that moves on as time passes."""
        return False

    @property
    def stalled(self) -> bool:
        """Whether this is work that has begun, with nobody free to do it."""
        return False

    @property
    def broken(self) -> bool:
        """Whether this is a device that does not work."""
        return False

    @property
    def events_a_day(self) -> float:
        """How often this recurs, so that an advance that would take too long can be refused."""
        return 0


@value
class Thing(Record):
    """A record that users know by name."""

    noun: ClassVar[str] = "thing"
    most: ClassVar[int] = 200
    most_imported: ClassVar[int | None] = None
    """How many an import may hold, if not twice `most`. Finished work can pass that limit."""
    unique_name: ClassVar[bool] = False
    """Whether play can never leave two with one name, so that an import may not either."""
    borrows_name: ClassVar[bool] = False
    """Whether it may be named after another thing, which the bare name then means."""

    name: Name
    rival: Flag = False
    """Someone else's: it neither draws on the table's funds nor adds to them."""

    @property
    def off_the_books(self) -> bool:
        return self.hidden or self.rival

    @property
    def payer(self) -> int | None:
        """The character who decides what is spent on it."""
        return None

    @property
    def label(self) -> str:
        """The name, told apart from a namesake that players can see."""
        return f"{self.name} (hidden)" if self.hidden else self.name

    @property
    def menu_label(self) -> str:
        """For a menu of things of every kind, where one may be named after another."""
        return self.label


@value
class Secret(Record):
    """What only GMs know about the thing with the same id."""

    hidden: Literal[True] = True

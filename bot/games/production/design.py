"""An invention, as much of it as testing and production need. Each game subclasses it."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Annotated, ClassVar, Self

from pydantic import Field

from bot.engine.characters import Character
from bot.engine.fields import CharacterId, Count, Id, Name, Ref, Text, value
from bot.engine.records import Secret, Thing
from bot.engine.transaction import Transaction
from bot.engine.views import GMView, View
from bot.games.devices.device import Device
from bot.games.gurps.characters import SkilledJob

DesignId = Annotated[Id, Ref("design")]


@value
class Flaw:
    name: Name
    description: Text = ""
    major: bool = False
    inherited: bool = False
    """A permanent flaw of the parent design, which can be found but not fixed."""

    def __str__(self) -> str:
        head = f"{self.name} ({'major' if self.major else 'minor'})"
        return f"{head}: {self.description}" if self.description else head


@value
class CopySecrets(Secret):
    """The flaws that the device with the same id has from its design, until they surface."""

    kind: ClassVar[str] = "copy secrets"

    design: DesignId
    unseen: tuple[Flaw, ...] = ()


@value
class ModificationSecrets(Secret):
    """The flaws that changes have left in the device with the same id. A game subclasses it."""

    unseen: tuple[Flaw, ...] = ()

    def misbehaves(self, tx: Transaction, device: Device) -> bool:
        """As a design's, for a device that has none."""
        raise NotImplementedError


@value
class Design(SkilledJob):
    family: ClassVar[str | None] = "design"
    noun: ClassVar[str] = "design"
    command: ClassVar[str]
    """The group of commands that has its `build`, `line` and `status`."""
    renames_flaw: ClassVar[str]
    """The label of the GM's control that does so."""
    flaw_word: ClassVar[str] = "flaw"
    hand_places: ClassVar[int | None] = None
    """How many can work at once on copies by hand, if that is limited."""
    line_space: ClassVar[str] = ""
    """What a line takes up, after "Each fills", if the game says."""

    leaders: Annotated[tuple[CharacterId, ...], Field(min_length=1)]
    """The first is the lead, whose owner decides for it."""
    prototype: Annotated[Id, Ref("device", loose=True)] | None = None
    """The device that the prototype became, which may have been retired since."""
    lines: Count = 0
    purchases: Annotated[int, Field(ge=0)] = 0
    """How often lines or copies have been bought, so that no button buys twice."""

    @property
    def payer(self) -> int:
        return self.leaders[0]

    def lead(self, view: View) -> Character:
        return view.get(Character, self.leaders[0])

    def concerns(self, view: View, *also: Thing | None) -> list[Thing]:
        """What its events are about: itself, its people and its prototype."""
        people = (view.maybe(Character, id) for id in self.people)
        found = (self, *also, *people, view.maybe(Device, self.prototype or 0))
        return list({thing.id: thing for thing in found if thing}.values())

    @property
    def people(self) -> tuple[int, ...]:
        worked = self.work.worked if self.work else ()
        return (*self.leaders, *(shift.character for shift in self.team), *worked)

    @property
    def abandoned(self) -> bool:
        return False

    @property
    def in_production(self) -> bool:
        """Whether it is far enough on for lines and copies."""
        raise NotImplementedError

    @property
    def price(self) -> Decimal | None:
        """What a copy sells for. Nothing can be built until it is known."""
        raise NotImplementedError

    @property
    def build_skills(self) -> tuple[str, ...]:
        """What the team needs, to make copies without paid labour."""
        raise NotImplementedError

    def line_cost(self) -> Decimal:
        raise NotImplementedError

    def copy_cost(self, *, on_line: bool, with_labour: bool) -> Decimal:
        raise NotImplementedError

    def copy_hours(self, view: View, *, on_line: bool) -> float | None:
        """None while the GM has yet to set a figure that it rests on."""
        raise NotImplementedError

    def why_not_in_production(self) -> str:
        return f"{self.name} needs a working prototype first."

    def with_purchase(self, cost: Decimal, *, of_line: bool) -> Self:
        return replace(self, purchases=self.purchases + 1)

    def rated(self, view: View, copy: Device) -> Device:
        """A new copy, with whatever reliability the game gives it."""
        return copy

    @property
    def flaws(self) -> tuple[str, ...]:
        """What every copy is known to suffer from."""
        return ()

    def unseen(self, campaign: GMView) -> tuple[Flaw, ...]:
        """The flaws that nobody has found, which the game keeps among its secrets."""
        raise NotImplementedError

    def store_unseen(self, tx: Transaction, flaws: tuple[Flaw, ...]) -> None:
        raise NotImplementedError

    def known_to_gm(self, campaign: GMView) -> list[Flaw]:
        """All the flaws that still trouble it."""
        return list(self.unseen(campaign))

    def suggestions(self, *, major: bool) -> Mapping[str, str]:
        """Names for new flaws, with their descriptions."""
        raise NotImplementedError

    def pass_on_flaws(self, tx: Transaction, copy: Device) -> None:
        tx.put(CopySecrets(id=copy.id, design=self.id, unseen=self.unseen(tx)))

    def misbehaves(self, tx: Transaction, device: Device) -> bool:
        """Make any roll for a use of its prototype or of a copy, and say if a flaw has surfaced."""
        changes = tx.maybe(ModificationSecrets, device.id)
        return changes is not None and changes.misbehaves(tx, device)

    def used(self, tx: Transaction, device: Device) -> None:
        """Follows each use of its prototype or of a copy, whether or not that has a flaw."""

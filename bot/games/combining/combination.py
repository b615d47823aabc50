"""A combination between its approval and the device that it becomes."""

from decimal import Decimal
from enum import StrEnum
from typing import Annotated, ClassVar

from pydantic import Field, StringConstraints

from bot.common.quantities import show_money
from bot.dice.roll_under import LOWEST_SKILL
from bot.engine.characters import Character
from bot.engine.fields import MAX_MONEY, CharacterId, Count, Id, Ref, Text, value
from bot.engine.records import Thing
from bot.engine.views import View
from bot.games.combining.rules.attempts import TaskRoll
from bot.games.combining.rules.parts import MOST_PARTS, Part
from bot.games.combining.rules.quote import Kind
from bot.games.combining.rules.tasks import keyed
from bot.games.combining.terms import Terms
from bot.games.devices import capacity
from bot.games.devices.device import Device
from bot.games.devices.maintenance import condition
from bot.games.gurps.characters import SkilledJob, stats, what_would_serve

Bill = Annotated[Decimal, Field(ge=0, le=MAX_MONEY)]
"""Like `Money`, but not `Typed`, so that /gm set does not list the field."""
LooseCharacter = Annotated[Id, Ref("character", loose=True)]


@value
class DevicePart:
    """A part that is one of the campaign's devices. A GM may retire that at any time."""

    part: Text
    device: Annotated[Id, Ref("device", loose=True)]
    in_charge: Annotated[tuple[LooseCharacter, ...], Field(max_length=2)] = ()
    """Its keeper and tender, as the card showed them. A GM's approval speaks for these alone."""


DeviceParts = Annotated[tuple[DevicePart, ...], Field(max_length=MOST_PARTS)]
PartNames = Annotated[tuple[Text, ...], Field(max_length=MOST_PARTS)]
TaskKey = Annotated[str, StringConstraints(max_length=3000)]
TaskKeys = tuple[TaskKey, ...]


class CombinationStage(StrEnum):
    UNPAID = "unpaid"
    PAID = "paid"
    CATALOGUED = "catalogued"


@value
class Combination(SkilledJob):
    """Its secrets are the `DeviceSecrets` with its id, which the finished device takes over."""

    kind: ClassVar[str] = "combination"
    noun: ClassVar[str] = "combination"

    terms: Terms
    builder: CharacterId
    devices: DeviceParts = ()
    carried: PartNames = ()
    """The parts that came from the builder's equipment."""
    stage: CombinationStage = CombinationStage.UNPAID
    turn: Count = 0
    """Attempts begun, or copies bought. A button is good for one turn."""
    failures: TaskKeys = ()
    """Each task, once for each time that it was seen to fail."""
    passed: TaskKeys = ()
    """Untested tasks that seem to be done."""
    destroyed: PartNames = ()
    has_leave: bool = False
    """Whether a GM has allowed the next retry."""
    paid: Bill | None = None
    """The bill, as it was when the work was first paid for."""
    next_price: Bill | None = None
    """The GM's price for the next copy alone."""

    @property
    def payer(self) -> int:
        return self.builder

    @property
    def catalogued(self) -> bool:
        return self.stage is CombinationStage.CATALOGUED

    @property
    def hours_a_day(self) -> int | None:
        """None if its builder works on it full time."""
        return next((shift.hours for shift in self.team), None)

    @property
    def lost_parts(self) -> list[Part]:
        return [part for part in self.terms.parts if part.name in self.destroyed]

    @property
    def device_parts(self) -> list[str]:
        return [link.part for link in self.devices]

    @property
    def price(self) -> Decimal:
        """What going on would take from the funds."""
        if self.stage is CombinationStage.PAID:
            return sum((part.cost for part in self.lost_parts), Decimal(0))
        if self.catalogued:
            return self.terms.quote.cost.total if self.next_price is None else self.next_price
        return self.bill

    @property
    def bill(self) -> Decimal:
        """For building it: the cost, less the parts that the table has already."""
        cost = self.terms.quote.cost.total
        to_hand = (*self.device_parts, *self.carried)
        owned = (p for p in self.terms.parts if self.terms.parts_owned or p.name in to_hand)
        return max(cost - sum(part.cost for part in owned), Decimal(0))

    @property
    def needs_leave(self) -> bool:
        """Whether a retry is for the GM to allow: special work, or a loss that money can't mend."""
        if self.has_leave or self.stage is not CombinationStage.PAID or self.work:
            return False
        irreplaceable = any(not p.cost or p.name in self.device_parts for p in self.lost_parts)
        return irreplaceable or (self.terms.kind is Kind.SPECIAL and bool(self.failures))

    def built_by(self, view: View) -> Character:
        return view.get(Character, self.builder)

    def subjects(self, view: View) -> tuple[Thing, ...]:
        """What its news and its rolls are about: itself, its builder, and the devices in it."""
        return self, self.built_by(view), *self.held_devices(view).values()

    def held_devices(self, view: View) -> dict[str, Device]:
        """By the name of the part."""
        found = {link.part: view.maybe(Device, link.device) for link in self.devices}
        return {part: device for part, device in found.items() if device}

    def changed_hands(self, view: View, user: int) -> Device | None:
        """A part that has become someone else's since a GM approved its being used up."""
        for link in self.devices:
            if (device := view.maybe(Device, link.device)) and not device.is_nobodys(view):
                people = device.in_charge(view)
                if all(p.owner != user and p.id not in link.in_charge for p in people):
                    return device
        return None

    def unfit_device(self, view: View) -> str | None:
        """What is wrong with a device that was to be a part."""
        held, taken = self.held_devices(view), self.stage is CombinationStage.PAID
        if not taken and (gone := [part for part in self.device_parts if part not in held]):
            return f"{gone[0]} has left the campaign"
        for part, device in held.items():
            if device.fault and not (taken and device.benched) and part not in self.destroyed:
                return f"{part} is {condition(view, device)}"
        return None

    def targets(self, view: View) -> dict[str, TaskRoll]:
        """The tasks still to do that the builder can attempt, by their keys."""
        builder = self.built_by(view)
        return {
            key: TaskRoll(task, own.level, self.terms.tools, self.failures.count(key), own.working)
            for key, task in keyed(self.terms.needed_tasks).items()
            if key not in self.passed and (own := stats(builder).attempt(task.skill))
        }

    def skill_lacked_by(self, person: Character) -> str | None:
        """The first that a task needs, and that they could not attempt even by default."""
        skills = (task.skill for task in self.terms.needed_tasks)
        return next((skill for skill in skills if not stats(person).attempt(skill)), None)

    def obstacle(self, view: View) -> str | None:
        """Why no attempt is possible."""
        tasks, builder = self.terms.needed_tasks, self.built_by(view)
        if not tasks and self.terms.kind is not Kind.PRODUCTION:
            return "the GM has set no tasks"
        if skill := self.skill_lacked_by(builder):
            advice = what_would_serve(builder, skill).removesuffix(".")
            return f"{builder.name} lacks {skill} ({advice[0].lower()}{advice[1:]})"
        for target in self.targets(view).values():
            if target.skill < LOWEST_SKILL:
                return f"{target.task.skill} would be at {target.skill}, below {LOWEST_SKILL}"
        return self.unfit_device(view)

    def delay(self, view: View) -> str | None:
        """What must change before the next attempt or copy is paid for."""
        builder = self.built_by(view)
        if builder.away and not self.catalogued:
            return f"{builder.name} is {builder.away}, but its panel can name another builder"
        if not self.held_devices(view) and capacity.is_full(view, hidden=self.hidden):
            return capacity.TOO_MANY_DEVICES
        if not view.can_afford(self.price, self):
            return f"the funds cannot meet {show_money(self.price)}, and a GM can add more"
        return None

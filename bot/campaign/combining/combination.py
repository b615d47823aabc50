"""A combination between its approval and the device that it becomes."""

from decimal import Decimal
from enum import StrEnum
from typing import Annotated, ClassVar

from pydantic import Field

from bot.campaign.characters import Character
from bot.campaign.combining.terms import Terms
from bot.campaign.devices.device import Device
from bot.campaign.records import Game
from bot.campaign.state import View
from bot.campaign.values import CharacterId, Count, Id, Text, value
from bot.campaign.work import Job
from bot.rules.combining.attempts import Target
from bot.rules.combining.parts import MOST_PARTS, Part
from bot.rules.combining.quote import Kind
from bot.rules.gurps import LOWEST_SKILL


@value
class DevicePart:
    """A part that is one of the campaign's devices. A GM may retire that at any time."""

    part: Text
    device: Id


DeviceParts = Annotated[tuple[DevicePart, ...], Field(max_length=MOST_PARTS)]
Places = Annotated[tuple[Count, ...], Field(max_length=1000)]


class Stage(StrEnum):
    UNPAID = "unpaid"
    PAID = "paid"
    CATALOGUED = "catalogued"


@value
class Combination(Job):
    """Its secrets are the `DeviceSecrets` with its id, which the finished device takes over."""

    kind: ClassVar[str] = "combination"
    noun: ClassVar[str] = "combination"

    terms: Terms
    builder: CharacterId
    devices: DeviceParts = ()
    stage: Stage = Stage.UNPAID
    turn: Count = 0
    """Attempts begun, or copies bought. A button is good for one turn."""
    failures: Places = ()
    """A task's place in the list, once for each time that it was seen to fail."""
    passed: Places = ()
    """Untested tasks that seem to be done."""
    destroyed: Annotated[tuple[Text, ...], Field(max_length=MOST_PARTS)] = ()
    has_leave: bool = False

    @property
    def games(self) -> frozenset[Game]:
        return frozenset({Game.LENSMAN})

    @property
    def lost_parts(self) -> list[Part]:
        return [part for part in self.terms.read_parts() if part.name in self.destroyed]

    @property
    def price(self) -> Decimal:
        """What going on would take from the funds."""
        if self.stage is Stage.PAID:
            return sum((part.cost for part in self.lost_parts), Decimal(0))
        cost = self.terms.quote.cost.total
        if self.stage is Stage.CATALOGUED:
            return cost
        devices = {link.part for link in self.devices}
        owned = (p for p in self.terms.read_parts() if self.terms.parts_owned or p.name in devices)
        return max(cost - sum(part.cost for part in owned), Decimal(0))

    @property
    def needs_leave(self) -> bool:
        """Whether a retry is for the GM to allow: special work, or a loss that money can't mend."""
        if self.has_leave or self.stage is not Stage.PAID or self.work:
            return False
        devices = {link.part for link in self.devices}
        irreplaceable = any(not part.cost or part.name in devices for part in self.lost_parts)
        return irreplaceable or (self.terms.kind is Kind.SPECIAL and bool(self.failures))

    def built_by(self, view: View) -> Character:
        return view.get(Character, self.builder)

    def held_devices(self, view: View) -> dict[str, Device]:
        """By the name of the part."""
        found = {link.part: view.maybe(Device, link.device) for link in self.devices}
        return {part: device for part, device in found.items() if device}

    def targets(self, view: View) -> dict[int, Target]:
        """The tasks still to do that the builder has the skill for, by their place in the list."""
        builder = self.built_by(view)
        return {
            place: Target(task, level, self.terms.tools, self.failures.count(place))
            for place, task in enumerate(self.terms.read_tasks())
            if place not in self.passed and (level := builder.level(task.skill)) is not None
        }

    def obstacle(self, view: View) -> str | None:
        """Why no attempt is possible."""
        tasks, builder = self.terms.read_tasks(), self.built_by(view)
        if not tasks and self.terms.kind is not Kind.PRODUCTION:
            return "the GM has set no tasks"
        if missing := builder.lacks(task.skill for task in tasks):
            return f"{builder.name} lacks {missing}"
        for target in self.targets(view).values():
            if target.skill < LOWEST_SKILL:
                return f"{target.task.skill} would be at {target.skill}, below {LOWEST_SKILL}"
        return None

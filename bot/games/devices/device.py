"""A device, and what can be wrong with it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, Field

from bot.common.errors import Refusal
from bot.common.quantities import DAY
from bot.common.users import NOBODY
from bot.engine.characters import Character
from bot.engine.fields import (
    WHOLE,
    CharacterId,
    Count,
    Flag,
    Id,
    Level,
    Moment,
    Money,
    Name,
    Period,
    Ref,
    Second,
    SkillName,
    Text,
    UserId,
    Weight,
    value,
)
from bot.engine.records import Secret, Thing
from bot.engine.views import View, creation_order
from bot.games.devices.carrier import Carrier, CarrierId
from bot.games.devices.rates import Rate, Rolls, WhenItRolls
from bot.games.devices.rules import reliability
from bot.games.devices.rules.cells import Drain
from bot.games.gurps.characters import stats
from bot.games.gurps.rules.defaults import SkillLevel

Reliability = Annotated[int, Field(ge=3, le=30), WHOLE]
MOST_NOTES = 50
MOST_SALVAGED = 50
ON_THE_BENCH = "on the bench, as a part"
Notes = Annotated[tuple[Text, ...], Field(max_length=MOST_NOTES)]


def _check_drains(drains: tuple[Drain, ...]) -> tuple[Drain, ...]:
    if not all(drain.in_range for drain in drains):
        raise Refusal("A device has a cell drain that is out of range.")
    return drains


@value
class Fault:
    severity: Level
    breaks_at: Moment | None = None
    """None once the device has broken."""
    next_try: Second | None = None
    """When it may next be patched or repaired. None if the tries have run out."""
    stops_clock: bool = False
    cause: Text = ""
    """Damage that no repair roll can mend, such as "burnt out"."""

    def can_be_tried(self, now: int) -> bool:
        return self.next_try is not None and self.next_try <= now and not self.cause


@value
class Device(Thing):
    kind: ClassVar[str] = "device"
    noun: ClassVar[str] = "device"
    holds_clock_as: ClassVar[str] = "a critical device"
    most: ClassVar[int] = 300
    most_imported: ClassVar[int | None] = 1400
    unique_name: ClassVar[bool] = True

    reliability: Reliability | None = None
    """Without one, the device is never rolled for."""
    rate: Period = DAY
    rolls: WhenItRolls = Rolls.ON_THE_CLOCK
    next_roll: Moment = 0
    tender: CharacterId | None = None
    relief: CharacterId | None = None
    """Who tends it while its tender is away."""
    keeper: Annotated[Id, Ref("character", loose=True)] | None = None
    """Whose it is, if it is not simply the table's."""
    tender_volunteered: bool = False
    """Whether its tender took it up while it was nobody's, which does not make it theirs."""
    added_by: UserId = NOBODY
    """The player who put it to work without a GM's word."""
    skill: SkillName = "Mechanic"
    standing_order: Flag = True
    critical: Flag = False
    fault: Fault | None = None
    times_marked: Annotated[int, Field(ge=0)] = 0
    """By a GM, as broken or mended. It tells apart stops that are otherwise alike."""
    unrated: bool = False
    """Whether the GM has yet to say how reliable it is."""

    aboard: CarrierId | None = None
    docked: bool = False
    """A copy of its vehicle's, since `due` sees only this record. `settled` keeps it true."""
    mothballed: Flag = False
    idle_since: Second | None = None
    """While it is docked or mothballed, its next roll and its breakdown come no nearer."""

    weight: Weight | None = None
    price: Money | None = None
    drains: Annotated[tuple[Drain, ...], AfterValidator(_check_drains)] = ()
    """The cells that it runs on, which count if it becomes part of a combination."""
    notes: Notes = ()
    """Its flaws, modifications and anything else that is known about it."""
    overload: Count | None = None
    """The performance that it has been pushed to, as a percentage."""
    overloaded_by: UserId = NOBODY
    uses: Count = 0
    """Since it was overloaded."""
    salvaged: Annotated[tuple[Name, ...], Field(max_length=MOST_SALVAGED)] = ()

    @property
    def broken(self) -> bool:
        return self.fault is not None and self.fault.breaks_at is None

    @property
    def benched(self) -> bool:
        return self.fault is not None and self.fault.cause == ON_THE_BENCH

    @property
    def idle(self) -> str | None:
        """Why it is not running, if it is not."""
        return "mothballed" if self.mothballed else "docked" if self.docked else None

    @property
    def roll_rate(self) -> Rate:
        return Rate(self.rolls, self.rate)

    @property
    def is_rolled_for(self) -> bool:
        return self.reliability is not None and self.rolls is not Rolls.NEVER

    @property
    def on_the_clock(self) -> bool:
        return self.reliability is not None and self.rolls is Rolls.ON_THE_CLOCK

    @property
    def due(self) -> int | None:
        """Repairs go on in dock, but nothing else does."""
        if (fault := self.fault) is None:
            return self.next_roll if self.on_the_clock and not self.idle else None
        if fault.breaks_at is not None:
            return None if self.idle else min(self.next_roll, fault.breaks_at)
        tended = self.tender is not None and self.standing_order and not fault.cause
        return self.next_roll if tended and not self.mothballed else None

    @property
    def holds_clock(self) -> bool:
        return self.critical and self.fault is not None and self.fault.stops_clock

    @property
    def needs_rating(self) -> bool:
        return self.unrated and self.reliability is None and self.rolls is not Rolls.NEVER

    @property
    def events_a_day(self) -> float:
        return DAY / self.rate if self.on_the_clock or self.fault else 0

    def at_rate(self, rate: Rate) -> Self:
        same = rate == (self.rolls, self.rate)
        return self if same else replace(self, rolls=rate.rolls, rate=rate.period)

    def carrier(self, view: View) -> Carrier | None:
        return None if self.aboard is None else view.maybe(Carrier, self.aboard)

    def running_time(self, now: int) -> int:
        """The moment from which its next roll and its breakdown are counted."""
        return now if self.idle_since is None else self.idle_since

    def settled(self, view: View) -> Self:
        """Stopped, or started again where it left off, as its vehicle and `mothballed` require."""
        carrier, fault = self.carrier(view), self.fault
        docked = carrier is not None and carrier.docked
        device = self if docked == self.docked else replace(self, docked=docked)
        if device.idle:
            quiet = fault and replace(fault, stops_clock=False)
            return replace(device, fault=quiet, idle_since=self.running_time(view.now))
        if self.idle_since is None:
            return device
        lost = view.now - self.idle_since
        if fault and fault.breaks_at is not None:
            next_try = None if fault.next_try is None else fault.next_try + lost
            fault = replace(fault, breaks_at=fault.breaks_at + lost, next_try=next_try)
        next_roll = self.next_roll if self.broken else self.next_roll + lost
        next_roll = min(max(next_roll, view.now), view.now + self.rate)
        return replace(device, fault=fault, next_roll=next_roll, idle_since=None)

    def can_be_fixed(self, now: int) -> bool:
        """Whether there is a try to be had. Only what is running can be patched."""
        return bool(self.fault and self.fault.can_be_tried(now) and (self.broken or not self.idle))

    def on_duty(self, view: View, at: int | None = None) -> Character | None:
        """Who tends it, now or for a roll at a later time. It is the tender if both are away."""
        if self.tender is None:
            return None
        tender = view.get(Character, self.tender)
        if self.relief is None or self._is_present(tender, at):
            return tender
        relief = view.get(Character, self.relief)
        return relief if self._is_present(relief, at) else tender

    def _is_present(self, person: Character, at: int | None) -> bool:
        if not person.away or at is None or person.back_at is None:
            return not person.away
        # The clock takes things that fall due together in the order of their creation.
        return (person.back_at, creation_order(person)) < (at, creation_order(self))

    def in_charge(self, view: View) -> list[Character]:
        """Its keeper and its tender, if it has them, and a relief who is on duty."""
        acting = self.on_duty(view) if self.relief else None
        relief = self.relief if acting and acting.id == self.relief else None
        people = (view.maybe(Character, id) for id in (self.keeper, relief, self.tender) if id)
        return [person for person in people if person]

    def concerned(self, view: View) -> list[Character]:
        """Whom news of it is also about. Naming someone hidden would make that news secret."""
        people = {person.id: person for person in self.in_charge(view)}
        return [person for person in people.values() if self.hidden or not person.hidden]

    def alarmed(self, fault: Fault) -> Fault:
        """A new fault or breakdown, for which a critical device stops the clock."""
        return replace(fault, stops_clock=self.critical and not self.hidden and not self.idle)

    def is_nobodys(self, view: View) -> bool:
        kept = view.maybe(Character, self.keeper or 0) is not None
        return not kept and (self.tender is None or self.tender_volunteered)

    def tender_skill(self, view: View, at: int | None = None) -> SkillLevel | None:
        """None if nobody is there to tend it."""
        person = self.on_duty(view, at)
        return (
            stats(person).attempt(self.skill) if person and self._is_present(person, at) else None
        )

    def target(self, view: View, at: int | None = None) -> int | None:
        if self.reliability is None:
            return None
        skill = self.tender_skill(view, at)
        return reliability.target(self.reliability, skill.level if skill else None)


@value
class DeviceSecrets(Secret):
    kind: ClassVar[str] = "device secrets"
    hints: ClassVar[Mapping[str, str]] = {
        "fails_in_use": "It looks sound, and breaks when it is first used.",
        "hidden_flaw": "What is wrong with it, in your words.",
        "uses_left": "Its life while it is overloaded, in place of the roll to burn out.",
    }

    fails_in_use: Flag = False
    hidden_flaw: Text = ""
    uses_left: Count | None = None

"""Work on a device that needs the consent of its keeper or tender, unless they do it."""

from collections.abc import Iterable
from typing import ClassVar

from bot.common.errors import Refusal
from bot.common.names import fold
from bot.common.quantities import counted
from bot.dice.faces import read_faces
from bot.engine.characters import (
    Character,
    own_character,
    own_characters,
    require_owner,
    require_same_side,
)
from bot.engine.consent import HandDice, Party, Request, RequestTerms, players_of, seek
from bot.engine.fields import Id, Name, Text, value
from bot.engine.records import Thing
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.devices import aboard, field, fleet, maintenance
from bot.games.devices.carrier import Carrier
from bot.games.devices.device import Device
from bot.games.devices.rules.field import SALVAGE_BONUS
from bot.games.gurps.characters import required_skill, skill_level, stats


def id_or_none(view: View, kind: type[Thing], name: str) -> int | None:
    """For an option that names something, or takes it away."""
    return None if fold(name) in ("nobody", "none", "nothing") else view.find(kind, name).id


def seek_each(tx: Transaction, asked: Iterable[Request]) -> object:
    """One command's several requests. Returns what came of the last, if there was one."""
    outcomes = [seek(tx, request) for request in asked]
    return outcomes[-1] if outcomes else None


def to_handle(view: View, device: Device) -> tuple[Party, ...]:
    """Whose consent harmless work needs. What is nobody's needs none."""
    people = device.in_charge(view)
    return (players_of(*people),) if people else ()


def to_harm(view: View, device: Device) -> tuple[Party, ...]:
    """Harming what is nobody's takes a GM, and volunteering to tend it does not change that."""
    return (players_of(*([] if device.is_nobodys(view) else device.in_charge(view))),)


def engineer(tx: Transaction, skill: str, name: str | None) -> tuple[Character | None, int, str]:
    """Who does some field work, their level, and its working if that is a default."""
    if any(map(str.isalpha, skill)):
        person = own_character(tx.seen, tx.user, name)
        # A modifier would be taken for part of a speciality, as in “Mechanic (Robots)-2”.
        found = None if skill.rstrip()[-1].isdigit() else stats(person).attempt(skill)
        working = str(found) if found and found.by_default else ""
        return person, found.level if found else skill_level(tx.seen, tx.user, skill, name), working
    level = skill_level(tx.seen, tx.user, skill, name)
    if name is not None:
        return tx.seen.find(Character, name), level, ""
    # A GM's bare number may be anyone's.
    own = [] if tx.is_gm(tx.user) else own_characters(tx.public, tx.user)
    return own[0] if len(own) == 1 else None, level, ""


def hand_dice(rolled: str | None) -> HandDice:
    return () if rolled is None else tuple(read_faces(rolled))


def _person(view: View, id: int | None) -> Character | None:
    return None if id is None else view.get(Character, id)


def _as_rolled(dice: HandDice) -> str | None:
    return " ".join(map(str, dice)) or None


def _by_hand(*rolls: HandDice) -> str:
    totals = " and ".join(str(sum(dice)) for dice in rolls if dice)
    return f" They have rolled {totals} by hand." if totals else ""


@value
class DeviceRequest(Request):
    def device(self, view: View) -> Device:
        return view.get(Device, self.thing)


@value
class FieldWork(DeviceRequest):
    skill: int
    """The effective skill, with its modifier."""
    character: Id | None = None
    """Who does it, if that is known."""
    rolled: HandDice = ()

    working: Text = ""
    """Where the skill comes from, if it is a default."""

    def worker(self, tx: Transaction) -> Character | None:
        if self.character is None:
            return None
        device, person = self.device(tx), tx.get(Character, self.character)
        require_same_side(device, person)
        require_owner(tx, person, "roll for them")
        if self.working:
            tx.tell(f"{person.name} uses {self.working}.", device, person)
        return person


@value
class Modify(FieldWork):
    kind: ClassVar[str] = "modify request"

    change: Text = ""
    rolled_second: HandDice = ()

    def terms(self, view: View) -> RequestTerms:
        device = self.device(view)
        change = f"The change: {self.change.rstrip('.')}. " if self.change else ""
        detail = f"{change}The skill is {self.skill}.{_by_hand(self.rolled, self.rolled_second)}"
        return RequestTerms(f"modify {device.name}", detail, to_handle(view, device))

    def carry_out(self, tx: Transaction) -> Device:
        rolled = _as_rolled(self.rolled), _as_rolled(self.rolled_second)
        return field.modify(tx, self.device(tx), self.worker(tx), self.skill, self.change, rolled)


@value
class Overload(FieldWork):
    kind: ClassVar[str] = "overload request"

    def terms(self, view: View) -> RequestTerms:
        device = self.device(view)
        detail = (
            f"The skill is {self.skill}. A failure wrecks it, and after a success any use may burn"
            f" it out.{_by_hand(self.rolled)}"
        )
        return RequestTerms(f"overload {device.name}", detail, to_harm(view, device), final=True)

    def carry_out(self, tx: Transaction) -> Device:
        return field.overload(
            tx, self.device(tx), self.worker(tx), self.skill, _as_rolled(self.rolled)
        )


@value
class Salvage(FieldWork):
    kind: ClassVar[str] = "salvage request"

    part: Name

    def terms(self, view: View) -> RequestTerms:
        device = self.device(view)
        wreck = device.fault is not None and bool(device.fault.cause)
        loss = "" if wreck else "No repair roll will mend it afterwards. "
        if not device.broken:
            loss = f"It works now, and will stop. {loss}"
        detail = f"{loss}The skill is {self.skill}, with {SALVAGE_BONUS:+} for salvage."
        detail += _by_hand(self.rolled)
        what = f"take {self.part} from {device.name}"
        return RequestTerms(what, detail, to_harm(view, device), final=not wreck)

    def carry_out(self, tx: Transaction) -> Device:
        device, by = self.device(tx), self.worker(tx)
        return field.salvage(tx, device, by, self.skill, self.part, _as_rolled(self.rolled))


@value
class Fix(DeviceRequest):
    kind: ClassVar[str] = "fix request"

    mechanic: Id
    rolled: HandDice = ()

    def terms(self, view: View) -> RequestTerms:
        device, mechanic = self.device(view), view.get(Character, self.mechanic)
        if device.fault is None:
            raise Refusal(f"Nothing is wrong with {device.name}.")
        detail = (
            f"It takes this period's one try, with {mechanic.name}'s"
            f" {required_skill(mechanic, device.skill)}.{_by_hand(self.rolled)}"
        )
        verb = "repair" if device.broken else "patch"
        parties = dict.fromkeys((players_of(mechanic), *to_handle(view, device)))
        return RequestTerms(f"{verb} {device.name}", detail, tuple(parties))

    def carry_out(self, tx: Transaction) -> Device:
        mechanic = tx.get(Character, self.mechanic)
        return maintenance.fix(tx, self.device(tx), mechanic, _as_rolled(self.rolled))


def fix(tx: Transaction, device: Device, by: str | None = None, rolled: str | None = None) -> Fix:
    """By whoever tends it today, unless another is named."""
    mechanic = (device.on_duty(tx) if by is None else None) or own_character(tx.seen, tx.user, by)
    return Fix(thing=device.id, mechanic=mechanic.id, rolled=hand_dice(rolled))


@value
class Tend(DeviceRequest):
    kind: ClassVar[str] = "tend request"

    tender: Id | None
    standing_order: bool | None = None

    def terms(self, view: View) -> RequestTerms:
        device, person = self.device(view), _person(view, self.tender)
        old = view.maybe(Character, device.tender or 0)
        detail = f"{old.name} tends it now." if old else ""
        if person is None:
            return RequestTerms(f"leave {device.name} untended", detail, to_handle(view, device))
        if not device.is_nobodys(view):
            detail += " A tender may also overload it or take it apart."
        what = f"have {person.name} tend {device.name}"
        return RequestTerms(what, detail.lstrip(), to_handle(view, device))

    def carry_out(self, tx: Transaction) -> Device:
        device = fleet.set_tender(tx, self.device(tx), _person(tx, self.tender))
        if self.standing_order is None:
            return device
        return fleet.set_standing_order(tx, device, self.standing_order)


@value
class Relieve(DeviceRequest):
    kind: ClassVar[str] = "relief request"

    relief: Id | None

    def terms(self, view: View) -> RequestTerms:
        device = self.device(view)
        if person := _person(view, self.relief):
            what = f"make {person.name} the relief tender of {device.name}"
            detail = "While its tender is away, a relief has the same say over it."
            return RequestTerms(what, detail, to_handle(view, device))
        # A relief may always stand down.
        people = *device.in_charge(view), view.maybe(Character, device.relief or 0)
        return RequestTerms(f"leave {device.name} with no relief", "", (players_of(*people),))

    def carry_out(self, tx: Transaction) -> Device:
        return fleet.set_relief(tx, self.device(tx), _person(tx, self.relief))


@value
class Move(DeviceRequest):
    kind: ClassVar[str] = "move device request"

    to: Id | None

    def _carrier(self, view: View) -> Carrier | None:
        return None if self.to is None else view.get(Carrier, self.to)

    def terms(self, view: View) -> RequestTerms:
        device, carrier = self.device(view), self._carrier(view)
        if carrier is None:
            return RequestTerms(f"take {device.name} off its vehicle", "", to_handle(view, device))
        detail = f"It will stop whenever {carrier.name} is docked."
        what = f"put {device.name} aboard {carrier.name}"
        return RequestTerms(what, detail, to_harm(view, device))

    def carry_out(self, tx: Transaction) -> Device:
        return aboard.move(tx, self.device(tx), self._carrier(tx))


@value
class Mothball(DeviceRequest):
    kind: ClassVar[str] = "mothball request"

    mothballed: bool

    def terms(self, view: View) -> RequestTerms:
        device = self.device(view)
        if self.mothballed:
            what, detail = f"mothball {device.name}", "It will make no rolls, and cannot be used."
        else:
            what, detail = f"take {device.name} out of mothballs", ""
        return RequestTerms(what, detail, to_harm(view, device))

    def carry_out(self, tx: Transaction) -> Device:
        return aboard.mothball(tx, self.device(tx), self.mothballed)


@value
class TendAll(Request):
    """Its thing is a vehicle. It needs every consent that its systems would, one by one."""

    kind: ClassVar[str] = "tend all request"

    person: Id | None
    relief: bool = False

    def terms(self, view: View) -> RequestTerms:
        carrier, person = view.get(Carrier, self.thing), _person(view, self.person)
        devices = aboard.open_to(aboard.systems(view, carrier), person, relief=self.relief)
        parties = dict.fromkeys(party for device in devices for party in to_handle(view, device))
        post = "relief tender" if self.relief else "tender"
        what = f"make {person.name if person else 'nobody'} the {post} aboard {carrier.name}"
        detail = f"That is for {counted(len(devices), 'system')}: {aboard.some_names(devices)}."
        return RequestTerms(what, detail, tuple(parties))

    def carry_out(self, tx: Transaction) -> Carrier:
        carrier = tx.get(Carrier, self.thing)
        aboard.tend_all(tx, carrier, _person(tx, self.person), relief=self.relief)
        return carrier

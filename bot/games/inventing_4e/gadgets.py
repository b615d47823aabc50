"""A Gadgeteer analyses or modifies a device. Either is over within the scene."""

from dataclasses import replace
from decimal import Decimal
from typing import ClassVar

from bot.common.errors import Refusal
from bot.common.names import clean
from bot.common.quantities import counted
from bot.dice.roll_under import Check, Outcome, require_attempt
from bot.engine.characters import Character
from bot.engine.consent import RequestTerms
from bot.engine.fields import MAX_TEXT, Text, value
from bot.engine.transaction import Transaction
from bot.engine.views import GMView, View
from bot.games.devices import fleet
from bot.games.devices.device import MOST_NOTES, Device
from bot.games.devices.requests import FieldWork, to_handle, to_harm
from bot.games.gurps.characters import stats
from bot.games.gurps.rolls import secret_check
from bot.games.gurps.rules.inventors import Inventor
from bot.games.inventing_4e import bugs
from bot.games.inventing_4e.invention import MINOR_BUGS
from bot.games.inventing_4e.rules import rolls
from bot.games.inventing_4e.rules.classes import (
    FEW_HOURS,
    FEW_MINUTES,
    TENS_OF_MINUTES,
    Complexity,
    Time,
)
from bot.games.inventing_4e.terms import Terms
from bot.games.production.design import Flaw, ModificationSecrets
from bot.games.production.flaws import MOST_FLAWS, UNSEEN


def is_gadgeteer(person: Character) -> bool:
    return stats(person).inventor is not Inventor.ORDINARY


@value
class GadgetWork(FieldWork):
    """Its `skill` is before the modifiers for the gadget's class and TL."""

    complexity: Complexity
    tls_ahead: int = 0

    @property
    def modifiers(self) -> rolls.Modifiers:
        return Terms(
            complexity=self.complexity,
            retail=Decimal(1),
            inventor=Inventor.GADGETEER,
            tls_ahead=self.tls_ahead,
        ).modifiers

    @property
    def level(self) -> int:
        return self.skill + rolls.total(self.modifiers)

    @property
    def against(self) -> str:
        working = rolls.listed(self.modifiers) or self.complexity
        return f"against {self.level} (skill {self.skill}, {working})"

    def roll(self, tx: Transaction, doing: str, usual: Time, quick: Time) -> Check:
        device, person = self.device(tx), self.worker(tx)
        fleet.require_at_the_table(tx, device)
        if not person or not is_gadgeteer(person):
            raise Refusal("Only a Gadgeteer can do that.")
        require_attempt(self.level, f"{doing} it")
        time = quick if stats(person).inventor is Inventor.QUICK else usual
        took = counted(time.roll(tx.open_dice(device)), "minute")
        text = f"{person.name} spends {took} {doing} {device.name}, {self.against}."
        tx.tell(text, device, person)
        return secret_check(tx, device, self.level, doing, also=[person])


@value
class Analyse(GadgetWork):
    kind: ClassVar[str] = "analyse gadget request"

    def terms(self, view: View) -> RequestTerms:
        device = self.device(view)
        detail = f"The roll is {self.against}."
        return RequestTerms(f"analyse {device.name}", detail, to_handle(view, device))

    def carry_out(self, tx: Transaction) -> Device:
        device = self.device(tx)
        outcome = self.roll(tx, "analysing", TENS_OF_MINUTES, FEW_MINUTES).outcome
        if not rolls.seems_sound(outcome):
            tx.tell(f"{device.name} remains a mystery.", device)
            return device
        tx.tell(f"{device.name} is understood. The GM says what it does, and how.", device)
        if outcome is Outcome.CRITICAL_FAILURE:
            tx.tell(f"That analysis of {device.name} is wrong: mislead them.", device, secret=True)
        return device


@value
class Alter(GadgetWork):
    kind: ClassVar[str] = "alter gadget request"

    change: Text

    def terms(self, view: View) -> RequestTerms:
        device = self.device(view)
        detail = f"The change: {self.change.rstrip('.')}. The roll is {self.against}."
        risk = "A critical failure wrecks it."
        return RequestTerms(f"modify {device.name}", f"{detail} {risk}", to_harm(view, device))

    def carry_out(self, tx: Transaction) -> Device:
        device = self.device(tx)
        if device.fault:
            raise Refusal(f"Only an intact device can be modified, and {device.name} has a fault.")
        check = self.roll(tx, "modifying", FEW_HOURS, TENS_OF_MINUTES)
        if not check.succeeded:
            tx.tell(f"That fails{', and wrecks it' if check.critical else ''}.", device)
            return fleet.wreck(tx, device, "wrecked") if check.critical else device
        tx.tell("The change works. The GM says how far it goes.", device)
        self._hide_bugs(tx, device, rolls.bugs(check, Inventor.GADGETEER, tx.dice.secret).minor)
        notes = (*device.notes, f"Modified: {clean(self.change)}"[:MAX_TEXT])
        return tx.put(replace(device, notes=notes[-MOST_NOTES:]))

    def _hide_bugs(self, tx: Transaction, device: Device, count: int) -> None:
        """Its uses are rolled for from now on, even if there are none."""
        names = tx.dice.secret.sample(list(MINOR_BUGS), count)
        new = [Flaw(name=name, description=MINOR_BUGS[name]) for name in names]
        if rolls.uses_bugs_table(Inventor.GADGETEER, self.tls_ahead):
            new = [bugs.TABLE_BUG] * count
        for bug in new:
            tx.tell(
                f"{device.name} has an unseen bug from that. {bug}",
                device,
                kind=UNSEEN,
                secret=True,
            )
        unseen = (*unseen_bugs(tx, device), *new)[:MOST_FLAWS]
        tx.put(GadgetSecrets(id=device.id, skill=self.skill, unseen=unseen))


@value
class GadgetSecrets(ModificationSecrets):
    kind: ClassVar[str] = "gadget secrets"

    skill: int
    """That of its last modification, which serves as its operating skill."""

    def misbehaves(self, tx: Transaction, device: Device) -> bool:
        return bugs.operate(tx, device, self.skill) is not None


def unseen_bugs(view: View, device: Device) -> tuple[Flaw, ...]:
    """Those from its modifications."""
    secrets = view.maybe(GadgetSecrets, device.id)
    return secrets.unseen if secrets else ()


def clear_bugs(tx: Transaction, device: Device) -> None:
    tx.require_gm("change a bug")
    if not unseen_bugs(tx, device):
        raise Refusal(f"{device.name} has no unseen bug from a modification.")
    tx.put(replace(tx.get(GadgetSecrets, device.id), unseen=()))
    tx.tell(f"The modifications to {device.name} have no bugs now.", device, secret=True)


def briefing(secrets: GadgetSecrets, campaign: GMView) -> list[str]:
    return [f"Unseen, from a modification: {bug}" for bug in secrets.unseen]

"""Flaws that nobody has found: hiding them, testing for them, and their surfacing in use."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.names import clean, fold
from bot.dice.roll_under import Outcome
from bot.engine.events import MILESTONE, EventKind, Importance
from bot.engine.fields import MAX_TEXT
from bot.engine.records import Thing
from bot.engine.transaction import Transaction
from bot.engine.views import GMView
from bot.games.devices.device import MOST_NOTES, Device
from bot.games.gurps.rolls import secret_check
from bot.games.production.design import CopySecrets, Design, Flaw, ModificationSecrets

MOST_FLAWS = 40
UNSEEN = EventKind("unseen flaw", Importance.NEWS)
"""A new flaw. The GMs' briefing lists it too, for as long as nobody has found it."""


def hatch(tx: Transaction, design: Design, minor: int, major: int) -> None:
    """Add unseen flaws. Each takes a suggested name, so that none waits for the GM."""
    for is_major in [False] * minor + [True] * major:
        hide(tx, design, _suggestion(tx, design, major=is_major))


def add(tx: Transaction, design: Design, name: str | None, text: str | None, major: bool) -> None:
    tx.require_gm(f"add a {design.flaw_word}")
    if len(design.known_to_gm(tx)) >= MOST_FLAWS:
        raise Refusal(f"A design can be given at most {MOST_FLAWS} {design.flaw_word}s.")
    flaw = Flaw(name=clean(name), major=major) if name else _suggestion(tx, design, major=major)
    hide(tx, design, replace(flaw, description=clean(text or flaw.description)))


def amended(old: Flaw, name: str | None, text: str | None, major: bool | None) -> Flaw:
    """A new name clears the description that went with the old one."""
    return replace(
        old,
        name=clean(name or old.name),
        description=clean(text or ("" if name else old.description)),
        major=old.major if major is None else major,
    )


def unseen_named(campaign: GMView, design: Design, name: str) -> Flaw | None:
    return next((flaw for flaw in design.unseen(campaign) if fold(flaw.name) == fold(name)), None)


def hide(tx: Transaction, design: Design, flaw: Flaw) -> None:
    design.store_unseen(tx, (*design.unseen(tx), flaw))
    word, how = design.flaw_word, design.renames_flaw
    text = f"{design.name} has an unseen {word}, which “{how}” on its panel can rename. {flaw}"
    tx.tell(text, design, kind=UNSEEN, secret=True)


def unhide(tx: Transaction, design: Design, flaw: Flaw) -> None:
    design.store_unseen(tx, _without(design.unseen(tx), flaw))


def _without(flaws: Sequence[Flaw], flaw: Flaw) -> tuple[Flaw, ...]:
    at = flaws.index(flaw)
    return (*flaws[:at], *flaws[at + 1 :])


def _suggestion(tx: Transaction, design: Design, *, major: bool) -> Flaw:
    offered = design.suggestions(major=major)
    used = {flaw.name for flaw in design.known_to_gm(tx)}
    name = tx.dice.secret.choice([name for name in offered if name not in used] or list(offered))
    return Flaw(name=name, description=offered[name], major=major)


class Trial(NamedTuple):
    outcome: Outcome
    unseen: list[Flaw]
    """In the order in which they would come to light."""

    @property
    def found(self) -> list[Flaw]:
        if self.outcome is Outcome.CRITICAL_SUCCESS:
            return self.unseen
        return self.unseen[:1] if self.outcome is Outcome.SUCCESS else []


def weekly_test(
    tx: Transaction,
    design: Design,
    skill: int,
    subjects: Sequence[Thing | None],
    *,
    shown: bool = False,
    major_first: bool = False,
) -> Trial:
    """Roll whether or not any flaw is left, or the players could tell. It changes no flaw."""
    check = secret_check(tx, design, skill, "test", also=subjects, shown=shown)
    unseen = list(design.unseen(tx))
    tx.dice.secret.shuffle(unseen)
    if major_first:
        unseen.sort(key=lambda flaw: not flaw.major)
    return Trial(check.outcome, unseen)


def design_of(campaign: GMView, device: Device) -> Design | None:
    if copy := campaign.maybe(CopySecrets, device.id):
        return campaign.get(Design, copy.design)
    return next((each for each in campaign.all(Design) if each.prototype == device.id), None)


def in_device(campaign: GMView, device: Device) -> tuple[Flaw, ...]:
    """What could yet surface in it, from its design or from changes to it."""
    changes = campaign.maybe(ModificationSecrets, device.id)
    return (*_from_design(campaign, device), *(changes.unseen if changes else ()))


def _from_design(campaign: GMView, device: Device) -> tuple[Flaw, ...]:
    if copy := campaign.maybe(CopySecrets, device.id):
        return copy.unseen
    design = design_of(campaign, device)
    return design.unseen(campaign) if design else ()


def misbehaves(tx: Transaction, device: Device) -> bool:
    """Whether this use brings out a flaw. It takes one roll, wherever the flaws came from."""
    source = design_of(tx, device) or tx.maybe(ModificationSecrets, device.id)
    return source is not None and source.misbehaves(tx, device)


def surface(tx: Transaction, device: Device, flaw: Flaw, word: str) -> None:
    """One of `in_device` shows itself, and stays among the device's notes."""
    if flaw not in _from_design(tx, device):
        changes = tx.get(ModificationSecrets, device.id)
        tx.put(replace(changes, unseen=_without(changes.unseen, flaw)))
    elif copy := tx.maybe(CopySecrets, device.id):
        tx.put(replace(copy, unseen=_without(copy.unseen, flaw)))
    elif design := design_of(tx, device):
        unhide(tx, design, flaw)
    text = f"{device.name} is used, and a {word} surfaces. {flaw}"
    tx.tell(text, device, *device.concerned(tx), kind=MILESTONE)
    tx.put(replace(device, notes=(*device.notes, as_note(flaw))[:MOST_NOTES]))


def as_note(flaw: Flaw) -> str:
    return f"Flaw: {flaw}"[:MAX_TEXT]


def briefing(secrets: CopySecrets, campaign: GMView) -> list[str]:
    design = campaign.get(Design, secrets.design)
    if secrets.unseen and secrets.unseen == design.unseen(campaign):
        return [f"It has the unseen {design.flaw_word}s of its design, {design.name}."]
    return [f"Unseen, from its design: {flaw}" for flaw in secrets.unseen]

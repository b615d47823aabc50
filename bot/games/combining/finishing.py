"""The devices that go into a combination, and the device that comes out."""

from dataclasses import replace
from textwrap import wrap

from bot.common.errors import Refusal
from bot.engine.characters import Character
from bot.engine.events import MILESTONE
from bot.engine.fields import MAX_TEXT
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.combining.combination import Combination, CombinationStage
from bot.games.combining.description import power_lines, summary
from bot.games.combining.rules.attempts import Method
from bot.games.combining.rules.power import remaining_drains
from bot.games.combining.rules.quote import Kind
from bot.games.combining.rules.tasks import SkillTask
from bot.games.devices import fleet
from bot.games.devices.device import MOST_NOTES, ON_THE_BENCH, Device, DeviceSecrets, Fault

ROOM_FOR_LATER_NOTES = 10


def take_devices(tx: Transaction, job: Combination) -> None:
    """They stop working, but stay in the campaign in case the attempt is given up."""
    if not tx.is_gm(tx.user) and (device := job.changed_hands(tx, tx.user)):
        raise Refusal(
            f"{device.name} has changed hands since {job.name} was approved. Only a GM can start"
            " it now."
        )
    for device in job.held_devices(tx).values():
        tx.put(replace(device, fault=Fault(severity=0, cause=ON_THE_BENCH)))


def write_off(tx: Transaction, job: Combination) -> Combination:
    """Make the destroyed parts final. Until now, a GM could pick others."""
    for part, device in job.held_devices(tx).items():
        if part in job.destroyed:
            tx.discard(device)
            tx.tell(
                f"The wreck of {device.name} is thrown out.", device, job, *device.concerned(tx)
            )
    kept = tuple(link for link in job.devices if link.part not in job.destroyed)
    return replace(job, devices=kept, destroyed=())


def return_devices(tx: Transaction, job: Combination) -> None:
    for device in job.held_devices(tx).values():
        if job.stage is CombinationStage.PAID and device.benched:
            fleet.install(tx, replace(device, fault=None), job)


def hide_flaw(tx: Transaction, job: Combination, task: SkillTask) -> None:
    secrets = _secrets(tx, job.id)
    if job.terms.kind is Kind.HASTY:
        tx.tell(f"{job.name} will look sound, and fail in use.", secrets)
        tx.put(replace(secrets, fails_in_use=True))
        return
    tx.tell(
        f"{job.name} has a hidden flaw. Say what it is with “Set a figure” on its panel.", secrets
    )
    flaw = secrets.hidden_flaw or f"The {task.skill} work on {task.part} is faulty."
    tx.put(replace(secrets, hidden_flaw=flaw))


def finish(tx: Transaction, job: Combination) -> Device:
    """The device keeps its parts' flaws, seen or not, and is as reliable as the worst of them."""
    parts, subjects = list(job.held_devices(tx).values()), job.subjects(tx)
    secrets = [_secrets(tx, thing.id) for thing in (job, *parts)]
    tx.put(
        replace(
            secrets[0],
            fails_in_use=any(secret.fails_in_use for secret in secrets),
            hidden_flaw=" ".join(filter(None, (s.hidden_flaw for s in secrets)))[:MAX_TEXT],
        )
    )
    for part in parts:
        tx.discard(part)
    tx.drop(job)

    device = _device(tx, job, job.id, [note for part in parts for note in part.notes])
    device = replace(device, keeper=next((part.keeper for part in parts if part.keeper), None))
    device = replace(device, aboard=next((part.aboard for part in parts if part.aboard), None))
    if rated := [part for part in parts if part.reliability]:
        worst = min(rated, key=lambda part: (not part.is_rolled_for, part.reliability, part.rate))
        device = replace(
            device,
            reliability=worst.reliability,
            rate=worst.rate,
            rolls=worst.rolls,
            tender=worst.tender,
            relief=worst.relief,
            tender_volunteered=worst.tender_volunteered,
            skill=worst.skill,
            standing_order=worst.standing_order,
            critical=any(part.critical for part in parts),
        )
    untested = job.terms.method is Method.UNTESTED
    verdict = "it looks as if it will work" if untested else "it passes its tests"
    tx.tell(
        f"{job.built_by(tx).name} finishes {job.name}, and {verdict}.", *subjects, kind=MILESTONE
    )
    return fleet.install(tx, device)


def copy(tx: Transaction, model: Combination, buyers: list[Character]) -> Device:
    """A new one, from the catalogue. It has any secret that the GM gave the design."""
    device = _device(tx, model, tx.new_id(), [])
    tx.new_name(Device, device.name)
    tx.put(replace(_secrets(tx, model.id), id=device.id))
    return fleet.install(tx, device, model, *buyers)


def _device(view: View, job: Combination, id: int, inherited: list[str]) -> Device:
    quote = job.terms.quote
    return Device(
        id=id,
        name=fleet.free_name(view, job.name),
        rival=job.rival,
        weight=quote.weight.total or None,
        price=quote.cost.total or None,
        drains=remaining_drains(quote.shared, quote.kept),
        notes=_notes(job, inherited),
    )


def _notes(job: Combination, inherited: list[str]) -> tuple[str, ...]:
    """Power lines give way to the parts' notes, which may be all that records a flaw."""
    room, power = MOST_NOTES - ROOM_FOR_LATER_NOTES, power_lines(job.terms.quote)
    spare = max(room - 1 - len(inherited), 0)
    if len(power) > spare:
        power = wrap("; ".join(power), MAX_TEXT)[:spare]
    parts = ", ".join(part.name for part in job.terms.quote.design.parts)
    notes = (f"{summary(job.terms)} Made of: {parts}.", *power, *inherited)
    return tuple(note[:MAX_TEXT] for note in notes[:room])


def _secrets(tx: Transaction, id: int) -> DeviceSecrets:
    return tx.maybe(DeviceSecrets, id) or DeviceSecrets(id=id)

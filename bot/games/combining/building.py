"""Paying for a combination, working on it, and the secret rolls at the end."""

from dataclasses import replace
from decimal import Decimal

from bot.common.errors import Refusal
from bot.common.quantities import show_hours
from bot.engine.characters import Character, own_characters, require_owner, require_same_side
from bot.engine.decrees import take_decree
from bot.engine.events import MILESTONE
from bot.engine.stale import require_fresh
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.engine.work import Shift, outlook, restaff, start_work
from bot.games.combining import finishing
from bot.games.combining.combination import Combination, CombinationStage
from bot.games.combining.rules.attempts import TaskResult, result_of, to_roll
from bot.games.devices.device import Device
from bot.games.gurps.rolls import secret_check

Offer = tuple[int, Decimal]
"""The turn and the price that a button showed."""


def go_on(tx: Transaction, job: Combination, offer: Offer) -> Combination | Device:
    """Pay what is due, and begin an attempt."""
    require_owner(tx, job.built_by(tx), f"go on with {job.name}")
    if not job.work:
        require_offer(job, offer)
    require_ready(tx, job)
    if job.price:
        first = job.stage is CombinationStage.UNPAID
        tx.pay(job.price, job.name if first else f"a new {' and '.join(job.destroyed)}", job)
    return begin(tx, job)


def require_offer(job: Combination, offer: Offer) -> None:
    require_fresh(
        offer,
        (job.turn, job.price),
        "That button has been used, or the price has changed. Open it from the board.",
    )


def require_ready(view: View, job: Combination) -> None:
    if job.work:
        raise Refusal(f"{job.name} is already under way. The board shows how far.")
    if not job.catalogued and (obstacle := job.obstacle(view)):
        raise Refusal(f"No attempt is possible: {obstacle}. Ask a GM, or abandon it.")
    if job.needs_leave:
        raise Refusal(f"Another try at {job.name} needs a GM's leave.")
    _require_no_delay(view, job)


def _require_no_delay(view: View, job: Combination) -> None:
    if delay := job.delay(view):
        raise Refusal(f"{job.name} must wait: {delay}.")


def require_catalogued(job: Combination) -> None:
    if not job.catalogued:
        raise Refusal(f"{job.name} is not in the catalogue. /combine next goes on with it.")


def buy(tx: Transaction, model: Combination, price: Decimal) -> Device:
    """One copy, at the price that was shown. Whose consent it needs is in `requests`."""
    require_catalogued(model)
    require_offer(model, (model.turn, price))
    _require_no_delay(tx, model)
    own = [] if tx.is_gm(tx.user) else own_characters(tx.public, tx.user)
    if price:
        tx.pay(price, f"one {model.name}", model)
    model = tx.put(replace(model, turn=model.turn + 1, next_price=None))
    return finishing.copy(tx, model, own if len(own) == 1 else [])


def begin(tx: Transaction, job: Combination) -> Combination | Device:
    """One attempt, with everything paid for."""
    if job.stage is CombinationStage.UNPAID:
        finishing.take_devices(tx, job)
        job = replace(job, paid=job.bill)
    job = finishing.write_off(tx, job)
    job = replace(job, stage=CombinationStage.PAID, turn=job.turn + 1, has_leave=False)
    if not (hours := job.terms.man_hours):
        return roll_tasks(job, tx)
    job = _staffed(tx, replace(job, work=start_work(tx, job, hours)))
    started = f"{job.built_by(tx).name} starts on {job.name}: {show_hours(hours)}."
    tx.tell(_waiting(tx, job) or started, *job.subjects(tx))
    return job


def _staffed(tx: Transaction, job: Combination) -> Combination:
    """Stored, and with its share of its builder's day, so that the news can say if it has none."""
    tx.put(job)
    restaff(tx)
    return tx.put(tx.get(Combination, job.id))


def _waiting(view: View, job: Combination) -> str | None:
    if job.work and job.stalled:
        return f"{job.name} must wait: {outlook(view, job, job.work)}."
    return None


def allow_retry(tx: Transaction, job: Combination, turn: int | None = None) -> Combination:
    tx.require_gm("allow another try")
    _require_turn(job, turn)
    if not job.needs_leave:
        raise Refusal(f"{job.name} is not waiting for a GM's leave.")
    tx.tell(f"The GM allows another try at {job.name}.", *job.subjects(tx))
    return tx.put(replace(job, has_leave=True))


def assign(
    tx: Transaction, job: Combination, builder: Character | None, hours: int | None
) -> Combination:
    """Change who builds it, which needs both builders' consent, or how much of their day."""
    old = job.built_by(tx)
    builder = builder or old
    require_same_side(job, builder)
    if job.rival:
        tx.require_gm("staff work that is not the table's")
    if builder == old:
        require_owner(tx, old, "assign that character's hours")
    job = replace(job, builder=builder.id, team=(Shift(character=builder.id, hours=hours),))
    if job.work and builder != old and (obstacle := job.obstacle(tx)):
        raise Refusal(f"{builder.name} cannot take over {job.name}: {obstacle}.")
    pace = f"{hours} hours a day" if hours else "full time"
    job = _staffed(tx, job)
    how = f"{'works' if job.under_way else 'will work'} {pace} on"
    if job.catalogued:
        how = "takes charge of"
    text = f"{builder.name} {how} {job.name}. {_waiting(tx, job) or ''}".rstrip()
    tx.tell(text, job, builder, *([old] if old != builder else []))
    return job


def abandon(tx: Transaction, job: Combination, turn: int | None = None) -> None:
    require_owner(tx, job.built_by(tx), f"abandon {job.name}")
    _require_turn(job, turn)
    if job.catalogued:
        tx.tell(f"{job.name} is dropped from the catalogue.", *job.subjects(tx))
    else:
        tx.tell(f"{job.name} is abandoned. Nothing is refunded.", *job.subjects(tx))
    finishing.return_devices(tx, finishing.write_off(tx, job))
    tx.discard(job)


def _require_turn(job: Combination, turn: int | None) -> None:
    require_fresh(turn, job.turn, f"{job.name} has been retried since. Open it from the board.")


def roll_tasks(job: Combination, tx: Transaction) -> Combination | Device:
    job = tx.put(replace(job, work=None))
    if obstacle := job.obstacle(tx):
        tx.tell(f"Work on {job.name} comes to nothing: {obstacle}.", *job.subjects(tx))
        return job
    method, targets = job.terms.method, job.targets(tx)
    subjects = job.subjects(tx)
    results, fated = {}, take_decree(tx, *subjects)
    for key in to_roll(method, targets):
        target = targets[key]
        roll = secret_check(
            tx, job, target.skill, target.task.skill, also=subjects[1:], fated=fated
        )
        results[key] = result_of(method, roll)
        if results[key] is TaskResult.FLAWED:
            finishing.hide_flaw(tx, job, target.task)

    failed = [key for key, result in results.items() if not result.seems_sound]
    if not failed:
        return finishing.finish(tx, job)
    tasks = ", ".join(targets[key].task.skill for key in failed)
    tx.tell(
        f"{job.built_by(tx).name} cannot make {job.name} work ({tasks}).", *subjects, kind=MILESTONE
    )
    wrecked = (targets[key].task.part for key in failed if results[key] is TaskResult.WRECKED)
    if destroyed := tuple(dict.fromkeys(wrecked)):
        tx.tell(f"Destroyed in the attempt: {', '.join(destroyed)}.", *subjects, kind=MILESTONE)
        tx.tell(
            f"To choose which of {job.name}'s parts were lost, pick “Destroyed” under"
            " “Set a figure” on its panel.",
            job,
            secret=True,
        )
    passed = (key for key in results if key not in failed)
    return tx.put(
        replace(
            job,
            failures=(*job.failures, *failed),
            passed=(*job.passed, *passed),
            destroyed=destroyed,
        )
    )

"""Installing and repairing Abilities, one at a time."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from bot.common.cards import Button
from bot.common.errors import Refusal
from bot.common.names import clean
from bot.common.quantities import counted
from bot.engine.characters import WORKING_DAY, Character, require_owner, require_same_side
from bot.engine.events import MILESTONE, NEWS, ROUTINE
from bot.engine.fields import MAX_MOMENT
from bot.engine.stale import require_fresh
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.engine.work import Shift, Work
from bot.games.dc_heroes import service, supplies, using
from bot.games.dc_heroes.characters import hero
from bot.games.dc_heroes.gadget import Gadget, GadgetStage, Installation, PendingRoll, on_bench_of
from bot.games.dc_heroes.proposals import require_gadgetry
from bot.games.dc_heroes.rolls import as_decreed
from bot.games.dc_heroes.rules.actions import Roll
from bot.games.dc_heroes.rules.construction import RETRY_FEE, Attempt, Effort, attempt
from bot.games.dc_heroes.rules.design import BODY, Ability
from bot.games.dc_heroes.settings import HeroSettings
from bot.games.dc_heroes.verbs import HeroVerb

TO_START = "set that character to work"


@dataclass(frozen=True)
class Plan:
    """An attempt that has been worked out, but not yet rolled."""

    gadget: Gadget
    ability: Ability
    worker: Character
    effort: Effort
    attempt: Attempt

    @property
    def repair(self) -> bool:
        return self.ability.name in self.gadget.fitted

    @property
    def fee(self) -> int:
        return RETRY_FEE if self.ability.name in self.gadget.failed and not self.repair else 0

    @property
    def verb(self) -> str:
        return "repair" if self.repair else "retry" if self.fee else "install"

    def obstacle(self, view: View) -> str | None:
        """Why the work cannot start now."""
        worker, points = self.worker, self.effort.hero_points
        if worker.away:
            return f"{worker.name} is {worker.away}, and cannot build."
        if other := on_bench_of(view, worker):
            return f"{worker.name} is busy with {other.name}, which takes all their time."
        return service.shortfall(worker, points)

    def button(self, label: str = "", *, then_the_rest: bool = False) -> Button:
        """Starts the work. The usual choice needs no label."""
        text = label or f"{self.verb.capitalize()} {self.ability.name}"
        price = self.fee + self.effort.hero_points
        gadget, effort = self.gadget, self.effort
        which = gadget.design.abilities.index(self.ability)
        args = (gadget.id, gadget.attempts, which, self.worker.id, int(then_the_rest))
        return Button(
            f"{text} ({price} HP)" if price else text,
            HeroVerb.START,
            (*args, effort.time, effort.on_av, effort.on_ev),
            primary=not label,
        )

    @property
    def buttons(self) -> tuple[Button, ...]:
        """This Ability alone or, while others are missing, each in turn."""
        if len(self.gadget.missing) < 2:
            return (self.button(),)
        return self.button(), self.button(
            f"{self.verb.capitalize()} all in turn", then_the_rest=True
        )


def next_ability(view: View, gadget: Gadget, typed: str | None = None) -> Ability:
    """The Ability to work on: the one named, or else the first that needs it."""
    if gadget.stage is GadgetStage.SHELVED:
        raise Refusal(f"Only {gadget.name}'s blueprint is left. Start again with /gadget copy.")
    if gadget.stage is GadgetStage.PARTS:
        raise Refusal(f"{gadget.name} has no parts yet. Buy them with /gadget parts.")
    if gadget.task:
        raise Refusal(f"Work on {gadget.name}'s {gadget.task.ability} must end first.")
    if until := gadget.held_up(view.now):
        raise Refusal(
            f"The attempt that was stopped holds up {gadget.name} until"
            f" {view.day(until)}. A GM can change its “next attempt” with /gm set."
        )
    waiting = gadget.missing or gadget.damaged
    if not waiting:
        raise Refusal(f"{gadget.name} has nothing to install or repair.")
    ability = gadget.design.ability(typed) if typed else waiting[0]
    if ability not in waiting:
        raise Refusal(f"{ability.name} needs no work now. {waiting[0].name} does.")
    if BODY not in gadget.fitted and ability.name != BODY:
        raise Refusal("Body is installed first.")
    return ability


def plan(
    view: View, gadget: Gadget, ability: Ability, effort: Effort, worker: Character | None = None
) -> Plan:
    worker = worker or view.get(Character, gadget.builder)
    require_same_side(gadget, worker)
    if gadget.missing and worker.id != gadget.builder:
        raise Refusal(f"{worker.name} is not {gadget.name}'s builder. See /gadget assign.")
    gadgetry = require_gadgetry(worker, genius=gadget.genius_required and bool(gadget.missing))
    worked_out = attempt(
        gadgetry,
        ability.aps,
        effort,
        superspeed=hero(worker).superspeed,
        distraction=gadget.distraction,
        rule=view.settings.part(HeroSettings).column_shifts,
    )
    return Plan(gadget, ability, worker, effort, worked_out)


def start(
    tx: Transaction, planned: Plan, *, rolled: str | None = None, then_the_rest: bool = False
) -> Gadget:
    require_owner(tx, planned.worker, TO_START)
    return _begin(tx, planned, tx.hand_dice(rolled), then_the_rest)


def again_buttons(gadget: Gadget) -> tuple[Button, ...]:
    if not (gadget.task and gadget.task.doubles):
        return ()
    args = (gadget.id, gadget.attempts, len(gadget.task.doubles.throws))
    return (Button("Roll doubles again", HeroVerb.BUILD_AGAIN, args, primary=True),)


def roll_again(tx: Transaction, gadget: Gadget, attempts: int, throws: int) -> Gadget:
    """Add a throw to the doubles that the worker rolled by hand."""
    task = gadget.task
    now = task and task.doubles and (gadget.attempts, len(task.doubles.throws))
    gone = "Those doubles have been rolled again already, or their work is over."
    require_fresh((attempts, throws), now, gone)
    assert task
    assert task.doubles
    worker = gadget.worker(tx)
    require_owner(tx, worker, "roll those doubles again")
    roll = as_decreed(tx, gadget, worker, task.doubles.again(tx.open_dice(gadget)))
    pending = PendingRoll(id=gadget.id, roll=task.doubles)
    if tx.maybe(PendingRoll, gadget.id) == pending:  # Dice that a GM has set in secret stand.
        tx.put(replace(pending, roll=roll))
    tx.tell(f"{worker.name} rolls on for {gadget.name}'s {task.ability}: {roll}.", gadget, worker)
    return tx.put(replace(gadget, task=replace(task, doubles=roll if roll.doubles else None)))


def stop(tx: Transaction, gadget: Gadget) -> None:
    """Give up the attempt, which frees the worker.

    It counts as a failure and holds up the gadget as long, or a bad roll could be walked away from.
    """
    task, work = gadget.task, gadget.work
    if task is None or work is None:
        raise Refusal(f"Nobody is working on {gadget.name}.")
    worker = gadget.worker(tx)
    left = (work.total - work.done_at(tx.now)) // gadget.pace_of(worker, WORKING_DAY)
    until = min(tx.now + left, MAX_MOMENT)
    tx.tell(
        f"Work on {gadget.name}'s {task.ability} is given up. It counts as a failure, so the next"
        f" attempt waits until {tx.day(until)}.",
        gadget,
        worker,
    )
    gadget = _failed(service.clear_bench(tx, gadget), task.ability)
    tx.put(replace(gadget, next_attempt=until))


def distract(tx: Transaction, gadget: Gadget, time: int, quirk: str) -> Gadget:
    """Add APs of time to the attempt under way, or else to the next."""
    tx.require_gm("rule on distractions")
    if not time and not clean(quirk):
        raise Refusal("Give the APs of time that are lost, a quirk, or both.")
    if time:
        if (work := gadget.work) and (task := gadget.task):
            was = task.attempt
            task = replace(task, attempt=replace(was, time=was.time + time))
            work = replace(work, total=work.total * task.attempt.takes(0) // was.takes(0))
            work = _with_milestone(work, task, done=work.done_at(tx.now))
            gadget = replace(gadget, task=task, work=work)
        else:
            gadget = replace(gadget, distraction=gadget.distraction + time)
        which = "this" if work else "the next"
        worker = gadget.worker(tx) if work else tx.get(Character, gadget.builder)
        lost = counted(time, "AP")
        tx.tell(f"Distractions add {lost} of time to {which} job on {gadget.name}.", gadget, worker)
    if quirk := clean(quirk):
        gadget = replace(gadget, quirks=(*gadget.quirks, quirk))
        tx.tell(f"{gadget.name} gains a quirk: {quirk}", gadget, *gadget.people(tx))
    return tx.put(gadget)


def _begin(tx: Transaction, planned: Plan, rolled: str | None, then_the_rest: bool) -> Gadget:
    gadget, worker, effort = planned.gadget, planned.worker, planned.effort
    if why := planned.obstacle(tx):
        raise Refusal(why)
    ruled = partial(as_decreed, tx, gadget, worker)
    roll = planned.attempt.action.roll_unattended(tx.dice.secret, rolled, ruled)
    tx.put(PendingRoll(id=gadget.id, roll=roll))
    tx.tell(
        f"{worker.name} starts to {planned.verb} {gadget.name}'s {planned.ability.label}: "
        f"{planned.attempt}.",
        gadget,
        worker,
        # A digest has room for each result, but not for each start as well.
        kind=NEWS if tx.clock_time is None else ROUTINE,
    )
    if effort.hero_points:
        service.spend(tx, worker, effort.hero_points, "on the roll", gadget)
    if planned.fee:
        tx.tell(f"The retry adds {planned.fee} HP to the bill.", gadget, *gadget.people(tx))
    told = f"The roll for {gadget.name}'s {planned.ability.name}: {roll}."
    tx.tell(told, gadget, worker, secret=True)

    task = Installation(
        ability=planned.ability.name,
        attempt=planned.attempt,
        then_the_rest=effort.time if then_the_rest else None,
        doubles=roll if roll.doubles else None,
    )
    total = planned.attempt.takes(0) * gadget.pace_of(worker, WORKING_DAY)
    work = Work(total=total, since=tx.now, began=tx.now, exclusive=True)
    return tx.put(
        replace(
            gadget,
            task=task,
            team=(Shift(character=worker.id),),
            work=_with_milestone(work, task, done=0),
            attempts=gadget.attempts + 1,
            fees=gadget.fees + planned.fee,
            distraction=0,
            next_attempt=None,
        )
    )


def _work_needed(work: Work, task: Installation, raps: int) -> int:
    """How much of the work a roll with these RAPs needs."""
    return work.total * task.attempt.takes(raps) // task.attempt.takes(0)


def _with_milestone(work: Work, task: Installation, *, done: int) -> Work:
    """Stop at each point where some roll would finish, so the schedule does not betray this one."""
    points = (_work_needed(work, task, raps) for raps in range(task.attempt.time + 1))
    return replace(work, milestone=min((point for point in points if point > done), default=None))


def _failed(gadget: Gadget, ability: str) -> Gadget:
    if ability in gadget.fitted or ability in gadget.failed:
        return gadget
    return replace(gadget, failed=(*gadget.failed, ability))


def _finish(tx: Transaction, gadget: Gadget, task: Installation, roll: Roll) -> None:
    ability, had = gadget.design.ability(task.ability), gadget.fitted.get(task.ability)
    people = gadget.worker(tx), tx.get(Character, gadget.recipient)
    gadget = service.clear_bench(tx, gadget)
    if not roll.raps:
        gadget = tx.put(_failed(gadget, ability.name))
        outcome = f"could not be {'installed' if had is None else 'repaired'}"
    else:
        aps = ability.aps if had is None else min(ability.aps, had + roll.raps)
        gadget = service.store(tx, replace(gadget, fitted=gadget.fitted | {ability.name: aps}))
        outcome = "is installed" if had is None else f"is repaired to {aps} of {ability.aps} APs"
    tx.tell(
        f"{gadget.name}'s {ability.name} {outcome}. {roll}.",
        gadget,
        *people,
        kind=NEWS if roll.raps else MILESTONE,
    )

    if roll.raps and had is None and not gadget.missing:
        tx.tell(f"{gadget.name} is built.", gadget, *people, kind=MILESTONE)
    elif roll.raps and gadget.missing and task.then_the_rest is not None:
        # Whatever stands in the way is put to the builder as the next decision.
        with suppress(Refusal):
            following = plan(tx, gadget, next_ability(tx, gadget), Effort(task.then_the_rest))
            if not following.fee:
                _begin(tx, following, None, then_the_rest=True)


def on_due(gadget: Gadget, tx: Transaction) -> None:
    work, task = gadget.work, gadget.task
    checks_now = gadget.running and gadget.next_check <= tx.now  # Even on its last second of fuel.
    if gadget.next_attempt is not None and gadget.next_attempt <= tx.now:
        tx.tell(
            f"Work on {gadget.name} can start again.", gadget, tx.get(Character, gadget.builder)
        )
        tx.put(replace(gadget, next_attempt=None))
    elif gadget.fuel_until is not None and gadget.fuel_until <= tx.now and not checks_now:
        supplies.run_dry(tx, gadget)
    elif gadget.work_due is None or gadget.work_due > tx.now:
        using.check_daily(tx, gadget)
    elif work and task and (pending := tx.maybe(PendingRoll, gadget.id)):
        done = work.done_at(tx.now)
        if done >= _work_needed(work, task, pending.roll.raps):
            _finish(tx, gadget, task, pending.roll)
        else:
            tx.put(replace(gadget, work=_with_milestone(work, task, done=done)))
    else:  # Only an edited import has work without its roll.
        tx.put(service.clear_bench(tx, gadget))

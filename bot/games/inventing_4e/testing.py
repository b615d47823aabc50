"""Bugs coming to light: in a week of testing, or in use."""

from dataclasses import replace

from bot.common.errors import Refusal
from bot.common.quantities import WEEK
from bot.dice.roll_under import LOWEST_SKILL, Outcome
from bot.engine.characters import Character, require_owner, require_same_side
from bot.engine.events import MILESTONE
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.devices.device import Device
from bot.games.gurps.characters import stats
from bot.games.inventing_4e import bugs, plans
from bot.games.inventing_4e.invention import Invention, Step, secrets_of
from bot.games.production import flaws


def obstacle(view: View, invention: Invention) -> str | None:
    device, target = view.maybe(Device, invention.prototype or 0), plans.testing(view, invention)
    if invention.step is not Step.BUILT or device is None:
        return "it has no prototype"
    if device.broken:
        return "its prototype is broken"
    if target is None:
        return f"{invention.tester(view).name} lacks {invention.operating_skill}"
    return f"the roll would be against {target}" if target.level < LOWEST_SKILL else None


def start(tx: Transaction, invention: Invention, by: Character | None = None) -> Invention:
    require_owner(tx, invention.lead(tx), "order testing")
    if by:
        require_same_side(invention, by)
        require_owner(tx, by, "make that character the tester")
        invention = replace(invention, operator=by.id)
    elif invention.next_test:
        raise Refusal(f"{invention.name} is being tested already. Its panel can build copies.")
    if why := obstacle(tx, invention):
        raise Refusal(f"{invention.name} cannot be tested: {why}.")
    tester = invention.tester(tx)
    tx.tell(f"{tester.name} tests {invention.name}, week by week.", *invention.concerns(tx, tester))
    next_test = invention.next_test or tx.now + WEEK
    return tx.put(replace(invention, next_test=next_test, turn=invention.turn + 1))


def stop(tx: Transaction, invention: Invention) -> Invention:
    require_owner(tx, invention.lead(tx), "stop testing")
    tx.tell(f"Testing of {invention.name} stops.", *invention.concerns(tx))
    return tx.put(replace(invention, next_test=None, operator=None))


def weekly_roll(invention: Invention, tx: Transaction) -> None:
    name, tester = invention.name, invention.tester(tx)
    about, target = invention.concerns(tx, tester), plans.testing(tx, invention)
    if (why := obstacle(tx, invention)) or target is None:
        tx.tell(f"Testing of {name} stops: {why}.", *about)
        tx.put(replace(invention, next_test=None, operator=None))
        return
    invention = tx.put(replace(invention, next_test=tx.now + WEEK))
    if tester.away:
        tx.tell(f"{name} goes untested: {tester.name} is {tester.away}.", *about)
        return
    while invention.known:
        invention = bugs.fix_known(tx, invention)
    subjects = (tx.get(Device, invention.prototype or 0), tester)
    trial = flaws.weekly_test(tx, invention, target.level, subjects, major_first=True)
    for bug in trial.found:
        flaws.unhide(tx, invention, bug)
        tx.tell(f"{name}: testing finds a bug, which is fixed. {bug}", *about, kind=MILESTONE)
    if cause := _malfunction(tx, invention, trial):
        text = f"{name} goes badly wrong in testing. The GM says what happens."
        tx.tell(text, *about, kind=MILESTONE)
        tx.tell(f"{name}: the cause is {cause}", *about, secret=True)
    elif not trial.found:
        # A false all-clear reads like any other.
        tx.tell(f"{name}: a week of testing turns up no bug.", *about)
    weeks, fixed = invention.weeks_tested + 1, invention.fixed + len(trial.found)
    tx.put(replace(invention, weeks_tested=weeks, fixed=fixed))


def _malfunction(tx: Transaction, invention: Invention, trial: flaws.Trial) -> str | None:
    if trial.outcome is Outcome.CRITICAL_FAILURE and secrets_of(tx, invention).false_alarms:
        return "a critical failure, which only mimics a major bug."
    if trial.outcome is Outcome.FAILURE and trial.unseen and trial.unseen[0].major:
        return f"a bug that is still to be found. {trial.unseen[0]}"
    return None


def operate(tx: Transaction, invention: Invention, device: Device) -> bool:
    """Whether a use of its prototype, or of a copy, brings out a bug."""
    own = (person for person in tx.public.all(Character) if person.owner == tx.user)
    people = (*own, *device.concerned(tx), invention.tester(tx))
    able = ((p, skill) for p in people if (skill := stats(p).attempt(invention.operating_skill)))
    if (operator := next(able, None)) is None:
        text = f"Nobody has {invention.operating_skill}, so no roll is made for {device.name}."
        tx.tell(text, device, secret=True)
        return False
    (person, skill), unseen = operator, invention.unseen(tx)
    bug = bugs.operate(tx, device, skill.level, person)
    # Testing fixes only the design's own bugs, and only in its prototype.
    if bug and invention.unseen(tx) != unseen:
        tx.put(replace(invention, known=(*invention.known, bug)))
    return bug is not None

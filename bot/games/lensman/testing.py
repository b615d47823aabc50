"""Testing a prototype: the weekly roll, and the GM's ruling after a mishap."""

from dataclasses import replace
from enum import StrEnum

from bot.common.errors import Refusal
from bot.common.quantities import WEEK
from bot.dice.roll_under import Outcome, require_attempt
from bot.engine.characters import Character, require_owner, require_same_side
from bot.engine.events import MILESTONE
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.devices import fleet
from bot.games.devices.device import Device
from bot.games.gurps.characters import required_skill, stats
from bot.games.lensman import gremlins
from bot.games.lensman.bench import follow_on
from bot.games.lensman.project import Fix, Mishap, Project, Step, Trials
from bot.games.lensman.rules.gremlins import TESTING_MODIFIER
from bot.games.lensman.rules.teams import Target
from bot.games.lensman.settings import open_rolls
from bot.games.production import flaws

BROKEN_IN_TESTING = "broken in testing"


class Ruling(StrEnum):
    SOUND = "sound"
    REPAIRED = "repaired"
    DESTROYED = "destroyed"


def operator(view: View, project: Project) -> Character:
    return view.get(Character, project.operator or project.leaders[0])


def test_skill(project: Project) -> str:
    return project.terms.test_skill or project.terms.theory_skills[0]


def test_target(view: View, project: Project) -> Target | None:
    """What the operator rolls against each week, if they can try at all."""
    if (skill := stats(operator(view, project)).attempt(test_skill(project))) is None:
        return None
    defaults = (str(skill),) if skill.by_default else ()
    return Target(skill.level, (("testing", TESTING_MODIFIER),), defaults)


def out_of_action(view: View, project: Project) -> str | None:
    """Why the prototype cannot be tested, and what would put that right."""
    device = view.maybe(Device, project.prototype or 0)
    if device is None:
        return "its prototype is gone. A GM can send it back to that step"
    return "its prototype is broken. Repair it from the device's panel" if device.broken else None


def require_prototype(project: Project) -> None:
    if project.step is not Step.TESTING:
        raise Refusal(
            f"{project.name} is at the {project.step} step, and that needs it in testing."
        )
    if project.mishap:
        raise Refusal(f"{project.name} is halted until the GM rules on {project.mishap}.")


def start(
    tx: Transaction, project: Project, trials: Trials, by: Character | None = None
) -> Project:
    require_owner(tx, project.lead(tx), "order testing")
    require_prototype(project)
    if why := out_of_action(tx, project):
        raise Refusal(f"{project.name} cannot be tested: {why}.")
    if by is not None:
        require_same_side(project, by)
        require_owner(tx, by, "make that character the operator")
        project = replace(project, operator=by.id)
    elif project.trials is trials:
        raise Refusal(f"{project.name} is already in {trials}.")
    person = operator(tx, project)
    require_attempt(required_skill(person, test_skill(project)).level + TESTING_MODIFIER, "testing")
    tx.tell(
        f"{project.name} goes into {trials}, with {person.name} operating it.",
        *project.concerns(tx),
    )
    next_test = project.next_test or tx.now + WEEK
    return tx.put(replace(project, trials=trials, tested=True, next_test=next_test))


def stop(tx: Transaction, project: Project) -> Project:
    require_owner(tx, project.lead(tx), "stop testing")
    if project.trials is None:
        raise Refusal(f"{project.name} is not being tested.")
    tx.tell(f"Testing of {project.name} stops.", *project.concerns(tx))
    return tx.put(replace(project, trials=None, next_test=None))


def weekly_roll(tx: Transaction, project: Project) -> None:
    """Made whether or not any gremlin is left, or its absence would tell the players."""
    project = replace(project, next_test=tx.now + WEEK if project.trials else None)
    person, device = operator(tx, project), tx.maybe(Device, project.prototype or 0)
    target = test_target(tx, project)
    if person.away:
        tx.tell(
            f"{project.name} goes untested: {person.name} is {person.away}.", *project.concerns(tx)
        )
        tx.put(project)
        return
    if target is None or device is None or device.broken:
        lacks = f"{person.name} lacks {test_skill(project)}"
        why = lacks if target is None else "the prototype is out of action"
        tx.tell(f"Testing of {project.name} stops: {why}.", *project.concerns(tx))
        tx.put(replace(project, trials=None, next_test=None, tested=False))
        return
    subjects = (device, person, project.lead(tx))
    trial = flaws.weekly_test(tx, project, target.effective, subjects, shown=open_rolls(tx))
    outcome, unseen = trial
    unfixed = (found.gremlin for found in project.found if found.fix is not Fix.FIXED)
    majors = [gremlin for gremlin in (*unseen, *unfixed) if gremlin.major]

    if outcome is Outcome.CRITICAL_FAILURE:
        tx.tell(
            f"{project.name}: the prototype breaks in testing.",
            *project.concerns(tx),
            kind=MILESTONE,
        )
        fleet.wreck(tx, device, BROKEN_IN_TESTING)
        worst = sorted(unseen, key=lambda gremlin: not gremlin.major)[:1]
        project = replace(gremlins.discover(tx, project, worst), mishap=Mishap.BREAKAGE)
    elif outcome is Outcome.FAILURE and majors:
        tx.tell(
            f"{project.name}: there is an accident in testing.",
            *project.concerns(tx),
            kind=MILESTONE,
        )
        tx.tell(
            f"{project.name}: the likely cause is {majors[0].name}. Player characters get Mechanic"
            " and Dodge rolls; you decide what happens to everyone else.",
            *project.concerns(tx),
            secret=True,
        )
        project = replace(project, mishap=Mishap.ACCIDENT)
    elif trial.found:
        project = gremlins.discover(tx, project, trial.found)
    else:
        tx.tell(f"{project.name}: a week of testing turns up nothing.", *project.concerns(tx))
    tx.put(project)


def rule(tx: Transaction, project: Project, ruling: Ruling) -> Project:
    tx.require_gm("rule on a prototype")
    if project.mishap is None:
        raise Refusal(f"{project.name} is not waiting for a ruling.")
    tx.tell(
        f"The GM rules that the prototype of {project.name} is {ruling}.", *project.concerns(tx)
    )
    device = tx.maybe(Device, project.prototype or 0)
    project = replace(project, mishap=None, next_test=tx.now + WEEK if project.trials else None)
    if ruling is Ruling.DESTROYED:
        if device:
            tx.discard(device)
        lost = replace(project, step=Step.PROTOTYPE, prototype=None, trials=None, next_test=None)
        return follow_on(tx, lost)
    if device and device.fault and device.fault.cause == BROKEN_IN_TESTING:
        tx.put(replace(device, fault=None, next_roll=tx.now + device.rate))
    return tx.put(project)

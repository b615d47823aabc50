"""Bringing in a project that is already under way, with nothing to pay for its steps so far."""

from dataclasses import replace

from bot.common.errors import Refusal
from bot.common.names import fold
from bot.common.quantities import DAY, show_hours
from bot.dice.roll_under import Outcome
from bot.engine.characters import Character, require_same_side
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.engine.work import MAN_HOUR, Shift, start_work
from bot.games.devices.device import Device
from bot.games.gurps.characters import stats
from bot.games.gurps.rules import success
from bot.games.lensman import gremlins, overrides, plans
from bot.games.lensman.bench import cleared
from bot.games.lensman.project import UNBUILT, Project, Step, Task
from bot.games.lensman.rules import invention
from bot.games.lensman.rules.gremlins import from_blueprints
from bot.games.lensman.terms import Terms
from bot.games.production import flaws, prototypes, stalls

TO_ADD = "add a project that is under way"
MOST_HOURS = 10**9
UNKNOWN_SKILL = 10
"""For a past step that nobody on the team could have done."""


def add(tx: Transaction, project: Project, hours_left: float | None) -> Project:
    """Store a `new_project`, with its present step begun."""
    research = project.terms.research
    if project.step is Step.THEORY and hours_left is None and research:
        hours_left, working = invention.theory_hours(research, tx.open_dice(project))
        project = take_up(tx, project, hours_left, whole=hours_left)
        state = f", with {show_hours(hours_left)} left ({working})"
    elif project.step in UNBUILT or hours_left is not None:
        project = take_up(tx, project, hours_left)
        state = f", with {show_hours(project.work.hours_left(tx.now))} left" if project.work else ""
    else:
        project, state = with_prototype(tx, project), ""
    text = f"The GM adds {project.name} at the {project.step} step{state}. Nothing is charged."
    tx.tell(text, *project.concerns(tx))
    draw_gremlins(tx, project)
    return stalls.staffed_now(tx, project)


def new_project(
    tx: Transaction, name: str, terms: Terms, lead: Character, step: Step, *, hidden: bool = False
) -> Project:
    tx.require_gm(TO_ADD)
    hidden = hidden or lead.hidden
    project = Project(
        name=tx.new_name(Project, name, hidden=hidden),
        id=tx.new_id(hidden=hidden),
        hidden=hidden,
        rival=lead.rival,
        terms=terms,
        leaders=(lead.id,),
        team=(Shift(character=lead.id),),
        step=step,
    )
    require_same_side(project, lead)
    return project


def only_character(view: View, *, hidden: bool) -> Character:
    """The lead, where none is named."""
    people = [person for person in view.all(Character) if person.hidden == hidden]
    if len(people) != 1:
        how = "" if people else " Add one first, with /character add."
        raise Refusal(f"Say which character leads it.{how}")
    return people[0]


def likely_skills(lead: Character) -> tuple[str, ...]:
    """The theory's skills, where none are named: Engineering, or else the lead's best."""
    own = stats(lead)
    if own.level("Engineering") is not None or not own.skills:
        return ("Engineering",)
    return (max(own.skills, key=lambda skill: own.level(skill) or 0),)


def require_hours(project: Project, hours_left: float | None) -> None:
    if project.step not in UNBUILT:
        raise Refusal(f"The {project.step} step has no hours. Leave them out.")
    if hours_left is not None and not 0 <= hours_left <= MOST_HOURS:
        raise Refusal(f"The hours left must be from 0 to {MOST_HOURS:,}.")


def take_up(
    tx: Transaction, project: Project, hours_left: float | None, whole: float | None = None
) -> Project:
    """The project with its step paid for and partly done. The caller stores it."""
    require_hours(project, hours_left)
    task = Task(project.step)
    usual = whole or plans.usual_hours(tx, project, task)
    if (left := usual if hours_left is None else hours_left) is None:
        raise Refusal(
            f"The terms of {project.name} give its {task} no length. Give the hours left."
        )
    work = start_work(tx, project, max(usual or 0, left))
    done, midpoint = max(work.total - round(left * MAN_HOUR), 0), -(-work.total // 2)
    # A theory that is past its midpoint has had its roll, and any setback is in the hours given.
    rolled = task is Task.THEORY and done >= midpoint
    work = replace(
        work,
        done=done,
        skills=plans.skills_for(project, task),
        milestone=midpoint if task is Task.THEORY and not rolled else None,
    )
    return replace(
        cleared(project),
        task=task,
        work=work,
        rolled=rolled,
        planned_hours=usual,
        opening=tuple(target.effective for target in plans.targets(tx, project, task)),
        paid_ahead=tuple(other for other in project.paid_ahead if other is not task),
        payday=tx.now + DAY if task is Task.BLUEPRINTS and project.terms.daily_wages else None,
    )


def with_prototype(tx: Transaction, project: Project, device: Device | None = None) -> Project:
    """The device given, or else one that is named for it. Testing needs one, and makes it."""
    if device:
        prototypes.require_unclaimed(tx, project, device)
    free = prototypes.unclaimed(tx, project)
    name = fold(prototypes.prototype_name(project))
    if device := device or next((d for d in free if fold(d.name) == name), None):
        return replace(project, prototype=device.id)
    return overrides.with_new_prototype(tx, project) if project.step is Step.TESTING else project


def draw_gremlins(tx: Transaction, project: Project) -> None:
    """Make the secret rolls of the steps that are behind it."""
    if project.step is Step.PROTOTYPE or project.built:
        brood = from_blueprints(_past_roll(tx, project, Task.BLUEPRINTS), tx.dice.secret)
        assert brood
        flaws.hatch(tx, project, brood.minor, brood.major)
    if project.built and _past_roll(tx, project, Task.PROTOTYPE) is Outcome.CRITICAL_SUCCESS:
        gremlins.catch_half(tx, project)


def _past_roll(tx: Transaction, project: Project, task: Task) -> Outcome:
    """A critical failure would have meant starting again. A decree is for rolls still to come."""
    skill = next((target.effective for target in plans.targets(tx, project, task)), UNKNOWN_SKILL)
    while (check := success.check(skill, tx.dice.secret)).outcome is Outcome.CRITICAL_FAILURE:
        pass
    tx.tell(f"{project.name}, past {task} roll: {check}", project, secret=True)
    return check.outcome

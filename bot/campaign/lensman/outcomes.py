"""What happens when a project's work reaches its roll, or its end."""

from dataclasses import replace

from bot.campaign import hooks
from bot.campaign.action import Action
from bot.campaign.devices import fleet
from bot.campaign.devices.device import Device
from bot.campaign.lensman import gremlins, testing
from bot.campaign.lensman.bench import follow_on, pay_wages
from bot.campaign.lensman.orders import end_project
from bot.campaign.lensman.plans import targets
from bot.campaign.lensman.project import Fix, Project, Step, Task, secrets_of
from bot.campaign.rolls import secret_check, take_decree
from bot.campaign.values import MAX_NAME
from bot.campaign.work import MAN_HOUR, Work
from bot.rules.gurps import LOWEST_SKILL, Outcome
from bot.rules.lensman import gremlins as rules
from bot.rules.lensman import turns
from bot.rules.lensman.turns import Turn
from bot.rules.quantities import show_hours


@hooks.fire.register
def _(project: Project, action: Action) -> None:
    work = project.work and project.work.settled(action.now)
    if work and project.task and work.done >= (work.milestone or work.total):
        _REACHED[project.task](action, replace(project, work=work), work)
    elif project.next_test is not None and project.next_test <= action.now:
        testing.weekly_roll(action, project)
    else:
        pay_wages(action, project)


def _roll(
    action: Action, project: Project, task: Task, work: Work, fated: Outcome | None = None
) -> Outcome:
    """Roll for everyone who has worked on the task. Of several rolls, the worst counts."""
    fated = fated or take_decree(action, project)
    found = targets(action, project, task, work.worked) if work.worked else []
    # Only hired hands may have worked, or the skills may have changed since the task began.
    skills = [target.effective for target in found] or project.opening or [LOWEST_SKILL]
    outcomes = [secret_check(action, project, skill, task, fated=fated).outcome for skill in skills]
    return max(outcomes, key=list(Outcome).index)


def _run_on(action: Action, project: Project, work: Work, turn: Turn) -> str:
    """Let the work run to the share of its hours that the roll gave. Returns the hours added."""
    total = round(work.total * turn.share)
    action.put(replace(project, work=replace(work, total=total, milestone=None), rolled=True))
    return show_hours((total - work.total) / MAN_HOUR)


def _theory(action: Action, project: Project, work: Work) -> None:
    name, impossible = project.name, secrets_of(action, project.id).impossible
    # An impossible idea fails like any other, down to the dice if the table sees them.
    fated = Outcome.FAILURE if impossible else None
    outcome = None if project.rolled else _roll(action, project, Task.THEORY, work, fated)
    turn = turns.THEORY.get(outcome, Turn()) if outcome else None

    if turn and turn.share >= 1:
        added = _run_on(action, project, work, turn)
        if turn.share > 1:
            action.tell(f"{name}: a setback adds {added} of theory.", project)
    elif turn and turn.again:
        action.tell(f"{name}: the theory collapses, and must be paid for and begun again.", project)
        follow_on(action, project)
    elif impossible:
        action.tell(f"{name}: the theory is disproved. It cannot be done.", project)
        end_project(action, project)
    else:
        how = "a breakthrough finishes the theory" if outcome else "the theory is finished"
        action.tell(f"{name}: {how}.", project)
        action.tell(f"{name} has left lab notebooks, which others could use.", project, secret=True)
        follow_on(action, replace(project, step=Step.BLUEPRINTS))


def _blueprints(action: Action, project: Project, work: Work) -> None:
    outcome = _roll(action, project, Task.BLUEPRINTS, work)
    brood = rules.from_blueprints(outcome, action.dice.secret, variant=project.variant)
    if brood is None:
        action.tell(f"{project.name}: the design is a dead end, and must be drawn again.", project)
        follow_on(action, project)
        return
    gremlins.hatch(action, project, brood)
    action.tell(f"{project.name}: the blueprints are finished.", project)
    follow_on(action, replace(project, step=Step.PROTOTYPE))


def _prototype(action: Action, project: Project, work: Work) -> None:
    name = project.name
    outcome = None if project.rolled else _roll(action, project, Task.PROTOTYPE, work)
    turn = turns.PROTOTYPE.get(outcome, Turn()) if outcome else Turn()
    if turn.share > 1:
        more = _run_on(action, project, work, turn)
        action.tell(f"{name}: the prototype overruns, and needs {more} more.", project)
        return
    if turn.again:
        action.tell(f"{name}: the prototype is destroyed. The blueprints survive.", project)
        action.tell(f"{name}: rule on any injury or fire in the workshop.", project, secret=True)
        follow_on(action, project)
        return
    if outcome is Outcome.CRITICAL_SUCCESS:
        gremlins.catch_half(action, project)
    action.tell(f"{name}: the prototype is finished.", project)
    follow_on(action, deliver_prototype(action, replace(project, step=Step.TESTING)))


def deliver_prototype(action: Action, project: Project) -> Project:
    """Make the prototype a device. After a rebuild, solved fixes go in with no extra work."""
    for index, found in enumerate(project.found):
        if found.fix in (Fix.SOLVED, Fix.PAID):
            project = gremlins.fit(action, project, index)
    for whole in action.all(Project):
        if project.id in whole.parts:
            action.put(replace(whole, parts=tuple(id for id in whole.parts if id != project.id)))
    name = f"{project.name[: MAX_NAME - 10]} prototype"
    device = Device(
        id=action.new_id(hidden=project.hidden),
        name=fleet.free_name(action, name, hidden=project.hidden),
        hidden=project.hidden,
        rival=project.rival,
        reliability=project.terms.reliability,
        rate=project.terms.reliability_rate,
        unrated=project.terms.reliability is None,
        keeper=project.leaders[0],
        notes=project.flaws,
    )
    return replace(project, prototype=fleet.install(action, device).id, tested=False)


def _redesign(action: Action, project: Project, work: Work) -> None:
    secrets, index = secrets_of(action, project.id), project.at_bench or 0
    outcome = secrets.redesign if project.rolled else _roll(action, project, Task.REDESIGN, work)
    turn = turns.REDESIGN.get(outcome, Turn()) if outcome else Turn()
    if not project.rolled and turn.share >= 1:
        action.put(replace(secrets, redesign=outcome))
        _run_on(action, project, work, turn)
        return
    botched = (index,) if outcome is Outcome.CRITICAL_FAILURE else ()
    action.put(replace(secrets, redesign=None, botched=(*secrets.botched, *botched)))
    gremlin = project.found[index].gremlin.name
    if turn.again:
        action.tell(f"{project.name}: the redesign for {gremlin} comes to nothing.", project)
    else:
        action.tell(f"{project.name}: the redesign solves {gremlin}.", project)
        project = project.with_fix(index, Fix.SOLVED)
    follow_on(action, project)


def _refit(action: Action, project: Project, work: Work) -> None:
    follow_on(action, gremlins.fit(action, project, project.at_bench or 0))


_REACHED = {
    Task.THEORY: _theory,
    Task.BLUEPRINTS: _blueprints,
    Task.PROTOTYPE: _prototype,
    Task.REDESIGN: _redesign,
    Task.REFIT: _refit,
}

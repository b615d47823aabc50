"""What happens when a project's work reaches its roll, or its end."""

from dataclasses import replace

from bot.common.quantities import show_hours
from bot.dice.roll_under import LOWEST_SKILL, Outcome
from bot.engine.characters import Character
from bot.engine.decrees import take_decree
from bot.engine.events import MILESTONE
from bot.engine.transaction import Transaction
from bot.engine.work import MAN_HOUR, Work
from bot.games.gurps.rolls import secret_check
from bot.games.lensman import gremlins, notebooks, testing
from bot.games.lensman.bench import follow_on, pay_wages
from bot.games.lensman.orders import end_project
from bot.games.lensman.plans import targets
from bot.games.lensman.project import Fix, Project, Step, Task, secrets_of
from bot.games.lensman.rules import gremlins as rules
from bot.games.lensman.rules import turns
from bot.games.lensman.rules.turns import Turn
from bot.games.lensman.settings import open_rolls
from bot.games.production import flaws, prototypes


def reach_milestone(project: Project, tx: Transaction) -> None:
    work = project.work and project.work.settled(tx.now)
    if work and project.task and work.done >= (work.milestone or work.total):
        _REACHED[project.task](tx, replace(project, work=work), work)
    elif project.next_test is not None and project.next_test <= tx.now:
        testing.weekly_roll(tx, project)
    else:
        pay_wages(tx, project)


def _roll(
    tx: Transaction, project: Project, task: Task, work: Work, fated: Outcome | None = None
) -> Outcome:
    """Roll for everyone who has worked on the task. Of several rolls, the worst counts."""
    leaders = [tx.get(Character, id) for id in project.leaders]
    workers = [tx.get(Character, id) for id in work.worked]
    subjects = [*leaders, *(person for person in workers if person not in leaders)]
    decreed = take_decree(tx, project, *subjects)
    # Those with the skills may have left, or lost them, since the task began.
    found = [target.effective for target in targets(tx, project, task, work.worked)]
    outcomes = [
        secret_check(
            tx, project, skill, task, also=subjects, fated=fated or decreed, shown=open_rolls(tx)
        ).outcome
        for skill in found or project.opening or [LOWEST_SKILL]
    ]
    return max(outcomes, key=list(Outcome).index)


def _run_on(tx: Transaction, project: Project, work: Work, turn: Turn) -> str:
    """Let the work run to the share of its hours that the roll gave. Returns the hours added."""
    total = round(work.total * turn.share)
    tx.put(replace(project, work=replace(work, total=total, milestone=None), rolled=True))
    return show_hours((total - work.total) / MAN_HOUR)


def _theory(tx: Transaction, project: Project, work: Work) -> None:
    name, impossible = project.name, secrets_of(tx, project.id).impossible
    # An impossible idea fails like any other, down to the dice if the table sees them.
    fated = Outcome.FAILURE if impossible else None
    outcome = None if project.rolled else _roll(tx, project, Task.THEORY, work, fated)
    turn = turns.THEORY.get(outcome, Turn()) if outcome else None

    if turn and turn.share >= 1:
        added = _run_on(tx, project, work, turn)
        if turn.share > 1:
            tx.tell(
                f"{name}: a setback adds {added} of theory.", *project.concerns(tx), kind=MILESTONE
            )
    elif turn and turn.again:
        tx.tell(
            f"{name}: the theory collapses, and must be paid for and begun again.",
            *project.concerns(tx),
            kind=MILESTONE,
        )
        follow_on(tx, project)
    elif impossible:
        tx.tell(
            f"{name}: the theory is disproved. It cannot be done.",
            *project.concerns(tx),
            kind=MILESTONE,
        )
        end_project(tx, project)
    else:
        how = "a breakthrough finishes the theory" if outcome else "the theory is finished"
        tx.tell(f"{name}: {how}.", *project.concerns(tx), kind=MILESTONE)
        follow_on(tx, replace(notebooks.leave(tx, project), step=Step.BLUEPRINTS))


def _blueprints(tx: Transaction, project: Project, work: Work) -> None:
    outcome = _roll(tx, project, Task.BLUEPRINTS, work)
    brood = rules.from_blueprints(outcome, tx.dice.secret, variant=project.variant)
    if brood is None:
        tx.tell(
            f"{project.name}: the design is a dead end, and must be drawn again.",
            *project.concerns(tx),
            kind=MILESTONE,
        )
        follow_on(tx, project)
        return
    flaws.hatch(tx, project, brood.minor, brood.major)
    tx.tell(f"{project.name}: the blueprints are finished.", *project.concerns(tx), kind=MILESTONE)
    follow_on(tx, replace(notebooks.leave(tx, project), step=Step.PROTOTYPE))


def _prototype(tx: Transaction, project: Project, work: Work) -> None:
    name = project.name
    outcome = None if project.rolled else _roll(tx, project, Task.PROTOTYPE, work)
    turn = turns.PROTOTYPE.get(outcome, Turn()) if outcome else Turn()
    if turn.share > 1:
        more = _run_on(tx, project, work, turn)
        tx.tell(
            f"{name}: the prototype overruns, and needs {more} more.",
            *project.concerns(tx),
            kind=MILESTONE,
        )
        return
    if turn.again:
        tx.tell(
            f"{name}: the prototype is destroyed. The blueprints survive.",
            *project.concerns(tx),
            kind=MILESTONE,
        )
        tx.tell(
            f"{name}: rule on any injury or fire in the workshop.",
            *project.concerns(tx),
            secret=True,
        )
        follow_on(tx, project)
        return
    if outcome is Outcome.CRITICAL_SUCCESS:
        gremlins.catch_half(tx, project)
    tx.tell(f"{name}: the prototype is finished.", *project.concerns(tx), kind=MILESTONE)
    follow_on(tx, deliver_prototype(tx, replace(project, step=Step.TESTING)))


def deliver_prototype(tx: Transaction, project: Project) -> Project:
    """Make the prototype a device. After a rebuild, solved fixes go in with no extra work."""
    for index, found in enumerate(project.found):
        if found.fix in (Fix.SOLVED, Fix.PAID):
            project = gremlins.fit(tx, project, index)
    for whole in tx.all(Project):
        if project.id in whole.parts:
            tx.put(replace(whole, parts=tuple(id for id in whole.parts if id != project.id)))
    terms = project.terms
    device = prototypes.deliver(
        tx,
        project,
        reliability=terms.reliability,
        rate=terms.reliability_rate,
        unrated=terms.reliability is None,
    )
    return replace(project, prototype=device.id, tested=False)


def _redesign(tx: Transaction, project: Project, work: Work) -> None:
    secrets, index = secrets_of(tx, project.id), project.at_bench or 0
    outcome = secrets.redesign if project.rolled else _roll(tx, project, Task.REDESIGN, work)
    turn = turns.REDESIGN.get(outcome, Turn()) if outcome else Turn()
    if not project.rolled and turn.share >= 1:
        tx.put(replace(secrets, redesign=outcome))
        _run_on(tx, project, work, turn)
        return
    botched = (index,) if outcome is Outcome.CRITICAL_FAILURE else ()
    tx.put(replace(secrets, redesign=None, botched=(*secrets.botched, *botched)))
    gremlin = project.found[index].gremlin.name
    if turn.again:
        tx.tell(
            f"{project.name}: the redesign for {gremlin} comes to nothing.",
            *project.concerns(tx),
            kind=MILESTONE,
        )
    else:
        tx.tell(
            f"{project.name}: the redesign solves {gremlin}.", *project.concerns(tx), kind=MILESTONE
        )
        project = project.with_fix(index, Fix.SOLVED)
    follow_on(tx, project)


def _refit(tx: Transaction, project: Project, work: Work) -> None:
    follow_on(tx, gremlins.fit(tx, project, project.at_bench or 0))


_REACHED = {
    Task.THEORY: _theory,
    Task.BLUEPRINTS: _blueprints,
    Task.PROTOTYPE: _prototype,
    Task.REDESIGN: _redesign,
    Task.REFIT: _refit,
}

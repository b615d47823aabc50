"""What a project's lead, its team and the GM can order."""

from dataclasses import replace
from decimal import Decimal
from enum import StrEnum

from bot.common.errors import Refusal
from bot.common.quantities import counted, show_money
from bot.dice.roll_under import require_attempt
from bot.engine.characters import Character, given_to, require_owner, require_same_side
from bot.engine.references import users_of
from bot.engine.stale import require_fresh
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.engine.work import effort
from bot.games.lensman import plans, testing
from bot.games.lensman.bench import begin, follow_on, pay_refit
from bot.games.lensman.project import Equipment, Fix, Project, Step, Task, Trials
from bot.games.lensman.rules import invention
from bot.games.lensman.rules.gremlins import refit_cost
from bot.games.production.batches import on_order

MOST_PARTS = 20


class Role(StrEnum):
    LEAD = "lead"
    CO_LEADER = "co-leader"
    MEMBER = "member"


def next_step(
    tx: Transaction,
    project: Project,
    *,
    rolled: str | None = None,
    hire: int | None = None,
    expecting: str | None = None,
) -> Project:
    """Pay for and start whatever is waiting. A button says what it was `expecting`."""
    require_owner(tx, project.lead(tx), "start that project's next step")
    if hire is not None:
        project = _with_hired(tx, project, hire)
    require_fresh(
        expecting,
        offer(project, plans.waiting(tx, project)),
        f"{project.name} has moved on since that button was made. Open it from the board.",
    )
    if project.mishap:
        testing.require_prototype(project)
    if plan := plans.waiting(tx, project):
        if rolled is not None and plan.hours is not None:
            raise Refusal(f"The {plan.task} has no open roll. Leave out “rolled”.")
        if plan.gremlin is None or project.found[plan.gremlin].fix is not Fix.SOLVED:
            return begin(tx, project, plan, rolled)
        return pay_refit(tx, project, plan, plan.gremlin)
    if project.step is Step.TESTING and project.trials is None:
        return testing.start(tx, project, Trials.TRIALS)
    doing = f"its {project.task} is under way" if project.task else f"it is at {project.step}"
    raise Refusal(f"{project.name} has no step waiting: {doing}.")


def can_start(view: View, project: Project, task: Task) -> bool:
    plan = plans.waiting(view, project)
    return plan is not None and plan.task is task and not plan.obstacle


def _with_hired(view: View, project: Project, workers: int) -> Project:
    plan = plans.waiting(view, project)
    if plan is None or plan.task is not Task.PROTOTYPE:
        ahead = " /invent order can hire them in advance."
        raise Refusal(
            f"Workers are hired only for the prototype, which is not what {project.name} is"
            f" waiting to start.{ahead if project.is_to_come(Task.PROTOTYPE) else ''}"
        )
    return replace(project, hire=workers)


def offer(project: Project, plan: plans.Plan | None) -> str:
    """The step and price that `next_step` would take up, so that an old button spends nothing."""
    if plan is None:
        return Step.TESTING if project.step is Step.TESTING else ""
    return f"{plan.task}{'' if plan.gremlin is None else plan.gremlin}@{plan.cost.normalize():f}"


def pay_ahead(
    tx: Transaction, project: Project, task: Task, ordered: bool, hire: int | None = None
) -> Project:
    """Order a task at the price that it has now, or cancel the order."""
    require_owner(tx, project.lead(tx), "order spending in advance")
    if hire is not None:
        if task is not Task.PROTOTYPE:
            raise Refusal(f"Workers are hired only for the prototype, not the {task}.")
        project = _hire_ahead(tx, project, hire)
    others = tuple(other for other in project.paid_ahead if other is not task)
    if not ordered:
        tx.tell(f"{project.name}: the {task} will wait for the lead.", *project.concerns(tx))
        return tx.put(replace(project, paid_ahead=others))
    if task is not Task.REFIT or not project.is_to_come(task):
        _require_to_come(project, task)
    plan = plans.priced(tx, project, task)
    if plan.obstacle:
        raise Refusal(f"The {task} of {project.name} has no price yet: {plan.obstacle.text}.")
    limit = plan.cost
    if task is Task.REFIT:
        limit = refit_cost(project.terms.parts_cost or Decimal(0), major=True)
    limits = project.price_limits | {task: limit}
    project = tx.put(replace(project, paid_ahead=(*others, task), price_limits=limits))
    price = show_limit(task, limit)
    tx.tell(
        f"{project.name}: the {task} will be paid for as soon as it can start, {price}.",
        *project.concerns(tx),
    )
    return project


def show_limit(task: Task, limit: Decimal) -> str:
    each = {Task.BLUEPRINTS: " a day", Task.REFIT: " each"}.get(task, "")
    return f"at up to {show_money(limit)}{each}"


def _hire_ahead(tx: Transaction, project: Project, workers: int) -> Project:
    _require_to_come(project, Task.PROTOTYPE)
    factor = f", at {invention.HIRED_WORKERS_FACTOR} times the cost" if workers else ""
    tx.tell(
        f"{project.name}: {counted(workers, 'hired worker')} for the prototype{factor}.",
        *project.concerns(tx),
    )
    return replace(project, hire=workers)


def _just_followed_on(view: View, project: Project, task: Task) -> bool:
    """A step that has only just followed on by itself has not really started."""
    followed_on = project.task is task and task in (Task.BLUEPRINTS, Task.REDESIGN)
    return followed_on and project.work is not None and not project.work.done_at(view.now)


def can_rush(view: View, project: Project, task: Task) -> bool:
    return _just_followed_on(view, project, task) or is_yet_to_begin(project, task)


def rush(tx: Transaction, project: Project, task: Task, percent: int) -> Project:
    require_owner(tx, project.lead(tx), "cut corners")
    penalty = invention.rush_penalty(percent)
    if task is Task.REFIT:
        raise Refusal("A refit has no roll, so it has no corners to cut.")
    work = project.work
    if work and _just_followed_on(tx, project, task):
        scale = (100 - percent) / (100 - project.rush.get(task, 0))
        total = max(effort(0), round(work.total * scale))
        work = replace(work, total=total, milestone=work.milestone and -(-total // 2))
    else:
        _require_to_come(project, task)
    project = replace(project, work=work, rush=project.rush | {task: percent})
    for target in plans.targets(tx, project, task):
        require_attempt(target.effective, f"that {task}")
    tx.tell(
        f"{project.name}: the {task} will take {percent}% less time, at {penalty}.",
        *project.concerns(tx),
    )
    return tx.put(project)


def equip(tx: Transaction, project: Project, person: Character, equipped: bool) -> Project:
    tx.require_gm("say who has basic equipment")
    require_same_side(project, person)
    has = "has" if equipped else "lacks"
    tx.tell(
        f"{person.name} {has} basic equipment for {project.name}.", *project.concerns(tx, person)
    )
    others = (given for given in project.equipment if given.character != person.id)
    own = Equipment(character=person.id, has_it=equipped)
    return tx.put(replace(project, equipment=(*others, own)))


def set_leader(tx: Transaction, project: Project, person: Character, role: Role) -> Project:
    require_same_side(project, person)
    others = tuple(id for id in project.leaders if id != person.id)
    if role is Role.CO_LEADER:
        tx.require_gm("allow a co-leader, who must be a telepath")
    else:
        require_owner(tx, project.lead(tx), "choose who leads")
    if all(shift.character != person.id for shift in project.team):
        raise Refusal(f"{person.name} is not on the team. Add them with /invent assign.")
    if role is not Role.LEAD and person.id == project.leaders[0]:
        raise Refusal(f"{person.name} is the lead. Make someone else the lead first.")
    if role is Role.LEAD:
        project = given_to(tx, project, person.owner)
        leaders = (person.id, *(id for id in others if id != project.leaders[0]))
    else:
        leaders = (*others, person.id) if role is Role.CO_LEADER else others
    tx.tell(f"{project.name}: {person.name} is now its {role}.", *project.concerns(tx, person))
    return tx.put(replace(project, leaders=leaders))


def need_part(tx: Transaction, project: Project, part: Project, needed: bool) -> Project:
    if not needed:
        tx.require_gm("waive a missing part")
        tx.tell(f"{project.name} no longer needs {part.name}.", *project.concerns(tx, part))
        return tx.put(replace(project, parts=tuple(i for i in project.parts if i != part.id)))
    require_owner(tx, project.lead(tx), "say what that project needs")
    if part.built:
        raise Refusal(f"{part.name} has been built, so nothing need wait for it.")
    check_part(tx, project, part.id, hidden=part.hidden)
    require_room_for_part(project, part.id)
    tx.tell(
        f"{project.name} needs {part.name} before its prototype can be built.",
        *project.concerns(tx, part),
    )
    return tx.put(replace(project, parts=tuple(dict.fromkeys((*project.parts, part.id)))))


def require_room_for_part(project: Project, part: int) -> None:
    if part not in project.parts and len(project.parts) >= MOST_PARTS:
        raise Refusal(
            f"{project.name} already waits for {MOST_PARTS} parts, which is the most. One must be"
            " built first, or a GM can waive one with /invent needs."
        )


def check_part(view: View, project: Project, part: int, *, hidden: bool) -> None:
    _require_to_come(project, Task.PROTOTYPE)
    if hidden != project.hidden:
        raise Refusal("A project and its part must both be hidden, or neither.")
    if is_needed_by(view, project, part):
        raise Refusal(f"That would make {project.name} a part of itself.")


def is_needed_by(view: View, project: Project, whole: int) -> bool:
    """Whether the project is `whole`, or one that it waits for at any remove."""
    needs, seen = [whole], set()
    while needs:
        if (id := needs.pop()) == project.id:
            return True
        if id not in seen and (other := view.maybe(Project, id)):
            seen.add(id)
            needs += other.parts
    return False


def abandon(tx: Transaction, project: Project) -> None:
    require_owner(tx, project.lead(tx), "abandon that project")
    tx.tell(f"{project.name} is abandoned. Nothing is refunded.", *project.concerns(tx))
    end_project(tx, project)


def end_project(tx: Transaction, project: Project) -> None:
    """Stop all its work. It stays on the books only while something else refers to it."""
    for batch in on_order(tx, project):
        tx.discard(batch)
    if users_of(tx, project):
        stopped = replace(
            project, step=Step.ABANDONED, trials=None, next_test=None, mishap=None, lines=0
        )
        follow_on(tx, stopped)
    else:
        tx.discard(project)


def is_yet_to_begin(project: Project, task: Task) -> bool:
    return project.task is not task and project.is_to_come(task)


def _require_to_come(project: Project, task: Task) -> None:
    if not is_yet_to_begin(project, task):
        raise Refusal(f"That must be ordered in advance, and {project.name}'s {task} has begun.")

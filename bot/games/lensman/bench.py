"""Starting a project's tasks: paying, rolling the hours, and following on."""

from dataclasses import replace

from bot.campaign.funds import book_regular
from bot.common.errors import Refusal
from bot.common.quantities import DAY, show_hours, show_money
from bot.engine.events import ROUTINE
from bot.engine.transaction import Transaction
from bot.engine.work import start_work
from bot.games.lensman import plans
from bot.games.lensman.plans import Plan
from bot.games.lensman.project import Bill, Fix, Project, Task, secrets_of
from bot.games.lensman.rules import invention
from bot.games.production import stalls

ROLLED_AT_MIDPOINT = (Task.THEORY, Task.REDESIGN)


def cleared(project: Project) -> Project:
    """With no task. Its old work stays, for what follows on to keep its place in the queue."""
    return replace(
        project, task=None, rolled=False, payday=None, at_bench=None, opening=(), planned_hours=None
    )


def follow_on(tx: Transaction, project: Project) -> Project:
    """Clear the bench, and start the next task if that needs nobody's word."""
    idle = cleared(project)
    if plan := _ready(tx, idle):
        return begin(tx, idle, plan)
    return tx.put(replace(idle, work=None))


def needs_no_word(tx: Transaction, project: Project, plan: Plan) -> bool:
    """Whether a task is free, or ordered in advance and affordable, or not the table's."""
    ordered = (
        plan.task in project.paid_ahead
        and plan.cost <= project.price_limits.get(plan.task, plan.cost)
        and tx.can_afford(plan.cost, project)
    )
    return not plan.obstacle and (ordered or not plan.cost or project.off_the_books)


def _ready(tx: Transaction, project: Project) -> Plan | None:
    priced = None if project.paused else plans.next_priced(tx, project)
    if priced is None or not needs_no_word(tx, project, priced):
        return None
    plan = plans.staffed(tx, project, priced)
    return None if plan.obstacle else plan


def pay_refit(tx: Transaction, project: Project, refit: Plan, index: int) -> Project:
    if refit.obstacle:
        raise Refusal(f"The refit of {project.name} must wait: {refit.obstacle.text}.")
    name = project.found[index].gremlin.name
    tx.pay(refit.cost, f"refitting {project.name} against {name}", project)
    return tx.put(project.with_fix(index, Fix.PAID))


def start_what_is_ready(tx: Transaction, project: Project) -> None:
    while not project.paused and (solved := plans.first(project, Fix.SOLVED)) is not None:
        refit = plans.waiting(tx, project)
        if refit is None or refit.gremlin != solved or not needs_no_word(tx, project, refit):
            break
        project = pay_refit(tx, project, refit, solved)
    if project.work is None and (plan := _ready(tx, project)):
        begin(tx, project, plan)
    elif project.task is Task.BLUEPRINTS and project.terms.daily_wages and project.payday is None:
        pay_wages(tx, project)


def begin(tx: Transaction, project: Project, plan: Plan, rolled: str | None = None) -> Project:
    task = plan.task
    if plan.obstacle:
        raise Refusal(f"The {task} of {project.name} must wait: {plan.obstacle.text}.")
    tx.require_funds(plan.cost, project)
    if task is Task.THEORY:
        secrets = secrets_of(tx, project.id)
        if secrets.notebook_cost_saving or secrets.notebook_time_saving:
            # Holding notebooks counts as having seen the device in use.
            project = replace(project, terms=replace(project.terms, seen_in_use=True))
            plan = plans.plan(tx, project, task)
        project, hours, working = _fund_theory(tx, project, plan, rolled)
    else:
        hours, working = plan.hours or 0, ""
        project = replace(project, planned_hours=hours)
        if task is Task.PROTOTYPE and plan.cost:
            what = "parts and hired workers" if project.hire else "parts and tools"
            tx.pay(plan.cost, f"{project.name}'s {what}", project)
            project = project.with_payment(Bill.PROTOTYPE, plan.cost)

    rush = project.rush.get(task, 0)
    work = start_work(tx, project, invention.less(hours, rush))
    work = replace(
        work,
        skills=plans.skills_for(project, task),
        milestone=-(-work.total // 2) if task in ROLLED_AT_MIDPOINT else None,
        hired=project.hire if task is Task.PROTOTYPE else 0,
    )
    cut = f", with {rush}% cut" if rush else ""
    of = "" if plan.gremlin is None else f" for {project.found[plan.gremlin].gremlin.name}"
    length = show_hours(invention.less(hours, rush))
    project = replace(
        project,
        task=task,
        work=work,
        at_bench=plan.gremlin,
        opening=tuple(target.effective for target in plan.rolls),
        # An order for refits stands. Any other is used up, so that a restart waits to be paid for.
        paid_ahead=tuple(t for t in project.paid_ahead if t is not task or t is Task.REFIT),
    )
    project = stalls.staffed_now(tx, project)
    what = f"the {task}{of}, {length}{working}{cut}"
    news = f"nobody is free yet to start {what}" if project.stalled else f"work begins on {what}"
    tx.tell(f"{project.name}: {news}.", *project.concerns(tx))
    return pay_wages(tx, project) if task is Task.BLUEPRINTS and plan.cost else project


def pay_wages(tx: Transaction, project: Project) -> Project:
    """A day's wages, in advance."""
    wages = project.terms.daily_wages
    if wages and not (project.payday is not None and project.stalled):
        text = f"Paid {show_money(wages)} in wages for {project.name}."
        book_regular(tx, -wages, text, project, kind=ROUTINE)
    return tx.put(replace(project, payday=tx.now + DAY if wages else None))


def _fund_theory(
    tx: Transaction, project: Project, plan: Plan, rolled: str | None
) -> tuple[Project, float, str]:
    """Pay for the research and find its hours. What notebooks save shows only now."""
    secrets = secrets_of(tx, project.id)
    cost_saved, time_saved = secrets.notebook_cost_saving, secrets.notebook_time_saving
    hours, notes = plan.hours or 0, []
    if plan.hours is None and (research := project.terms.research):
        rng = tx.open_dice(project)
        hours, working = invention.theory_hours(research, rng, tx.hand_dice(rolled))
        notes.append(working)
    what = f"{project.name}'s research"
    if cost_saved:
        what += f" (the notebooks save {cost_saved}% of {show_money(plan.cost)})"
    if time_saved:
        notes.append(f"the notebooks save {time_saved}% of {show_hours(hours)}")
    cost = invention.share_of(plan.cost, 100 - cost_saved)
    tx.pay(cost, what, project)
    project = replace(project.with_payment(Bill.RESEARCH, cost), planned_hours=hours)
    return project, invention.less(hours, time_saved), f" ({'; '.join(notes)})" if notes else ""

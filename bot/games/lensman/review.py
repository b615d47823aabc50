"""Keeping a project, and all that comes of it, true to figures that the GM has changed."""

from dataclasses import replace

from bot.common.quantities import show_hours, show_money
from bot.engine.transaction import Transaction
from bot.engine.work import effort
from bot.games.devices import fleet
from bot.games.devices.device import Device
from bot.games.lensman import bench, plans, status
from bot.games.lensman.project import Project, Step
from bot.games.production import output, stalls


def review(project: Project, tx: Transaction) -> None:
    # The clock changes no figures, and undo restores all that followed from them.
    old = tx.before.maybe(Project, project.id) if tx.clock_time is None and tx.undoable else None
    if old and old is not project:
        if old.terms != project.terms:
            _tell_differences(tx, old, project)
            _rerate_prototype(tx, old, project)
            project = tx.put(_replanned(tx, project))
        if (old.name, old.rival) != (project.name, project.rival):
            output.relabel(tx, old, project)
    bench.start_what_is_ready(tx, project)
    if project.hidden:
        project = tx.get(Project, project.id)
        stalls.tell_gm(tx, project, waiting=status.is_waiting(project))


def _replanned(tx: Transaction, project: Project) -> Project:
    """Work that is under way takes its new skills, and its new hours in proportion."""
    work, task = project.work, project.task
    if work is None or task is None:
        known_device = project.step is Step.THEORY and project.terms.retail_price is not None
        return replace(project, step=Step.BLUEPRINTS) if known_device else project
    work = replace(work, skills=plans.skills_for(project, task))
    hours = plans.priced(tx, project, task, project.at_bench).hours
    if hours is None or not project.planned_hours or hours == project.planned_hours:
        return replace(project, work=work)
    work = work.settled(tx.now)
    total = max(round(work.total * hours / project.planned_hours), work.done, effort(0))
    work = replace(work, total=total, milestone=work.milestone and -(-total // 2))
    left = show_hours(work.hours_left(tx.now))
    tx.tell(f"{project.name} now has {left} left on its {task}.", *project.concerns(tx))
    return replace(project, work=work, planned_hours=hours)


def _tell_differences(tx: Transaction, old: Project, project: Project) -> None:
    for bill, payment in project.paid.items():
        basis = project.basis_of(bill)
        if basis is None or basis in (old.basis_of(bill), payment.basis) or not payment.basis:
            continue
        change = payment.amount * (basis - payment.basis) / payment.basis
        how, settled = ("less", "refunded") if change < 0 else ("more", "charged")
        tx.tell(
            f"{project.name}: {show_money(payment.amount)} was paid for {bill}, which would now"
            f" cost {show_money(abs(change))} {how}. Nothing is {settled}, unless a GM changes"
            " the funds.",
            *project.concerns(tx),
        )


def _rerate_prototype(tx: Transaction, old: Project, project: Project) -> None:
    if (device := tx.maybe(Device, project.prototype or 0)) is None:
        return
    rated, was, now = device, old.terms, project.terms
    if now.reliability != was.reliability:
        rated = replace(rated, reliability=now.reliability, unrated=False)
    if now.reliability_rate != was.reliability_rate:
        rated = replace(rated, rate=now.reliability_rate)
    if rated != device:
        fleet.store_figures(rated, device, tx)

"""What a GM can set on a combination, and what follows from it."""

from collections.abc import Iterable
from dataclasses import replace

from bot.common.errors import Refusal, quoted
from bot.common.names import fold
from bot.common.quantities import read_list, read_money, show_hours, show_money
from bot.engine import figures
from bot.engine.figures import FigureEditor
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.engine.work import MAN_HOUR
from bot.games.combining.combination import Combination, CombinationStage
from bot.games.combining.rules.quote import Kind


def store_figures(new: Combination, old: Combination, tx: Transaction) -> None:
    if new.terms.kind is not old.terms.kind:
        new = _reclassed(new)
    if new.work and (more := new.terms.man_hours - old.terms.man_hours):
        work = new.work.settled(tx.now)
        total = max(work.total + round(more * MAN_HOUR), work.done + 1)
        new = replace(new, work=replace(work, total=total))
    if new.stage is CombinationStage.PAID and new.bill != old.bill:
        new = replace(new, paid=old.bill if old.paid is None else old.paid)
        _tell_difference(tx, new)
    hours = new.terms.hours
    if hours and hours != old.terms.hours and hours < new.terms.man_hours:
        tx.tell(
            f"{new.name} still takes {show_hours(new.terms.man_hours)}, the least for its cost."
            " Once work has begun, “Set a figure” can cut its “hours left”.",
            new,
        )
    tx.put(new)


def _reclassed(job: Combination) -> Combination:
    """What has not been paid for joins or leaves the catalogue, as its kind now says."""
    if job.stage is CombinationStage.PAID:
        return job
    if job.terms.kind is Kind.PRODUCTION:
        return replace(job, stage=CombinationStage.CATALOGUED, devices=(), carried=())
    return replace(job, stage=CombinationStage.UNPAID, next_price=None)


def _tell_difference(tx: Transaction, job: Combination) -> None:
    if job.paid is None or job.paid == job.bill:
        return
    gap, over = show_money(abs(job.paid - job.bill)), job.paid > job.bill
    tx.tell(
        f"{show_money(job.paid)} was paid for {job.name}, which is {gap}"
        f" {'more' if over else 'less'} than it would now be. Nothing is"
        f" {'refunded' if over else 'charged'}, unless a GM changes the funds.",
        job,
        job.built_by(tx),
    )


def editors(job: Combination, view: View) -> Iterable[FigureEditor]:
    def destroy(tx: Transaction, text: str) -> None:
        parts = {fold(part.name): part.name for part in job.terms.parts}
        names = [] if fold(text) == figures.NONE else read_list(text)
        if unknown := [name for name in names if fold(name) not in parts]:
            known = ", ".join(parts.values())
            raise Refusal(f"{quoted(unknown[0])} is not one of its parts: {known}.")
        destroyed = tuple(dict.fromkeys(parts[fold(name)] for name in names))
        tx.put(replace(job, destroyed=destroyed))

    def forgive(tx: Transaction, text: str) -> None:
        if fold(text) not in ("0", figures.NONE):
            raise Refusal("Failures can only be set to 0. For a penalty, change the tasks.")
        tx.put(replace(job, failures=()))

    def price_one(tx: Transaction, text: str) -> None:
        tx.put(replace(job, next_price=None if fold(text) == figures.NONE else read_money(text)))

    if job.catalogued:
        shown = figures.NONE if job.next_price is None else show_money(job.next_price)
        yield FigureEditor("next price", shown, price_one)
    if job.failures:
        yield FigureEditor("failures", str(len(job.failures)), forgive)
    if job.stage is CombinationStage.PAID and not job.work:
        yield FigureEditor("destroyed", ", ".join(job.destroyed) or figures.NONE, destroy)

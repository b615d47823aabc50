"""What a GM can set on an invention, and what follows from it."""

from collections.abc import Iterator
from dataclasses import replace

from bot.common.errors import Refusal
from bot.engine.fields import YES_OR_NO, one_of, read_flag
from bot.engine.figures import FigureEditor
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.devices import capacity
from bot.games.inventing_4e import orders, plans, working
from bot.games.inventing_4e.invention import Invention, Step, secrets_of
from bot.games.production import output

STEP = one_of(Step)


def store(new: Invention, old: Invention, tx: Transaction) -> None:
    """An attempt that is under way keeps its hours."""
    if new.terms.quick != old.terms.quick:
        new = replace(
            new, scrounged_parts=None, work=None if new.step is Step.CONCEPT else new.work
        )
    if (new.name, new.rival) != (old.name, old.rival):
        output.relabel(tx, old, new)
    tx.put(new)


def move_to(tx: Transaction, invention: Invention, step: Step) -> None:
    """Any earlier prototype stays, as a device like any other."""
    if step is invention.step:
        return
    moved = replace(invention, step=step, work=None, next_test=None, turn=invention.turn + 1)
    if step is Step.ABANDONED:
        orders.stop_all_work(tx, moved)
    elif step is Step.BUILT:
        if not moved.prototype and capacity.is_full(tx, hidden=moved.hidden):
            raise Refusal(f"There is no room for its prototype: {capacity.TOO_MANY_DEVICES}.")
        tx.put(replace(secrets_of(tx, moved), flawed_theory=False))
        tx.put(working.built(tx, moved))
    else:
        output.discard_batches(tx, moved)
        if step is Step.CONCEPT:
            tx.put(replace(secrets_of(tx, moved), flawed_theory=False))
        if moved.prototype:
            moved.store_unseen(tx, ())
        tx.put(replace(moved, prototype=None, known=()))


def equipped(invention: Invention, has_them: bool | None) -> Invention:
    facilities = (invention.facilities or plans.needed(invention)) if has_them else None
    return replace(invention, facilities=facilities)


def editors(invention: Invention, view: View) -> Iterator[FigureEditor]:
    def set_step(tx: Transaction, text: str) -> None:
        move_to(tx, invention, STEP.read(text))

    def set_facilities(tx: Transaction, text: str) -> None:
        tx.put(equipped(invention, read_flag(text)))

    has_them = YES_OR_NO[invention.facilities is None]
    yield FigureEditor("step", invention.step, set_step, choices=STEP.choices)
    yield FigureEditor("has facilities", has_them, set_facilities, choices=YES_OR_NO)
    yield output.lines_editor(invention)

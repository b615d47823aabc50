"""What overriding a project takes, beyond the common machinery."""

from collections.abc import Iterable
from dataclasses import replace

from bot.common.errors import Refusal
from bot.engine.fields import one_of
from bot.engine.figures import FigureEditor
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.devices import capacity, fleet
from bot.games.devices.device import Device
from bot.games.lensman.bench import follow_on
from bot.games.lensman.outcomes import deliver_prototype
from bot.games.lensman.project import UNBUILT, Project, Step
from bot.games.lensman.standardising import make_final
from bot.games.production import output


def editors(project: Project, view: View) -> Iterable[FigureEditor]:
    def set_step(tx: Transaction, text: str) -> None:
        follow_on(tx, at_step(tx, project, one_of(Step).read(text)))

    yield FigureEditor("step", project.step, set_step)
    yield output.lines_editor(project)


def at_step(tx: Transaction, project: Project, step: Step) -> Project:
    """The project as moved, with its prototype and its batches put right. The caller stores it."""
    moved = replace(project, step=step, trials=None, next_test=None, mishap=None)
    if step in UNBUILT:
        if device := tx.maybe(Device, project.prototype or 0):
            fleet.retire(tx, device)
        moved = replace(moved, prototype=None)
    elif moved.built and project.prototype is None and not project.built:
        moved = with_new_prototype(tx, moved)
    if step is Step.PRODUCTION:
        return make_final(tx, moved)
    output.discard_batches(tx, project)
    return moved


def with_new_prototype(tx: Transaction, project: Project) -> Project:
    if capacity.is_full(tx, hidden=project.hidden):
        raise Refusal(f"There is no room for its prototype: {capacity.TOO_MANY_DEVICES}.")
    return deliver_prototype(tx, project)

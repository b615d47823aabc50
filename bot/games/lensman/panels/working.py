"""Starting a project's steps, and the orders that are given in advance."""

from collections.abc import Iterable
from math import inf

from bot.dice.roll_under import LOWEST_SKILL
from bot.engine.panels import Action, Viewer
from bot.games.lensman import forecast, orders, plans
from bot.games.lensman.panels.proposing import has_room_for_part
from bot.games.lensman.project import Project, Task
from bot.games.lensman.rules.invention import RUSH_STEP, rush_penalty
from bot.games.production.offers import labels, leads


def _can_start(project: Project, you: Viewer, task: Task) -> bool:
    is_next = project.step.value == task.value and not project.work
    return is_next and leads(project, you) and orders.can_start(you.view, project, task)


def _can_roll_by_hand(project: Project, you: Viewer) -> bool:
    if not (you.view.settings.hand_dice and _can_start(project, you, Task.THEORY)):
        return False
    plan = plans.priced(you.view, project, Task.THEORY)
    return plan.hours is None and you.view.can_afford(plan.cost, project)


def _can_order(project: Project, you: Viewer, task: Task) -> bool:
    """One that could be paid for now has its own button, which shows the price."""
    if not (leads(project, you) and project.is_to_come(task)) or task is Task.REDESIGN:
        return False
    plan = plans.priced(you.view, project, task)
    payable = _can_start(project, you, task) and you.view.can_afford(plan.cost, project)
    return plan.cost > 0 and not payable


def _orderable(project: Project, you: Viewer) -> Iterable[Task]:
    return (t for t in Task if t not in project.paid_ahead and _can_order(project, you, t))


def _ordered(project: Project, you: Viewer) -> list[Task]:
    return [task for task in project.paid_ahead if project.is_to_come(task) and leads(project, you)]


def _cuts(project: Project, you: Viewer, task: Task) -> Iterable[str]:
    """The percentages that leave the team a roll."""
    if not (leads(project, you) and orders.can_rush(you.view, project, task)):
        return []
    now = rush_penalty(project.rush.get(task, 0))
    unrushed = [target.effective - now for target in plans.targets(you.view, project, task)]
    spare = min(unrushed, default=inf) - LOWEST_SKILL
    percents = range(0 if now else RUSH_STEP, 100, RUSH_STEP)
    return (str(percent) for percent in percents if -rush_penalty(percent) <= spare)


def _rush(task: Task) -> Action[Project]:
    def cuts(project: Project, you: Viewer) -> Iterable[str]:
        return _cuts(project, you, task)

    return Action(
        f"Rush {'redesigns' if task is Task.REDESIGN else f'the {task}'}",
        "invent rush",
        ("percent",),
        when=lambda project, you: any(cuts(project, you)),
        given={"step": task},
        choices={"percent": cuts},
    )


def _possible_parts(project: Project, you: Viewer) -> list[str]:
    if not has_room_for_part(project, you):
        return []
    others = (other for other in you.view.all(Project) if other.hidden == project.hidden)
    return labels(
        other
        for other in others
        if other.id not in project.parts and (other.task or other.is_to_come(Task.PROTOTYPE))
        if not (other.built or orders.is_needed_by(you.view, project, other.id))
    )


def _can_forecast(project: Project, you: Viewer) -> bool:
    """From the view that the command will use, which the project's card has just used too."""
    return forecast.is_possible(you.view if project.hidden else you.view.public, project)


FORECAST: Action[Project] = Action("Forecast", "invent forecast", when=_can_forecast)

RUSH_REDESIGNS = _rush(Task.REDESIGN)

ABANDON: Action[Project] = Action("Abandon", "invent abandon", when=leads)

ACTIONS: tuple[Action[Project], ...] = (
    Action(
        "Hire workers",
        "invent next",
        ("hire",),
        when=lambda project, you: _can_start(project, you, Task.PROTOTYPE),
        required=("hire",),
    ),
    Action(
        "Pay in advance",
        "invent order",
        ("step",),
        when=lambda project, you: any(_orderable(project, you)),
        choices={"step": _orderable},
    ),
    Action(
        "Cancel a payment in advance",
        "invent order",
        ("step",),
        when=_ordered,
        given={"pay": "no"},
        choices={"step": _ordered},
    ),
    Action(
        "Pay in advance, with hired workers",
        "invent order",
        ("hire",),
        when=lambda p, you: (
            _can_order(p, you, Task.PROTOTYPE) and not _can_start(p, you, Task.PROTOTYPE)
        ),
        given={"step": Task.PROTOTYPE},
        required=("hire",),
    ),
    Action(
        "Pay, with your own dice",
        "invent next",
        ("rolled",),
        when=_can_roll_by_hand,
        required=("rolled",),
    ),
    *map(_rush, (Task.THEORY, Task.BLUEPRINTS, Task.PROTOTYPE)),
    Action(
        "Wait for another project",
        "invent needs",
        ("part",),
        when=_possible_parts,
        choices={"part": _possible_parts},
    ),
)

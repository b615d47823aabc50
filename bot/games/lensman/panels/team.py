"""Who works on a project, and who leads it."""

from dataclasses import replace

from bot.engine.panels import Action, Viewer
from bot.games.lensman.project import Project, Step
from bot.games.lensman.requests import Join
from bot.games.production.batches import Batch
from bot.games.production.offers import (
    has_asked,
    labels,
    leads,
)
from bot.games.production.team import (
    assign_action,
    assignable,
    hour_choices,
    members,
    remove_action,
)


def _can_assign(project: Project, you: Viewer) -> bool:
    return bool(assignable(project, you)) and not has_asked(you, Join, project)


def _successors(project: Project, you: Viewer) -> list[str]:
    return labels(person for person in members(project, you) if person.id != project.leaders[0])


def _rank_and_file(project: Project, you: Viewer) -> list[str]:
    return labels(person for person in members(project, you) if person.id not in project.leaders)


def _co_leaders(project: Project, you: Viewer) -> list[str]:
    return labels(person for person in members(project, you) if person.id in project.leaders[1:])


def _design_of(batch: Batch, you: Viewer) -> Project:
    return you.view.get(Project, batch.design)


ASSIGN: Action[Project] = replace(assign_action(Project.command), when=_can_assign)

ASSIGN_TO_BATCH: Action[Batch] = Action(
    "Assign",
    "invent assign",
    ("character", "hours"),
    when=lambda batch, you: (
        not batch.with_labour
        and you.view.maybe(Project, batch.design)
        and _can_assign(_design_of(batch, you), you)
    ),
    filled=lambda batch, you: {
        "project": _design_of(batch, you).label,
        **ASSIGN.filled(_design_of(batch, you), you),
    },
    choices={
        "character": lambda batch, you: labels(assignable(_design_of(batch, you), you)),
        "hours": hour_choices,
    },
    required=("character",),
)

ACTIONS: tuple[Action[Project], ...] = (
    remove_action(Project.command),
    Action(
        "Change the lead",
        "invent lead",
        ("character",),
        when=lambda project, you: leads(project, you) and _successors(project, you),
        choices={"character": _successors},
    ),
    Action(
        "Stand a co-leader down",
        "invent lead",
        ("character",),
        when=lambda project, you: leads(project, you) and _co_leaders(project, you),
        given={"role": "member"},
        choices={"character": _co_leaders},
    ),
    Action(
        "Name a co-leader",
        "invent lead",
        ("character",),
        when=_rank_and_file,
        gm=True,
        given={"role": "co-leader"},
        choices={"character": _rank_and_file},
    ),
    Action(
        "Say who has basic equipment",
        "invent assign",
        ("character", "basic_equipment"),
        when=lambda project, you: project.step is not Step.PRODUCTION and members(project, you),
        gm=True,
        choices={"character": lambda project, you: labels(members(project, you))},
        required=("character", "basic_equipment"),
    ),
)

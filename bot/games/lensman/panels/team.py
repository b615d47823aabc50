"""Who works on a project, and who leads it."""

from bot.engine.characters import LONG_DAY, Character
from bot.engine.panels import Action, Viewer
from bot.engine.work import MAX_TEAM
from bot.games.lensman.project import Project, Step
from bot.games.lensman.requests import Join
from bot.games.production.batches import Batch
from bot.games.production.offers import (
    first_choice,
    has_asked,
    labels,
    leads,
    may_handle,
    same_side,
)


def members(project: Project, you: Viewer) -> list[Character]:
    if project.step is Step.ABANDONED:
        return []
    return same_side(project, (you.view.get(Character, s.character) for s in project.team))


def _assignable(project: Project, you: Viewer) -> list[Character]:
    """Newcomers first. One who is on the team already can be given other hours."""
    if project.step is Step.ABANDONED or not may_handle(project, you):
        return []
    team = {shift.character for shift in project.team}
    people = (p for p in same_side(project, you.characters) if p.id in team or len(team) < MAX_TEAM)
    return sorted(people, key=lambda person: person.id in team)


def _can_assign(project: Project, you: Viewer) -> bool:
    return bool(_assignable(project, you)) and not has_asked(you, Join, project)


def _removable(project: Project, you: Viewer) -> list[str]:
    people = members(project, you) if may_handle(project, you) else []
    return labels(person for person in people if you.plays(person.id, project.leaders[0]))


def _successors(project: Project, you: Viewer) -> list[str]:
    return labels(person for person in members(project, you) if person.id != project.leaders[0])


def _rank_and_file(project: Project, you: Viewer) -> list[str]:
    return labels(person for person in members(project, you) if person.id not in project.leaders)


def _co_leaders(project: Project, you: Viewer) -> list[str]:
    return labels(person for person in members(project, you) if person.id in project.leaders[1:])


def _hours(*_: object) -> list[str]:
    return [str(hours) for hours in range(1, LONG_DAY + 1)]


def _design_of(batch: Batch, you: Viewer) -> Project:
    return you.view.get(Project, batch.design)


ASSIGN: Action[Project] = Action(
    "Assign",
    "invent assign",
    ("character", "hours"),
    when=_can_assign,
    filled=lambda project, you: first_choice(_assignable(project, you), you),
    choices={"character": lambda p, you: labels(_assignable(p, you)), "hours": _hours},
    required=("character",),
)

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
        "character": lambda batch, you: labels(_assignable(_design_of(batch, you), you)),
        "hours": _hours,
    },
    required=("character",),
)

ACTIONS: tuple[Action[Project], ...] = (
    Action(
        "Take off the team",
        "invent assign",
        ("character",),
        when=_removable,
        given={"hours": "0"},
        choices={"character": _removable},
        required=("character",),
    ),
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

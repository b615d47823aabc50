"""Proposing an invention, a missing part or a variant."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.engine.characters import Character
from bot.engine.panels import Action, Viewer
from bot.engine.records import Record
from bot.games.gurps.characters import stats
from bot.games.lensman.orders import MOST_PARTS
from bot.games.lensman.project import Project, Step, Task
from bot.games.production.offers import first_choice, labels, leads, may_handle, same_side

FIGURES: Sequence[str] = ("stages_ahead", "parts_cost", "retail_price", "seen_in_use")


def _leaders(thing: Record, you: Viewer) -> list[Character]:
    return same_side(thing, you.characters) if isinstance(thing, Project) else you.characters


def _leader_names(thing: Record, you: Viewer) -> list[str]:
    return labels(_leaders(thing, you))


def _likely_leader(thing: Record, you: Viewer) -> dict[str, str]:
    return first_choice(_leaders(thing, you), you)


def _skills(thing: Record, you: Viewer) -> list[str]:
    """The viewer's own come first, but a teammate may bring any of the others."""
    people = sorted(you.view.all(Character), key=lambda person: person.owner != you.user)
    return list(dict.fromkeys(skill for person in people for skill in stats(person).skills))


def has_room_for_part(project: Project, you: Viewer) -> bool:
    has_room = project.is_to_come(Task.PROTOTYPE) and len(project.parts) < MOST_PARTS
    return has_room and leads(project, you)


INVENTION: Action[Any] = Action(
    "Invention",
    "invent propose",
    ("name", "pitch", "complexity", "skills"),
    when=_leaders,
    filled=_likely_leader,
    choices={"character": _leader_names},
    picks={"skills": _skills},
    required=("character",),
    more={"Figures": FIGURES, "Who leads": ("character", "hidden")},
    preview="invent quote",
    confirm="Propose it",
    new=True,
)

UNDER_WAY: Action[Any] = Action(
    "Invention under way",
    "invent add",
    ("name", "complexity", "step", "hours_left", "character"),
    when=_leaders,
    gm=True,
    choices={"character": _leader_names},
    picks={"skills": _skills},
    required=("character",),
    more={"Figures": ("skills", "stages_ahead", "parts_cost", "base_price")},
    confirm="Add it",
    new=True,
)

PART: Action[Project] = replace(
    INVENTION,
    label="Propose a missing part",
    subject="part_of",
    when=lambda project, you: has_room_for_part(project, you) and _leaders(project, you),
    more={"Figures": FIGURES, "Who leads": ("character",)},
    new=False,
)

VARIANT: Action[Project] = Action(
    "Propose a variant",
    "invent variant",
    ("name", "pitch", "character"),
    when=lambda p, you: p.step is Step.PRODUCTION and may_handle(p, you) and _leaders(p, you),
    filled=_likely_leader,
    choices={"character": _leader_names},
    required=("character",),
)

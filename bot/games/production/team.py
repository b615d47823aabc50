"""Joining and leaving a design's team, and the controls for that."""

from dataclasses import replace
from typing import Any, TypeVar

from bot.common.errors import Refusal
from bot.common.quantities import counted
from bot.engine.characters import LONG_DAY, Character, require_owner, require_same_side
from bot.engine.panels import Action, Viewer
from bot.engine.transaction import Transaction
from bot.engine.work import MAX_TEAM, Shift
from bot.games.production.batches import share_team
from bot.games.production.design import Design
from bot.games.production.offers import first_choice, labels, may_handle, same_side

D = TypeVar("D", bound=Design)


def assign(tx: Transaction, design: D, person: Character, hours: int | None) -> D:
    """Give a design some of a character's day: all of it for None, and none for 0."""
    require_same_side(design, person)
    if hours != 0 or tx.user != design.lead(tx).owner:
        require_owner(tx, person, "assign that character's hours")
    if design.rival:
        tx.require_gm("staff a project that is not the table's")
    team = [shift for shift in design.team if shift.character != person.id]
    if hours == 0:
        if len(team) == len(design.team):
            raise Refusal(f"{person.name} is not on the team of {design.name}.")
        tx.tell(f"{person.name} leaves the team of {design.name}.", *design.concerns(tx, person))
    else:
        team.append(Shift(character=person.id, hours=hours))
        share = "full time" if hours is None else f"{counted(hours, 'hour')} a day"
        tx.tell(f"{person.name} works on {design.name}, {share}.", *design.concerns(tx, person))
    design = tx.put(replace(design, team=tuple(team)))
    share_team(tx, design)
    return design


def members(design: Design, you: Viewer) -> list[Character]:
    if design.abandoned:
        return []
    return same_side(design, (you.view.get(Character, s.character) for s in design.team))


def assignable(design: Design, you: Viewer) -> list[Character]:
    """Newcomers first. One who is on the team already can be given other hours."""
    if design.abandoned or not may_handle(design, you):
        return []
    team = {shift.character for shift in design.team}
    people = (p for p in same_side(design, you.characters) if p.id in team or len(team) < MAX_TEAM)
    return sorted(people, key=lambda person: person.id in team)


def _removable(design: Design, you: Viewer) -> list[str]:
    people = members(design, you) if may_handle(design, you) else []
    return labels(person for person in people if you.plays(person.id, design.leaders[0]))


def hour_choices(*_: object) -> list[str]:
    return [str(hours) for hours in range(1, LONG_DAY + 1)]


def assign_action(command: str) -> Action[Any]:
    return Action(
        "Assign",
        f"{command} assign",
        ("character", "hours"),
        when=assignable,
        filled=lambda design, you: first_choice(assignable(design, you), you),
        choices={"character": lambda d, you: labels(assignable(d, you)), "hours": hour_choices},
        required=("character",),
    )


def remove_action(command: str) -> Action[Any]:
    return Action(
        "Take off the team",
        f"{command} assign",
        ("character",),
        when=_removable,
        given={"hours": "0"},
        choices={"character": _removable},
        required=("character",),
    )

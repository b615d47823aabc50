"""A combination's panel, and what combinations add to the home panel."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from bot.common.cards import MENU_OPTIONS, Button
from bot.common.names import fold
from bot.engine.approval import terms_button
from bot.engine.characters import Character
from bot.engine.panels import Action, Panel, Viewer
from bot.engine.state import CampaignState
from bot.games.combining import description, equipment
from bot.games.combining.cards import panel_card
from bot.games.combining.combination import Combination
from bot.games.combining.requests import Buy, HandOver
from bot.games.combining.rules.parts import reads_as_a_name
from bot.games.combining.rules.quote import Kind
from bot.games.combining.verbs import CombineVerb
from bot.games.devices.device import Device
from bot.games.devices.offers import first_of, has_asked, has_button, labels, menu_of, on_side

_CELLS = ("cell", "count_cells")
_FURTHER_FORMS: Mapping[Kind, Mapping[str, tuple[str, ...]]] = {
    Kind.HASTY: {"The work": ("tasks", "tools", "tested", "hours", "parts_owned")},
    Kind.SPECIAL: {"The work": ("tasks", "tools", "hours", "parts_owned"), "Cells": _CELLS},
    Kind.PRODUCTION: {"Cells": _CELLS},
}


def _buttons(job: Combination, you: Viewer) -> Iterator[Button]:
    may_buy = you.is_gm or (you.characters and not has_asked(you, job, Buy.kind))
    if job.catalogued and may_buy and not job.delay(you.view):
        yield description.offer(job)
    if you.is_gm:
        yield terms_button(job)


def _may_staff(job: Combination, you: Viewer) -> bool:
    return you.is_gm or not (job.rival or has_asked(you, job, HandOver.kind))


def _successors(job: Combination, you: Viewer) -> list[Character]:
    """Who could finish it: anyone, for its builder to hand it to, or else the viewer's own."""
    people = you.view.all(Character) if you.plays(job.builder) else you.characters
    return [
        person
        for person in on_side(people, hidden=job.hidden)
        if person.id != job.builder
        # An obstacle would say so too, but with advice that is slow to find.
        and not job.skill_lacked_by(person)
        and not replace(job, builder=person.id).obstacle(you.view)
    ]


def _hand_over(label: str, *, own: bool) -> Action[Combination]:
    return Action(
        label,
        "combine assign",
        ("character",),
        when=lambda job, you: (
            you.plays(job.builder) == own and _may_staff(job, you) and _successors(job, you)
        ),
        filled=lambda job, you: first_of(_successors(job, you)),
        choices={"character": lambda job, you: labels(_successors(job, you))},
        required=("character",),
    )


def _hours(job: Combination, you: Viewer) -> Iterator[str]:
    return map(str, range(1, job.built_by(you.view).working_day + 1))


def _present_hours(job: Combination, _: Viewer) -> dict[str, str]:
    return {"hours": str(job.hours_a_day)} if job.hours_a_day else {}


def _may_abandon(job: Combination, you: Viewer) -> bool:
    return you.plays(job.builder) and not has_button(you, job, CombineVerb.ABANDON)


def _step(job: Combination) -> str:
    return f"attempt {job.turn}" if job.turn > 1 else "building"


def _builders(you: Viewer) -> list[Character]:
    people = on_side(you.characters, hidden=False)
    return sorted(people, key=lambda person: person.owner != you.user)


def _parts_to_hand(_: CampaignState, you: Viewer) -> list[str]:
    """Equipment and working devices. Where a menu cannot hold both, each gets half."""
    devices = [
        device.name
        for device in you.view.public.all(Device)
        if not device.fault and (you.is_gm or not device.rival) and reads_as_a_name(device.name)
    ]
    room = max(MENU_OPTIONS // 2, MENU_OPTIONS - len(devices))
    items = islice(equipment.likeliest(_builders(you)), room)
    return list({fold(name): name for name in (*items, *devices)}.values())


def _new(kind: Kind) -> Action[CampaignState]:
    """Each kind has its own forms, so that none asks what its kind would refuse."""
    return Action(
        description.TITLES[kind],
        "combine propose",
        ("name", "parts", "character"),
        when=lambda _, you: _builders(you),
        given={"kind": kind.value},
        filled=lambda _, you: first_of(_builders(you)),
        choices={
            "character": lambda _, you: menu_of(_builders(you)),
            "tools": lambda *_: ("proper", "mini-kit"),
        },
        picks={"parts": _parts_to_hand},
        more=_FURTHER_FORMS[kind],
        preview="combine quote",
        confirm="Propose it",
        new=True,
    )


_ACTIONS: tuple[Action[Combination], ...] = (
    Action(
        "Hours a day",
        "combine assign",
        ("hours",),
        when=lambda job, you: (
            job.terms.man_hours
            and not job.catalogued
            and you.plays(job.builder)
            and _may_staff(job, you)
        ),
        filled=_present_hours,
        choices={"hours": _hours},
    ),
    _hand_over("Hand over", own=True),
    _hand_over("Take over", own=False),
    Action(
        "Abandon",
        "combine abandon",
        when=lambda job, you: not job.catalogued and _may_abandon(job, you),
    ),
    Action(
        "Drop from the catalogue",
        "combine abandon",
        when=lambda job, you: job.catalogued and _may_abandon(job, you),
    ),
)

PANELS: tuple[Panel[Any], ...] = (
    Panel(Combination, _ACTIONS, card=panel_card, buttons=_buttons, step=_step),
    Panel(
        CampaignState,
        (
            Action(
                "Catalogue",
                "combine catalogue",
                when=lambda _, you: you.view.public.all(Combination),
            ),
            *map(_new, Kind),
        ),
    ),
)

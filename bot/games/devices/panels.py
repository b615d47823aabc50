"""A device's panel, and what devices add to the home panel."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from bot.dice.roll_under import LOWEST_SKILL
from bot.engine.characters import Character
from bot.engine.panels import Action, Panel, Viewer
from bot.engine.records import Thing
from bot.engine.state import CampaignState
from bot.games.devices import aboard, capacity, fleet
from bot.games.devices.cards import device_card
from bot.games.devices.carrier import Carrier
from bot.games.devices.device import MOST_NOTES, MOST_SALVAGED, Device
from bot.games.devices.offers import first_of, has_asked, has_button, labels, menu_of, on_side
from bot.games.devices.requests import (
    Fix,
    Modify,
    Mothball,
    Move,
    Overload,
    Relieve,
    Salvage,
    Tend,
    TendAll,
)
from bot.games.devices.rules import reliability
from bot.games.devices.verbs import DeviceVerb
from bot.games.gurps.characters import stats
from bot.games.gurps.rules.defaults import is_workshop_skill

USE = "use request"
"""The kind of request that /device use makes. Invention declares it, since a use is a test."""
RELIABILITIES = range(6, 31)
"""As many as a menu holds."""


def _may_ask(device: Thing, you: Viewer, kind: str) -> bool:
    at_the_table = you.is_gm or (bool(you.characters) and not device.rival)
    return at_the_table and not has_asked(you, device, kind)


def _people(device: Device, you: Viewer) -> list[Character]:
    """Whom the viewer could set to work on it, with its tender first."""
    people = on_side(you.characters, hidden=device.hidden)
    acting = device.on_duty(you.view)
    return sorted(people, key=lambda person: person != acting)


def _can_roll(person: Character, skill: str, severity: int = 0) -> bool:
    own = stats(person).attempt(skill)
    return own is not None and reliability.fix_skill(own.level, severity) >= LOWEST_SKILL


def _totals(_: Device, you: Viewer) -> list[str]:
    return [str(total) for total in range(3, 19)] if you.view.settings.hand_dice else []


def _mechanics(device: Device, you: Viewer) -> list[Character]:
    """Who could try a patch or repair now."""
    fault = device.fault
    if (
        fault is None
        or not device.can_be_fixed(you.view.now)
        or not _may_ask(device, you, Fix.kind)
    ):
        return []
    present = (person for person in _people(device, you) if not person.away)
    return [person for person in present if _can_roll(person, device.skill, fault.severity)]


def _fix(label: str, when: Callable[[Device, Viewer], object]) -> Action[Device]:
    return Action(
        label,
        "device fix",
        ("character", "rolled"),
        when=lambda d, you: _mechanics(d, you) and when(d, you),
        filled=lambda d, you: first_of(_mechanics(d, you)),
        choices={"character": lambda d, you: menu_of(_mechanics(d, you)), "rolled": _totals},
    )


def _has_fix_button(device: Device, you: Viewer) -> bool:
    return has_button(you, device, DeviceVerb.FIX)


def _can_fix_otherwise(device: Device, you: Viewer) -> bool:
    """The decision's own button has the tender try, on the bot's dice."""
    others = any(person != device.on_duty(you.view) for person in _mechanics(device, you))
    return _has_fix_button(device, you) and (others or you.view.settings.hand_dice)


def _skills_of(person: Character, device: Device) -> Iterator[str]:
    """Lazily, since a large table has thousands of skills between its people."""
    others = (skill for skill in stats(person).skills if skill != device.skill)
    skills = chain((device.skill,), filter(is_workshop_skill, others))
    return (skill for skill in skills if _can_roll(person, skill))


def _engineers(device: Device, you: Viewer) -> list[Character]:
    """Who could do field work. They have a skill in common, so that any answers to the form fit."""
    people = _people(device, you)
    common = next((skill for person in people for skill in _skills_of(person, device)), None)
    return [person for person in people if common and _can_roll(person, common)]


def _field_skills(device: Device, you: Viewer) -> list[str]:
    people = _engineers(device, you)
    skills = _skills_of(people[0], device) if people else []
    return [skill for skill in skills if all(_can_roll(person, skill) for person in people)]


def _field_answers(device: Device, you: Viewer) -> dict[str, str]:
    skills = _field_skills(device, you)
    return {"skill": skills[0], **first_of(_engineers(device, you))} if skills else {}


def _field_work(
    label: str, kind: str, ask: tuple[str, ...], when: Callable[[Device], object], **more: Any
) -> Action[Device]:
    """A GM with nobody to do it gives the skill as a number."""
    dice = ("rolled", "rolled_second") if kind == Modify.kind else ("rolled",)
    return Action(
        label,
        f"field {label.lower()}",
        ask,
        when=lambda d, you: (
            when(d) and _may_ask(d, you, kind) and (you.is_gm or _engineers(d, you))
        ),
        filled=_field_answers,
        choices={
            "character": lambda d, you: menu_of(_engineers(d, you)),
            "skill": _field_skills,
            **dict.fromkeys(dice, _totals),
        },
        **more,
    )


def _tenders(device: Device, you: Viewer) -> list[Character]:
    others = (person for person in _people(device, you) if person.id != device.tender)
    return [person for person in others if stats(person).attempt(device.skill)]


def _tend(label: str, *, tended: bool) -> Action[Device]:
    return Action(
        label,
        "device edit",
        ("tender",),
        when=lambda d, you: (
            (d.tender is not None) == tended and _may_ask(d, you, Tend.kind) and _tenders(d, you)
        ),
        filled=lambda d, you: first_of(_tenders(d, you), "tender"),
        choices={"tender": lambda d, you: labels(_tenders(d, you))},
        required=("tender",),
    )


def _tends(device: Device, you: Viewer) -> bool:
    return device.tender is not None and you.plays(device.tender)


def _reliefs(device: Device, you: Viewer) -> list[Character]:
    others = (person for person in _tenders(device, you) if person.id != device.relief)
    return list(others) if device.tender and _may_ask(device, you, Relieve.kind) else []


def _other_vehicles(device: Device, you: Viewer) -> list[str]:
    """The other vehicles that it could be put aboard."""
    return [
        carrier.label
        for carrier in you.view.all(Carrier)
        if carrier.id != device.aboard and (device.hidden or not carrier.hidden)
        if you.is_gm or not carrier.rival
    ]


def _mothball(label: str, *, mothballed: bool) -> Action[Device]:
    return Action(
        label,
        "device edit",
        when=lambda d, you: d.mothballed != mothballed and _may_ask(d, you, Mothball.kind),
        given={"mothballed": "yes" if mothballed else "no"},
    )


def crew_for(carrier: Carrier, you: Viewer, *, relief: bool) -> list[str]:
    """Whom the viewer could make the tender, or the relief, of some of a vehicle's systems."""
    if not _may_ask(carrier, you, TendAll.kind):
        return []
    own = aboard.systems(you.view, carrier)
    if not you.is_gm and any(device.rival for device in own):
        return []
    people = on_side(you.characters, hidden=carrier.hidden)
    return labels([p for p in people if any(aboard.open_to([d], p, relief=relief) for d in own)])


def _general_mechanics(you: Viewer, *, hidden: bool) -> list[str]:
    people = on_side(you.characters, hidden=hidden)
    return labels([person for person in people if stats(person).attempt("Mechanic")])


NEW_SYSTEM: Action[Any] = Action(
    "Add a system",
    "device add",
    ("name", "reliability", "rate", "tender", "critical"),
    when=lambda v, you: (
        (you.is_gm or not v.rival) and not capacity.is_full(you.view, hidden=v.hidden)
    ),
    given={"rate": "daily"},
    filled=lambda v, _: {"hidden": "yes"} if v.hidden else {},
    choices={
        "reliability": lambda *_: map(str, RELIABILITIES),
        "tender": lambda v, you: _general_mechanics(you, hidden=v.hidden),
    },
    more={"Speciality": ("speciality",)},
    preview="device quote",
    confirm="Add it",
    proposes=True,
)
"""For a vehicle's panel."""


def _figures(device: Device, _: Viewer) -> dict[str, str]:
    texts = {
        "name": device.name,
        "reliability": str(device.reliability or ""),
        "rate": str(device.roll_rate),
        # Another skill that has no speciality would be read back as one of Mechanic.
        "speciality": device.skill if fleet.mechanic(device.skill) == device.skill else "",
        "critical": "yes" if device.critical else "no",
    }
    return {option: text for option, text in texts.items() if text}


def _new_device(
    label: str, last: str, *, hidden: bool, **more: tuple[str, ...]
) -> Action[CampaignState]:
    def vehicles(_: CampaignState, you: Viewer) -> list[str]:
        return _other_vehicles(Device(name="New", hidden=hidden), you)

    return Action(
        label,
        "device add",
        ("name", "reliability", "rate", "tender", last),
        when=lambda _, you: not capacity.is_full(you.view, hidden=hidden),
        gm=hidden,
        given={"rate": "daily", "hidden": "yes" if hidden else "no"},
        choices={
            "reliability": lambda *_: map(str, RELIABILITIES),
            "tender": lambda _, you: _general_mechanics(you, hidden=hidden),
            "aboard": vehicles,
        },
        more={**more, "Aboard": ("aboard",)},
        preview="device quote",
        confirm="Add it",
        proposes=True,
        new=True,
    )


_ROLL = ("character", "skill", "modifier")

_ACTIONS: tuple[Action[Device], ...] = (
    _fix("Repair", lambda d, you: d.broken and not _has_fix_button(d, you)),
    _fix("Patch", lambda d, you: not d.broken and not _has_fix_button(d, you)),
    Action(
        "Use",
        "device use",
        when=lambda d, you: not (d.broken or d.mothballed) and _may_ask(d, you, USE),
    ),
    _mothball("Take out of mothballs", mothballed=False),
    _tend("Tend it", tended=False),
    _fix("Fix it another way", _can_fix_otherwise),
    _field_work(
        "Modify",
        Modify.kind,
        ("change", *_ROLL),
        lambda d: not d.fault and len(d.notes) < MOST_NOTES,
        more={"My own dice": ("rolled", "rolled_second")},
        confirm="Roll",
    ),
    _field_work(
        "Overload", Overload.kind, (*_ROLL, "rolled"), lambda d: not d.broken and d.overload is None
    ),
    Action("Recent weeks", "device history"),
    _tend("Change tender", tended=True),
    Action(
        "Name a relief",
        "device edit",
        ("relief",),
        when=_reliefs,
        choices={"relief": lambda d, you: labels(_reliefs(d, you))},
        required=("relief",),
    ),
    Action(
        "Drop the relief",
        "device edit",
        when=lambda d, you: d.relief and you.plays(d.tender, d.relief),
        given={"relief": "nobody"},
    ),
    Action(
        "Put aboard",
        "device edit",
        ("aboard",),
        when=lambda d, you: _may_ask(d, you, Move.kind) and _other_vehicles(d, you),
        choices={"aboard": _other_vehicles},
        required=("aboard",),
    ),
    Action(
        "Take off its vehicle",
        "device edit",
        when=lambda d, you: d.aboard and _may_ask(d, you, Move.kind),
        given={"aboard": "none"},
    ),
    _mothball("Mothball", mothballed=True),
    Action(
        "Fix only when told",
        "device edit",
        when=lambda d, you: _tends(d, you) and d.standing_order,
        given={"standing_order": "no"},
    ),
    Action(
        "Fix without being told",
        "device edit",
        when=lambda d, you: _tends(d, you) and not d.standing_order,
        given={"standing_order": "yes"},
    ),
    _field_work(
        "Salvage",
        Salvage.kind,
        ("part", *_ROLL, "rolled"),
        lambda d: len(d.salvaged) < MOST_SALVAGED,
        required=("part",),
    ),
    Action(
        "Leave untended",
        "device edit",
        when=lambda d, you: _tends(d, you) and _may_ask(d, you, Tend.kind),
        given={"tender": "nobody"},
    ),
    Action(
        "Mend",
        "device mark",
        when=lambda d, you: d.fault and not has_button(you, d, DeviceVerb.MEND),
        gm=True,
        given={"state": "mended"},
    ),
    Action("Mark broken", "device mark", ("severity",), gm=True, given={"state": "broken"}),
    Action("Mark failing", "device mark", ("severity",), gm=True, given={"state": "failing"}),
    Action(
        "Change its rating",
        "device edit",
        ("name", "reliability", "rate", "speciality", "critical"),
        gm=True,
        filled=_figures,
    ),
    Action("Retire", "device retire", gm=True),
)

PANELS: tuple[Panel[Any], ...] = (
    Panel(Device, _ACTIONS, card=device_card),
    Panel(
        CampaignState,
        (
            Action("Devices", "device list", when=lambda _, you: you.view.public.all(Device)),
            Action(
                "Wait on a critical fault",
                "campaign settings",
                ("wait_hours",),
                when=lambda _, you: any(device.critical for device in you.view.public.all(Device)),
                gm=True,
                filled=lambda _, you: {"wait_hours": str(you.view.settings.wait_hours or 0)},
                required=("wait_hours",),
            ),
            _new_device("Device", "critical", hidden=False, Speciality=("speciality",)),
            _new_device("Hidden device", "speciality", hidden=True),
        ),
    ),
)

"""An invention's panel, and what this game adds to those of characters, devices and the board."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.campaign.actions import is_theirs, options_of
from bot.common.cards import Button
from bot.common.quantities import show_money
from bot.engine.approval import terms_button
from bot.engine.characters import Character
from bot.engine.panels import Action, Panel, Viewer
from bot.engine.state import CampaignState
from bot.engine.verbs import ApprovalVerb
from bot.engine.views import GMView
from bot.games.devices.device import Device
from bot.games.devices.offers import menu_of
from bot.games.gurps import GURPS_4E
from bot.games.gurps.characters import stats
from bot.games.gurps.rules.inventors import Inventor, ablest
from bot.games.inventing_4e import bugs, cards, description, forecast, orders, plans, testing
from bot.games.inventing_4e.gadgets import Alter, Analyse, GadgetWork, is_gadgeteer, unseen_bugs
from bot.games.inventing_4e.invention import Invention, Step
from bot.games.inventing_4e.proposals import CraftProposal
from bot.games.production import team
from bot.games.production.flaws import MOST_FLAWS
from bot.games.production.offers import (
    decision_buttons,
    first_choice,
    has_asked,
    labels,
    leads,
    may_handle,
    same_side,
)
from bot.games.production.panels import build_actions, cancel_actions

_IDEA = ("name", "pitch", "complexity", "retail", "skills")
_FURTHER = {
    "Who and how": ("character", "inventor", "tls_ahead", "precedent", "software"),
}


def _plays(you: Viewer) -> bool:
    return you.view.plays(GURPS_4E)


def _inventors(you: Viewer) -> list[Character]:
    people = (person for person in you.characters if stats(person).skills)
    return sorted(people, key=lambda person: (person.owner != you.user, person.hidden))


def _methods(_: object, you: Viewer) -> list[str]:
    best = ablest(stats(person).inventor for person in _inventors(you))
    return [each for each in Inventor if best.advantage and each.rank <= best.rank]


_NEW: Action[CampaignState] = Action(
    "GURPS 4e invention",
    "craft propose",
    _IDEA,
    when=lambda _, you: _plays(you) and _inventors(you),
    filled=lambda _, you: {"character": _inventors(you)[0].label},
    choices={"character": lambda _, you: menu_of(_inventors(you)), "inventor": _methods},
    more=_FURTHER,
    preview="craft quote",
    confirm="Propose it",
    new=True,
)


def _as_proposed(asked: CraftProposal, you: Viewer) -> dict[str, str]:
    lead = you.view.get(Character, asked.lead).label
    return options_of(asked.terms) | {"name": asked.name, "pitch": asked.pitch, "character": lead}


_EDIT: Action[CraftProposal] = Action(
    "Change it",
    "craft propose",
    _IDEA[1:],
    when=lambda asked, you: asked.proposer == you.user and you.plays(asked.lead),
    filled=_as_proposed,
    more={"How": ("inventor", "tls_ahead", "precedent", "software")},
    preview="craft quote",
    confirm="Propose it",
)


def _buttons(invention: Invention, you: Viewer) -> Iterator[Button]:
    if leads(invention, you):
        yield from cards.test_button(you.view, invention)
    if you.is_gm and not decision_buttons(invention, you, ApprovalVerb.TERMS):
        yield terms_button(invention, "Terms")


def _may_order(invention: Invention, you: Viewer) -> bool:
    ahead = invention.step in (Step.CONCEPT, Step.PROTOTYPE)
    return ahead and leads(invention, you) and not (invention.terms.quick or invention.hidden)


def _three_attempts(invention: Invention, you: Viewer) -> dict[str, str]:
    return {
        "up_to": show_money(plans.price(you.view, invention) + 2 * invention.terms.attempt.amount)
    }


def _other_testers(invention: Invention, you: Viewer) -> list[str]:
    return labels(
        person
        for person in same_side(invention, you.characters)
        if person != invention.tester(you.view)
        and not testing.obstacle(you.view, replace(invention, operator=person.id))
    )


def _successors(invention: Invention, you: Viewer) -> list[str]:
    others = (person for person in team.members(invention, you) if person.id != invention.payer)
    return labels(p for p in others if you.is_gm or orders.could_lead(invention, p))


def _bugs(invention: Invention, you: Viewer) -> list[str]:
    return list(bugs.numbered(you.view, invention)) if isinstance(you.view, GMView) else []


_INVENTION: tuple[Action[Invention], ...] = (
    Action(
        "Order attempts",
        "craft order",
        ("up_to",),
        when=_may_order,
        filled=_three_attempts,
    ),
    Action("Forecast", "craft forecast", when=lambda i, you: not forecast.obstacle(you.view, i)),
    Action(
        "Scrounge with my own dice",
        "craft next",
        ("rolled",),
        when=lambda i, you: (
            you.view.settings.hand_dice
            and leads(i, you)
            and i.awaits_attempt
            and plans.scrounging(you.view, i)
            and not plans.obstacle(you.view, i)
        ),
        required=("rolled",),
    ),
    Action("Stop testing", "craft stop", when=lambda i, you: i.next_test and leads(i, you)),
    *build_actions("craft"),
    team.assign_action("craft"),
    Action(
        "Cancel the order",
        "craft order",
        when=lambda i, you: i.allowance and leads(i, you),
        given={"up_to": "0"},
    ),
    Action(
        "Have another test it",
        "craft test",
        ("character",),
        when=lambda i, you: leads(i, you) and _other_testers(i, you),
        choices={"character": _other_testers},
    ),
    team.remove_action("craft"),
    Action(
        "Change the lead",
        "craft lead",
        ("character",),
        when=lambda i, you: (
            leads(i, you) and _successors(i, you) and not has_asked(you, orders.HandOver, i)
        ),
        choices={"character": _successors},
    ),
    *cancel_actions("craft"),
    Action("Abandon", "craft abandon", when=lambda i, you: leads(i, you) and not you.is_gm),
    Action(
        "Abandon it",
        "craft abandon",
        when=leads,
        gm=True,
        preview="craft status",
        confirm="Abandon it, with no refund",
    ),
    Action(
        "Write in a bug",
        "craft amend-bug",
        ("bug", "name", "description", "major"),
        when=_bugs,
        gm=True,
        choices={"bug": _bugs},
    ),
    Action(
        "Add a bug",
        "craft add-bug",
        ("name", "description", "major"),
        when=lambda i, you: not i.abandoned and len(_bugs(i, you)) < MOST_FLAWS,
        gm=True,
    ),
    Action(
        "Remove a bug", "craft remove-bug", ("bug",), when=_bugs, gm=True, choices={"bug": _bugs}
    ),
)


def _gadgeteers(device: Device, you: Viewer) -> list[Character]:
    return list(filter(is_gadgeteer, same_side(device, you.characters)))


def _on_a_gadget(label: str, command: str, kind: type[GadgetWork], *first: str) -> Action[Device]:
    return Action(
        label,
        command,
        (*first, "complexity", "skill", "tls_ahead", "character"),
        when=lambda device, you: (
            _plays(you)
            and may_handle(device, you)
            and _gadgeteers(device, you)
            and not (kind is Alter and device.fault)
            and not has_asked(you, kind, device)
        ),
        filled=lambda device, you: first_choice(_gadgeteers(device, you), you),
        choices={"character": lambda device, you: menu_of(_gadgeteers(device, you))},
    )


_TRAIT: Action[Character] = Action(
    "Gadgeteer",
    "character edit",
    ("inventor",),
    when=lambda person, you: _plays(you) and is_theirs(person, you) and stats(person).skills,
    filled=lambda person, _: {"inventor": stats(person).inventor},
    required=("inventor",),
)

PANELS: tuple[Panel[Any], ...] = (
    Panel(
        Invention,
        _INVENTION,
        card=cards.invention_card,
        buttons=_buttons,
        step=description.step_name,
    ),
    Panel(CraftProposal, (_EDIT,)),
    Panel(CampaignState, (_NEW,)),
    Panel(Character, (_TRAIT,)),
    Panel(
        Device,
        (
            _on_a_gadget("Analyse", "craft analyse", Analyse),
            _on_a_gadget("Modify as a Gadgeteer", "craft modify", Alter, "change"),
            Action(
                "Clear its unseen bugs",
                "craft clear-bugs",
                when=lambda device, you: unseen_bugs(you.view, device),
                gm=True,
            ),
        ),
    ),
)

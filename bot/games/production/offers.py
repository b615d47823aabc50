"""Conditions and menus that several panel actions share."""

from collections.abc import Iterable

from bot.common.cards import Button, Verb
from bot.common.users import NOBODY
from bot.engine.characters import Character
from bot.engine.consent import Request, asked_by
from bot.engine.panels import Viewer
from bot.engine.records import Thing
from bot.games.production.design import Design


def leads(design: Design, you: Viewer) -> bool:
    return not design.abandoned and you.plays(design.leaders[0])


def may_handle(thing: Thing, you: Viewer) -> bool:
    return you.is_gm or not thing.rival


def same_side(thing: Thing, people: Iterable[Character]) -> list[Character]:
    """Those whom `require_same_side` would let near it."""
    return [p for p in people if (p.owner == NOBODY if thing.hidden else not p.hidden)]


def labels(things: Iterable[Thing]) -> list[str]:
    return [thing.label for thing in things]


def first_choice(people: list[Character], you: Viewer) -> dict[str, str]:
    """A form's character starts as the viewer's own, or else as the first that it offers."""
    own_first = sorted(people, key=lambda person: person.owner != you.user)
    return {"character": own_first[0].label} if own_first else {}


def has_asked(you: Viewer, kind: type[Request], thing: Thing) -> bool:
    asked = (request for request, _ in asked_by(you.view, you.user))
    return any(isinstance(request, kind) and request.thing == thing.id for request in asked)


def decision_buttons(thing: Thing, you: Viewer, verb: Verb) -> list[Button]:
    """Those that the viewer's own decisions have already put on the panel."""
    theirs = (each for each in you.view.decisions(thing) if you.is_gm or each.who == you.user)
    return [button for each in theirs for button in each.buttons if button.verb is verb]

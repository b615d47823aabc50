"""On a panel, a hint names the control to tap where it would have named a command to type."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from bot.common.cards import COMMAND_START, Card
from bot.engine.approval import Proposal
from bot.engine.panels import Viewer
from bot.engine.records import Thing

_COMMAND = re.compile(rf"“[^”]*”|{COMMAND_START.pattern}(todo|log|[a-z]+ [a-z-]+)(?![\w/-])")


def naming_controls(card: Card, viewer: Viewer) -> Card:
    """A command that has no control is left, and can itself be tapped."""
    if not card.may_name_a_command:
        return card
    name = partial(_name, card, viewer)
    card = card.reworded(lambda line: _COMMAND.sub(name, line) if "/" in line else line)
    return replace(card, footer=_COMMAND.sub(name, card.footer))


def _name(card: Card, viewer: Viewer, found: re.Match[str]) -> str:
    if (command := found[1]) == "todo":
        return "“My to-do” on the board"
    if command == "log":
        return "“Log” on your own board"
    places = [
        (panel.kind, action)
        for game in viewer.view.catalog.games
        for panel in game.panels
        for action in panel.actions
        if action.command == command
    ]
    keys = {button.args[-1] for button in card.buttons if button.args}
    keys |= {option.value for menu in card.menus for option in menu.options}
    if here := [action.shown for _, action in places if action.key in keys]:
        return _either(here)
    # A proposal's panel only edits what was asked for elsewhere.
    places = [place for place in places if not issubclass(place[0], Proposal)] or places
    if any(action.new for _, action in places):
        return "“New…” on the board"
    if len(kinds := {kind for kind, _ in places}) != 1:
        return "its panel" if kinds and all(issubclass(k, Thing) for k in kinds) else found[0]
    kind, first = places[0]
    if issubclass(kind, Thing):
        where = "its panel" if kind is Thing else f"the {kind.noun}'s panel"
    else:
        where = "the GM's board" if first.gm else "your own board"
    return f"“{first.shown}” on {where}" if len(places) == 1 else where


def _either(labels: Iterable[str]) -> str:
    return " or ".join(f"“{label}”" for label in [*dict.fromkeys(labels)][:2])

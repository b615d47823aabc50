"""On a panel, a hint names the control to tap where it would have named a command to type."""

import re
from collections.abc import Iterable
from functools import partial

from bot.common.cards import COMMAND_START, Card
from bot.common.wording import sentence
from bot.engine.approval import Proposal
from bot.engine.panels import Viewer
from bot.engine.records import Thing

_COMMAND = re.compile(
    rf"“[^”]*”|(?P<by>\bwith )?{COMMAND_START.pattern}(?P<name>todo|log|[a-z]+ [a-z-]+)(?![\w/-])"
)


def naming_controls(card: Card, viewer: Viewer) -> Card:
    """A command that has no control is left, and can itself be tapped."""
    if not card.may_name_a_command:
        return card
    reword = partial(_reworded, card, viewer)
    return card.reworded(lambda line: _COMMAND.sub(reword, line) if "/" in line else line)


def _reworded(card: Card, viewer: Viewer, found: re.Match[str]) -> str:
    if not (found["name"] and (name := _name(card, viewer, found["name"]))):
        return found[0]
    if found["by"]:  # Things are done with a control, but on a panel.
        return f"{'with' if name.startswith('“') else 'on'} {name}"
    before = found.string[: found.start()]
    return sentence(name) if not before or before.endswith(". ") else name


def _name(card: Card, viewer: Viewer, command: str) -> str | None:
    if command == "todo":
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
    kinds, labels = {kind for kind, _ in places}, {action.shown for _, action in places}
    if not places or (len(kinds) > 1 and not all(issubclass(kind, Thing) for kind in kinds)):
        return None
    kind, first = places[0]
    if issubclass(kind, Thing):
        where = "its panel" if kind is Thing or len(kinds) > 1 else f"the {kind.noun}'s panel"
    else:
        where = "the GM's board" if first.gm else "your own board"
    return f"“{first.shown}” on {where}" if len(labels) == 1 else where


def _either(labels: Iterable[str]) -> str:
    return " or ".join(f"“{label}”" for label in [*dict.fromkeys(labels)][:2])

"""Whatever a command does to a thing can be done from that thing's panel."""

from typing import get_args, get_type_hints

from discord import app_commands

from bot.engine.state import CampaignState
from bot.games.catalog import CATALOG
from cogs.shared.options import Named

IS_THE_PANEL = "The panel is this card."
IS_A_BUTTON = "The panel has the button that its card or its decision has."
JUST_DICE = "It rolls dice and changes nothing about the character."

WITHOUT_A_CONTROL = {
    "character show": IS_THE_PANEL,
    "combine status": IS_THE_PANEL,
    "device show": IS_THE_PANEL,
    "combine allow": IS_A_BUTTON,
    "combine buy": IS_A_BUTTON,
    "combine next": IS_A_BUTTON,
    "check": JUST_DICE,
    "contest": JUST_DICE,
    "laser": JUST_DICE,
}


def kinds_named_by(command):
    """The kind of thing that each option names, with whether it must be given."""
    hints = get_type_hints(command.callback)
    for option in command.parameters:
        for part in (hints[option.name], *get_args(hints[option.name])):
            if isinstance(part, Named):
                yield part.kind, option.required


def places_for(command):
    """The panel of the first thing that it needs, or else of any that it names, or the home one."""
    named = [*kinds_named_by(command)]
    needed = [kind for kind, required in named if required]
    return needed[:1] or (named and [CampaignState, *(kind for kind, _ in named)])


def has_control(name, kinds):
    return any(
        name in (action.command, action.preview)
        for game in CATALOG.games
        for panel in game.panels
        if any(issubclass(kind, panel.kind) or issubclass(panel.kind, kind) for kind in kinds)
        for action in panel.actions
    )


async def test_every_command_that_acts_on_a_thing_is_on_its_panel(table):
    commands = (c for c in table.bot.tree.walk_commands() if isinstance(c, app_commands.Command))
    places = {command.qualified_name: places_for(command) for command in commands}
    assert places["character rename"]
    lacking = {name for name, kinds in places.items() if kinds and not has_control(name, kinds)}
    assert sorted(lacking) == sorted(WITHOUT_A_CONTROL)

"""Importing a sheet, from the panels."""

from typing import Any

from bot.engine.characters import Character
from bot.engine.panels import Action, Panel
from bot.engine.state import CampaignState
from bot.games.gurps import GURPS

_IMPORT = "character import"

PANELS: tuple[Panel[Any], ...] = (
    Panel(
        CampaignState,
        (Action("Character from a file", _IMPORT, ("file", "name", "player", "hidden"), new=True),),
    ),
    Panel(
        Character,
        (
            Action(
                "Update from a file",
                _IMPORT,
                ("file",),
                when=lambda person, you: you.plays(person.id) and you.view.plays(*GURPS),
                filled=lambda person, _: {"name": person.label},
            ),
        ),
    ),
)

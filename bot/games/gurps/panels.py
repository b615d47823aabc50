"""The GURPS side of a character, on the panels."""

from typing import Any

from bot.campaign.actions import is_theirs, new_characters, options_of, present_settings
from bot.engine.characters import Character
from bot.engine.panels import Action, Panel, Viewer
from bot.engine.state import CampaignState
from bot.games.gurps import GURPS, LENSMAN
from bot.games.gurps.characters import stats

_NEW = ("name", "skills", "ht")


def _is_named(_: CampaignState, you: Viewer) -> bool:
    return you.view.settings.game in GURPS


def _has_gurps_side(person: Character, you: Viewer) -> bool:
    return is_theirs(person, you) and you.view.plays(*GURPS)


PANELS: tuple[Panel[Any], ...] = (
    Panel(
        CampaignState,
        (
            *new_characters("GURPS character", "Hidden GURPS rival", _NEW, _is_named),
            Action(
                "Crew", "character crew", ("name", "size", "skills", "hidden"), new=True, gm=True
            ),
            Action(
                "Lensman rules",
                "campaign settings",
                ("tech_stage", "open_rolls", "theory_rolls", "patch_tries"),
                gm=True,
                when=lambda _, you: not you.view.settings.game or you.view.plays(LENSMAN),
                filled=present_settings,
            ),
        ),
    ),
    Panel(
        Character,
        (
            Action(
                "Skills",
                "character edit",
                ("skills", "drop_skills"),
                when=_has_gurps_side,
                proposes=True,
                picks={"drop_skills": lambda person, _: stats(person).skills},
            ),
            Action(
                "Health",
                "character edit",
                ("ht", "fatigue", "doesnt_sleep"),
                when=_has_gurps_side,
                filled=lambda person, _: options_of(stats(person)),
            ),
        ),
    ),
)

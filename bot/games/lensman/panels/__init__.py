"""The panels of projects and notebooks, and this game's part of the others."""

from typing import Any

from bot.engine.characters import Character
from bot.engine.panels import Panel
from bot.engine.state import CampaignState
from bot.games.lensman import cards
from bot.games.lensman.notebooks import Notebooks
from bot.games.lensman.panels import days, finishing, notebooks, proposing, rulings, team, working
from bot.games.lensman.project import Project
from bot.games.production.batches import Batch
from bot.games.production.panels import build_actions, cancel_actions

PANELS: tuple[Panel[Any], ...] = (
    Panel(CampaignState, (proposing.INVENTION, proposing.UNDER_WAY)),
    Panel(Character, days.ACTIONS),
    Panel(
        Project,
        (
            *finishing.ACTIONS,
            *build_actions(Project.command),
            working.FORECAST,
            team.ASSIGN,
            *working.ACTIONS,
            notebooks.STUDY_FOR_PROJECT,
            proposing.VARIANT,
            proposing.PART,
            *team.ACTIONS,
            working.RUSH_REDESIGNS,
            *cancel_actions(Project.command),
            working.ABANDON,
            *rulings.ACTIONS,
        ),
        card=cards.project_card,
        buttons=rulings.terms,
        step=lambda project: project.task or project.step,
    ),
    Panel(Batch, (team.ASSIGN_TO_BATCH, *cancel_actions(Project.command))),
    Panel(Notebooks, notebooks.ACTIONS, card=cards.notebooks_card),
)

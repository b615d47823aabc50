"""The GM's hand in a Lensman project: its gremlins, and other people's notebooks."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.campaign.action import Action
from bot.campaign.lensman import gremlins, orders
from bot.campaign.lensman.project import Project
from bot.campaign.records import Game
from bot.campaign.state import Campaign
from bot.rules.errors import Refusal
from bot.rules.lensman.invention import MOST_NOTEBOOK_COST, MOST_NOTEBOOK_TIME
from cogs.invent.cards import ProjectName
from cogs.kit import Ask
from cogs.kit.acting import act_on
from cogs.kit.options import NewName, Short, choices, known_to_user


async def complete_gremlin(ask: Ask, typed: str) -> list[Choice[str]]:
    campaign = await known_to_user(ask)
    if not isinstance(campaign, Campaign):
        return []
    try:
        project = campaign.find(Project, ask.namespace.project or "")
    except Refusal:
        return []
    return choices(typed, (gremlin.name for gremlin in gremlins.known_to_gm(campaign, project)))


class Workshop(commands.Cog):
    @app_commands.command(extras={"game": Game.LENSMAN})
    @app_commands.autocomplete(gremlin=complete_gremlin)
    async def gremlin(
        self,
        ask: Ask,
        project: ProjectName,
        do: Literal["add", "change", "reveal", "remove"],
        gremlin: Short = "",
        name: NewName | None = None,
        description: Range[str, 1, 500] | None = None,
        major: bool | None = None,
    ) -> None:
        """Add, name, reveal or remove one of a project's gremlins

        Args:
            project: Which project
            do: What to do
            gremlin: Which gremlin, unless you are adding one
            name: Its new name (default for a new one: a suggestion)
            description: What it does
            major: Whether it can cripple, rather than only annoy
        """

        def deed(action: Action, found: Project) -> None:
            if do == "add":
                gremlins.add(action, found, name or gremlin, description, bool(major))
            elif do == "change":
                gremlins.amend(action, found, gremlin, name=name, text=description, major=major)
            elif do == "reveal":
                gremlins.reveal(action, found, gremlin)
            else:
                gremlins.remove(action, found, gremlin)

        await act_on(ask, Project, project, deed, private=True)

    @app_commands.command(extras={"game": Game.LENSMAN})
    async def notebooks(
        self,
        ask: Ask,
        project: ProjectName,
        cost_saving: Range[int, 0, MOST_NOTEBOOK_COST] | None = None,
        time_saving: Range[int, 0, MOST_NOTEBOOK_TIME] | None = None,
    ) -> None:
        """Give a project another engineer's lab notebooks

        Args:
            project: A project whose theory has not begun
            cost_saving: The percentage off its research cost (default: random)
            time_saving: The percentage off its research time (default: random)
        """
        await act_on(
            ask,
            Project,
            project,
            lambda a, p: orders.grant_notebooks(a, p, cost_saving, time_saving),
            private=True,
        )

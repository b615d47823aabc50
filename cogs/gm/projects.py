"""The GM's hand in a Lensman project: its gremlins, and other people's notebooks."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.common.errors import Refusal
from bot.engine.transaction import Transaction
from bot.engine.views import GMView
from bot.games.gurps import LENSMAN
from bot.games.lensman import gremlins, notebooks
from bot.games.lensman.project import Project
from bot.games.lensman.rules.invention import MOST_NOTEBOOK_COST, MOST_NOTEBOOK_TIME
from bot.games.production import flaws
from cogs.invent.options import ProjectName
from cogs.shared import Interaction
from cogs.shared.operations import act_on
from cogs.shared.options import NewName, Short, choices, known_to_user


async def complete_gremlin(interaction: Interaction, typed: str) -> list[Choice[str]]:
    campaign = await known_to_user(interaction)
    if not isinstance(campaign, GMView):
        return []
    try:
        project = campaign.find(Project, interaction.namespace.project or "")
    except Refusal:
        return []
    return choices(typed, (gremlin.name for gremlin in project.known_to_gm(campaign)))


class Projects(commands.Cog):
    @app_commands.command(extras={"system": LENSMAN})
    @app_commands.autocomplete(gremlin=complete_gremlin)
    async def gremlin(
        self,
        interaction: Interaction,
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

        def operation(tx: Transaction, found: Project) -> None:
            if do == "add":
                flaws.add(tx, found, name or gremlin, description, bool(major))
            elif do == "change":
                gremlins.amend(tx, found, gremlin, name=name, text=description, major=major)
            elif do == "reveal":
                gremlins.reveal(tx, found, gremlin)
            else:
                gremlins.remove(tx, found, gremlin)

        await act_on(interaction, Project, project, operation, private=True)

    @app_commands.command(extras={"system": LENSMAN})
    async def notebooks(
        self,
        interaction: Interaction,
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
            interaction,
            Project,
            project,
            lambda tx, p: notebooks.grant(tx, p, cost_saving, time_saving),
            private=True,
        )

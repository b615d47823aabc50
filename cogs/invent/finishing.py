"""Testing a prototype, standardising it, and producing it."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.engine.characters import Character
from bot.engine.transaction import Transaction
from bot.games.lensman import quotes, standardising, testing
from bot.games.lensman.cards import standardising_warning
from bot.games.lensman.project import Project, Trials
from bot.games.lensman.testing import Ruling
from bot.games.lensman.verbs import InventVerb
from bot.games.production.batches import MOST_COPIES
from bot.runtime.controls import Controls
from cogs import production
from cogs.invent.options import ProjectName
from cogs.shared import Interaction
from cogs.shared.operations import act_on
from cogs.shared.options import CharacterName
from cogs.shared.quoting import look_up
from cogs.shared.responses import reply


class Finishing(commands.Cog):
    @app_commands.command()
    async def test(
        self,
        interaction: Interaction,
        project: ProjectName,
        how: Literal["trials", "ordinary use", "stop"] = "trials",
        operator: CharacterName | None = None,
    ) -> None:
        """Look for a prototype's gremlins, with a roll each week

        Args:
            project: Which project
            how: In trials, or in ordinary use; or stop testing
            operator: Who operates it (default: the lead)
        """

        def operation(tx: Transaction, found: Project) -> Project:
            if how == "stop":
                return testing.stop(tx, found)
            person = tx.seen.find(Character, operator) if operator else None
            return testing.start(tx, found, Trials(how), person)

        await act_on(interaction, Project, project, operation)

    @app_commands.command(name="standardise")
    async def standardise_design(self, interaction: Interaction, project: ProjectName) -> None:
        """Stop looking for gremlins, and make the design final

        Args:
            project: Which project
        """
        await standardise(interaction, project)

    @app_commands.command()
    async def build(
        self,
        interaction: Interaction,
        project: ProjectName,
        copies: Range[int, 0, MOST_COPIES] = 1,
        paid_labour: bool = False,
        on_line: bool | None = None,
    ) -> None:
        """Price copies of a standardised design, with a button to order them

        Args:
            project: Which design
            copies: How many; 0 cancels those on order
            paid_labour: Pay 100% of the base price (50% on a line), not 20% for parts alone
            on_line: Use its production lines (default: if it has any)
        """
        await production.build(interaction, Project, project, copies, paid_labour, on_line)

    @app_commands.command()
    async def line(self, interaction: Interaction, project: ProjectName) -> None:
        """Price a production line, at 20 times the base price, with a button to buy it

        Args:
            project: Which design
        """
        await production.quote_line(interaction, project, Project)


async def standardise(
    interaction: Interaction, project: str | int, accepted: int | None = None
) -> None:
    """`accepted` is how many known gremlins the user has agreed to make permanent, if asked."""
    campaign, found = await look_up(interaction, Project, project)
    flaws, user = standardising.unfixed(found), interaction.user.id
    if len(flaws) > (accepted or 0) or (accepted is None and not campaign.is_gm(user)):
        quotes.check_standardising(campaign, user, found)
        await reply(interaction, standardising_warning(found, flaws), private=True)
    else:
        await act_on(interaction, Project, project, standardising.standardise)


async def rule(interaction: Interaction, id: int, ruling: str) -> None:
    await act_on(interaction, Project, id, lambda tx, p: testing.rule(tx, p, Ruling(ruling)))


async def stop_testing(interaction: Interaction, id: int) -> None:
    await act_on(interaction, Project, id, testing.stop)


CONTROLS: Controls = {
    InventVerb.RULE: rule,
    InventVerb.STANDARDISE: standardise,
    InventVerb.STOP_TESTING: stop_testing,
}

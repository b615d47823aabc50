"""/character award"""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.engine.fields import MAX_COUNT
from bot.games.dc_heroes import granting
from cogs.shared import Interaction
from cogs.shared.operations import act
from cogs.shared.options import CharacterName, Short


class Awards(commands.Cog):
    @app_commands.command()
    async def award(
        self,
        interaction: Interaction,
        hero_points: Range[int, 1, MAX_COUNT],
        name: CharacterName | None = None,
        reason: Short = "",
    ) -> None:
        """Give DC Heroes Hero Points to one character, or to every player's (GM)

        Args:
            hero_points: How many each of them gains
            name: Who gains them (default: every player's character)
            reason: Why, for the log
        """
        await act(interaction, lambda tx: granting.award(tx, hero_points, name, reason))

"""How a character spends their days: away, working long hours, or resting."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.campaign import durations, roster
from bot.engine.characters import LONG_DAY, Character
from bot.games.gurps import LENSMAN
from bot.games.lensman import long_days
from cogs.shared import Interaction
from cogs.shared.operations import act_on
from cogs.shared.options import CharacterName, Short


class Days(commands.Cog):
    @app_commands.command()
    @app_commands.rename(length="for")
    async def away(
        self, interaction: Interaction, name: CharacterName, length: Short | None = None
    ) -> None:
        """Send a character away, so that they neither work nor tend

        Args:
            name: Which character
            length: How long, such as 2 weeks, 1d6 days or until day 30 (default: until called back)
        """
        await act_on(interaction, Character, name, lambda tx, who: durations.away(tx, who, length))

    @app_commands.command()
    async def back(self, interaction: Interaction, name: CharacterName) -> None:
        """Call a character back

        Args:
            name: Which character
        """
        await act_on(interaction, Character, name, roster.call_back)

    @app_commands.command(extras={"system": LENSMAN})
    async def hours(
        self, interaction: Interaction, name: CharacterName, hours: Literal[8, 16]
    ) -> None:
        """Set a character's working day. Long days risk fatigue

        Args:
            name: Which character
            hours: The hours that they work each day
        """
        long = hours == LONG_DAY
        await act_on(
            interaction, Character, name, lambda tx, who: long_days.set_long_days(tx, who, long)
        )

    @app_commands.command(extras={"system": LENSMAN})
    async def rest(
        self, interaction: Interaction, name: CharacterName, rolled: Short | None = None
    ) -> None:
        """Take a break of 1d days, which restores fatigue

        Args:
            name: Which character
            rolled: The die, if you rolled it by hand
        """
        await act_on(
            interaction, Character, name, lambda tx, who: long_days.take_break(tx, who, rolled)
        )

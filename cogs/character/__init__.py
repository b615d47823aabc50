"""/character"""

from discord.ext import commands

from bot.client import Gadgeteer
from cogs.character.awards import Awards
from cogs.character.days import Days
from cogs.character.importing import Importing
from cogs.character.sheet import CONTROLS, Sheets


class Characters(Awards, Days, Importing, Sheets, commands.GroupCog, name="character"):
    """Characters and crews"""


async def setup(bot: Gadgeteer) -> None:
    bot.controls.add(CONTROLS)
    await bot.add_cog(Characters())

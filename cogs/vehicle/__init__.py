"""/vehicle"""

from discord.ext import commands

from bot.client import Gadgeteer
from bot.games.gurps import GURPS
from cogs.vehicle.calculators import Calculators
from cogs.vehicle.garage import Garage
from cogs.vehicle.quoting import Quoting


class Vehicles(
    Calculators,
    Garage,
    Quoting,
    commands.GroupCog,
    name="vehicle",
    group_extras={"system": GURPS},
):
    """GURPS vehicles: fittings, refits and calculators"""


async def setup(bot: Gadgeteer) -> None:
    await bot.add_cog(Vehicles())

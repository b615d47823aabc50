"""/campaign"""

from discord.ext import commands

from bot.client import Gadgeteer
from cogs.campaign import files, first_steps, linking, spreadsheets, ticking
from cogs.campaign.banning import Banning
from cogs.campaign.files import Files
from cogs.campaign.linking import Linking
from cogs.campaign.moving import Moving
from cogs.campaign.running import Running
from cogs.campaign.spreadsheets import Spreadsheets
from cogs.campaign.ticking import Ticking


# discord.py lists the commands of the last base first.
class CampaignCommands(
    Files,
    Spreadsheets,
    Moving,
    Linking,
    Banning,
    Ticking,
    Running,
    commands.GroupCog,
    name="campaign",
):
    """Start and run this channel's campaign"""


async def setup(bot: Gadgeteer) -> None:
    bot.controls.add(
        files.CONTROLS,
        first_steps.CONTROLS,
        linking.CONTROLS,
        spreadsheets.CONTROLS,
        ticking.CONTROLS,
    )
    await bot.add_cog(CampaignCommands())

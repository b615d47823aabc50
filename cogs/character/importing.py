"""/character import"""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine.characters import Character
from bot.games.gurps.cards import imported_card
from bot.games.gurps.sheets import LARGEST_SHEET, read_sheet
from bot.games.gurps.sheets.importing import import_sheet
from cogs.shared import Interaction
from cogs.shared.operations import act, campaign_id
from cogs.shared.options import Named, Short
from cogs.shared.responses import auto_defer
from cogs.shared.uploads import download, parsed


async def complete_name(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """The option is plain text, since it may also name someone new."""
    return [*await Named(Character).autocomplete(interaction, typed)]


class Importing(commands.Cog):
    @app_commands.command(name="import")
    @app_commands.autocomplete(name=complete_name)
    async def import_character(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        name: Short | None = None,
        player: discord.User | None = None,
        hidden: bool = False,
    ) -> None:
        """Add or update a character from a GCS or GCA5 file

        Args:
            file: The .gcs or .gca5 file. The table is not shown it
            name: Their name here, if not the sheet's; or which one, in a file of several
            player: Whose they are, if not yours (GM)
            hidden: Keep them from the players (GM)
        """
        campaign_id(interaction)
        async with auto_defer(interaction):
            data = await download(file, LARGEST_SHEET)
            sheet = await parsed(data, partial(read_sheet, name=name))
        owner = player.id if player else None
        operation = partial(import_sheet, sheet=sheet, name=name, owner=owner, hidden=hidden)
        await act(interaction, operation, card=partial(imported_card, sheet), private=True)

"""The least that a discord.py bot can do, as the measure of ours."""

import io
import json
import os
from xml.etree import ElementTree

import aiosqlite
import discord
from discord import app_commands

# A commit costs more while the write-ahead log is still growing, which in a real bot it is not.
GROW_LOG = """
CREATE TABLE padding AS SELECT zeroblob(4 << 20); DROP TABLE padding;
PRAGMA wal_checkpoint(RESTART);
"""


class Bare(discord.Client):
    async def setup_hook(self):
        self.database = await aiosqlite.connect(os.environ["GADGETEER_DATABASE"])
        await self.database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE seen (id INTEGER)"
        )
        await self.database.executescript(GROW_LOG)
        await tree.sync()

    async def insert(self, interaction):
        await self.database.execute("INSERT INTO seen VALUES (?)", (interaction.id,))
        await self.database.commit()


client = Bare(intents=discord.Intents(guilds=True, guild_reactions=True))
tree = app_commands.CommandTree(client)


@tree.command()
async def reply(interaction):
    await interaction.response.send_message("Done")


@tree.command()
async def insert(interaction):
    await client.insert(interaction)
    await interaction.response.send_message("Done")


@tree.command()
async def load(interaction, file: discord.Attachment):
    data = await file.read()
    is_xml = data.lstrip(b"\xef\xbb\xbf").startswith(b"<")
    client.loaded = ElementTree.fromstring(data) if is_xml else json.loads(data)
    await client.insert(interaction)
    await interaction.response.send_message("Done")


@tree.command()
async def dump(interaction):
    """Send back what was last loaded."""
    data = io.BytesIO(json.dumps(client.loaded).encode())
    await interaction.response.send_message(file=discord.File(data, "dump.json"))


def main():
    client.run(os.environ["DISCORD_TOKEN"])

"""The least that a discord.py bot can do, as the measure of ours."""

import csv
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


def parse(filename, data):
    if filename.endswith(".csv"):
        return list(csv.reader(io.StringIO(data.decode())))
    if filename.endswith(".xlsx"):
        from python_calamine import CalamineWorkbook

        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [book.get_sheet_by_name(name).to_python() for name in book.sheet_names]
    return (ElementTree.fromstring if b"<" in data[:4] else json.loads)(data)


def dump_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def dump_xlsx(sheets):
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def view_of(panel):
    view = discord.ui.View(timeout=None)
    for control in (control for row in panel["components"] for control in row["components"]):
        if options := [discord.SelectOption.from_dict(each) for each in control.get("options", ())]:
            view.add_item(discord.ui.Select(custom_id=control["custom_id"], options=options))
        else:
            view.add_item(discord.ui.Button(custom_id=control["custom_id"], label=control["label"]))
    view.stop()
    return view


class Bare(discord.Client):
    async def setup_hook(self):
        self.database = await aiosqlite.connect(os.environ["GADGETEER_DATABASE"])
        await self.database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE IF NOT EXISTS seen (id INTEGER)"
        )
        await self.database.executescript(GROW_LOG)
        await tree.sync()

    async def insert(self, id):
        await self.database.execute("INSERT INTO seen VALUES (?)", (id,))
        await self.database.commit()

    async def on_interaction(self, interaction):
        """A button, a menu or a form."""
        if (verb := interaction.data.get("custom_id")) == "insert":
            await self.insert(interaction.id)
        if verb == "learn":
            self.panel = interaction.data["panel"]
        if verb == "panel":
            embed, view = discord.Embed.from_dict(self.panel["embeds"][0]), view_of(self.panel)
            await interaction.response.send_message(embed=embed, view=view, ephemeral=True)
        elif verb:
            await interaction.response.send_message("Done")

    async def on_raw_reaction_add(self, reaction):
        await self.insert(reaction.message_id)
        await self.get_partial_messageable(reaction.channel_id).send("Done")


client = Bare(intents=discord.Intents(guilds=True, guild_reactions=True))
tree = app_commands.CommandTree(client)


@tree.command()
async def reply(interaction):
    await interaction.response.send_message("Done")


@tree.command()
async def insert(interaction):
    await client.insert(interaction.id)
    await interaction.response.send_message("Done")


@tree.command()
async def load(interaction, file: discord.Attachment):
    client.filename, client.loaded = file.filename, parse(file.filename, await file.read())
    await client.insert(interaction.id)
    await interaction.response.send_message("Done")


@tree.command()
async def dump(interaction):
    """Send back what was last loaded."""
    if client.filename.endswith(".xlsx"):
        data = dump_xlsx(client.loaded)
    else:
        data = (dump_csv if client.filename.endswith(".csv") else json.dumps)(
            client.loaded
        ).encode()
    file = discord.File(io.BytesIO(data), client.filename)
    await interaction.response.send_message(file=file)


def main():
    client.run(os.environ["DISCORD_TOKEN"])

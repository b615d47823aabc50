"""A bare discord.py bot that uses each part of the loopback Discord, to test the loopback."""

import io
import os

import discord
from discord import app_commands

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True, guild_reactions=True))
tree = app_commands.CommandTree(client)
group = app_commands.Group(name="try", description="Try something")
tree.add_command(group)


class Form(discord.ui.Modal, title="Form"):
    note = discord.ui.Label(text="Note", component=discord.ui.TextInput())

    async def on_submit(self, interaction):
        await interaction.response.edit_message(content=self.note.component.value)


class Buttons(discord.ui.View):
    @discord.ui.button(label="Open")
    async def open(self, interaction, button):
        await interaction.response.send_modal(Form())


@tree.command()
async def ping(interaction):
    await interaction.response.send_message("Pong")


@group.command()
async def form(interaction, name: str, who: discord.Member):
    await interaction.response.send_message(f"{name} {who.name}", view=Buttons())


@form.autocomplete("name")
async def names(interaction, typed):
    return [app_commands.Choice(name=typed * 2, value=typed)]


@group.command()
async def shout(interaction, file: discord.Attachment):
    await interaction.response.defer(ephemeral=True)
    loud = io.BytesIO((await file.read()).upper())
    await interaction.followup.send(file=discord.File(loud, file.filename))


@group.command()
async def post(interaction, nonce: str):
    await interaction.response.defer()
    try:
        message = await interaction.channel.send("Posted", nonce=nonce)
        await message.add_reaction("✅")
        seen = [each async for each in interaction.channel.history() if each.content == "Posted"]
        await interaction.followup.send(f"{len(seen)} in history")
    except discord.HTTPException as error:
        await interaction.followup.send(f"Error {error.code}")


@client.event
async def on_raw_reaction_add(event):
    if event.user_id != client.user.id:
        channel = client.get_partial_messageable(event.channel_id)
        message = await channel.fetch_message(event.message_id)
        names = [user.name async for user in message.reactions[0].users()]
        await message.edit(content=" ".join(sorted(names)))


def main():
    client.setup_hook = tree.sync
    client.run(os.environ["DISCORD_TOKEN"])

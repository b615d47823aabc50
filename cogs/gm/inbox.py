"""The GM's secrets: reading them, copying them to a channel, and revealing them."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.campaign import founding, inbox
from bot.campaign.card import Button, Card, Tone, section
from bot.campaign.digest import dated
from bot.campaign.records import Thing
from bot.rules.errors import Refusal
from bot.store import history
from cogs.kit import Ask
from cogs.kit.acting import act, as_gm
from cogs.kit.answer import patience, reply
from cogs.kit.buttons import button
from cogs.kit.mirror import exposure
from cogs.kit.options import ThingName


class Inbox(commands.Cog):
    @app_commands.command()
    async def secrets(self, ask: Ask) -> None:
        """What the players do not know, and the latest secret rolls"""
        campaign = await as_gm(ask, "see secrets")
        async with patience(ask):
            events = await history.recent_secrets(ask.client.store.database, campaign.channel)
        sections = (
            *inbox.briefings(campaign),
            section("Latest", (dated(campaign, e) for e in events)),
        )
        card = Card(
            title=f"{campaign.table.name}: for GMs only",
            lines=() if any(part.lines for part in sections) else ("There are no secrets yet.",),
            sections=sections,
            footer="/log has the rest. /gm channel copies new secrets to a GM-only channel.",
            tone=Tone.SECRET,
        )
        await reply(ask, card, private=True)

    @app_commands.command(name="channel")
    async def mirror(self, ask: Ask, channel: discord.TextChannel | None = None) -> None:
        """Copy secrets to a channel that only GMs can read

        Args:
            channel: Leave it out to stop copying
        """
        campaign = await as_gm(ask, "choose where secrets go")
        if channel is not None:
            async with patience(ask):
                if why := await exposure(ask.client, campaign, channel.id):
                    raise Refusal(f"That channel cannot hold secrets: {why}")
            mine = channel.permissions_for(channel.guild.me)
            if not (mine.send_messages and mine.embed_links and mine.read_message_history):
                raise Refusal("I need Send Messages, Embed Links and Read Message History there.")
            if (
                isinstance(ask.user, discord.Member)
                and not channel.permissions_for(ask.user).view_channel
            ):
                raise Refusal("Choose a channel that you can read yourself.")
        await act(
            ask, lambda a: founding.set_mirror(a, channel.id if channel else None), private=True
        )

    @app_commands.command()
    async def reveal(self, ask: Ask, thing: ThingName) -> None:
        """Show the players a hidden character, project or device

        Args:
            thing: What to reveal
        """
        campaign = await as_gm(ask, "reveal something")
        found = campaign.find(Thing, thing)
        if not found.hidden or not (rest := inbox.comes_with(campaign, found)):
            await reveal(ask, found.id, 0)
            return
        names = ", ".join(f"{other.name} ({other.noun})" for other in rest)
        warning = f"Revealing {found.name} also shows the players all about: {names}."
        everything = Button("Reveal all", "gm.reveal", (found.id, len(rest)))
        await reply(ask, Card(lines=(warning,), buttons=(everything,)), private=True)


@button("gm.reveal")
async def reveal(ask: Ask, id: int, others: int) -> None:
    await act(ask, lambda a: inbox.reveal(a, id, others), private=True)

"""Whether a channel is fit to hold a campaign's secrets."""

from contextlib import suppress

import discord

from bot.campaign.card import mention
from bot.campaign.state import Campaign
from bot.client import Gadgeteer


async def exposure(bot: Gadgeteer, campaign: Campaign, channel_id: int) -> str | None:
    """Why the channel is not for GMs only, or None if it is. Asked again before every post."""
    channel = bot.get_channel(channel_id)
    if not isinstance(channel, discord.TextChannel):
        return "I cannot find that text channel."
    if channel_id == campaign.channel:
        return "it is the campaign's own channel."
    guild = channel.guild
    if channel.permissions_for(guild.default_role).view_channel:
        return "everyone can read it."
    for player in campaign.register.members:
        if player and not campaign.is_gm(player):
            with suppress(discord.NotFound):
                if channel.permissions_for(await guild.fetch_member(player)).view_channel:
                    return f"{mention(player)}, who is not a GM here, can read it."
    return None

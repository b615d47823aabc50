"""Whether the bot can run a campaign in a channel."""

import discord

from bot.client import PERMISSIONS
from bot.common.errors import Refusal
from cogs.shared import Interaction

MENTION_ME = "mention me in it, which adds me"


def require_postable(interaction: Interaction) -> None:
    """A command can arrive from a channel where the bot's own posts would be refused."""
    if interaction.guild_id is None or not isinstance(interaction.channel, discord.abc.Messageable):
        raise Refusal("A campaign needs a server's text channel or thread.")
    if missing := lacking(interaction.channel, interaction.app_permissions):
        raise Refusal(f"I need these permissions in this channel first: {', '.join(missing)}.")
    if _shut_out(interaction):
        raise Refusal(f"I cannot post in this private thread. First {MENTION_ME}; then try again.")


def lacking(place: object, granted: discord.Permissions) -> list[str]:
    """The permissions that the bot needs and has not got, as Discord's settings name them."""
    if not granted.view_channel:
        return ["View Channel"]
    unused = "send_messages" if isinstance(place, discord.Thread) else "send_messages_in_threads"
    missing = [
        name.replace("_", " ").title()
        for name, needed in PERMISSIONS
        if needed and name != unused and not getattr(granted, name)
    ]
    # Without it, the chat of a voice channel has no history.
    voice = isinstance(place, discord.VoiceChannel | discord.StageChannel)
    return [*missing, "Connect"] if voice and not granted.connect else missing


def can_post(place: discord.abc.GuildChannel, user: discord.abc.User) -> bool:
    if not isinstance(user, discord.Member):
        return False
    granted = place.permissions_for(user)
    return granted.view_channel and granted.send_messages


def _shut_out(interaction: Interaction) -> bool:
    """Discord tells the bot of a private thread only once it may enter."""
    thread = interaction.channel
    return (
        isinstance(thread, discord.Thread)
        and thread.is_private()
        and interaction.client.get_channel(thread.id) is None
    )

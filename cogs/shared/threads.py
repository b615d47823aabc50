"""Giving a thread a campaign of its own, when it has been playing in its parent's."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.campaign import setup
from bot.common.errors import Refusal
from cogs.shared import Interaction
from cogs.shared.operations import gm_view, post_after_answering
from cogs.shared.places import is_away
from cogs.shared.responses import auto_defer


@asynccontextmanager
async def taking_over_thread(interaction: Interaction) -> AsyncIterator[None]:
    """Around whatever puts a campaign in this channel: checks who may, then tells the parent.

    The new campaign's GMs will read every secret roll made in the thread.
    """
    if not is_away(interaction):
        yield
        return
    parent, store = await gm_view(interaction), interaction.client.store
    if not (parent.is_gm(interaction.user.id) or interaction.permissions.manage_guild):
        raise Refusal(
            f"This thread plays in {parent.state.name}. Only its GMs or a server manager can give"
            " the thread a campaign of its own. Use another channel, or ask one of them."
        )
    yield
    if parent.channel in store.known:  # or it is the parent's own campaign that has moved here
        async with auto_defer(interaction):
            told = await store.act(
                parent.channel,
                lambda tx: setup.give_up_thread(tx, interaction.channel_id or 0),
                # Not `context`: the command has taken effect, whether or not it can be answered.
                key=str(interaction.id),
                user=interaction.user.id,
                at=discord.utils.utcnow(),
                announce=True,
            )
        post_after_answering(interaction, told)

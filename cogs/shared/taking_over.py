"""Giving a campaign of its own to a thread or a linked channel, which has played in another."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import discord

from bot.campaign import links
from bot.common.errors import Refusal
from cogs.shared import Interaction
from cogs.shared.operations import gm_view, post_after_answering
from cogs.shared.places import is_away
from cogs.shared.responses import auto_defer


@asynccontextmanager
async def taking_over_channel(interaction: Interaction) -> AsyncIterator[None]:
    """Around whatever puts a campaign in this channel: checks who may, then tells the former one.

    The new campaign's GMs will read every secret roll made here.
    """
    store, here, former = interaction.client.store, interaction.channel_id or 0, 0
    if is_away(interaction):
        campaign = await gm_view(interaction)
        former = campaign.channel
        if not (campaign.is_gm(interaction.user.id) or interaction.permissions.manage_guild):
            raise Refusal(
                f"This channel plays in {campaign.state.name}. Only its GMs or a server manager can"
                " give it a campaign of its own. Use another channel, or ask one of them."
            )
    yield
    former = store.links.get(here, former)  # A link may have been made meanwhile.
    if former in store.known:  # or it is that campaign itself that has moved here
        async with auto_defer(interaction):
            told = await store.act(
                former,
                partial(links.give_up, channel=here),
                # Not `context`: the command has taken effect, whether or not it can be answered.
                key=str(interaction.id),
                user=interaction.user.id,
                at=discord.utils.utcnow(),
                announce=True,
            )
        post_after_answering(interaction, told)

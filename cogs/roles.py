"""Notes the roles of those who only look or roll, so that the GM channel can be kept from them.

Without a privileged intent, an interaction is the only way to learn who is at the table.
"""

import logging
import sqlite3
from collections import OrderedDict
from typing import Any

import discord
from discord.ext import commands

from bot.campaign.verbs import CampaignVerb
from bot.client import Gadgeteer
from bot.common.errors import Refusal
from cogs.shared import Interaction
from cogs.shared.places import campaign_here
from db import seen_roles

log = logging.getLogger(__name__)

CACHED_USERS = 10_000


class Roles(commands.Cog):
    def __init__(self) -> None:
        self._last_seen: OrderedDict[int, tuple[int, frozenset[int]]] = OrderedDict()
        """For each user, the campaign's `start_id` and their roles, as last stored."""

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if (
            interaction.type is discord.InteractionType.autocomplete
            or interaction.client.admission.closed
        ):
            return
        if _asks_to_be_forgotten(interaction):
            self._last_seen.pop(interaction.user.id, None)
        elif isinstance(interaction.user, discord.Member) and (
            campaign := campaign_here(interaction)
        ):
            interaction.client.admission.track()
            try:
                await self._record(interaction.client, campaign, interaction.user)
            except (sqlite3.Error, Refusal) as error:
                # The disk may be full, or the campaign just deleted. Their next command retries.
                log.warning("A user's roles were not stored: %s", type(error).__name__)

    async def _record(self, bot: Gadgeteer, campaign: int, member: discord.Member) -> None:
        metadata = (await bot.store.campaign(campaign)).metadata
        if member.id in metadata.members:
            return  # Discord is asked about them before every secret post.
        roles = frozenset(role.id for role in member.roles if not role.is_default())
        if self._last_seen.get(member.id) == (metadata.start_id, roles):
            return
        await seen_roles.record(bot.store.database, campaign, member.id, roles)
        self._last_seen[member.id] = metadata.start_id, roles
        if len(self._last_seen) > CACHED_USERS:
            self._last_seen.popitem(last=False)


def _asks_to_be_forgotten(interaction: Interaction) -> bool:
    data: Any = interaction.data
    return data.get("name") == "forget-me" or CampaignVerb.PRIVACY_FORGET in data.get(
        "custom_id", ""
    )


async def setup(bot: Gadgeteer) -> None:
    await bot.add_cog(Roles())

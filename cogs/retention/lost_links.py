"""Drops the link of a channel or category that has been deleted."""

from contextlib import suppress
from functools import partial

import discord

from bot.campaign import links
from bot.client import Gadgeteer
from bot.common.errors import Refusal
from cogs.shared.operations import post_now


async def drop_link(bot: Gadgeteer, channel: int) -> None:
    if (campaign := bot.store.links.get(channel)) is None:
        return
    # If the campaign has just moved, the next survey finds the link again.
    with suppress(Refusal):
        done = await bot.store.act(
            campaign,
            partial(links.lose, channel=channel),
            key=f"lost link {channel}",
            at=discord.utils.utcnow(),
        )
        post_now(bot, done)

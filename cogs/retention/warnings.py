"""Warns the GMs of a campaign that has lost its channel: by DM, or else at their next command."""

import io
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zlib import crc32

import discord

from bot.client import Gadgeteer
from bot.common.cards import Card, Tone, real_time
from bot.common.errors import Refusal
from bot.runtime.faults import UNDELIVERED, refused
from bot.store import export
from cogs.shared import Interaction
from cogs.shared.filenames import export_name
from cogs.shared.rendering import draw
from cogs.shared.retry_queue import RetryQueue
from db import retention
from db.retention import CampaignLocation

GRACE = timedelta(days=30)


class Warnings:
    def __init__(self, bot: Gadgeteer, unwarned: set[tuple[int, int]]) -> None:
        self.bot = bot
        self.store = bot.store
        self.database = bot.store.database
        self.unwarned = unwarned
        """Each server and GM that may be owed one, so that other commands need no query."""
        self.dms = RetryQueue(bot, "Warning the GMs of campaign", self._send_dms)

    async def issue(self, lost: CampaignLocation) -> None:
        """For a caller who holds the campaign's lock."""
        gms = (await self.store.load(lost.channel)).state.gms
        await retention.warn(self.database, lost, gms)
        self.unwarned.update((lost.guild, gm) for gm in gms)

    async def follow(self, interaction: Interaction) -> None:
        """Add what its user is owed to an interaction that has been answered."""
        reader = interaction.guild_id or 0, interaction.user.id
        if reader not in self.unwarned:
            return
        self.unwarned.discard(reader)
        try:
            for lost in await retention.owed_to(self.database, *reader):
                card = _card((await self.store.campaign(lost.channel)).state.name, lost)
                await interaction.followup.send(**draw(card).message, ephemeral=True)
                await retention.mark_warned(self.database, lost.channel, interaction.user.id)
        except (*UNDELIVERED, Refusal):
            self.unwarned.add(reader)

    async def _send_dms(self, id: int) -> None:
        gms = await retention.awaiting_dm(self.database, id)
        if not gms or (lost := await retention.place(self.database, id)) is None:
            return
        attached = {}
        async with self.store.held(id) as campaign:
            with suppress(Refusal):  # It is too large to send, and the warning still matters.
                file = await export.for_gm(self.database, campaign)
                attached[export_name(campaign, "gm", file.extension)] = file.data
        message = draw(_card(campaign.state.name, lost, attached=bool(attached))).message
        for gm in gms:
            if not (await self.store.campaign(id)).is_gm(gm):
                # Removed since, from a linked channel. The export holds the secrets.
                await retention.mark_warned(self.database, id, gm)
                continue
            files = [discord.File(io.BytesIO(data), name) for name, data in attached.items()]
            try:
                dm = await self.bot.create_dm(discord.Object(gm))
                await dm.send(**message, files=files, nonce=crc32(repr((lost, gm)).encode()))
            except discord.HTTPException as error:
                if not refused(error):
                    raise
                await retention.mark_dm_refused(self.database, id, gm)
            else:
                await retention.mark_warned(self.database, id, gm)


def _card(name: str, lost: CampaignLocation, *, attached: bool = False) -> Card:
    purge = datetime.fromtimestamp(lost.gone_since or 0, UTC) + GRACE
    lines = [
        "Its channel was deleted, or I was removed from its server. The campaign is safe and its"
        f" tick has stopped, but it will be deleted for good after {real_time(purge)}.",
        "To keep it, run /campaign move in another channel of that server, inviting me back"
        " first if I have left.",
    ]
    if attached:
        lines.append(
            "Its export is attached, and /campaign import restores that on any server."
            " It holds the secrets, so keep it from the players."
        )
    return Card(
        title=f"Last warning: {name} will be deleted"
        if lost.warnings > 1
        else f"{name} has lost its channel",
        lines=tuple(lines),
        footer=f"Channel {lost.channel}",
        tone=Tone.BAD,
    )

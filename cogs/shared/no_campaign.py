"""The answer where there is no campaign: which ones the user plays in, and a way to link one."""

from contextlib import suppress

import discord

from bot.campaign.links import MAX_LINKS, LinkVerb, linked
from bot.common.cards import Button, Card, channel_link
from bot.common.errors import NoCampaign, Refusal
from bot.engine.characters import Character
from bot.engine.views import GMView
from bot.runtime.faults import UNDELIVERED
from cogs.shared import Interaction
from cogs.shared.permissions import can_post
from cogs.shared.places import claim_on
from cogs.shared.responses import auto_defer
from db import links

MOST_NAMED = 5


async def no_campaign_card(interaction: Interaction, refusal: NoCampaign) -> Card:
    member, store, here = interaction.user, interaction.client.store, interaction.channel
    own: list[GMView] = []
    if isinstance(member, discord.Member) and not claim_on(store, here):
        async with auto_defer(interaction):
            own = await _played_by(interaction, member)
    if not own:
        return Card(lines=(str(refusal),))
    place = here.parent if isinstance(here, discord.Thread) else here
    buttons: tuple[Button, ...] = ()
    if isinstance(place, discord.abc.GuildChannel) and can_post(place, member):
        buttons = tuple(
            Button(f"Link to {c.state.name}", LinkVerb.LINK, (c.channel, start_id, place.id))
            for c in own
            for start_id in [c.metadata.start_id]
            if c.is_gm(member.id) and len(linked(c)) < MAX_LINKS
        )
    named = "; ".join(f"{c.state.name}, in {channel_link(c.channel)}" for c in own)
    advice = "A GM can let this channel play too, with /campaign link."
    if place and buttons:
        advice = (
            f"You can link {channel_link(place.id)}, so that commands work here too. Whoever can"
            " use it will then see all that the players see."
        )
    return Card(lines=(refusal.cause, f"You play in {named}.", advice), buttons=buttons)


async def _played_by(interaction: Interaction, member: discord.Member) -> list[GMView]:
    store, own = interaction.client.store, list[GMView]()
    for id in await links.campaigns_naming(store.database, member.guild.id, member.id):
        with suppress(Refusal, *UNDELIVERED):  # It has just gone, or Discord will not say.
            campaign = await store.campaign(id)
            owners = (person.owner for person in campaign.public.all(Character))
            if (campaign.is_gm(member.id) or member.id in owners) and await _sees(member, id):
                own.append(campaign)
        if len(own) == MOST_NAMED:
            break
    return own


async def _sees(member: discord.Member, channel: int) -> bool:
    guild = member.guild
    # An archived thread is in no cache.
    home = guild.get_channel_or_thread(channel) or await guild.fetch_channel(channel)
    if isinstance(home, discord.Thread) and home.parent is None:
        return False
    granted = home.permissions_for(member)
    if isinstance(home, discord.Thread) and home.is_private() and not granted.manage_threads:
        await home.fetch_member(member.id)  # Not found, unless they have been let in.
    return granted.view_channel

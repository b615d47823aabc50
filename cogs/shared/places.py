"""Which campaign a channel plays in. Every interaction asks, so it takes only a few look-ups."""

import re
from typing import Any, NamedTuple

import discord

from bot.store.store import Store
from cogs.shared import Interaction

AWAY = r"\^(?:(\d+)\^)?"
"""Begins the id of a control outside its campaign's home. With no number, that is the parent."""
_AWAY = re.compile(AWAY)


class Claim(NamedTuple):
    campaign: int
    through: int
    """Its home, or the linked channel or category."""


def claim_on(store: Store, place: object) -> Claim | None:
    """What a place plays in. The nearest wins: a thread, its channel, that channel's category."""
    ids = [getattr(place, "id", None)]
    if isinstance(place, discord.Thread):
        ids.append(place.parent_id)
        place = place.parent
    for id in filter(None, (*ids, getattr(place, "category_id", None))):
        if campaign := id if id in store.known else store.links.get(id):
            return Claim(campaign, id)
    return None


def campaign_here(interaction: Interaction) -> int | None:
    """An interaction keeps the campaign that it first found, even if the links change meanwhile."""
    store = interaction.client.store
    if interaction.channel_id in store.known:
        return interaction.channel_id
    found: int | None = interaction.extras.get("campaign")
    if found not in store.known:
        claim = claim_on(store, interaction.channel)
        found = interaction.extras["campaign"] = claim.campaign if claim else None
    return found


def is_away(interaction: Interaction) -> bool:
    """Whether this channel plays in a campaign whose home is another."""
    return campaign_here(interaction) not in (None, interaction.channel_id)


def is_linked(interaction: Interaction) -> bool:
    """Whether it does so through a link, and not as a thread of that home."""
    return is_away(interaction) and campaign_here(interaction) != _parent(interaction)


def away_mark(campaign: int | None, channel: int | None) -> str:
    """A channel can play in one campaign after another, so its controls say whose they are."""
    return "" if campaign in (None, channel) else f"^{campaign}^"


def is_for(interaction: Interaction, campaign: int) -> bool:
    """False for a button, menu or form that was made for a campaign with another home."""
    data: Any = interaction.data
    if "custom_id" not in data:
        return True
    if (mark := _AWAY.match(data["custom_id"])) is None:
        return campaign == interaction.channel_id
    return campaign == (int(mark[1]) if mark[1] else _parent(interaction))


def _parent(interaction: Interaction) -> int | None:
    thread = interaction.channel
    return thread.parent_id if isinstance(thread, discord.Thread) else None

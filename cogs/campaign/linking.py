"""/campaign link and /campaign unlink"""

from functools import partial

import discord
from discord import app_commands
from discord.abc import GuildChannel
from discord.app_commands import AppCommandChannel, Transform
from discord.ext import commands

from bot.campaign import links
from bot.campaign.links import LinkVerb
from bot.campaign.pipeline import Operation
from bot.client import Gadgeteer
from bot.common.cards import Card, Post, channel_link
from bot.common.errors import Refusal
from bot.engine.views import GMView
from bot.runtime.controls import Controls
from bot.store import rows
from bot.store.store import Store
from cogs.shared import Interaction
from cogs.shared.operations import context, gm_view, post_after_answering
from cogs.shared.permissions import can_post, lacking
from cogs.shared.places import claim_on
from cogs.shared.responses import auto_defer, reply
from db.links import owe

OUT_OF_DATE = "That campaign has been moved or deleted since. Run /campaign link in its channel."


class Linkable(app_commands.Transformer[Gadgeteer]):
    """A channel or a category. discord.py's own list has a type that Discord's schema lacks."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = "text", "news", "voice", "stage_voice", "forum", "category"
        return [discord.ChannelType[kind] for kind in kinds]

    async def transform(
        self, interaction: Interaction, value: AppCommandChannel, /
    ) -> GuildChannel:
        if (place := value.resolve()) is None:
            raise app_commands.TransformerError(value, self.type, self)
        return place


Place = Transform[GuildChannel, Linkable]


class Linking(commands.Cog):
    @app_commands.command()
    async def link(self, interaction: Interaction, channel: Place) -> None:
        """Let another channel or a whole category play in this campaign, threads included (GM)

        Args:
            channel: Whoever can use it will see all that the players see
        """
        await _link(interaction, await gm_view(interaction), channel)

    @app_commands.command()
    async def unlink(self, interaction: Interaction, channel: Place) -> None:
        """Stop a channel or category playing in its campaign (a GM, or a server manager)

        Args:
            channel: The linked channel or category
        """
        # It works in any channel, since a manager may not be able to see the campaign's own.
        store = interaction.client.store
        if (id := store.links.get(channel.id)) is None:
            raise _not_linked(store, channel)
        async with auto_defer(interaction):
            campaign = await store.campaign(id)
        told, more = _reached(store, channel), list[str]()
        if channel.category_id and store.links.get(channel.category_id) == id:
            told = []
            more.append(f"It still plays there through {channel_link(channel.category_id)}.")
        manager = interaction.permissions.manage_guild
        operation = partial(links.unlink, channel=channel.id, as_manager=manager)
        notice = links.unlinked_notice(campaign.public, interaction.user.id, interaction.id)
        lines = await _change(interaction, id, operation, notice, told)
        await reply(interaction, Card(lines=(*lines, *more)), private=True)


async def accept_offer(interaction: Interaction, id: int, start_id: int, channel: int) -> None:
    """The button that a GM is offered where there is no campaign."""
    store = interaction.client.store
    if id not in store.known:
        raise Refusal(OUT_OF_DATE)
    async with auto_defer(interaction):
        campaign = await store.campaign(id)
    place = interaction.guild and interaction.guild.get_channel(channel)
    if not place or campaign.metadata.start_id != start_id:
        raise Refusal(OUT_OF_DATE)
    await _link(interaction, campaign, place)


async def _link(interaction: Interaction, campaign: GMView, place: GuildChannel) -> None:
    store, user = interaction.client.store, interaction.user
    campaign.require_gm_in(user.id, "link a channel")
    _require_access(store, place, user)
    # Like a move, it holds a free channel while it waits for one in use, so none can deadlock.
    async with auto_defer(interaction), store.lock(place.id):
        _require_free(store, place, campaign)
        if campaign.channel not in store.known:
            raise Refusal(OUT_OF_DATE)
        told = [each for each in _reached(store, place) if can_post(each, user)]
        notice = links.linked_notice(campaign.public, user.id, interaction.id)
        operation = partial(links.link, channel=place.id)
        lines = await _change(interaction, campaign.channel, operation, notice, told)
    if isinstance(place, discord.CategoryChannel):
        lines += (
            "That goes for each channel while it is in the category, but for any that has another"
            " campaign.",
        )
    await reply(interaction, Card(lines=lines), private=True)


async def _change(
    interaction: Interaction,
    id: int,
    operation: Operation[None],
    notice: Post,
    places: list[GuildChannel],
) -> tuple[str, ...]:
    """Commit it, and owe its news to the campaign's home and the notice to these places."""
    told = [
        place.id
        for place in places
        if isinstance(place, discord.abc.Messageable) and not _lacking(place)
    ]
    at, body = int(discord.utils.utcnow().timestamp()), rows.POST.dump_json(notice).decode()
    async with auto_defer(interaction):
        done = await interaction.client.store.act(
            id,
            operation,
            **context(interaction, private=True),
            announce=True,
            then=partial(owe, campaign=id, channels=told, at=at, body=body),
        )
    post_after_answering(interaction, done)
    interaction.client.dispatch("posts_owed", told)
    return done.news.lines


def _reached(store: Store, place: GuildChannel) -> list[GuildChannel]:
    """The channels whose campaign a link to this place decides."""
    if not isinstance(place, discord.CategoryChannel):
        return [] if place.id in store.known else [place]
    return [c for c in place.channels if c.id not in store.known and c.id not in store.links]


def _lacking(place: GuildChannel) -> list[str]:
    return lacking(place, place.permissions_for(place.guild.me))


def _require_access(store: Store, place: GuildChannel, gm: discord.abc.User) -> None:
    """The GMs will read the secret rolls made there."""
    if not isinstance(gm, discord.Member) or not can_post(place, gm):
        raise Refusal("Choose a channel or category that you can post in yourself.")
    if not all(each.permissions_for(gm).view_channel for each in _reached(store, place)):
        raise Refusal(
            "That category has a channel that you cannot see. Link its other channels one by one."
        )
    if isinstance(place, discord.abc.Messageable) and (missing := _lacking(place)):
        raise Refusal(f"I need these permissions in that channel first: {', '.join(missing)}.")


def _require_free(store: Store, place: GuildChannel, campaign: GMView) -> None:
    if (claim := claim_on(store, place)) is None:
        return
    name = channel_link(place.id)
    if claim.campaign == campaign.channel:
        raise Refusal(f"{name} already plays in {campaign.state.name}.")
    if claim.campaign == place.id:
        raise Refusal(f"{name} has a campaign of its own, and a link never displaces one.")
    raise Refusal(
        f"{name} plays in another campaign. Its GMs or a server manager must first unlink"
        f" {channel_link(claim.through)}."
    )


def _not_linked(store: Store, place: GuildChannel) -> Refusal:
    name, claim = channel_link(place.id), claim_on(store, place)
    if claim is None:
        return Refusal(f"{name} is not linked. /campaign status lists a campaign's links.")
    if claim.campaign == place.id:
        return Refusal(f"{name} is a campaign's own channel. /campaign move gives it another.")
    return Refusal(
        f"{name} is linked through its category. Unlink {channel_link(claim.through)}, or move the"
        " channel out of it."
    )


CONTROLS: Controls = {LinkVerb.LINK: accept_offer}

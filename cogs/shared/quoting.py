"""Showing a price, in private, with the button that pays it."""

from collections.abc import Callable

from bot.common.cards import Card
from bot.engine.views import GMView, N
from cogs.shared import Interaction
from cogs.shared.operations import gm_view
from cogs.shared.responses import reply


async def look_up(interaction: Interaction, kind: type[N], name: str | int) -> tuple[GMView, N]:
    campaign = await gm_view(interaction)
    return campaign, campaign.seen_by(interaction.user.id).find(kind, name)


async def quote(
    interaction: Interaction, kind: type[N], name: str | int, card: Callable[[GMView, int, N], Card]
) -> None:
    campaign, found = await look_up(interaction, kind, name)
    await reply(interaction, card(campaign, interaction.user.id, found), private=True)

"""What the commands of the GURPS games share."""

from collections.abc import Callable
from typing import TypeVar

from bot.campaign.bans import is_banned
from bot.games.gurps.lone_rolls import Roller, may_be_decreed
from cogs.shared import Interaction
from cogs.shared.operations import gm_view, perform
from cogs.shared.places import campaign_here
from cogs.shared.responses import progress

T = TypeVar("T")


async def roll_alone(interaction: Interaction, make_roll: Callable[[Roller], T]) -> T:
    """A roll that is not stored. One for a hidden character leaves the open dice alone."""
    user, dice = interaction.user.id, interaction.client.dice
    if campaign_here(interaction) is None:
        return make_roll(Roller(None, user, dice.open))
    campaign, hidden = await gm_view(interaction), progress(interaction).names_hidden
    roller = Roller(
        campaign if hidden else campaign.public, user, dice.secret if hidden else dice.open
    )
    # The refusal that a banned user would get must not give a decree away.
    if may_be_decreed(campaign, user) and not is_banned(campaign, user):
        return (await perform(interaction, lambda tx: make_roll(roller._replace(tx=tx)))).result
    return make_roll(roller)

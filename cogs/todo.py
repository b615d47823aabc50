"""/todo"""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.campaign.rehearsals import with_honest_approvals
from bot.campaign.todo import todo_card
from bot.campaign.verbs import CampaignVerb
from bot.client import Gadgeteer
from bot.common.cards import Card, Tone
from bot.engine.views import View
from bot.runtime.controls import Controls
from bot.store import rows
from cogs.shared import Interaction
from cogs.shared.operations import gm_view
from cogs.shared.responses import auto_defer, overview, progress, reply, turn_page
from db import outbox


async def todo(interaction: Interaction, at: int | None = None, picked: int | None = None) -> None:
    campaign, database = await gm_view(interaction), interaction.client.store.database
    async with auto_defer(interaction):
        saved_replies = await outbox.saved_replies(database, campaign.channel, interaction.user.id)
    user = interaction.user.id

    def draw(view: View) -> Card:
        card = todo_card(view, user, at or 0, picked)
        framed = progress(interaction).panel is not None  # A panel makes the same check.
        if framed or not campaign.is_gm(user):
            return card
        return with_honest_approvals(card, campaign, user)

    card = await overview(interaction, campaign.seen_by(user), draw)
    await (reply(interaction, card, private=True) if at is None else turn_page(interaction, card))
    for id, body in saved_replies:
        card = rows.CARD.validate_json(body)
        if card.tone is not Tone.SECRET or campaign.is_gm(interaction.user.id):
            late = replace(card, footer="This did not reach you earlier.", pings=())
            await reply(interaction, late, private=True)
        await outbox.remove_saved_reply(database, id)


class Todo(commands.Cog):
    @app_commands.command(name="todo")
    async def show_todo(self, interaction: Interaction) -> None:
        """What is waiting for you, with buttons"""
        await todo(interaction)


CONTROLS: Controls = {CampaignVerb.TODO: todo}


async def setup(bot: Gadgeteer) -> None:
    bot.controls.add(CONTROLS)
    await bot.add_cog(Todo())

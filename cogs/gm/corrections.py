"""Undo, overrides, and rulings on rolls."""

from discord import app_commands
from discord.app_commands import Choice, Range, Transform
from discord.ext import commands

from bot.campaign import overrides
from bot.campaign.cards import undo_card
from bot.campaign.verbs import CampaignVerb
from bot.common.errors import Refusal
from bot.dice.roll_under import Outcome
from bot.engine import decrees
from bot.engine.records import Thing
from bot.engine.views import GMView
from bot.runtime.controls import Controls
from cogs.gm import figures
from cogs.shared import Interaction
from cogs.shared.operations import act, as_gm, context, post_after_answering, report
from cogs.shared.options import Long, Pick, Short, ThingName, choices, known_to_user
from cogs.shared.responses import auto_defer, reply


async def complete_subject(interaction: Interaction, typed: str) -> list[Choice[str]]:
    view = await known_to_user(interaction)
    return choices(typed, [overrides.THE_CAMPAIGN, *view.names(Thing)]) if view else []


async def complete_figure(interaction: Interaction, typed: str) -> list[Choice[str]]:
    campaign = await known_to_user(interaction)
    if not isinstance(campaign, GMView):
        return []
    try:
        thing = overrides.subject(campaign, interaction.namespace.thing or "")
    except Refusal:
        return []
    editors = {editor.label: editor for editor in overrides.listed(campaign, thing)}
    return [
        Choice(name=f"{choice.name}: {editors[choice.name].shown}"[:100], value=choice.value)
        for choice in choices(typed, (label for label in editors if len(label) <= 100))
    ]


class Corrections(commands.Cog):
    @app_commands.command(name="undo")
    async def preview_undo(self, interaction: Interaction) -> None:
        """See what the last action did, and reverse it"""
        campaign = await as_gm(interaction, "undo")
        async with auto_defer(interaction):
            reversal = await interaction.client.store.last_change(campaign.channel)
        await reply(interaction, undo_card(campaign, reversal), private=True)

    @app_commands.command(name="set")
    @app_commands.autocomplete(thing=complete_subject, figure=complete_figure)
    async def override(
        self,
        interaction: Interaction,
        thing: Short,
        figure: Short | None = None,
        to: Long | None = None,
        reason: Range[str, 1, figures.LONGEST_REASON] = "",
    ) -> None:
        """Change any figure of anything

        Args:
            thing: A character, project, device or anything else, or "the campaign"
            figure: Which of its figures. Leave it out to pick from them all
            to: The new value. Leave it out to start from the present one
            reason: Why, for the log
        """
        if figure is None or to is None:
            await figures.offer(interaction, thing, figure, reason)
            return
        await act(
            interaction, lambda tx: overrides.override(tx, thing, figure, to, reason), private=True
        )

    @app_commands.command()
    async def decree(
        self,
        interaction: Interaction,
        thing: ThingName,
        outcome: Transform[Outcome, Pick(Outcome)] | None = None,
    ) -> None:
        """Decide a thing's next roll in secret. To change a past roll, undo it first

        Args:
            thing: The character, project or device that will roll
            outcome: How the roll will fall. Leave it out to trust the dice again
        """
        await act(interaction, lambda tx: decrees.decree(tx, thing, outcome), private=True)


async def undo(interaction: Interaction, seq: int) -> None:
    campaign = await as_gm(interaction, "undo")
    async with auto_defer(interaction):
        done = await interaction.client.store.undo(
            campaign.channel, seq, **context(interaction, private=True)
        )
    post_after_answering(interaction, done)
    await report(interaction, done, private=True)


CONTROLS: Controls = {CampaignVerb.GM_UNDO: undo}

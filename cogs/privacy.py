"""/forget-me"""

import discord
from discord import app_commands
from discord.ext import commands

from bot.campaign.verbs import CampaignVerb
from bot.client import Gadgeteer
from bot.common.cards import Button, Card, Tone, section, those
from bot.common.quantities import counted
from bot.engine.characters import Character
from bot.engine.views import PublicView
from bot.runtime.controls import Controls
from bot.store import forgetting
from cogs.shared import Interaction
from cogs.shared.responses import auto_defer, reply, require_answerable
from db import privacy


def question_card(user: int, campaigns: list[PublicView]) -> Card:
    """It names only what the user already knows, so not a campaign that just mentions them."""
    characters = [
        f"{person.name}, in {view.state.name}"
        for view in campaigns
        for person in view.all(Character)
        if person.owner == user
    ]
    alone = [view.state.name for view in campaigns if view.state.gms == (user,)]
    shared = [v.state.name for v in campaigns if v.is_gm(user) and len(v.state.gms) > 1]
    return Card(
        title="Forget you everywhere?",
        lines=those(
            (True, "This takes you out of every campaign, on every server, and cannot be undone."),
            (
                True,
                "Your characters and proposals pass to the GMs, the logs call you “someone”, and"
                " replies that wait in your /todo are deleted.",
            ),
            (
                alone,
                "A campaign with no GM waits for a server manager to name one. To hand it over"
                " yourself, use /campaign add-gm there first.",
            ),
        ),
        sections=(
            section("You are the only GM of", alone),
            section("You stop being a GM of", shared),
            section("You give up", characters),
        ),
        tone=Tone.WAITING,
        buttons=(Button("Forget me", CampaignVerb.PRIVACY_FORGET),),
    )


def forgotten_card(campaigns: int) -> Card:
    if not campaigns:
        return Card(lines=("No campaign holds your id, so there was nothing to forget.",))
    return Card(
        title="You are forgotten",
        lines=(
            f"Your id is gone from {counted(campaigns, 'campaign')}, logs and undo included."
            " Your characters stay, and their GMs run them.",
            "This does not reach messages already in Discord, files that people have exported, or"
            " the host's backups, and it lifts no ban or storage limit, which keep a hash of your"
            " id. If you play again, your id is stored again.",
        ),
    )


async def forget(interaction: Interaction) -> None:
    await require_answerable(interaction)
    async with auto_defer(interaction):
        changed = await forgetting.forget(
            interaction.client.store, interaction.user.id, discord.utils.utcnow()
        )
    # Were it lost, keeping this answer for the user's to-do list would store their id again.
    await reply(interaction, forgotten_card(len(changed)), private=True, keep=False)
    interaction.client.dispatch("posts_owed", changed)


class Privacy(commands.Cog):
    @app_commands.command(name="forget-me")
    async def forget_me(self, interaction: Interaction) -> None:
        """Remove your identity from every campaign, after asking. The GMs get your characters"""
        store, user = interaction.client.store, interaction.user.id
        async with auto_defer(interaction):
            ids = await privacy.campaigns_naming(store.database, user)
            campaigns = [(await store.campaign(id)).public for id in ids if id in store.known]
        await reply(interaction, question_card(user, campaigns), private=True, keep=False)


CONTROLS: Controls = {CampaignVerb.PRIVACY_FORGET: forget}


async def setup(bot: Gadgeteer) -> None:
    bot.controls.add(CONTROLS)
    await bot.add_cog(Privacy())

"""/forget-me"""

import discord
from discord import app_commands
from discord.ext import commands

from bot.campaign.card import Button, Card, Tone, section
from bot.client import Gadgeteer
from bot.rules.quantities import counted
from bot.store import forgetting
from cogs.kit import Ask
from cogs.kit.answer import patience, reply
from cogs.kit.buttons import button


def last_gm_card(campaigns: list[str]) -> Card:
    return Card(
        title="Forget you everywhere?",
        lines=(
            "This takes you out of every campaign, on every server, and cannot be undone.",
            "A campaign with no GM waits for a server manager to name one. To hand it over"
            " yourself, use /campaign add-gm there first.",
        ),
        sections=(section("You are the only GM of", campaigns),),
        tone=Tone.WAITING,
        buttons=(Button("Forget me", "privacy.forget"),),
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
            " the host's backups. If you play again, your id is stored again.",
        ),
    )


@button("privacy.forget")
async def forget(ask: Ask) -> None:
    async with patience(ask):
        changed = await forgetting.forget(ask.client.store, ask.user.id, discord.utils.utcnow())
    # Were it lost, keeping this answer for the user's to-do list would store their id again.
    await reply(ask, forgotten_card(len(changed)), private=True, keep=False)
    ask.client.dispatch("posts_owed", changed)


class Privacy(commands.Cog):
    @app_commands.command(name="forget-me")
    async def forget_me(self, ask: Ask) -> None:
        """Remove your identity from every campaign. Your characters pass to the GMs"""
        async with patience(ask):
            alone = await forgetting.run_alone_by(ask.client.store, ask.user.id)
        if alone:
            await reply(ask, last_gm_card(alone), private=True)
        else:
            await forget(ask)


async def setup(bot: Gadgeteer) -> None:
    await bot.add_cog(Privacy())

"""Admits each interaction, sends presses and forms to their handlers, and answers every failure."""

import logging
import secrets
import sqlite3
from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import commands
from pydantic import ValidationError

from bot.campaign.control_names import naming_controls
from bot.campaign.verbs import CampaignVerb
from bot.client import Gadgeteer
from bot.common.cards import Card
from bot.common.errors import NoCampaign, Refusal
from bot.engine.fields import out_of_range
from bot.engine.panels import Viewer
from bot.runtime.controls import Controls
from cogs.shared import Interaction
from cogs.shared.controls import route
from cogs.shared.forms import keep_refused, reopen
from cogs.shared.no_campaign import no_campaign_card
from cogs.shared.operations import Repeated, maybe_public_view
from cogs.shared.responses import Expired, progress, reply
from db.campaigns import Replay

log = logging.getLogger(__name__)

TOO_LATE = Card(lines=("That reached me too late, and I have done nothing. Try again.",))
HOST_FAULTS = {
    sqlite3.SQLITE_FULL: "its disk is full",
    sqlite3.SQLITE_BUSY: "another program has locked its database",
    sqlite3.SQLITE_READONLY: "its database is read-only",
    sqlite3.SQLITE_IOERR_WRITE: "its disk is full or failing",
    sqlite3.SQLITE_CORRUPT: "its database is damaged",
}


async def admit(interaction: Interaction) -> bool:
    if interaction.type is not discord.InteractionType.autocomplete:
        try:
            interaction.client.admission.admit(interaction.id, interaction.user.id)
        except (Refusal, Replay) as error:
            await explain(interaction, error)
            return False
    return True


async def explain(interaction: Interaction, error: BaseException) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    match error:
        case Replay():
            return  # Discord sent it twice, and the first has been answered.
        case Expired():
            # In case Discord took the deferral after all, and shows "thinking…".
            await reply(interaction, TOO_LATE, private=True, keep=False)
            return
        case Repeated():
            await reply(interaction, error.question, private=True, keep=False)
            return
        case NoCampaign():
            await reply(interaction, await no_campaign_card(interaction, error), private=True)
            return
        case Refusal():
            text = str(error)
        case ValidationError():
            text = str(out_of_range(error))
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            text = "That command has changed. Reload Discord, and try again."
        case app_commands.TransformerError():
            text = "One of the options is not something that I can use. Pick it from the list."
        case sqlite3.Error(sqlite_errorcode=code) if code in HOST_FAULTS:
            log.warning("A command failed because of the host: %s", error)
            text = f"The bot could not do that, because {HOST_FAULTS[code]}. Tell whoever hosts it."
        case _:
            reference = secrets.token_hex(4)
            log.error("Unexpected error, reference %s", reference, exc_info=error)
            text = (
                "Sorry, something went wrong on my side. /log shows whether anything changed."
                f" Whoever hosts the bot can look up reference {reference}."
            )
    card = Card(lines=(text,))
    if isinstance(error, Refusal | ValidationError):
        with suppress(sqlite3.Error, Refusal):
            card = replace(card, buttons=await keep_refused(interaction))
            card = await _for_a_tap(interaction, card)
    await reply(interaction, card, private=True)


async def _for_a_tap(interaction: Interaction, card: Card) -> Card:
    """Someone who tapped is sent to a control, not to a command. A panel sees to that itself."""
    if interaction.message is None or progress(interaction).panel is not None:
        return card
    view = await maybe_public_view(interaction)
    return naming_controls(card, Viewer(view, interaction.user.id)) if view else card


class Router(commands.Cog):
    def __init__(self, bot: Gadgeteer) -> None:
        self.bot = bot

    @commands.Cog.listener("on_shard_disconnect")
    @commands.Cog.listener("on_shard_resumed")
    async def expect_replays(self, _: int) -> None:
        self.bot.admission.clock.connection_lost = True

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (
            discord.InteractionType.component,
            discord.InteractionType.modal_submit,
        ):
            try:
                if await admit(interaction):
                    await route(interaction)
            except Exception as error:
                await explain(interaction, error)


CONTROLS: Controls = {CampaignVerb.FORM_REOPEN: reopen}


async def setup(bot: Gadgeteer) -> None:
    bot.controls.add(CONTROLS)
    bot.command_check = admit
    bot.tree.error(explain)
    await bot.add_cog(Router(bot))

"""The GM's secrets: reading them, copying them to a channel, and revealing them."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.campaign import secrets, setup
from bot.campaign.digest import dated
from bot.campaign.verbs import CampaignVerb
from bot.common.cards import Button, Card, Tone, channel_link, section, those
from bot.common.errors import Refusal
from bot.common.names import clean
from bot.engine.records import Thing
from bot.engine.stale import stamp
from bot.games.production.flaws import UNSEEN
from bot.runtime.controls import Controls
from bot.runtime.faults import UNDELIVERED
from bot.store import history
from cogs.shared import Interaction
from cogs.shared.forms import Box, answers, open_form
from cogs.shared.gm_channel import other_readers, text_channel
from cogs.shared.operations import act, as_gm
from cogs.shared.options import ThingName
from cogs.shared.permissions import lacking
from cogs.shared.responses import auto_defer, reply

MOST_BOXES = 5
"""In one of Discord's forms."""


class Secrets(commands.Cog):
    @app_commands.command()
    async def secrets(self, interaction: Interaction) -> None:
        """What the players do not know, and the latest secret rolls"""
        campaign = await as_gm(interaction, "see secrets")
        async with auto_defer(interaction):
            events = await history.recent_secrets(
                interaction.client.store.database, campaign.channel
            )
        sections = (
            *secrets.briefings(campaign),
            section("Latest", (dated(campaign, e) for e in events if not e.is_a(UNSEEN))),
        )
        card = Card(
            title=f"{campaign.state.name}: for GMs only",
            lines=() if any(part.lines for part in sections) else ("There are no secrets yet.",),
            sections=sections,
            footer="Under GM on the board, “Log” has the rest, and “GM channel” copies"
            " new secrets to a channel of your own.",
            tone=Tone.SECRET,
        )
        await reply(interaction, card, private=True)

    @app_commands.command(name="channel")
    async def gm_channel(
        self, interaction: Interaction, channel: discord.TextChannel | None = None
    ) -> None:
        """Copy secrets to a channel that only GMs can read

        Args:
            channel: Leave it out to stop copying
        """
        if channel is None:
            await act(interaction, setup.stop_copying, private=True)
        else:
            await choose_channel(interaction, channel.id)

    @app_commands.command()
    async def reveal(self, interaction: Interaction, thing: ThingName) -> None:
        """Show the players a hidden character, project or device

        Args:
            thing: What to reveal
        """
        campaign = await as_gm(interaction, "reveal something")
        found = secrets.to_reveal(campaign, thing)
        rest = secrets.comes_with(campaign, found) if found.hidden else []
        clashing = secrets.clashes(campaign, found)
        if not (rest or clashing):
            await reveal(interaction, found.id, 0)
            return
        lines = those(
            (rest, f"Revealing {found.name} also shows the players all about: {_listed(rest)}."),
            (clashing, f"The players already know another of that name: {_listed(clashing)}."),
        )
        label = "Rename and reveal" if clashing else "Reveal all"
        button = Button(label, CampaignVerb.GM_REVEAL, (found.id, len(rest)))
        await reply(interaction, Card(lines=lines, buttons=(button,)), private=True)


def _listed(things: list[Thing]) -> str:
    return ", ".join(f"{thing.name} ({thing.noun})" for thing in things)


async def choose_channel(interaction: Interaction, id: int, shown: int | None = None) -> None:
    """`shown` is the stamp of the readers that the GM saw, so a stale button accepts no others."""
    campaign = await as_gm(interaction, "choose where secrets go")
    channel = text_channel(interaction.client, id)
    if (
        isinstance(interaction.user, discord.Member)
        and not channel.permissions_for(interaction.user).view_channel
    ):
        raise Refusal("Choose a channel that you can read yourself.")
    async with auto_defer(interaction):
        try:
            readers = await other_readers(interaction.client, campaign, channel)
        except UNDELIVERED:
            raise Refusal("Discord did not say who can read it. Try again soon.") from None
    if missing := lacking(channel, channel.permissions_for(channel.guild.me)):
        raise Refusal(f"I need these permissions in that channel first: {', '.join(missing)}.")
    readers_now = stamp(sorted(readers))
    if not readers or shown == readers_now:
        await act(interaction, lambda tx: setup.set_gm_channel(tx, id, readers), private=True)
        return
    async with auto_defer(interaction):
        lines = [await _with_name(channel.guild, *reader) for reader in readers.items()]
    card = Card(
        title="Let them read your secrets?",
        lines=(
            f"Not only this campaign's GMs can read {channel_link(id)}. Administrators and the"
            " server's owner read every channel, whatever its settings.",
        ),
        sections=(section("It can be read by", lines),),
        footer="If it is opened to anyone else, secrets wait until you confirm again.",
        tone=Tone.WAITING,
        buttons=(Button("Confirm", CampaignVerb.GM_CHANNEL, (id, readers_now)),),
    )
    await reply(interaction, card, private=True)


async def _with_name(guild: discord.Guild, reader: int, description: str) -> str:
    """Discord shows a mention as a bare number unless the GM's app has that user cached."""
    if guild.get_role(reader) is None:
        with suppress(*UNDELIVERED):
            return f"{clean((await guild.fetch_member(reader)).display_name)}: {description}"
    return description


async def reveal(interaction: Interaction, id: int, others: int) -> None:
    """From the command, its button, or the form that the button opens if a name is taken."""
    campaign = await as_gm(interaction, "reveal something")
    names = {}
    if interaction.type is discord.InteractionType.modal_submit:
        names = {int(key): name for key, name in answers(interaction).items()}
    elif clashing := secrets.clashes(campaign, campaign.get(Thing, id)):
        if len(clashing) > MOST_BOXES:
            raise Refusal(f"Rename these first, with /gm set: {_listed(clashing)}.")
        boxes = [
            Box(str(one.id), f"New name of the {one.noun}", one.name, required=True)
            for one in clashing
        ]
        await open_form(
            interaction, "Rename and reveal", CampaignVerb.GM_REVEAL, (id, others), boxes
        )
        return
    await act(interaction, lambda tx: secrets.reveal(tx, id, others, names), private=True)


CONTROLS: Controls = {CampaignVerb.GM_CHANNEL: choose_channel, CampaignVerb.GM_REVEAL: reveal}

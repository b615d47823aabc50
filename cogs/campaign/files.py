"""Taking a campaign away, bringing one in, and deleting one."""

import asyncio
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.campaign import importing
from bot.campaign.links import linked
from bot.campaign.verbs import CampaignVerb
from bot.common.cards import Button, Card, Tone, channel_link, section
from bot.common.errors import Refusal
from bot.engine.characters import Character
from bot.engine.stale import require_fresh
from bot.engine.state import GMChannel
from bot.engine.views import GMView, View
from bot.runtime.controls import Controls
from bot.runtime.faults import UNDELIVERED
from bot.store import export
from bot.store.accounts import accounts
from bot.store.export import LARGEST_FILE, Export
from bot.store.saved import Saved, is_packed, read_saved
from cogs.shared import Interaction
from cogs.shared.filenames import export_name
from cogs.shared.operations import as_gm, context, gm_view, post_after_answering
from cogs.shared.permissions import require_postable
from cogs.shared.places import is_away
from cogs.shared.responses import auto_defer, reply, require_answerable, say
from cogs.shared.taking_over import taking_over_channel
from cogs.shared.uploads import download, parsed, send_file
from db import boards, outbox
from db.campaigns import Replay

MOST_LOOKUPS = 200
LOOKUPS_AT_ONCE = 5
EXPORT_FIRST = Button("Export first", CampaignVerb.EXPORT, primary=True)


class Files(commands.Cog):
    @app_commands.command(name="export")
    async def export_campaign(self, interaction: Interaction) -> None:
        """The campaign as a file: all of it for a GM, and what players know for a player"""
        await send_export(interaction)

    @app_commands.command(name="accounts")
    async def export_accounts(self, interaction: Interaction) -> None:
        """Every change to the funds, as a CSV file for a spreadsheet"""
        id = (await gm_view(interaction)).channel
        async with auto_defer(interaction), interaction.client.store.held(id) as campaign:
            file = await accounts(interaction.client.store.database, campaign.public)
        await _send(
            interaction, campaign, "accounts", file, "Every change to the funds, in dollars."
        )

    @app_commands.command(name="import")
    async def import_campaign(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Bring a campaign to this channel from a GM's export, as its GM

        Args:
            file: The file from /campaign export. The table is not shown it
        """
        require_postable(interaction)
        if interaction.channel_id not in interaction.client.store.known:
            await _install(interaction, file, replacing=None)
            return
        if (await gm_view(interaction)).metadata.start_id == interaction.id:
            raise Replay(str(interaction.id))
        running = await as_gm(interaction, "replace it with an import")
        async with auto_defer(interaction):
            data, saved = await _read(file)
        # The question carries the file, so that its button still works after a restart.
        name = "incoming.json.gz" if is_packed(data) else "incoming.json"
        await send_file(interaction, _replace_card(running, saved.campaign), name, data)

    @app_commands.command(name="delete")
    async def offer_delete(self, interaction: Interaction) -> None:
        """Delete the campaign for good, after asking (GM)"""
        await reply(interaction, _delete_card(await _deletable(interaction)), private=True)


async def send_export(interaction: Interaction) -> None:
    store, id = interaction.client.store, (await gm_view(interaction)).channel
    async with auto_defer(interaction), store.held(id) as campaign:
        if campaign.is_gm(interaction.user.id):
            label, file = "gm", await export.for_gm(store.database, campaign)
            text = (
                "The whole campaign, secrets included, so keep it from the players."
                " /campaign import restores it in any channel."
            )
        else:
            label, file = "players", await export.for_player(store.database, campaign.public)
            text = "All that the players know. Only a GM's export can be imported."
    await _send(interaction, campaign, label, file, text)


async def replace_campaign(interaction: Interaction, start_id: int) -> None:
    await as_gm(interaction, "replace it with an import")
    if not interaction.message or not interaction.message.attachments:
        raise Refusal("Discord no longer has that file. Run /campaign import again.")
    await _install(interaction, interaction.message.attachments[0], replacing=start_id)


async def delete_campaign(interaction: Interaction, start_id: int) -> None:
    store, id = interaction.client.store, (await _deletable(interaction)).channel
    async with auto_defer(interaction), store.held(id) as campaign:
        campaign.require_gm_in(interaction.user.id, "delete it")
        require_fresh(
            start_id,
            campaign.metadata.start_id,
            "That button is for another campaign. Run /campaign delete again.",
        )
        await require_answerable(interaction)
        cards = await outbox.cards_of(store.database, id)
        board = await boards.get(store.database, id)
        await store.delete(id)
    if board:
        interaction.client.dispatch("board_orphaned", board)
    interaction.client.dispatch("cards_orphaned", cards, "Its campaign was deleted.")
    await say(interaction, f"{campaign.state.name} is deleted, with its log and its secrets.")


async def _deletable(interaction: Interaction) -> GMView:
    """A campaign is deleted only in its own channel, where the whole table will see it go."""
    campaign = await as_gm(interaction, "delete it")
    if is_away(interaction):
        raise Refusal(
            f"This channel has no campaign of its own: it plays in {campaign.state.name}."
            f" To delete that, run /campaign delete in {channel_link(campaign.channel)}."
        )
    return campaign


async def _send(interaction: Interaction, view: View, label: str, file: Export, text: str) -> None:
    cut = () if file.complete else ("The oldest entries did not fit, and are left out.",)
    name = export_name(view, label, file.extension)
    await send_file(interaction, Card(lines=(text, *cut)), name, file.data)


async def _read(file: discord.Attachment) -> tuple[bytes, Saved]:
    data = await download(file, LARGEST_FILE)
    return data, await parsed(data, partial(read_saved, at=discord.utils.utcnow()))


async def _install(
    interaction: Interaction, file: discord.Attachment, *, replacing: int | None
) -> None:
    async with taking_over_channel(interaction), auto_defer(interaction):
        _, sent = await _read(file)
        saved = await asyncio.to_thread(sent.among, await _members(interaction, sent))
        operation = partial(
            importing.install,
            records=saved.records,
            start_id=interaction.id,
            members=saved.users,
            booked=saved.booked,
        )
        cards = await outbox.cards_of(
            interaction.client.store.database, interaction.channel_id or 0
        )
        done = await interaction.client.store.create(
            interaction.channel_id or 0,
            interaction.guild_id or 0,
            operation,
            log=saved.log,
            replacing=replacing,
            **context(interaction, private=True),
        )
    why = "An import replaced its campaign. Whatever still waits has a new card below."
    interaction.client.dispatch("cards_orphaned", cards, why)
    post_after_answering(interaction, done)
    await reply(interaction, _imported_card(sent.campaign, done.campaign), private=True)


async def _members(interaction: Interaction, saved: Saved) -> set[int]:
    """Which of the people that the file names are on this server."""
    members = {interaction.user.id}

    async def look_up(user: int) -> None:
        try:
            if interaction.guild and not (await interaction.guild.fetch_member(user)).bot:
                members.add(user)
        except discord.NotFound:
            pass
        except UNDELIVERED:
            raise Refusal("Discord did not say who is on this server. Try again soon.") from None

    others = [user for user in saved.users[:MOST_LOOKUPS] if user != interaction.user.id]
    for start in range(0, len(others), LOOKUPS_AT_ONCE):
        await asyncio.gather(*map(look_up, others[start : start + LOOKUPS_AT_ONCE]))
    return members


def _summary(view: View) -> str:
    return f"{view.state.name}, at {view.day(view.now)}"


def _delete_card(campaign: GMView) -> Card:
    return Card(
        title=f"Delete {campaign.state.name}?",
        lines=(
            f"The campaign in {channel_link(campaign.channel)} goes for good, with its characters,"
            " work, log and secrets. Only an export can bring it back.",
        ),
        tone=Tone.BAD,
        buttons=(
            EXPORT_FIRST,
            Button("Delete", CampaignVerb.DELETE, (campaign.metadata.start_id,)),
        ),
    )


def _replace_card(running: GMView, incoming: GMView) -> Card:
    return Card(
        title=f"Replace {running.state.name}?",
        lines=(
            f"Running here: {_summary(running)}.",
            f"In your file, attached: {_summary(incoming)}.",
            "The running campaign goes for good. Only an export can bring it back.",
        ),
        tone=Tone.BAD,
        buttons=(
            EXPORT_FIRST,
            Button("Replace", CampaignVerb.REPLACE, (running.metadata.start_id,)),
        ),
    )


def _imported_card(sent: GMView, arrived: GMView) -> Card:
    orphans = [p.name for p in sent.all(Character) if p.owner != arrived.get(Character, p.id).owner]
    left = []
    if orphans:
        left.append(
            f"The GM now runs {', '.join(orphans)}, whose players are not on this server."
            " /character give hands a character over."
        )
    if not set(sent.state.gms) <= set(arrived.state.gms):
        left.append("A GM who is not on this server is a GM no longer.")
    if sent.maybe(GMChannel):
        left.append("Secrets are not being copied to a GM channel. Choose one with /gm channel.")
    if not set(linked(sent)) <= {arrived.channel, *linked(arrived)}:
        left.append("An import links no channels. Link each again with /campaign link.")
    return Card(
        title=f"Imported {_summary(arrived)}",
        lines=("You are its GM. Undo reaches back as far as this import.",),
        sections=(section("To put right", left),),
        tone=Tone.GOOD,
    )


CONTROLS: Controls = {
    CampaignVerb.EXPORT: send_export,
    CampaignVerb.REPLACE: replace_campaign,
    CampaignVerb.DELETE: delete_campaign,
}

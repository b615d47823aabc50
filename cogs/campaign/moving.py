"""/campaign move"""

from collections import Counter
from typing import cast

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.campaign import schedule
from bot.client import Gadgeteer
from bot.common.cards import Card, Tone, channel_link
from bot.common.errors import Refusal, quoted
from bot.common.names import fold
from bot.runtime.faults import UNDELIVERED, refused
from bot.store import moving
from cogs.outbox import OutboxWorker
from cogs.shared import Interaction
from cogs.shared.operations import context, gm_view
from cogs.shared.options import CHOICE, choices
from cogs.shared.permissions import lacking, require_postable
from cogs.shared.responses import auto_defer, reply
from cogs.shared.taking_over import taking_over_channel
from db.campaigns import Replay

Label = Range[str, 1, CHOICE]


class Moving(commands.Cog):
    @app_commands.command()
    async def move(self, interaction: Interaction, campaign: Label | None = None) -> None:
        """Bring your campaign here from another channel of this server, even a deleted one (GM)

        Args:
            campaign: Which one, if you run several on this server
        """
        require_postable(interaction)
        bot, here = interaction.client, interaction.channel_id or 0
        if here in bot.store.known:
            running = await gm_view(interaction)
            if running.metadata.start_id == interaction.id:
                raise Replay(str(interaction.id))
            raise moving.occupied(running.state.name)
        async with auto_defer(interaction):
            old = _chosen(await _movable(interaction), campaign)
            tell_old = await _takes_posts(bot, old)
        async with taking_over_channel(interaction), auto_defer(interaction):
            done = await moving.move(
                bot.store,
                old,
                here,
                tell_old=tell_old,
                sending=not _is_refusing(bot, old),
                **context(interaction),
            )
        bot.notices.withdraw(old)
        bot.dispatch("readers_changed", old)  # Its secrets in flight bear the old id.
        view = done.campaign.public
        lines = (
            *done.news.lines,
            f"It is {view.day(view.now)}.",
            schedule.describe(view.schedule),
        )
        await reply(interaction, Card(title=view.state.name, lines=lines, tone=Tone.GOOD))
        bot.dispatch("posts_owed", {old, here})
        bot.dispatch("board_wanted", here)

    @move.autocomplete("campaign")
    async def own_campaigns(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return choices(typed, _labels(await _movable(interaction)).values())


async def _movable(interaction: Interaction) -> dict[int, str]:
    names = await moving.run_by(
        interaction.client.store, interaction.guild_id or 0, interaction.user.id
    )
    return {id: name for id, name in names.items() if id != interaction.channel_id}


def _labels(names: dict[int, str]) -> dict[int, str]:
    """Campaigns that share a name are told apart by their channels."""
    shared = Counter(map(fold, names.values()))
    return {id: name if shared[fold(name)] == 1 else f"{name} ({id})" for id, name in names.items()}


def _chosen(names: dict[int, str], typed: str | None) -> int:
    """The campaign meant by its label, its channel or its channel's id."""
    if not names:
        raise Refusal(
            "You are not a GM of any campaign on this server. To bring one from another server,"
            " use /campaign export there and /campaign import here."
        )
    labels = _labels(names)
    matches = [
        id
        for id, label in labels.items()
        if typed is None or fold(typed) in (fold(label), str(id), f"<#{id}>")
    ]
    if len(matches) == 1:
        return matches[0]
    why = "You run several" if typed is None else f"{quoted(typed)} does not pick one of your"
    listed = "; ".join(f"{labels[id]}, in {channel_link(id)}" for id in labels)
    raise Refusal(f"{why} campaigns on this server. Give “campaign” as one of these: {listed}.")


def _is_refusing(bot: Gadgeteer, channel: int) -> bool:
    """Whether Discord has turned down the post that is owed there, which is then not in flight."""
    outbox = cast(OutboxWorker, bot.get_cog("OutboxWorker"))
    return (wait := outbox.rounds.waits.get(channel)) is not None and wait.lasting


async def _takes_posts(bot: Gadgeteer, channel: int) -> bool:
    """A campaign often moves because its channel is gone or is closed to the bot."""
    try:
        place = bot.get_channel(channel) or await bot.fetch_channel(channel)
    except UNDELIVERED as error:
        return not refused(error)
    if isinstance(place, discord.Thread) and (place.locked or place.parent is None):
        return False
    return isinstance(place, discord.abc.GuildChannel | discord.Thread) and not lacking(
        place, place.permissions_for(place.guild.me)
    )

"""The Discord client. It owns the store, and loads every cog."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.dice.randomness import BufferedRandom
from bot.engine.transaction import RandomSources
from bot.games.catalog import CATALOG
from bot.runtime.admission import Admission
from bot.runtime.command_mentions import MENTIONS
from bot.runtime.controls import ControlTable
from bot.runtime.direct_messages import offer_in_dms, require_works_in_dm
from bot.runtime.notices import Notices
from bot.runtime.rate_limiter import RateLimiter
from bot.store.store import Store

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    add_reactions=True,
    read_message_history=True,
)
INVITED_WITH = PERMISSIONS | discord.Permissions(pin_messages=True)
"""A board that cannot be pinned still works."""


class CheckedTree(app_commands.CommandTree["Gadgeteer"]):
    async def interaction_check(self, interaction: "discord.Interaction[Gadgeteer]", /) -> bool:
        if not await self.client.command_check(interaction):
            return False
        runs = interaction.type is discord.InteractionType.application_command
        if runs and interaction.guild_id is None and interaction.command:
            require_works_in_dm(interaction.command.qualified_name)
        return True


class Gadgeteer(commands.AutoShardedBot):
    store: Store
    command_check: "Callable[[discord.Interaction[Gadgeteer]], Awaitable[bool]]"
    """Whether to run a command. The router sets it, since a refusal has to be answered."""

    def __init__(self, database: Path, dice: RandomSources) -> None:
        self.rate_limiter = RateLimiter()
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=CheckedTree,
            intents=discord.Intents(guilds=True, guild_reactions=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            shard_count=1,
            http_trace=self.rate_limiter.trace(),
        )
        self.database = database
        self.dice = dice
        self.admission = Admission()
        self.notices = Notices()
        self.controls = ControlTable()
        self.panel_commands: dict[str, app_commands.Command[Any, ..., Any]] = {}
        """Those that only a panel's actions run, by name. Discord is never told of them."""
        self.start_up_checks: list[Callable[[], None]] = []
        """What an extension can check only once all the others are loaded."""
        # Answers to interactions take another route, and are exempt from the limit.
        self.http.request = self.rate_limiter.applied_to(self.http.request)  # type: ignore[method-assign]

    async def setup_hook(self) -> None:
        self.store = await Store.open(self.database, self.dice)
        for name in sorted(name for game in CATALOG.games for name in game.extensions):
            await self.load_extension(f"cogs.{name}")
        self.controls.require_exactly(verb for game in CATALOG.games for verb in game.verbs)
        for check in self.start_up_checks:
            check()
        offer_in_dms(self.tree)
        MENTIONS.learn(await self.tree.sync())

    async def close(self) -> None:
        """Finish the work in hand, then release everything."""
        try:
            await self.admission.close()
            if isinstance(self.loop, asyncio.AbstractEventLoop):  # or it never started
                await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
                await self.admission.close()  # for those who were turned away meanwhile
                await super().close()
        finally:
            MENTIONS.forget()
            if store := vars(self).pop("store", None):
                await store.close()


def create_bot(
    database: Path, *, rng: random.Random | None = None, secret_rng: random.Random | None = None
) -> Gadgeteer:
    """The whole bot, not yet logged in."""
    rng = rng or BufferedRandom()
    return Gadgeteer(database, RandomSources(open=rng, secret=secret_rng or rng))

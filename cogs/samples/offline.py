"""Running the bot's real commands on a bot that never logs in."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from random import Random
from typing import Any, cast

import discord
from discord.ext import commands

from bot.client import INVITED_WITH, Gadgeteer
from bot.engine.transaction import RandomSources
from bot.games.catalog import CATALOG
from bot.store.store import Store
from bot.table.samples import SEED
from bot.table.script import PEOPLE, Step, read_command
from cogs.panels import invoking
from cogs.shared import Interaction
from cogs.shared.controls import route

Message = dict[str, Any]
"""Keyword arguments for sending one."""

USERS = {name: id for id, name in enumerate(PEOPLE, 2)}
"""Ids far too small to be anyone's."""

_serial = count()


class _OfflineBot(Gadgeteer):
    async def add_cog(self, cog: commands.Cog, /, **options: Any) -> None:
        """One with no commands is a background job, such as the outbox, and would need Discord."""
        if cog.app_command or cog.get_app_commands():
            await super().add_cog(cog, **options)


@asynccontextmanager
async def offline_bot(database: Path) -> AsyncIterator[Gadgeteer]:
    dice = Random(SEED)
    async with _OfflineBot(database, RandomSources(dice, dice)) as bot:
        bot.store = await Store.open(database, bot.dice)
        for name in (name for game in CATALOG.games for name in game.extensions):
            await bot.load_extension(f"cogs.{name}")
        yield bot


class _Response:
    """Keeps the answer, where Discord would show it."""

    def __init__(self) -> None:
        self.messages: list[Message] = []
        self.deferred = False

    def is_done(self) -> bool:
        return self.deferred or bool(self.messages)

    async def defer(self, **_: bool) -> None:
        self.deferred = True

    async def send(self, *, ephemeral: bool = False, **message: Any) -> None:
        self.messages.append(message)

    async def edit(self, *, attachments: list[discord.File], **message: Any) -> None:
        parts = message | {"files": attachments}
        self.messages.append({name: part for name, part in parts.items() if part})

    send_message = send


class _Interaction:
    """As much of an interaction as the commands use."""

    command = message = guild = None
    guild_id = 1
    app_permissions = INVITED_WITH

    def __init__(self, bot: Gadgeteer, channel: int, user: int, data: dict[str, str]) -> None:
        self.id = discord.utils.time_snowflake(discord.utils.utcnow()) + next(_serial)
        self.client, self.user, self.data = bot, discord.Object(user), data
        self.channel_id, self.channel = channel, bot.get_partial_messageable(channel)
        self.namespace: Iterable[tuple[str, str]] = ()
        self.extras: dict[str, Any] = {}
        self.response = self.followup = _Response()
        self.edit_original_response = self.response.edit


class OfflineTable:
    def __init__(self, bot: Gadgeteer, channel: int) -> None:
        self.bot = bot
        self.channel = channel
        self._answer: Message = {}

    async def play(self, step: Step) -> tuple[str | None, Message]:
        """The name of the command, if the step is one, and the answer. A refusal is raised."""
        data = {"custom_id": self._button(step)} if step.button else {"name": step.what}
        interaction, name = _Interaction(self.bot, self.channel, USERS[step.who], data), None
        if step.button:
            await route(cast(Interaction, interaction))
        else:
            command, texts = read_command(self.bot.tree, step.what)
            interaction.namespace = texts.items()
            await invoking.run(cast(Interaction, interaction), command, texts)
            name = command.qualified_name
        self._answer = interaction.response.messages[-1]
        return name, self._answer

    def _button(self, step: Step) -> str:
        controls = self._answer["view"].controls if "view" in self._answer else ()
        ids = {str(c["label"]): str(c["custom_id"]) for c in controls if "label" in c}
        return ids[step.pick(ids)]

"""The types of commands' options."""

from collections.abc import Iterable
from contextlib import suppress
from enum import StrEnum
from typing import Any

from discord import app_commands
from discord.app_commands import Choice, Range, Transform

from bot.client import Gadgeteer
from bot.common.errors import Refusal
from bot.common.names import suggest
from bot.engine.characters import Character
from bot.engine.fields import MAX_NAME, MAX_TEXT
from bot.engine.records import Thing
from bot.engine.views import View
from cogs.shared import Interaction
from cogs.shared.operations import gm_view
from cogs.shared.places import campaign_here
from cogs.shared.responses import progress

CHOICE = 100


def choices(typed: str, names: Iterable[str]) -> list[Choice[str]]:
    return [Choice(name=name[:CHOICE], value=name[:CHOICE]) for name in suggest(typed, names)]


async def known_to_user(interaction: Interaction) -> View | None:
    """What autocomplete may draw on. Only the user sees it, so a GM's includes hidden things."""
    if (id := campaign_here(interaction)) is None:
        return None
    return (await interaction.client.store.campaign(id)).seen_by(interaction.user.id)


class Named(app_commands.Transformer[Gadgeteer]):
    """The name of a thing of this kind, as typed or completed."""

    def __init__(self, kind: type[Thing]) -> None:
        self.kind = kind

    @property
    def max_value(self) -> int:
        return CHOICE

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        """Whatever the command, naming a hidden thing makes its answer private."""
        if campaign_here(interaction) is not None:
            with suppress(Refusal):
                known = (await gm_view(interaction)).seen_by(interaction.user.id)
                if known.sees_hidden and known.find(self.kind, value).hidden:
                    progress(interaction).names_hidden = True
        return value

    async def autocomplete(
        self, interaction: Interaction, value: int | float | str, /
    ) -> list[Choice[Any]]:
        view = await known_to_user(interaction)
        return choices(str(value), view.names(self.kind)) if view else []


class Pick(app_commands.Transformer[Gadgeteer]):
    """One member of an enum, offered by its value."""

    def __init__(self, members: type[StrEnum]) -> None:
        self.members = members

    @property
    def choices(self) -> list[Choice[int | float | str]]:
        return [Choice(name=member.value, value=member.value) for member in self.members]

    async def transform(self, interaction: Interaction, value: str, /) -> StrEnum:
        return self.members(value)


NewName = Range[str, 1, MAX_NAME]
Short = Range[str, 1, 100]
"""A quantity, a skill or some dice."""
Long = Range[str, 1, MAX_TEXT]
CharacterName = Transform[str, Named(Character)]
ThingName = Transform[str, Named(Thing)]

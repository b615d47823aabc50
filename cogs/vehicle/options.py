"""The types of /vehicle's options."""

from contextlib import suppress
from typing import Any

from discord import app_commands
from discord.app_commands import Choice, Transform

from bot.campaign.values import MAX_TEXT
from bot.campaign.vehicles.vehicle import Vehicle
from bot.client import Gadgeteer
from bot.rules.errors import Refusal
from bot.rules.names import suggest
from bot.rules.quantities import split_at_commas
from bot.rules.vehicles.features import FEATURES
from bot.rules.vehicles.hull import Hydrodynamics, Streamlining
from bot.rules.vehicles.reading import read_fittings
from cogs.kit import Ask
from cogs.kit.options import CHOICE, Named, Pick


class FeatureList(app_commands.Transformer[Gadgeteer]):
    """Features between commas. Autocomplete finishes the last, and keeps those before it."""

    @property
    def max_value(self) -> int:
        return MAX_TEXT

    async def transform(self, ask: Ask, value: str, /) -> str:
        return value

    async def autocomplete(self, ask: Ask, value: int | float | str, /) -> list[Choice[Any]]:
        typed = str(value)
        last = split_at_commas(typed)[-1]
        with suppress(Refusal):
            # Enter picks the first offer, which must not undo what is already right.
            read_fittings(last)
            return _offers([typed])
        head = "" if last == typed else f"{typed.removesuffix(last)} "
        names = (feature.example or feature.name.lower() for feature in FEATURES)
        return _offers([head + name for name in suggest(last, names)])


def _offers(lists: list[str]) -> list[Choice[Any]]:
    return [Choice(name=text, value=text) for text in lists if len(text) <= CHOICE]


Features = Transform[str, FeatureList()]
VehicleName = Transform[str, Named(Vehicle)]
StreamliningGrade = Transform[Streamlining, Pick(Streamlining)]
HydrodynamicGrade = Transform[Hydrodynamics, Pick(Hydrodynamics)]

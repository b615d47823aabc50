"""The types of /vehicle's options."""

from contextlib import suppress
from typing import Any

from discord import app_commands
from discord.app_commands import Choice, Range, Transform

from bot.client import Gadgeteer
from bot.common.errors import Refusal
from bot.common.names import suggest
from bot.common.quantities import split_at_commas
from bot.engine.fields import MAX_TEXT
from bot.games.vehicles.rules.features import FEATURES
from bot.games.vehicles.rules.hull import Hydrodynamics, Streamlining
from bot.games.vehicles.rules.reading import read_fittings
from bot.games.vehicles.vehicle import Vehicle
from cogs.shared import Interaction
from cogs.shared.options import CHOICE, Named, Pick


class FeatureList(app_commands.Transformer[Gadgeteer]):
    """Features between commas. Autocomplete finishes the last, and keeps those before it."""

    @property
    def max_value(self) -> int:
        return MAX_TEXT

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: Interaction, value: int | float | str, /
    ) -> list[Choice[Any]]:
        typed = str(value)
        last = split_at_commas(typed)[-1]
        with suppress(Refusal):
            # Enter picks the first offer, which must not undo what is already right.
            read_fittings(last)
            return _offers([typed])
        head = "" if last == typed else f"{typed.removesuffix(last)} "
        names = (feature.as_typed for feature in FEATURES)
        return _offers([head + name for name in suggest(last, names)])


def _offers(lists: list[str]) -> list[Choice[Any]]:
    return [Choice(name=text, value=text) for text in lists if len(text) <= CHOICE]


Divisor = Range[float, 0.1, 100.0]
Features = Transform[str, FeatureList()]
VehicleName = Transform[str, Named(Vehicle)]
StreamliningGrade = Transform[Streamlining, Pick(Streamlining)]
HydrodynamicGrade = Transform[Hydrodynamics, Pick(Hydrodynamics)]

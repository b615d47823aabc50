"""What every cog is built from. It is the one package here that is not an extension."""

from collections.abc import Iterator
from typing import Any

import discord

from bot.client import Gadgeteer

Interaction = discord.Interaction[Gadgeteer]
"""A command, a press of a button or a filled-in form."""


def parts_sent(part: Any) -> Iterator[Any]:
    """An interaction's data, and every option, box and menu within it."""
    yield part
    for inner in (*part.get("options", ()), *part.get("components", ()), part.get("component")):
        if inner:
            yield from parts_sent(inner)

"""Buttons, menus and forms. Each carries all it needs in its id, so it outlives any restart."""

import re
from typing import Any

from cogs.shared import Interaction
from cogs.shared.places import AWAY
from cogs.shared.rendering import ON_PANEL
from cogs.shared.responses import progress

_ID = re.compile(rf"(?:{AWAY})?(?:(-?\d+){re.escape(ON_PANEL)})?(.*)", re.DOTALL)


async def route(interaction: Interaction) -> None:
    data: Any = interaction.data
    parts = _ID.fullmatch(data["custom_id"])
    assert parts
    progress(interaction).panel = int(parts[2]) if parts[2] else None
    verb, *typed = parts[3].split(":")
    typed += data.get("values", ())
    args = [int(arg) if arg.lstrip("-").isdecimal() else arg for arg in typed]
    await interaction.client.controls.find(verb, args)(interaction, *args)

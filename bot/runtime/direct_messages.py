"""Which commands work in a DM with the bot: those that need no campaign."""

from typing import Any

from discord import app_commands

from bot.common.errors import Refusal

_VEHICLE_SUMS = (
    *("quote", "capsule", "pocket", "anchor", "telegate", "stealth", "shield", "dose", "screen"),
    *("stress", "module", "deck", "solar", "drag", "ram"),
)
IN_DMS = frozenset(
    (
        *("about", "forget-me", "help", "rules"),
        *("action", "check", "contest", "laser", "odds", "roll"),
        *("combine quote", "computer", "craft quote", "gadget price", "invent quote"),
        *(f"vehicle {name}" for name in _VEHICLE_SUMS),
    )
)


class NeedsChannel(Refusal, app_commands.CheckFailure):
    """Being a failed check takes it to the tree's error handler."""


def offer_in_dms(tree: app_commands.CommandTree[Any]) -> None:
    """Discord offers a whole group or none of it."""
    roots = {name.partition(" ")[0] for name in IN_DMS}
    for command in tree.get_commands():
        if command.name in roots:
            command.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True)


def require_works_in_dm(name: str) -> None:
    if name not in IN_DMS:
        raise NeedsChannel(
            f"/{name} needs a campaign's channel, on a server. /help shows what works here."
        )

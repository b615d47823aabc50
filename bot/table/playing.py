"""Commands that are written out, run on the simulated Discord: a sample's, and pasted ones."""

from collections.abc import Sequence

import discord
from discord import AppCommandOptionType as Kind
from discord.app_commands import Parameter
from simcord import ChannelHandle, InteractionResult, MemberActor, SetupError

from bot.client import Gadgeteer
from bot.common.errors import Refusal, quoted
from bot.common.quantities import read_number
from bot.engine.fields import read_flag
from bot.table.script import PEOPLE, read_command, steps

PICK_IT = "Type / and pick the command from the list."
SPEAKERS = {name: name for name in PEOPLE} | {"Player": "Ann", "Teammate": "Bob"}
"""Who begins a line of a guide, and who that is at this table."""


async def play(
    bot: Gadgeteer, channel: ChannelHandle, people: Sequence[MemberActor], script: str
) -> None:
    actors, answer = dict(zip(PEOPLE, people, strict=True)), None
    for step in steps(script):
        if step.button and answer:
            controls = (control for row in answer.components for control in row["components"])
            label = step.pick([control["label"] for control in controls if "label" in control])
            result = await actors[step.who].click(answer, label=label)
        else:
            result = await run_command(bot, channel, actors[step.who], step.what)
        answer = result.response


async def run_command(
    bot: Gadgeteer, channel: ChannelHandle, actor: MemberActor, typed: str
) -> InteractionResult:
    command, texts = read_command(bot.tree, typed)
    options = {
        option.display_name: _value(option, texts[option.display_name])
        for option in command.parameters
        if option.display_name in texts
    }
    try:
        return await actor.slash(channel, command.qualified_name, **options)
    except SetupError as error:  # Discord's own client would not have sent it.
        raise Refusal(str(error)) from error


def _value(option: Parameter, text: str) -> object:
    if option.type is Kind.string:
        return text
    if option.type is Kind.boolean:
        return read_flag(text)
    if option.type in (Kind.integer, Kind.number):
        number = read_number(text)
        return int(number) if number == int(number) else float(number)
    raise Refusal(f"{quoted(option.display_name)} cannot be pasted. {PICK_IT}")


async def run_pasted(bot: Gadgeteer, channel: ChannelHandle, actor: MemberActor, chat: str) -> None:
    """The page posts a pasted command as chat. Discord would run it, and so does this."""
    first, _, rest = chat.partition(" ")
    who, typed = (SPEAKERS[first], rest) if first in SPEAKERS else (actor.name, chat)
    if not typed.startswith("/"):
        return
    try:
        if who != actor.name:
            raise Refusal(f"It is for {who}. Pick {who} under Viewing as, and paste it again.")
        if (await run_command(bot, channel, actor, typed)).modal:
            raise Refusal(f"That opens a form, which a pasted command cannot do here. {PICK_IT}")
    except Refusal as refusal:
        hint = discord.utils.escape_markdown(f"That command was not run. {refusal}")
        await bot.get_partial_messageable(channel.id).send(hint)

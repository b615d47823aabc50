"""Running a slash command from a panel: its options become a form, and the answers its options."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, get_args, get_type_hints

import discord
from discord import AppCommandOptionType as Kind
from discord import app_commands
from pydantic import ValidationError

from bot.client import Gadgeteer
from bot.common.cards import MENU_OPTIONS
from bot.common.errors import Refusal
from bot.common.quantities import read_number
from bot.common.wording import sentence, with_abbreviations
from bot.engine.fields import out_of_range
from bot.engine.game import DeclarationError
from bot.engine.panels import Action, Viewer
from bot.engine.records import Record, Thing
from bot.games.catalog import CATALOG
from cogs.shared import Interaction
from cogs.shared.forms import BOX, MOST_BOXES, NO, YES, Box, Input, attachment
from cogs.shared.options import CHOICE, Named
from cogs.shared.responses import Rehearsed, progress

Command = app_commands.Command[Any, ..., Any]

PICKED = "+"
"""Ends the key of the menu whose picks are added to an option's text."""
_INPUTS = {Kind.user: Input.USER, Kind.channel: Input.CHANNEL, Kind.attachment: Input.FILE}


def find_command(bot: Gadgeteer, name: str) -> Command:
    if name in bot.panel_commands:
        return bot.panel_commands[name]
    first, *rest = name.split()
    found: Any = bot.tree.get_command(first)
    for word in rest:
        found = found and found.get_command(word)
    if not isinstance(found, app_commands.Command):
        raise DeclarationError(f"A panel names /{name}, which is no command")
    return found


def check_actions(bot: Gadgeteer) -> None:
    for game in CATALOG.games:
        for action in (action for panel in game.panels for action in panel.actions):
            if action.preview:
                find_command(bot, action.preview)
            named = {*action.given, *action.choices, *action.picks, *action.required}.union(
                *action.forms
            )
            options = _options(find_command(bot, action.command))
            if odd := named - options.keys():
                raise DeclarationError(f"/{action.command} has no option {', '.join(odd)}")
            if any(len(f) + len(action.picks.keys() & f) > MOST_BOXES for f in action.forms):
                raise DeclarationError(f"A form of “{action.label}” has too many boxes")
            if action.is_reviewed and any(options[n].type is Kind.attachment for n in named):
                raise DeclarationError(f"“{action.label}” takes a file, which no draft can keep")


def preset(command: Command, action: Action[Any], thing: Record, viewer: Viewer) -> dict[str, str]:
    """The options that the user need not be asked for."""
    texts = {**action.given, **action.filled(thing, viewer)}
    if isinstance(thing, Thing):
        fitting = (name for name in _options(command) if isinstance(thing, _kind(command, name)))
        if option := action.subject or next(fitting, None):
            texts[option] = f"{thing.label} ({thing.noun})"
    return texts


def boxes(
    command: Command,
    action: Action[Any],
    names: Sequence[str],
    texts: Mapping[str, str],
    thing: Record,
    viewer: Viewer,
) -> Iterator[Box]:
    for name in names:
        option = _options(command)[name]
        if option.description.endswith("(GM)") and not (viewer.is_gm or option.required):
            continue
        box = Box(
            name,
            label_of(name),
            texts.get(name, ""),
            required=(option.required or name in action.required) and name not in action.picks,
            hint=option.description.removesuffix(" (GM)"),
        )
        if name in action.choices:
            choices = [*action.choices[name](thing, viewer)]
        elif kind := _kind(command, name):
            choices = viewer.view.names(kind)
        else:
            choices = [str(choice.value) for choice in option.choices]
        yield from _asked(box, option, choices, from_a_list=name in action.choices or bool(kind))
        if name in action.picks and (picks := [*action.picks[name](thing, viewer)]):
            yield Box(
                name + PICKED,
                f"Or pick for “{box.label}”",
                hint="Your picks are added to the box above.",
                input=Input.SEVERAL,
                choices=(*picks[:MENU_OPTIONS],),
            )


def label_of(option: str) -> str:
    return (
        option.upper()
        if len(option) == 2 and option not in ("by", "to", "on", "do")
        else sentence(with_abbreviations(option.replace("_", " ")))
    )


def _asked(
    box: Box, option: app_commands.Parameter, choices: list[str], *, from_a_list: bool
) -> Iterator[Box]:
    if option.type in _INPUTS:
        kinds = tuple(kind.name for kind in option.channel_types)
        yield box._replace(input=_INPUTS[option.type], choices=kinds)
    elif option.type is Kind.boolean and isinstance(option.default, bool):
        yield box._replace(input=Input.FLAG, value=box.value or (YES if option.default else NO))
    elif option.type is Kind.boolean:
        yield box._replace(input=Input.ONE, choices=(YES, NO))
    elif 0 < len(choices) <= MENU_OPTIONS:
        only = choices[0] if len(choices) == 1 and box.required else ""
        yield box._replace(input=Input.ONE, choices=(*choices,), value=box.value or only)
    elif choices or not from_a_list or box.required:
        longest = int(option.max_value or BOX) if option.type is Kind.string else CHOICE
        yield box._replace(long=longest > 2 * CHOICE, longest=min(longest, BOX))


def merged(texts: Mapping[str, str], answers: Mapping[str, str]) -> dict[str, str]:
    """A draft with a form's answers in it. An emptied box takes its option out."""
    new = {**texts, **{key: text.strip() for key, text in answers.items()}}
    for key in [key for key in new if key.endswith(PICKED)]:
        name = key.removesuffix(PICKED)
        typed = new.get(name, "").splitlines()
        new[name] = "\n".join((*typed, *(p for p in new.pop(key).splitlines() if p not in typed)))
    return {key: text for key, text in new.items() if text}


def require_answers(command: Command, action: Action[Any], texts: Mapping[str, str]) -> None:
    """Discord takes a box of spaces for an answer, and cannot require one of two boxes."""
    for name, option in _options(command).items():
        if (option.required or name in action.required) and name not in texts:
            raise Refusal(f"“{label_of(name)}” needs an answer.")


def unknown_to(command: Command, texts: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in texts.items() if name not in _options(command)}


def can_run(command: Command, texts: Mapping[str, str]) -> bool:
    return all(name in texts for name, option in _options(command).items() if option.required)


async def run(interaction: Interaction, command: Command, texts: Mapping[str, str]) -> None:
    """Texts that name no option of the command are passed over, as a preview needs."""
    arguments = {}
    for name, option in _options(command).items():
        if name in texts:
            arguments[option.name] = await _value(interaction, command, option, texts[name])
        elif option.required:
            raise Refusal(f"“{label_of(name)}” needs an answer.")
    callback: Any = command.callback
    await callback(*filter(None, [command.binding]), interaction, **arguments)


async def try_out(interaction: Interaction, command: Command, texts: Mapping[str, str]) -> None:
    """Raise whatever the command would, but change nothing and leave the answer to the caller."""
    progress(interaction).rehearsing = True
    try:
        await run(interaction, command, texts)
    except Rehearsed:
        pass
    except ValidationError as error:
        raise out_of_range(error) from None
    finally:
        progress(interaction).rehearsing = False


async def _value(
    interaction: Interaction, command: Command, option: app_commands.Parameter, text: str
) -> object:
    """What discord.py would have passed. Discord has not checked it, as it does an option."""
    value: Any = text
    if option.type is Kind.boolean:
        return text == YES
    if option.type is Kind.attachment:
        return attachment(interaction, text)
    if option.type in _INPUTS:
        return await _picked(interaction, option.type, int(text))
    if option.type in (Kind.integer, Kind.number):
        value = _number(option, text)
    transformer = _transformer(command, option.display_name)
    return await transformer.transform(interaction, value) if transformer else value


def _number(option: app_commands.Parameter, text: str) -> int | float:
    label, low, high = label_of(option.display_name), option.min_value, option.max_value
    try:
        number = read_number(text)
    except Refusal as refusal:
        raise Refusal(f"{label}: {refusal}") from None
    if option.type is Kind.integer and number != int(number):
        raise Refusal(f"{label} must be a whole number.")
    if low is not None and number < low:
        raise Refusal(f"{label} must be at least {low:,}.")
    if number > (most := 2**53 if high is None else high):
        raise Refusal(f"{label} must be at most {most:,}.")
    return int(number) if option.type is Kind.integer else float(number)


async def _picked(interaction: Interaction, kind: Kind, id: int) -> object:
    if kind is Kind.channel and (channel := interaction.client.get_channel(id)):
        return channel
    if kind is Kind.user and interaction.guild:
        with suppress(discord.NotFound):
            return await interaction.guild.fetch_member(id)
    raise Refusal("I cannot find that on this server. Pick it again.")


@cache
def _options(command: Command) -> dict[str, app_commands.Parameter]:
    return {option.display_name: option for option in command.parameters}


@cache
def _transformer(command: Command, option: str) -> app_commands.Transformer[Gadgeteer] | None:
    hint = get_type_hints(command.callback)[_options(command)[option].name]
    parts = (hint, *get_args(hint))
    return next((part for part in parts if isinstance(part, app_commands.Transformer)), None)


def _kind(command: Command, option: str) -> Any:
    """The kind of thing that an option names; if none, a tuple that nothing is an instance of."""
    transformer = _transformer(command, option)
    return transformer.kind if isinstance(transformer, Named) else ()

"""/help, which is drawn from the games' topics and the command tree, and /about."""

from collections.abc import Iterable, Sequence
from typing import Any

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.campaign.board import BACK_HOME
from bot.campaign.verbs import CampaignVerb
from bot.client import Gadgeteer
from bot.common.cards import Card, Menu, Option, link, section, strong
from bot.common.errors import Refusal, quoted
from bot.common.names import fold
from bot.engine.game import Game
from bot.engine.views import View
from bot.games.catalog import CATALOG
from bot.runtime.controls import Controls
from bot.runtime.direct_messages import IN_DMS
from cogs.shared import Interaction
from cogs.shared.operations import maybe_public_view
from cogs.shared.options import Short, choices, known_to_user
from cogs.shared.responses import progress, reply, turn_page

Command = app_commands.Command[Any, ..., Any]
AnyCommand = Command | app_commands.Group
Topics = dict[str, list[Command]]

WITH_BOARD = (
    f"{strong('Play from the pinned board')}, or open it with /board. Its menu opens anything"
    " in the campaign, and New… starts a character or something to build."
)
NO_BOARD_YET = (
    f"{strong('A campaign is played from a pinned board')}, by tapping. The GM gets one for"
    " this channel with /campaign start."
)
NO_BOARD_IN_DMS = (
    f"{strong('A campaign is played from a pinned board')}, in a server's channel. Dice, quotes"
    " and rules work here too."
)
OVERVIEW = "Back to the start"

NOTICE = (
    "GURPS is a trademark of Steve Jackson Games, and its rules and art are copyrighted by Steve"
    " Jackson Games. All rights are reserved by Steve Jackson Games.",
    "Gadgeteer is an unofficial game aid by the project's contributors. It is distributed free,"
    " and not for resale, under the Steve Jackson Games Online Policy:"
    f" {link('https://www.sjgames.com/general/online_policy.html')}",
    "You need the books to play. Gadgeteer holds only numbers, page references and its own short"
    " explanations.",
    "The rules for combining gadgets are John Freiler's, the vehicle additions are M. A. Lloyd's,"
    " and the DC Heroes gadget procedure comes from the Tales of Justice campaign.",
    "DC Heroes and Lensman are marks of their owners.",
)


def games(view: View | None) -> Sequence[Game]:
    return view.games_played() if view else CATALOG.games


def offered(view: View | None, found: Iterable[AnyCommand]) -> list[AnyCommand]:
    """The commands that are of use to this table."""
    played = view.systems_played() if view else {None, *CATALOG.systems}
    return [command for command in found if not played.isdisjoint(systems_of(command))]


def systems_of(command: AnyCommand) -> tuple[str | None, ...]:
    system = (command.extras or (command.root_parent or command).extras).get("system")
    return system if isinstance(system, tuple) else (system,)


def topics(interaction: Interaction, view: View | None) -> Topics:
    """The commands that can be used here, each under the first topic that names it."""
    declared = [topic for game in games(view) for topic in game.topics]
    named: dict[str, list[Command]] = {name: [] for topic in declared for name in topic.commands}
    for command in offered(view, interaction.client.tree.walk_commands()):
        name = command.qualified_name
        if isinstance(command, app_commands.Command) and (interaction.guild_id or name in IN_DMS):
            named.get(name if name in named else name.partition(" ")[0], []).append(command)
    return {
        topic.title: found
        for topic in declared
        if (found := [command for name in topic.commands for command in named.pop(name, [])])
    }


def topic_menu(titles: Iterable[str]) -> Menu:
    options = tuple(Option(title, title) for title in titles)
    return Menu("See every command for…", CampaignVerb.HELP_TOPIC, (), options)


def overview_card(interaction: Interaction, view: View | None, found: Topics) -> Card:
    without = NO_BOARD_YET if interaction.guild_id else NO_BOARD_IN_DMS
    first_steps = (f"{title}: /{first.qualified_name}" for title, (first, *_) in found.items())
    return Card(
        title="Gadgeteer",
        lines=(WITH_BOARD if view else without,),
        sections=(section("What you can do", first_steps),),
        buttons=(BACK_HOME,) if view else (),
        menus=(topic_menu(found),),
    )


def listing(found: Iterable[AnyCommand]) -> tuple[str, ...]:
    return tuple(f"/{command.qualified_name} {command.description}" for command in found)


def command_card(view: View | None, command: AnyCommand) -> Card:
    if isinstance(command, app_commands.Group):
        lines = (command.description, *listing(offered(view, command.commands)))
    else:
        options = (f"{strong(o.display_name)}: {o.description}" for o in command.parameters)
        lines = (*listing([command]), *options)
    return Card(title=f"/{command.qualified_name}", lines=lines)


async def show_topic(interaction: Interaction, title: str) -> None:
    """A topic that the table no longer has leads back to the overview."""
    view = await maybe_public_view(interaction)
    found = topics(interaction, view)
    if title in found:
        menu = topic_menu([OVERVIEW, *found])
        card = Card(title=title, lines=listing(found[title]), menus=(menu,))
    else:
        card = overview_card(interaction, view, found)
    await turn_page(interaction, card)


async def complete_command(interaction: Interaction, typed: str) -> list[Choice[str]]:
    view, every = await known_to_user(interaction), interaction.client.tree.walk_commands()
    names = [c.qualified_name for c in offered(view, every) if typed or not c.parent]
    return choices(typed, names if typed else sorted(names))


CONTROLS: Controls = {CampaignVerb.HELP_TOPIC: show_topic}


class Help(commands.Cog):
    @app_commands.command()
    @app_commands.autocomplete(command=complete_command)
    async def help(self, interaction: Interaction, command: Short | None = None) -> None:
        """How to begin, and what each command does

        Args:
            command: One command, to see all that it offers
        """
        view = await maybe_public_view(interaction)
        if command is None:
            card = overview_card(interaction, view, topics(interaction, view))
        else:
            wanted = fold(command.strip(" /"))
            every = interaction.client.tree.walk_commands()
            found = next((each for each in every if fold(each.qualified_name) == wanted), None)
            if found is None:
                raise Refusal(f"There is no command called {quoted(command)}. /help lists them.")
            card = command_card(view, found)
        progress(interaction).panel = None  # On a panel, the commands would be named as controls.
        await turn_page(interaction, card)

    @app_commands.command()
    async def about(self, interaction: Interaction) -> None:
        """What Gadgeteer is, and whose rules it follows"""
        lines = ("Gadgeteer runs the workshop of a tabletop campaign. It is MIT-licensed.", *NOTICE)
        await reply(interaction, Card(title="About Gadgeteer", lines=lines))


async def setup(bot: Gadgeteer) -> None:
    bot.controls.add(CONTROLS)
    await bot.add_cog(Help())

"""What the controls on this game's panels run. None of these is a slash command."""

from typing import Any

from discord import app_commands
from discord.app_commands import Range

from bot.common.names import clean
from bot.common.quantities import read_money
from bot.engine.characters import LONG_DAY, Character
from bot.engine.transaction import Transaction
from bot.games.devices.device import Device
from bot.games.devices.requests import engineer
from bot.games.inventing_4e import bugs, gadgets, orders, testing, working
from bot.games.inventing_4e.cards import forecast_card
from bot.games.inventing_4e.invention import Invention
from bot.games.production import flaws
from bot.games.production.batches import MOST_COPIES
from cogs import production
from cogs.craft.options import ComplexityOption, InventionName, TechLevels
from cogs.device.options import DeviceName
from cogs.shared import Interaction
from cogs.shared.offload import reply_with_chart
from cogs.shared.operations import act_on, gm_view
from cogs.shared.options import CharacterName, NewName, Short
from cogs.shared.requests import seek_on

Description = Range[str, 1, 500]


class Actions(app_commands.Group):
    """The actions of 4th edition inventing"""

    @app_commands.command()
    async def order(self, interaction: Interaction, project: InventionName, up_to: Short) -> None:
        """Order attempts in advance

        Args:
            up_to: The most to pay in all, facilities included. Each attempt is paid as it starts
        """
        limit = read_money(up_to)
        await act_on(
            interaction, Invention, project, lambda tx, i: working.order_attempts(tx, i, limit)
        )

    @app_commands.command()
    async def forecast(self, interaction: Interaction, project: InventionName) -> None:
        """The likely date and cost of a prototype"""
        campaign = await gm_view(interaction)
        found = campaign.seen_by(interaction.user.id).find(Invention, project)
        view = campaign.view_for(found)
        await reply_with_chart(interaction, lambda: forecast_card(view, found), private=True)

    @app_commands.command()
    async def assign(
        self,
        interaction: Interaction,
        project: InventionName,
        character: CharacterName,
        hours: Range[int, 0, LONG_DAY] | None = None,
    ) -> None:
        """Put someone on the team

        Args:
            character: An assistant needs one of its skills, and adds +1 if that is 20 or more
            hours: Hours a day (default: full time)
        """

        def operation(tx: Transaction, invention: Invention) -> Invention:
            return orders.assign(tx, invention, tx.seen.find(Character, character), hours)

        await act_on(interaction, Invention, project, operation)

    @app_commands.command()
    async def lead(
        self, interaction: Interaction, project: InventionName, character: CharacterName
    ) -> None:
        """Hand an invention over

        Args:
            character: Who makes its rolls, and decides what is spent, from now on
        """

        def request(tx: Transaction, invention: Invention) -> orders.HandOver:
            return orders.HandOver(thing=invention.id, to=tx.seen.find(Character, character).id)

        await seek_on(interaction, Invention, project, request)

    @app_commands.command()
    async def abandon(self, interaction: Interaction, project: InventionName) -> None:
        """Give an invention up"""
        await seek_on(interaction, Invention, project, lambda tx, i: orders.Abandon(thing=i.id))

    @app_commands.command()
    async def test(
        self, interaction: Interaction, project: InventionName, character: CharacterName
    ) -> None:
        """Have someone test the prototype

        Args:
            character: Who operates it each week
        """

        def operation(tx: Transaction, invention: Invention) -> Invention:
            return testing.start(tx, invention, tx.seen.find(Character, character))

        await act_on(interaction, Invention, project, operation)

    @app_commands.command()
    async def stop(self, interaction: Interaction, project: InventionName) -> None:
        """Stop testing"""
        await act_on(interaction, Invention, project, testing.stop)

    @app_commands.command()
    async def build(
        self,
        interaction: Interaction,
        project: InventionName,
        copies: Range[int, 0, MOST_COPIES],
        paid_labour: bool = False,
        on_line: bool | None = None,
    ) -> None:
        """Price some copies

        Args:
            copies: How many. You see the price before you pay
        """
        await production.build(interaction, Invention, project, copies, paid_labour, on_line)

    @app_commands.command()
    async def line(self, interaction: Interaction, project: InventionName) -> None:
        """Price a production line"""
        await production.quote_line(interaction, project, Invention)

    @app_commands.command(name="add-bug")
    async def add_bug(
        self,
        interaction: Interaction,
        project: InventionName,
        name: NewName | None = None,
        description: Description | None = None,
        major: bool = False,
    ) -> None:
        """Give an invention a bug that nobody has found

        Args:
            name: What it is called (default: a suggestion)
            description: What it does
            major: Whether it can cripple, rather than only annoy
        """
        await act_on(
            interaction,
            Invention,
            project,
            lambda tx, i: flaws.add(tx, i, name, description, major),
            private=True,
        )

    @app_commands.command(name="amend-bug")
    async def amend_bug(
        self,
        interaction: Interaction,
        project: InventionName,
        bug: Short,
        name: NewName | None = None,
        description: Description | None = None,
        major: bool | None = None,
    ) -> None:
        """Say what a bug is

        Args:
            bug: Which one. For a gadget bug, roll on the Gadget Bugs Table (B476)
            name: What it is called
            description: What it does
            major: Whether it can cripple, rather than only annoy (default: no change)
        """
        await act_on(
            interaction,
            Invention,
            project,
            lambda tx, i: bugs.amend(tx, i, bug, name, description, major),
            private=True,
        )

    @app_commands.command(name="remove-bug")
    async def remove_bug(
        self, interaction: Interaction, project: InventionName, bug: Short
    ) -> None:
        """Take a bug away

        Args:
            bug: Which one
        """
        await act_on(
            interaction, Invention, project, lambda tx, i: bugs.remove(tx, i, bug), private=True
        )

    @app_commands.command()
    async def analyse(
        self,
        interaction: Interaction,
        device: DeviceName,
        complexity: ComplexityOption,
        skill: Short,
        character: CharacterName,
        tls_ahead: TechLevels = 0,
    ) -> None:
        """Work out what a gadget does

        Args:
            complexity: The gadget's class. Ask the GM
            skill: What it would take to invent, with any modifier from the GM: Engineer+2
            character: Which Gadgeteer
            tls_ahead: How many TLs it is ahead of them
        """
        figures = {"complexity": complexity, "tls_ahead": tls_ahead}
        await _work_on(interaction, gadgets.Analyse, device, skill, character, **figures)

    @app_commands.command()
    async def modify(
        self,
        interaction: Interaction,
        device: DeviceName,
        change: Description,
        complexity: ComplexityOption,
        skill: Short,
        character: CharacterName,
        tls_ahead: TechLevels = 0,
    ) -> None:
        """Make a gadget do something else

        Args:
            change: What it is to do. A critical failure wrecks it
            complexity: The gadget's class. Ask the GM
            skill: What it would take to invent, with any modifier from the GM: Engineer+2
            character: Which Gadgeteer
            tls_ahead: How many TLs it is ahead of them
        """
        figures = {"complexity": complexity, "tls_ahead": tls_ahead, "change": clean(change)}
        await _work_on(interaction, gadgets.Alter, device, skill, character, **figures)

    @app_commands.command(name="clear-bugs")
    async def clear_bugs(self, interaction: Interaction, device: DeviceName) -> None:
        """Take away the bugs that modifying a gadget has left"""
        await act_on(interaction, Device, device, gadgets.clear_bugs, private=True)


async def _work_on(
    interaction: Interaction,
    kind: type[gadgets.GadgetWork],
    device: str,
    skill: str,
    character: str,
    **figures: Any,
) -> None:
    def request(tx: Transaction, found: Device) -> gadgets.GadgetWork:
        person, level, default = engineer(tx, skill, character)
        who = person.id if person else None
        return kind(thing=found.id, character=who, skill=level, working=default, **figures)

    await seek_on(interaction, Device, device, request)

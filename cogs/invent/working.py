"""Running a project: its next step, its team, and orders given in advance."""

from functools import partial

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.engine import consent
from bot.engine.characters import LONG_DAY, Character, own_character
from bot.engine.transaction import Transaction
from bot.games.lensman import orders, quotes, requests
from bot.games.lensman.cards import abandon_warning, project_card
from bot.games.lensman.project import Project, Step, Task
from bot.games.lensman.verbs import InventVerb
from bot.games.production import team
from bot.runtime.controls import Controls
from cogs.invent.options import ProjectName
from cogs.shared import Interaction
from cogs.shared.operations import act_on, show
from cogs.shared.options import CharacterName, Pick, Short
from cogs.shared.quoting import look_up, quote
from cogs.shared.requests import act_or_request, seek_on
from cogs.shared.responses import progress, reply

StepName = Transform[Task, Pick(Task)]
Workers = Range[int, 0, 10_000]


class Working(commands.Cog):
    @app_commands.command()
    async def next(
        self,
        interaction: Interaction,
        project: ProjectName,
        rolled: Short | None = None,
        hire: Workers | None = None,
    ) -> None:
        """Pay for and start the step that is waiting

        Args:
            project: Which project
            rolled: The theory's hours dice, if you rolled them by hand
            hire: Workers to hire for the prototype, which makes it cost five times as much
        """
        if hire is None:
            await act_on(
                interaction, Project, project, lambda tx, p: orders.next_step(tx, p, rolled=rolled)
            )
        else:
            price = partial(quotes.hired_prototype, workers=hire, rolled=rolled)
            await quote(interaction, Project, project, price)

    @app_commands.command()
    async def status(self, interaction: Interaction, project: ProjectName) -> None:
        """Where a project stands, and what it is waiting for

        Args:
            project: Which project
        """
        await show(interaction, Project, project, project_card)

    @app_commands.command()
    async def assign(
        self,
        interaction: Interaction,
        project: ProjectName,
        character: CharacterName | None = None,
        hours: Range[int, 0, LONG_DAY] | None = None,
        basic_equipment: bool | None = None,
    ) -> None:
        """Put a character or crew on a project's team, or take them off

        Args:
            project: Which project
            character: Who (default: your character)
            hours: Hours a day; 0 leaves the team (default: full time)
            basic_equipment: Whether this person has it, whatever the terms say (GM)
        """

        def operation(tx: Transaction) -> object:
            found = tx.seen.find(Project, project)
            person = own_character(tx.seen, tx.user, character)
            if basic_equipment is not None:
                found = orders.equip(tx, found, person, basic_equipment)
                if hours is None and any(shift.character == person.id for shift in found.team):
                    return found
            if hours == 0:
                return team.assign(tx, found, person, hours)
            join = requests.Join(thing=found.id, character=person.id, hours=hours)
            return consent.seek(tx, join)

        await act_or_request(interaction, operation)

    @app_commands.command()
    async def lead(
        self,
        interaction: Interaction,
        project: ProjectName,
        character: CharacterName,
        role: Transform[orders.Role, Pick(orders.Role)] = orders.Role.LEAD,
    ) -> None:
        """Choose who leads a project

        Args:
            project: Which project
            character: Someone on its team
            role: Their new role. Only a GM can name a co-leader, who must be a telepath
        """

        def operation(tx: Transaction, found: Project) -> Project:
            return orders.set_leader(tx, found, tx.seen.find(Character, character), role)

        await act_on(interaction, Project, project, operation)

    @app_commands.command()
    async def rush(
        self,
        interaction: Interaction,
        project: ProjectName,
        step: StepName,
        percent: Range[int, 0, 95],
    ) -> None:
        """Cut corners on a step that has not begun: -1 for each 5% of its time

        Args:
            project: Which project
            step: Which step
            percent: How much time to save, in steps of 5; 0 cancels the rush
        """
        await act_on(interaction, Project, project, lambda tx, p: orders.rush(tx, p, step, percent))

    @app_commands.command()
    async def order(
        self,
        interaction: Interaction,
        project: ProjectName,
        step: StepName,
        pay: bool = True,
        hire: Workers | None = None,
    ) -> None:
        """Order a step in advance, so that it is paid for and begun without waiting for you

        Args:
            project: Which project
            step: Which step
            pay: False cancels the order
            hire: Workers to hire for the prototype, which makes it cost five times as much
        """
        campaign, found = await look_up(interaction, Project, project)
        if pay and hire and step is Task.PROTOTYPE and orders.can_start(campaign, found, step):
            # The order would be filled at once, at a price that has not been shown.
            await quote(
                interaction, Project, project, partial(quotes.hired_prototype, workers=hire)
            )
        else:
            await act_on(
                interaction,
                Project,
                project,
                lambda tx, p: orders.pay_ahead(tx, p, step, pay, hire),
            )

    @app_commands.command()
    async def needs(
        self, interaction: Interaction, project: ProjectName, part: ProjectName, needed: bool = True
    ) -> None:
        """Make a project's prototype wait for another project, which is its missing part

        Args:
            project: The project that lacks a part
            part: The project that builds the part
            needed: False waives the part (GM)
        """

        def operation(tx: Transaction, found: Project) -> Project:
            return orders.need_part(tx, found, tx.seen.find(Project, part), needed)

        await act_on(interaction, Project, project, operation)

    @app_commands.command()
    async def abandon(self, interaction: Interaction, project: ProjectName) -> None:
        """Give a project up. Its hours are freed, and nothing is refunded

        Args:
            project: Which project
        """
        campaign, found = await look_up(interaction, Project, project)
        # A player always confirms. A GM does where much is at stake, or a finger may have slipped.
        risky = found.step is Step.PRODUCTION or progress(interaction).panel is not None
        if campaign.is_gm(interaction.user.id) and risky:
            await reply(interaction, abandon_warning(campaign.view_for(found), found), private=True)
        else:
            await seek_on(interaction, Project, project, lambda tx, p: requests.Abandon(thing=p.id))


async def confirm_abandon(interaction: Interaction, id: int, shown: int) -> None:
    await act_on(interaction, Project, id, lambda tx, p: requests.abandon_as_shown(tx, p, shown))


async def press_next(
    interaction: Interaction, id: int, offer: str, hire: int | None = None
) -> None:
    await act_on(
        interaction, Project, id, lambda tx, p: orders.next_step(tx, p, hire=hire, expecting=offer)
    )


async def waive(interaction: Interaction, id: int, part: int) -> None:
    await act_on(
        interaction,
        Project,
        id,
        lambda tx, p: orders.need_part(tx, p, tx.seen.get(Project, part), False),
    )


CONTROLS: Controls = {
    InventVerb.ABANDON: confirm_abandon,
    InventVerb.NEXT: press_next,
    InventVerb.WAIVE: waive,
}

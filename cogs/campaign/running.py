"""Starting a campaign; its status, settings, GMs and funds."""

from enum import StrEnum
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.campaign import cards, funds, setup
from bot.campaign.funds import Income
from bot.common.errors import Refusal
from bot.common.quantities import read_money, read_payment
from bot.engine.figures import NONE
from bot.engine.state import MAX_WAIT_HOURS
from bot.games.catalog import CATALOG
from bot.games.dc_heroes.rules.actions import ColumnShifts
from bot.games.devices.settings import PatchTries
from bot.games.lensman.settings import LensmanSettings, TheoryRolls
from cogs.shared import Interaction
from cogs.shared.operations import act, context, post_after_answering, public_view
from cogs.shared.options import NewName, Pick, Short
from cogs.shared.permissions import require_postable
from cogs.shared.responses import auto_defer, overview, reply, say
from cogs.shared.taking_over import taking_over_channel

TechStage = Range[int, 0, 10]
GameOption = Transform[str, Pick(StrEnum("System", {name: name for name in CATALOG.systems}))]


class Running(commands.Cog):
    @app_commands.command()
    async def start(
        self,
        interaction: Interaction,
        name: NewName,
        tech_stage: TechStage = 0,
        funds: Short | None = None,
        game: GameOption | None = None,
    ) -> None:
        """Start a campaign in this channel, as its GM

        Args:
            name: What the campaign is called
            tech_stage: Its Lensman Tech Stage (default 0)
            funds: The shared funds, such as 250k. Without them, costs never block
            game: What the table plays, if only one game
        """
        require_postable(interaction)
        money = None if funds is None else read_money(funds)
        operation = partial(
            setup.start,
            name=name,
            start_id=interaction.id,
            settings=(LensmanSettings(tech_stage=tech_stage),),
            funds=money,
            game=game,
        )
        async with taking_over_channel(interaction), auto_defer(interaction):
            store = interaction.client.store
            done = await store.create(
                interaction.channel_id or 0,
                interaction.guild_id or 0,
                operation,
                **context(interaction),
            )
        post_after_answering(interaction, done)
        await reply(interaction, cards.welcome(done.campaign.public))

    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """The day, the funds and what is under way"""
        await reply(
            interaction, await overview(interaction, await public_view(interaction), cards.status)
        )

    @app_commands.command()
    async def settings(
        self,
        interaction: Interaction,
        game: GameOption | None = None,
        tech_stage: TechStage | None = None,
        start_date: Short | None = None,
        hand_dice: bool | None = None,
        wait_hours: Range[int, 0, MAX_WAIT_HOURS] | None = None,
        open_rolls: bool | None = None,
        theory_rolls: Transform[TheoryRolls, Pick(TheoryRolls)] | None = None,
        patch_tries: Transform[PatchTries, Pick(PatchTries)] | None = None,
        column_shifts: Transform[ColumnShifts, Pick(ColumnShifts)] | None = None,
        living_expenses: bool | None = None,
    ) -> None:
        """Show the settings, or change them (GM)

        Args:
            game: What the table plays
            tech_stage: The campaign's Lensman Tech Stage
            start_date: The date of day 1, such as 2150-03-01, or "none" for day numbers
            hand_dice: Whether players may enter dice that they rolled by hand
            wait_hours: Real hours that the clock waits on a critical fault; 0 for no limit
            open_rolls: Whether players see the dice of Lensman invention and burn-out rolls
            theory_rolls: One theory roll on the average skill, or one for each skill
            patch_tries: A patch roll each period, or only one for each fault
            column_shifts: How a DC Heroes roll earns Column Shifts
            living_expenses: Whether they take one DC Heroes Wealth Check a month from each hero
        """
        given = {
            "game": game,
            "tech stage": tech_stage,
            "start date": start_date,
            "hand dice": hand_dice,
            "wait hours": NONE if wait_hours == 0 else wait_hours,
            "open rolls": open_rolls,
            "theory rolls": theory_rolls,
            "patch tries": patch_tries,
            "column shifts": column_shifts,
            "living expenses": living_expenses,
        }
        if typed := {name: str(value) for name, value in given.items() if value is not None}:
            await act(interaction, lambda tx: setup.change_settings(tx, typed))
        else:
            await reply(interaction, cards.settings(await public_view(interaction)), private=True)

    @app_commands.command()
    async def funds(
        self,
        interaction: Interaction,
        add: Short | None = None,
        take: Short | None = None,
        reason: Short = "",
    ) -> None:
        """Add to the shared funds, or take from them (GM)

        Args:
            add: How much to add, such as 75k
            take: How much to take
            reason: Why, for the log
        """
        if (add is None) == (take is None):
            raise Refusal("Give either “add” or “take”. /campaign status shows the funds.")
        change = read_money(add, signed=True) if add else -read_money(take or "")
        await act(interaction, lambda tx: funds.change_funds(tx, change, reason))

    @app_commands.command()
    async def income(
        self, interaction: Interaction, income: Short | None = None, upkeep: Short | None = None
    ) -> None:
        """Set what the table regularly gains and spends (GM)

        Args:
            income: Such as 5k (each week) or 20k/month; 0 for none
            upkeep: Such as 500 (each week) or 150k/month; 0 for none
        """
        if income is None and upkeep is None:
            regular = (await public_view(interaction)).maybe(Income) or Income(payday=0)
            await say(interaction, f"Regular {funds.describe_income(regular)}.")
            return
        gain, gain_every = read_payment(income) if income else (None, None)
        loss, loss_every = read_payment(upkeep) if upkeep else (None, None)
        await act(
            interaction,
            lambda tx: funds.set_income(
                tx, income=gain, upkeep=loss, income_every=gain_every, upkeep_every=loss_every
            ),
        )

    @app_commands.command(name="add-gm")
    async def add_gm(self, interaction: Interaction, user: discord.User) -> None:
        """Make someone a GM (a GM, or a server manager replacing one)

        Args:
            user: The new GM, who will see every secret
        """
        if user.bot:
            raise Refusal("A bot cannot be a GM.")
        manager = interaction.permissions.manage_guild
        await act(
            interaction, lambda tx: setup.add_gm(tx, user.id, as_manager=manager), private=True
        )

    @app_commands.command(name="remove-gm")
    async def remove_gm(self, interaction: Interaction, user: discord.User) -> None:
        """Remove a GM (a GM, or a server manager replacing one)

        Args:
            user: The GM to remove
        """
        manager = interaction.permissions.manage_guild
        await act(
            interaction, lambda tx: setup.remove_gm(tx, user.id, as_manager=manager), private=True
        )

"""/wealth"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.campaign.pipeline import OperationResult
from bot.client import Gadgeteer
from bot.common.cards import Button, Card
from bot.engine.characters import own_character
from bot.engine.transaction import Transaction
from bot.games.dc_heroes import DC_HEROES, wealth
from bot.games.dc_heroes.cards import wealth_card
from bot.games.dc_heroes.gadget import Gadget, GadgetStage
from bot.games.dc_heroes.status import parts_button
from bot.games.dc_heroes.verbs import HeroVerb
from bot.runtime.controls import Controls
from cogs.shared import Interaction
from cogs.shared.operations import act, perform, public_view, report
from cogs.shared.options import CharacterName, Short
from cogs.shared.responses import progress, reply


async def report_offering(
    interaction: Interaction, done: OperationResult[Any], buttons: Iterable[Button]
) -> None:
    news = replace(done.news, buttons=(*buttons, *done.news.buttons))
    await report(interaction, replace(done, news=news))


def _for_a_teammate(done: OperationResult[wealth.SpentCheck]) -> tuple[Button, ...]:
    """The button with which someone else can buy the parts that this check did not."""
    id = done.result.parts_for
    gadget = None if id is None else done.campaign.public.maybe(Gadget, id)
    return (parts_button(gadget),) if gadget and gadget.stage is GadgetStage.PARTS else ()


async def roll_wealth(
    interaction: Interaction, operation: Callable[[Transaction], wealth.SpentCheck]
) -> None:
    """Commit a Wealth Check and report it, offering to roll any doubles again."""
    done = await perform(interaction, operation)
    again = done.result.again_buttons
    if not done.result.hidden:
        seen_by_others = progress(interaction).panel is None
        offers = _for_a_teammate(done) if seen_by_others else ()
        await report_offering(interaction, done, (*again, *offers))
        return
    lines = tuple(map(done.campaign.word, done.own_events))
    await reply(interaction, Card(lines=lines, buttons=again), private=True)


class Wealth(commands.GroupCog, name="wealth", group_extras={"system": DC_HEROES}):
    """Each character's one Wealth Check a game week"""

    @app_commands.command()
    async def check(
        self,
        interaction: Interaction,
        difficulty: int,
        on: Short = "",
        character: CharacterName | None = None,
        rolled: Short | None = None,
    ) -> None:
        """Roll this week's Wealth Check. For a gadget's parts, use /gadget parts

        Args:
            difficulty: The OV and RV, 0 to 60
            on: What it is for, such as travel or an informant
            character: Whose check (default: your character's)
            rolled: The dice, if you rolled them by hand: 6+5, or 4+4 9+5
        """

        def operation(tx: Transaction) -> wealth.SpentCheck:
            who = own_character(tx.seen, tx.user, character)
            return wealth.check(tx, who, difficulty, on, rolled)

        await roll_wealth(interaction, operation)

    @app_commands.command()
    async def spend(
        self, interaction: Interaction, on: Short, character: CharacterName | None = None
    ) -> None:
        """Mark this week's Wealth Check as spent, without a roll

        Args:
            on: Living expenses, travel, informants or anything else
            character: Whose check (default: your character's)
        """
        await act(
            interaction,
            lambda tx: wealth.mark_spent(tx, own_character(tx.seen, tx.user, character), on),
        )

    @app_commands.command(name="list")
    async def list_checks(self, interaction: Interaction) -> None:
        """Who still has their Wealth Check, and when the others' come back"""
        await reply(interaction, wealth_card(await public_view(interaction)))


async def again(interaction: Interaction, id: int, returns: int, throws: int) -> None:
    await roll_wealth(interaction, lambda tx: wealth.roll_again(tx, id, returns, throws))


CONTROLS: Controls = {HeroVerb.WEALTH_AGAIN: again}


async def setup(bot: Gadgeteer) -> None:
    bot.controls.add(CONTROLS)
    await bot.add_cog(Wealth())

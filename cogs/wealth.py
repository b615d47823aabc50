"""/wealth"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.campaign.action import Action
from bot.campaign.card import Button, Card, strong
from bot.campaign.characters import Character, own_character
from bot.campaign.heroes import wealth
from bot.campaign.heroes.gadget import Gadget, Stage
from bot.campaign.heroes.status import parts_button
from bot.campaign.records import Game
from bot.campaign.road import Played
from bot.client import Gadgeteer
from cogs.kit import Ask
from cogs.kit.acting import act, look, perform, report
from cogs.kit.answer import reply
from cogs.kit.buttons import button
from cogs.kit.options import CharacterName, Short


async def report_offering(ask: Ask, played: Played[Any], buttons: Iterable[Button]) -> None:
    news = replace(played.news, buttons=(*buttons, *played.news.buttons))
    await report(ask, replace(played, news=news))


def _for_a_teammate(played: Played[wealth.SpentCheck]) -> tuple[Button, ...]:
    """The button with which someone else can buy the parts that this check did not."""
    id = played.result.parts_for
    gadget = None if id is None else played.campaign.public.maybe(Gadget, id)
    return (parts_button(gadget),) if gadget and gadget.stage is Stage.PARTS else ()


async def roll_wealth(ask: Ask, deed: Callable[[Action], wealth.SpentCheck]) -> None:
    """Commit a Wealth Check and report it, offering to roll any doubles again."""
    played = await perform(ask, deed)
    again = played.result.again_buttons
    if not played.result.hidden:
        await report_offering(ask, played, (*again, *_for_a_teammate(played)))
        return
    lines = tuple(event.text for event in played.own_events)
    await reply(ask, Card(lines=lines, buttons=again), private=True)


def _means(person: Character) -> str:
    return f"Wealth {person.wealth}" if person.wealth else "no Wealth"


class Wealth(commands.GroupCog, name="wealth", group_extras={"game": Game.DC_HEROES}):
    """Each character's one Wealth Check a game week"""

    @app_commands.command()
    async def check(
        self,
        ask: Ask,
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

        def deed(action: Action) -> wealth.SpentCheck:
            who = own_character(action.seen, action.user, character)
            return wealth.check(action, who, difficulty, on, rolled)

        await roll_wealth(ask, deed)

    @app_commands.command()
    async def spend(self, ask: Ask, on: Short, character: CharacterName | None = None) -> None:
        """Mark this week's Wealth Check as spent, without a roll

        Args:
            on: Living expenses, travel, informants or anything else
            character: Whose check (default: your character's)
        """
        await act(ask, lambda a: wealth.mark_spent(a, own_character(a.seen, a.user, character), on))

    @app_commands.command(name="list")
    async def list_checks(self, ask: Ask) -> None:
        """Who still has their Wealth Check, and when the others' come back"""
        view = await look(ask)
        lines = tuple(
            f"{strong(person.name)} ({_means(person)}): {wealth.standing(view, person)}"
            for person in view.all(Character)
            if person.wealth or wealth.spent(view, person)
        )
        nobody = "Nobody has Wealth yet. Add it with /character edit."
        await reply(ask, Card(title="Wealth Checks", lines=lines or (nobody,)))


@button("wealth.again")
async def again(ask: Ask, id: int, returns: int, throws: int) -> None:
    await roll_wealth(ask, lambda action: wealth.roll_again(action, id, returns, throws))


async def setup(bot: Gadgeteer) -> None:
    await bot.add_cog(Wealth())

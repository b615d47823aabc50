"""/roll, /check, /contest and /odds"""

from collections.abc import Callable
from typing import Literal

from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.client import Gadgeteer
from bot.common.cards import Card, strong
from bot.common.charts import Chart
from bot.common.names import fold
from bot.dice import roll
from bot.dice.chart import odds_chart
from bot.dice.odds import odds
from bot.engine.characters import Character
from bot.games.gurps import GURPS
from bot.games.gurps.characters import stats
from bot.games.gurps.lone_rolls import Roller, behind_the_screen, names_hidden, tell_gms
from bot.games.gurps.rules.contests import contest
from cogs.gurps import roll_alone
from cogs.shared import Interaction
from cogs.shared.offload import reply_with_chart
from cogs.shared.operations import gm_view, perform
from cogs.shared.options import CharacterName, Long, Short, choices, known_to_user
from cogs.shared.places import campaign_here
from cogs.shared.responses import reply


async def answer(
    interaction: Interaction,
    make_roll: Callable[[Roller], str],
    *characters: str | None,
    secret: bool,
) -> None:
    """Roll, and reply with the outcome in bold. Only a secret roll is stored: for the GMs."""
    campaign = None if campaign_here(interaction) is None else await gm_view(interaction)
    if campaign and any(characters):
        secret |= names_hidden(campaign.seen_by(interaction.user.id), *characters)
    if campaign and secret:
        text = (
            await perform(interaction, lambda tx: tell_gms(tx, make_roll(behind_the_screen(tx))))
        ).result
        text += f"\nOnly you and the GMs of {campaign.state.name} can see this roll."
    else:
        text = await roll_alone(interaction, make_roll)
        if secret:
            text += "\nOnly you can see this roll. There is no campaign here, so no GM will."
    outcome, *working = text.splitlines()
    await reply(interaction, Card(lines=(strong(outcome), *working)), private=secret)


class DiceCommands(commands.Cog):
    @app_commands.command()
    async def roll(
        self, interaction: Interaction, dice: Long, secret: bool = False, rolled: Long | None = None
    ) -> None:
        """Roll dice, such as 3d, 2d-1x3, 4d6kh3 or 3d vs 14

        Args:
            dice: What to roll. Words after it are a label, and 6#3d rolls six times
            secret: Show it only to you and the campaign's GMs
            rolled: The faces, if you rolled them by hand
        """
        await answer(
            interaction, lambda r: str(roll(dice, r.rng, rolled=r.by_hand(rolled))), secret=secret
        )

    @app_commands.command(extras={"system": GURPS})
    async def check(
        self,
        interaction: Interaction,
        skill: Short,
        modifier: Range[int, -50, 50] = 0,
        character: CharacterName | None = None,
        rolled: Short | None = None,
        secret: bool = False,
    ) -> None:
        """Make a GURPS success roll: 3d, at or under a skill

        Args:
            skill: A number, or a skill or attribute of your character, such as 12-2, Physics or HT
            modifier: Added to the skill
            character: Whose skill (default: your character's)
            rolled: The dice, if you rolled them by hand
            secret: Show it only to you and the campaign's GMs
        """

        def make_roll(roller: Roller) -> str:
            check = roller.check(skill, modifier, character, rolled)
            return (
                f"{check.verdict}\n{roller.describe(skill, character, modifier)}: {check.working}"
            )

        await answer(interaction, make_roll, character, secret=secret)

    @app_commands.command(extras={"system": GURPS})
    async def contest(
        self,
        interaction: Interaction,
        first: Short,
        second: Short,
        kind: Literal["quick", "regular"] = "quick",
        first_character: CharacterName | None = None,
        second_character: CharacterName | None = None,
        secret: bool = False,
    ) -> None:
        """Roll a GURPS contest between two skills

        Args:
            first: One side's skill: a number, or a character's skill
            second: The other side's skill
            kind: Quick is one roll each (the default); regular goes on until just one succeeds
            first_character: Whose the first skill is (default: your character's)
            second_character: Whose the second skill is (default: your character's)
            secret: Show it only to you and the campaign's GMs
        """

        def make_roll(roller: Roller) -> str:
            sides = (first, first_character), (second, second_character)
            levels = (roller.level(*side) for side in sides)
            checkers = roller.checker(*sides[0]), roller.checker(*sides[1])
            result = contest(
                next(levels), next(levels), roller.rng, regular=kind == "regular", sides=checkers
            )
            verdict, _, working = str(result).partition("\n")
            return f"{verdict}\n{' against '.join(roller.describe(*s) for s in sides)}\n{working}"

        await answer(interaction, make_roll, first_character, second_character, secret=secret)

    @app_commands.command()
    async def odds(self, interaction: Interaction, dice: Long) -> None:
        """The exact odds of a roll, with a chart

        Args:
            dice: Any roll, such as 3d vs 12 or 4d6kh3, or a skill to roll 3d against
        """

        def work() -> tuple[Card, Chart]:
            found = odds(dice)
            lines = tuple(str(found).splitlines())
            return Card(title=f"Odds of {found.title}", lines=lines), odds_chart(found)

        await reply_with_chart(interaction, work)

    @check.autocomplete("skill")
    async def skills(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        view, named = await known_to_user(interaction), fold(interaction.namespace.character or "")
        people = [
            person
            for person in (view.all(Character) if view else ())
            if (fold(person.label) == named if named else person.owner == interaction.user.id)
        ]
        skills = [skill for person in people for skill in stats(person).skills]
        attributes = [name for person in people for name in stats(person).attributes if typed]
        return choices(typed, skills + attributes)


async def setup(bot: Gadgeteer) -> None:
    await bot.add_cog(DiceCommands())

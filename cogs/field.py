"""/field: rolls that act on a campaign's device if one is named, and otherwise stand alone."""

from collections.abc import Callable
from functools import partial

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.client import Gadgeteer
from bot.common.errors import Refusal
from bot.common.names import clean
from bot.engine.transaction import Transaction
from bot.games.devices.device import Device
from bot.games.devices.requests import FieldWork, Modify, Overload, Salvage, engineer, hand_dice
from bot.games.devices.rules import field as rules
from bot.games.gurps import GURPS
from bot.games.gurps.lone_rolls import Roller
from cogs.device.options import DeviceName
from cogs.gurps import roll_alone
from cogs.shared import Interaction
from cogs.shared.options import CharacterName, NewName, Short
from cogs.shared.requests import seek_on
from cogs.shared.responses import say

Modifier = Range[int, -30, 30]


async def on_device(
    interaction: Interaction,
    device: str,
    skill: str,
    modifier: int,
    character: str | None,
    rolled: str | None,
    work: Callable[..., FieldWork],
) -> None:
    def request(tx: Transaction, found: Device) -> FieldWork:
        person, level, working = engineer(tx, skill, character)
        return work(
            thing=found.id,
            skill=level + modifier,
            character=person and person.id,
            working=working,
            rolled=hand_dice(rolled),
        )

    await seek_on(interaction, Device, device, request)


class Field(commands.GroupCog, name="field", group_extras={"system": GURPS}):
    """Lensman engineering in the field"""

    @app_commands.command()
    async def modify(
        self,
        interaction: Interaction,
        skill: Short,
        device: DeviceName | None = None,
        change: Range[str, 1, 200] = "",
        modifier: Modifier = 0,
        character: CharacterName | None = None,
        rolled: Short | None = None,
        rolled_second: Short | None = None,
    ) -> None:
        """Modify an intact gadget: 1d hours and two Mechanic rolls

        Args:
            skill: A number, or your character's Mechanic skill
            device: The campaign's device, if it is one
            change: What you are changing
            modifier: Added to the skill
            character: Whose skill (default: your character's)
            rolled: The first roll, if you made it by hand
            rolled_second: The second roll, if you made it by hand
        """
        both = (rolled, rolled_second)
        if device:
            work = partial(Modify, change=clean(change), rolled_second=hand_dice(rolled_second))
            await on_device(interaction, device, skill, modifier, character, rolled, work)
        else:

            def make_roll(alone: Roller) -> str:
                first, second = (alone.check(skill, modifier, character, dice) for dice in both)
                return f"Modification: {rules.modify((first, second), alone.rng)}"

            await say(interaction, await roll_alone(interaction, make_roll))

    @app_commands.command()
    async def overload(
        self,
        interaction: Interaction,
        skill: Short,
        device: DeviceName | None = None,
        modifier: Modifier = 0,
        character: CharacterName | None = None,
        rolled: Short | None = None,
    ) -> None:
        """Push a device past its limits: +10% for each point of margin

        Args:
            skill: A number, or the skill that the GM picks
            device: The campaign's device, if it is one
            modifier: Added to the skill
            character: Whose skill (default: your character's)
            rolled: The dice, if you rolled them by hand
        """
        if device:
            await on_device(interaction, device, skill, modifier, character, rolled, Overload)
        else:

            def make_roll(alone: Roller) -> str:
                check = alone.check(skill, modifier, character, rolled)
                return f"Overload: {rules.overload(check, alone.rng)}"

            await say(interaction, await roll_alone(interaction, make_roll))

    @app_commands.command()
    async def burnout(self, interaction: Interaction, uses: Range[int, 0, 1000]) -> None:
        """Roll in private whether an overloaded device quits before its next use

        Args:
            uses: How often it has been used since the overload
        """
        await say(
            interaction, str(rules.burn_out(uses, interaction.client.dice.secret)), private=True
        )

    @app_commands.command()
    async def salvage(
        self,
        interaction: Interaction,
        skill: Short,
        device: DeviceName | None = None,
        part: NewName | None = None,
        modifier: Modifier = 0,
        character: CharacterName | None = None,
        rolled: Short | None = None,
    ) -> None:
        """Salvage a part from a dead device, or cannibalise a working one: a repair roll at +3

        Args:
            skill: A number, or your character's Mechanic skill
            device: The campaign's device that gives up the part
            part: Which part; each gets one try
            modifier: Added to the skill
            character: Whose skill (default: your character's)
            rolled: The dice, if you rolled them by hand
        """
        if device is None:

            def make_roll(alone: Roller) -> str:
                check = alone.check(skill, modifier + rules.SALVAGE_BONUS, character, rolled)
                return f"Salvage: {rules.salvaged(check)}"

            await say(interaction, await roll_alone(interaction, make_roll))
        elif part is None:
            raise Refusal("Say which “part” you are after, since each gets one try.")
        else:
            work = partial(Salvage, part=clean(part))
            await on_device(interaction, device, skill, modifier, character, rolled, work)


async def setup(bot: Gadgeteer) -> None:
    await bot.add_cog(Field())

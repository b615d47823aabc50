"""/computer"""

from fractions import Fraction

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.campaign.card import Card, Tone, section
from bot.campaign.records import Game
from bot.client import Gadgeteer
from bot.rules.computers import HIGHEST_COMPLEXITY, Load, Programs, read_programs
from bot.rules.quantities import counted, show_number
from cogs.kit import Ask
from cogs.kit.answer import reply
from cogs.kit.options import Long


def load_card(load: Load) -> Card:
    machine = "robot brain" if load.robot else "computer"
    balance = f"{_exact(load.over)} over" if load.over else f"{_exact(load.left)} left"
    costs = (
        f"{_named(entry)}: "
        + (_exact(load.cost(entry)) if load.can_run(entry) else "too complex to run")
        for entry in load.programs
    )
    return Card(
        title="Fits" if load.fits else "Does not fit",
        lines=(
            f"A Complexity {load.complexity} {machine} has {counted(load.capacity, 'slot')}:"
            f" {_exact(load.used)} used, {balance}.",
        ),
        sections=(
            section("Slots used", costs),
            section("Room for any one of", map(_named, load.room)),
        ),
        footer="A slot holds one program of the machine's Complexity, or ten a level lower.",
        tone=Tone.GOOD if load.fits else Tone.BAD,
    )


def _named(entry: Programs) -> str:
    programs = f"{counted(entry.count, 'program')} of Complexity {entry.complexity}"
    return f"{entry.name}, {programs}" if entry.name else programs


def _exact(slots: Fraction) -> str:
    return show_number(slots, HIGHEST_COMPLEXITY)


class Computer(commands.Cog):
    @app_commands.command(extras={"game": Game.LENSMAN})
    async def computer(
        self,
        ask: Ask,
        complexity: Range[int, 0, HIGHEST_COMPLEXITY],
        programs: Long,
        robot: bool = False,
    ) -> None:
        """Whether a computer or a robot brain can run these programs at once

        Args:
            complexity: The computer's Complexity
            programs: Their Complexities. 4, 3x10 is one of 4 and ten of 3; Targeting 2 has a name
            robot: It has the Robot Brain option, or was built with GURPS Robots
        """
        await reply(ask, load_card(Load(complexity, read_programs(programs), robot)))


async def setup(bot: Gadgeteer) -> None:
    await bot.add_cog(Computer())

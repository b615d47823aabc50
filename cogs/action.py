"""/action, and the button that rolls doubles again."""

from collections import deque
from contextlib import suppress

from discord import app_commands
from discord.ext import commands

from bot.campaign.card import Button, Card, Tone, strong, those
from bot.campaign.records import Game
from bot.client import Gadgeteer
from bot.faults import UNDELIVERED
from bot.rules.errors import Refusal
from bot.rules.megs.actions import ColumnShifts, DiceAction, Roll
from bot.rules.quantities import show_chance
from cogs.kit import Ask
from cogs.kit.acting import maybe_look
from cogs.kit.answer import reply
from cogs.kit.buttons import button
from cogs.kit.options import Short


def again_buttons(roll: Roll, user: int) -> tuple[Button, ...]:
    """The button holds the whole roll, so nothing is stored and no campaign is needed."""
    if not roll.doubles:
        return ()
    dice = roll.action
    faces = "".join(f"{face:x}" for face, _ in roll.throws)
    args = (user, dice.av, dice.ov, dice.ev, dice.rv, dice.rule, int(roll.by_hand), f"d{faces}")
    return (Button("Roll doubles again", "action.again", args, primary=True),)


def roll_card(roll: Roll, user: int) -> Card:
    doubles = "Doubles: keep this, or roll again and add. A double 1 would fail."
    return Card(
        title=str(roll.action),
        lines=(strong(roll.verdict), f"Rolled {roll.working}.", *those((roll.doubles, doubles))),
        footer=f"The chance of a RAP or more was {show_chance(roll.action.chance())}.",
        tone=Tone.GOOD if roll.raps else Tone.BAD,
        buttons=again_buttons(roll, user),
    )


class DiceActions(commands.Cog):
    def __init__(self) -> None:
        # A second tap can arrive before the button is gone.
        self.rolled_again: deque[int] = deque(maxlen=1000)
        button("action.again")(self.again)

    @app_commands.command(extras={"game": Game.DC_HEROES})
    async def action(
        self,
        ask: Ask,
        av: int,
        ov: int,
        ev: int | None = None,
        rv: int | None = None,
        rolled: Short | None = None,
    ) -> None:
        """Roll a DC Heroes Dice Action

        Args:
            av: Acting Value, 1 to 60
            ov: Opposing Value, 0 to 60
            ev: Effect Value (default: the AV)
            rv: Resistance Value (default: the OV)
            rolled: The dice, if you rolled them by hand: 6+5, or 4+4 9+5
        """
        view = await maybe_look(ask)
        rule = view.settings.column_shifts if view else ColumnShifts.MEET
        rolled = view.hand_dice(rolled) if view else rolled
        roll = DiceAction.of(av, ov, ev, rv, rule).roll(ask.client.dice.open, rolled)
        await reply(ask, roll_card(roll, ask.user.id))

    async def again(
        self,
        ask: Ask,
        user: int,
        av: int,
        ov: int,
        ev: int,
        rv: int,
        rule: str,
        by_hand: int,
        faces: str,
    ) -> None:
        if ask.user.id != user:
            raise Refusal("Only whoever rolled those doubles can roll them again.")
        if ask.message is None or ask.message.id in self.rolled_again:
            raise Refusal("Those doubles have been rolled again already.")
        self.rolled_again.append(ask.message.id)
        throws = tuple((int(face, 16), int(face, 16)) for face in faces.removeprefix("d"))
        roll = Roll(DiceAction(av, ov, ev, rv, ColumnShifts(rule)), throws, bool(by_hand))
        with suppress(*UNDELIVERED):
            await ask.response.edit_message(view=None)
        await reply(ask, roll_card(roll.again(ask.client.dice.open), user))


async def setup(bot: Gadgeteer) -> None:
    await bot.add_cog(DiceActions())

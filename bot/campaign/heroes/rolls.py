"""DC Heroes rolls made in play, which a GM can decree like any other."""

from collections.abc import Callable
from random import Random

from bot.campaign.action import Action
from bot.campaign.records import Thing
from bot.campaign.rolls import take_decree
from bot.rules.gurps import Outcome
from bot.rules.megs.actions import Roll

MOST_TRIES = 5000


def as_decreed(
    action: Action,
    thing: Thing,
    roll: Roll,
    *,
    good: Callable[[Roll], object] = lambda roll: roll.raps,
    unattended: bool = False,
) -> Roll:
    """The roll, or dice that could have fallen as the GM has ruled."""
    if roll.by_hand or (outcome := take_decree(action, thing)) is None:
        return roll
    wanted = outcome in (Outcome.SUCCESS, Outcome.CRITICAL_SUCCESS)
    again: Callable[[Random], Roll] = (
        roll.action.roll_unattended if unattended else roll.action.roll
    )
    for _ in range(MOST_TRIES):
        # Doubles would leave the player free to roll on, and overturn the ruling.
        if bool(good(ruled := again(action.dice.secret))) == wanted and not ruled.doubles:
            return ruled
    action.tell(f"No likely dice make that a {outcome} for {thing.name}.", thing, secret=True)
    return roll

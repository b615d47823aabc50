"""DC Heroes rolls made in play, which a GM can decree like any other."""

from collections.abc import Callable
from random import Random

from bot.campaign.action import Action
from bot.campaign.records import Thing
from bot.campaign.rolls import Decree, take_decree
from bot.rules.gurps import Outcome
from bot.rules.megs.actions import Roll

MOST_TRIES = 3000


def as_decreed(
    action: Action,
    thing: Thing,
    roll: Roll,
    anew: Callable[[Random], Roll],
    *,
    good: Callable[[Roll], object] = lambda roll: roll.raps,
    resumes: bool = False,
) -> Roll:
    """The roll, or one thrown `anew` that falls as the GM has ruled.

    A roll that `resumes` comes back here if its doubles are rolled again.
    """
    if roll.by_hand or (outcome := take_decree(action, thing)) is None:
        return roll
    wanted = outcome in (Outcome.SUCCESS, Outcome.CRITICAL_SUCCESS)
    doubles = None
    for _ in range(MOST_TRIES):
        ruled = anew(action.dice.secret)
        if ruled.doubles:
            doubles = ruled  # Rolling on could overturn the ruling, so these are a last resort.
        elif bool(good(ruled)) == wanted:
            return ruled
    if resumes and wanted and doubles and roll.action.needed:
        action.put(Decree(id=thing.id, outcome=outcome))
        return doubles
    action.tell(f"No likely dice make that a {outcome} for {thing.name}.", thing, secret=True)
    return roll

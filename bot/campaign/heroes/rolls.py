"""DC Heroes rolls made in play, which a GM can decree like any other."""

from collections.abc import Callable
from dataclasses import replace

from bot.campaign.action import Action
from bot.campaign.records import Thing
from bot.campaign.rolls import Decree, take_decree
from bot.rules.gurps import Outcome
from bot.rules.megs.actions import THROWS, Roll
from bot.rules.megs.tables import RELIABILITY


def earns_raps(roll: Roll) -> bool:
    return roll.raps > 0


def as_decreed(
    action: Action, thing: Thing, roll: Roll, succeeds: Callable[[Roll], bool] = earns_raps
) -> Roll:
    """The roll, with its last throw falling as the GM has ruled.

    A success that no single throw can reach gets doubles, and the ruling stands for the next.
    """
    if roll.by_hand or (outcome := take_decree(action, thing)) is None:
        return roll
    wanted = outcome in (Outcome.SUCCESS, Outcome.CRITICAL_SUCCESS)
    rolls = [replace(roll, throws=(*roll.throws[:-1], last)) for last in THROWS]
    # Doubles are a last resort, since rolling on could overturn the ruling.
    if fitting := [other for other in rolls if not other.doubles and succeeds(other) == wanted]:
        return action.dice.secret.choice(fitting)
    if wanted and roll.action.needed is not None:
        action.put(Decree(id=thing.id, outcome=outcome))
        safe = [other for other in rolls if sum(other.throws[-1]) > max(RELIABILITY)]
        return action.dice.secret.choice([other for other in safe if other.doubles])
    action.tell(f"No dice make that a {outcome} for {thing.name}.", thing, secret=True)
    return roll

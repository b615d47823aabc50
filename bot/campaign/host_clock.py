"""Putting a schedule right after the host's clock has been wrong."""

from datetime import timedelta

from bot.campaign.action import Action
from bot.campaign.schedule import describe, running_from


def bring_tick_back(action: Action) -> None:
    """For a campaign whose last action is dated in the future."""
    old = action.schedule
    # Earlier than the last tick, it is the present time that is wrong, and waiting is right.
    if old.next_tick is None or (old.last_tick or action.at) > action.at + timedelta(weeks=1):
        return
    new = running_from(old, action.at)
    if new.next_tick and new.next_tick < old.next_tick:
        action.tell(f"The bot's clock was wrong, and is now right. {describe(action.put(new))}")

"""Names for the things that play makes by itself."""

from collections.abc import Iterable
from itertools import count

from bot.common.names import fold
from bot.engine.fields import MAX_NAME
from bot.engine.records import Thing


def numbered(name: str, peers: Iterable[Thing]) -> str:
    """The name, numbered if one of its peers already has it."""
    taken = {fold(peer.name) for peer in peers}
    names = (name if n == 1 else f"{name[: MAX_NAME - 4]} {n}" for n in count(1))
    return next(free for free in names if fold(free) not in taken)

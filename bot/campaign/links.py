"""The other channels and categories in which a campaign is played."""

from typing import Annotated, ClassVar

from pydantic import Field

from bot.common.cards import Card, Post, Verb, channel_link, mention
from bot.common.errors import Refusal
from bot.engine.fields import ChannelId, value
from bot.engine.records import Record
from bot.engine.transaction import Transaction
from bot.engine.views import View

MAX_LINKS = 25


class LinkVerb(Verb):
    LINK = "campaign.link"


@value
class Links(Record):
    """Undo passes over these: by then, a channel may be another campaign's."""

    kind: ClassVar[str] = "links"
    undoable: ClassVar[bool] = False

    channels: Annotated[tuple[ChannelId, ...], Field(max_length=MAX_LINKS)] = ()


def linked(view: View) -> tuple[int, ...]:
    links = view.maybe(Links)
    return links.channels if links else ()


def describe(view: View) -> str:
    others = ", ".join(map(channel_link, linked(view)))
    return others and f"Played in {channel_link(view.channel)}, and also in {others}"


def link(tx: Transaction, channel: int) -> None:
    tx.require_gm("link a channel")
    if len(linked(tx)) >= MAX_LINKS:
        raise Refusal(
            f"A campaign has at most {MAX_LINKS} links. Unlink one first. A whole category"
            " counts as one."
        )
    tx.undoable = False
    tx.put(Links(channels=(*linked(tx), channel)))
    tx.tell(
        f"{mention(tx.user)} links {channel_link(channel)} to {tx.state.name}. Whoever can use it"
        " will see all that the players see, and can play there. The board, cards and digests"
        f" stay in {channel_link(tx.channel)}."
    )


def unlink(tx: Transaction, channel: int, *, as_manager: bool) -> None:
    by = mention(tx.user)
    if not tx.is_gm(tx.user):
        if not as_manager:
            raise Refusal("Only that campaign's GMs or a server manager can unlink a channel.")
        by += ", as a server manager,"
    if not drop(tx, channel):
        raise Refusal(f"{channel_link(channel)} is no longer linked.")
    tx.tell(f"{by} unlinks {channel_link(channel)} from {tx.state.name}.")


def give_up(tx: Transaction, channel: int) -> None:
    """A thread or a linked channel has got a campaign of its own."""
    drop(tx, channel)
    tx.tell(
        f"{mention(tx.user)} gives {channel_link(channel)} a campaign of its own. Commands there"
        f" no longer reach {tx.state.name}, and secret rolls there go to that campaign's GMs."
    )


def lose(tx: Transaction, channel: int) -> None:
    if drop(tx, channel):
        tx.tell("A linked channel or category has been deleted, and its link with it.")


def drop(tx: Transaction, channel: int) -> bool:
    """False if it was not linked."""
    if channel not in linked(tx):
        return False
    tx.undoable = False
    tx.put(Links(channels=tuple(other for other in linked(tx) if other != channel)))
    return True


def linked_notice(view: View, user: int, key: int) -> Post:
    """For a channel that now plays in the campaign. Its footer tells it from any earlier one."""
    lines = (
        f"{mention(user)} has linked this channel to the campaign. Commands here and in its"
        " threads now act on it, and secret rolls go to its GMs.",
        f"Its board, cards and digests are in {channel_link(view.channel)}.",
        "A server manager can remove the link, with /campaign unlink.",
    )
    return Post(card=Card(title=view.state.name, lines=lines, footer=f"Link {key}"))


def unlinked_notice(view: View, user: int, key: int) -> Post:
    line = (
        f"{mention(user)} has unlinked this channel. Commands and buttons here no longer reach the"
        f" campaign, which goes on in {channel_link(view.channel)}."
    )
    return Post(card=Card(title=view.state.name, lines=(line,), footer=f"Unlink {key}"))

"""Moving a campaign to another channel of its server."""

from dataclasses import replace

from bot.campaign import links, schedule
from bot.common.cards import Card, Post, channel_link, mention
from bot.common.errors import Refusal
from bot.engine import approval
from bot.engine.approval import Proposal
from bot.engine.state import GMChannel
from bot.engine.transaction import Transaction


def move(tx: Transaction, to: int, *, start_id: int, was_lost: bool) -> None:
    tx.require_gm("move it")
    if (gm_channel := tx.maybe(GMChannel)) and gm_channel.channel == to:
        raise Refusal(
            "This channel is where that campaign's secrets are copied. Move it to one that the"
            " players may read."
        )
    tx.undoable = False
    links.drop(tx, to)
    # The new channel may still show the buttons of a campaign that was there before.
    tx.put(replace(tx.metadata, start_id=start_id))
    weekly = tx.schedule
    if was_lost and weekly.next_tick and weekly.next_tick <= tx.at:
        tx.put(schedule.running_from(weekly, tx.at))
    tx.tell(f"{mention(tx.user)} moves {tx.state.name} to {channel_link(to)}.")
    for proposal in tx.all(Proposal):
        approval.close_card(tx, proposal, f"Its new card is in {channel_link(to)}.")
        approval.issue(tx, proposal)


def farewell(name: str, to: int, start_id: int) -> Post:
    """For the channel that a campaign leaves. Its footer tells it from any earlier one."""
    line = f"The campaign has moved to {channel_link(to)}. The buttons above no longer work."
    return Post(card=Card(title=name, lines=(line,), footer=f"Move {start_id}"))

"""One of every kind of card, drawn by playing the sample campaigns with no Discord at all."""

from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from bot.campaign.board import board, openable
from bot.campaign.panels import panel
from bot.engine.approval import Proposal
from bot.engine.panels import HOME, Viewer
from bot.store import rows
from bot.table.samples import SAMPLES
from bot.table.script import steps
from cogs.samples.offline import USERS, Message, OfflineTable, offline_bot
from cogs.shared.rendering import control_mark, draw
from db import outbox

AFTERWARDS = """
GM /todo
GM /timeline
GM /time advance by: 1 week
GM /campaign status
GM /log
GM /gm secrets
GM /help
"""


async def sample_cards(database: Path) -> dict[str, Message]:
    """The first card of each kind, by the kind's name. The database is a throwaway one."""
    cards: dict[str, Message] = {}
    async with offline_bot(database) as bot:
        for channel, (game, sample) in enumerate(SAMPLES.items(), 1):
            table = OfflineTable(bot, channel)
            for step in steps(sample.earlier.rstrip() + sample.proposal.rstrip() + AFTERWARDS):
                command, answer = await table.play(step)
                if command and "embed" in answer:
                    cards.setdefault(f"answer to /{command}", answer)
                async for kind, card in _posts_and_panels(table, game):
                    cards.setdefault(kind, card)
            view = (await bot.store.campaign(channel)).public
            cards[f"board of {game}"] = draw(board(view), control_mark(panel=HOME)).message
    return cards


async def _posts_and_panels(table: OfflineTable, game: str) -> AsyncIterator[tuple[str, Any]]:
    store = table.bot.store
    campaign = await store.campaign(table.channel)
    while owed := await outbox.next_owed(store.database, table.channel):
        post = rows.POST.validate_json(owed.body)
        if post.asks:
            kind = campaign.get(Proposal, post.asks[0]).kind
        elif post.replaces is not None:
            kind = "decided proposal"
        else:
            kind = f"digest of {game}" if post.card.title else "news"
        yield kind, draw(post.card).message
        await outbox.finish(store.database, owed.id)
    for thing in openable(campaign):
        if not isinstance(thing, Proposal):
            card = panel(campaign, Viewer(campaign, USERS["GM"]), thing.id)
            yield f"panel of a {thing.kind}", draw(card, control_mark(panel=thing.id)).message

"""A GM's reactions to a proposal's card, and the buttons and private form that go with it."""

import logging
from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands

from bot.campaign import approval
from bot.campaign.approval import REACTIONS, GMForm, Proposal, Stale, Verdict
from bot.campaign.records import Thing
from bot.campaign.road import Deed
from bot.client import Gadgeteer
from bot.rules.errors import Refusal
from cogs.kit import Ask
from cogs.kit.acting import act, as_gm, post_now
from cogs.kit.answer import UNDELIVERED
from cogs.kit.buttons import Box, answers, button, open_form
from db import outbox
from db.campaigns import Replay
from db.outbox import CardRow

log = logging.getLogger(__name__)

CONFLICT = "The GMs' reactions disagree. Remove the wrong one, or react again."


def _bare(emoji: object) -> str:
    """Discord sends some emoji with a variation selector, and some without."""
    return str(emoji).replace("\ufe0f", "")


VERDICTS = {_bare(emoji): verdict for emoji, verdict in REACTIONS.items()}


class Approval(commands.Cog):
    def __init__(self, bot: Gadgeteer) -> None:
        self.bot = bot
        self.store = bot.store

    @commands.Cog.listener()
    async def on_raw_reaction_add(self, reaction: discord.RawReactionActionEvent) -> None:
        if card := await self._card_for_gm(reaction):
            await self._decide(card, reaction.user_id, VERDICTS[_bare(reaction.emoji)])

    @commands.Cog.listener()
    async def on_raw_reaction_remove(self, reaction: discord.RawReactionActionEvent) -> None:
        if card := await self._card_for_gm(reaction):
            await self._catch_up(card)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Count the reactions that were made while the bot was away."""
        for card in await outbox.cards(self.store.database):
            await self._catch_up(card)

    async def _card_for_gm(self, reaction: discord.RawReactionActionEvent) -> CardRow | None:
        if reaction.channel_id not in self.store.known or _bare(reaction.emoji) not in VERDICTS:
            return None
        if not (await self.store.campaign(reaction.channel_id)).is_gm(reaction.user_id):
            return None
        return await outbox.card_on(self.store.database, reaction.message_id)

    async def _catch_up(self, card: CardRow) -> None:
        try:
            verdicts = await self._verdicts(card)
        except UNDELIVERED as error:
            log.warning("Cannot read the card %s (%s)", card.message, type(error).__name__)
            return
        if len(verdicts) == 1:
            ((verdict, gm),) = verdicts.items()
            await self._decide(card, gm, verdict)
        elif verdicts:
            await self._hold(card, CONFLICT)

    async def _verdicts(self, card: CardRow) -> dict[Verdict, int]:
        """Each verdict that a GM has put on the card, and one GM who did."""
        campaign = await self.store.campaign(card.campaign)
        message = await self.bot.get_partial_messageable(card.campaign).fetch_message(card.message)
        verdicts = {}
        for reaction in message.reactions:
            if (verdict := VERDICTS.get(_bare(reaction.emoji))) and reaction.count > reaction.me:
                kinds = [None, *[discord.ReactionType.burst] * bool(reaction.burst_count)]
                for kind in kinds:
                    async for user in reaction.users(type=kind):
                        if campaign.is_gm(user.id):
                            verdicts[verdict] = user.id
        return verdicts

    async def _decide(self, card: CardRow, gm: int, verdict: Verdict) -> None:
        deed = partial(approval.decide, id=card.proposal, version=card.version, verdict=verdict)
        try:
            await self._act(card, deed, f"verdict {card.version}", gm)
        except Stale:
            pass
        except Refusal as refusal:
            await self._hold(card, f"{refusal} Then react again.")

    async def _hold(self, card: CardRow, why: str) -> None:
        deed = partial(approval.hold, id=card.proposal, version=card.version, why=why)
        with suppress(Stale):
            await self._act(card, deed, f"hold {card.version} {why}", 0)

    async def _act(self, card: CardRow, deed: Deed[None], key: str, user: int) -> None:
        with suppress(Replay):
            now = discord.utils.utcnow()
            played = await self.store.act(
                card.campaign, deed, key=key, user=user, at=now, announce=True
            )
            post_now(self.bot, played)


@button("approval.decide")
async def decide(ask: Ask, id: int, version: int, verdict: str) -> None:
    await act(ask, lambda a: approval.decide(a, id, version, Verdict(verdict)))


@button("approval.withdraw")
async def withdraw(ask: Ask, id: int) -> None:
    await act(ask, lambda a: approval.withdraw(a, id))


@button("approval.terms")
async def open_terms(ask: Ask, id: int) -> None:
    campaign = await as_gm(ask, "set terms")
    thing = campaign.get(Thing, id)
    form = approval.gm_form(campaign, thing)
    renews = " A change posts a new card." * isinstance(thing, Proposal)
    boxes = (
        (form.terms, "terms", "Terms", f"Edit what follows each colon.{renews}"),
        (form.note, "note", "Note", "The players will see it."),
        (form.secrets, "secrets", "Secrets", "Only GMs ever see these."),
    )
    await open_form(
        ask,
        f"Terms: {thing.name}",
        "approval.set_terms",
        (id,),
        [
            Box(key, label, text, True, hint=hint)
            for text, key, label, hint in boxes
            if text is not None
        ],
    )


@button("approval.set_terms")
async def set_terms(ask: Ask, id: int) -> None:
    form = GMForm(*map(answers(ask).get, GMForm._fields))
    await act(ask, lambda a: approval.set_terms(a, id, form), private=True)


async def setup(bot: Gadgeteer) -> None:
    await bot.add_cog(Approval(bot))

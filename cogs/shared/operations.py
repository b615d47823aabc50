"""From an interaction to the pipeline, and back: one operation, then one answer."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from hashlib import sha256
from itertools import starmap
from typing import Any, TypeVar

import discord

from bot.campaign.bans import refuse_banned
from bot.campaign.panels import thing_card
from bot.campaign.pipeline import Operation, OperationResult
from bot.campaign.rehearsals import rehearse
from bot.campaign.verbs import CampaignVerb
from bot.client import Gadgeteer
from bot.common.cards import Button, Card, Tone, channel_link, section
from bot.common.errors import NoCampaign, Refusal
from bot.engine.approval import Proposal, gm_card
from bot.engine.panels import HOME
from bot.engine.records import Record, Thing
from bot.engine.state import CampaignState, GMChannel
from bot.engine.transaction import Transaction
from bot.engine.views import GMView, N, PublicView, ThingView, View
from bot.store.receipts import Receipt
from bot.store.store import NO_CAMPAIGN, destination
from cogs.shared import Interaction, parts_sent
from cogs.shared.places import campaign_here, is_for, is_linked
from cogs.shared.responses import (
    Rehearsed,
    auto_defer,
    overview,
    progress,
    reply,
    require_answerable,
)
from db import retention

T = TypeVar("T")
Drawing = Callable[[ThingView, Any], Card]


OPEN_TO_THE_BANNED = ("campaign add-gm", "campaign remove-gm")
"""A GM who bans the server's managers, and then vanishes, must still be replaceable."""


def campaign_id(interaction: Interaction) -> int:
    if (id := campaign_here(interaction)) is None:
        raise NoCampaign(*NO_CAMPAIGN)
    return id


async def gm_view(interaction: Interaction) -> GMView:
    """The campaign, secrets and all. What is drawn from it must go to a GM, in private."""
    store, id = interaction.client.store, campaign_id(interaction)
    if (campaign := store.cached(id)) is None:
        async with auto_defer(interaction):
            campaign = await store.campaign(id)
    _refuse_old_button(interaction, campaign)
    return campaign


async def public_view(interaction: Interaction) -> PublicView:
    """The campaign as the players know it."""
    return (await gm_view(interaction)).public


async def maybe_public_view(interaction: Interaction) -> PublicView | None:
    """For commands that also work without a campaign."""
    return None if campaign_here(interaction) is None else await public_view(interaction)


async def as_gm(interaction: Interaction, to: str) -> GMView:
    campaign = await gm_view(interaction)
    campaign.require_gm_in(interaction.user.id, to)
    return campaign


async def show(
    interaction: Interaction, kind: type[N], name: str | int, card: Callable[[ThingView, N], Card]
) -> None:
    """A thing's card: in public, unless the thing is hidden and a GM has asked."""
    campaign = await gm_view(interaction)
    thing = campaign.seen_by(interaction.user.id).find(kind, name)
    await reply(interaction, await _draw(interaction, card, campaign, thing), private=thing.hidden)


class Repeated(Exception):
    """The user has sent again a command that worked, but whose answer they never got."""

    def __init__(self, interaction_id: int, first: Card) -> None:
        self.question = Card(
            title="Do that again?",
            lines=("You sent the same thing before, and it worked, but my answer was lost.",),
            sections=(section("What it did", first.lines),),
            footer="Nothing more happens unless you press the button.",
            tone=Tone.WAITING,
            buttons=(Button("Do it again", CampaignVerb.RECEIPT_REPEAT, (interaction_id,)),),
        )


async def perform(
    interaction: Interaction,
    operation: Operation[T],
    *,
    announce: bool = False,
    bulky: bool = False,
) -> OperationResult[T]:
    """Commit one operation. Its posts go out once the handler has answered."""
    announce, away = announce or progress(interaction).private, is_linked(interaction)

    def checked(tx: Transaction) -> T:
        tx.in_linked_channel = away
        _refuse_old_button(interaction, tx)
        if not (interaction.command and interaction.command.qualified_name in OPEN_TO_THE_BANNED):
            refuse_banned(tx, tx.user)
        return operation(tx)

    async def repeat(press: Interaction) -> None:
        progress(press).repeats = _digest(interaction)
        await report(
            press, await perform(press, operation, announce=announce, bulky=bulky), private=announce
        )

    if progress(interaction).rehearsing:
        rehearse(await gm_view(interaction), interaction.user.id, checked)
        raise Rehearsed
    async with auto_defer(interaction):
        done = await interaction.client.store.act(
            campaign_id(interaction),
            checked,
            **context(interaction, private=announce, repeat=repeat),
            announce=announce or (away and await _in_gm_channel(interaction)),
            bulky=bulky,
        )
        post_after_answering(interaction, done)
        if away:
            progress(interaction).posted_in = await _where_posts_went(interaction, done)
    return done


async def _in_gm_channel(interaction: Interaction) -> bool:
    """A public answer there reaches no player."""
    campaign = await interaction.client.store.campaign(campaign_id(interaction))
    here = interaction.channel_id, getattr(interaction.channel, "parent_id", None)
    return (gm_channel := campaign.maybe(GMChannel)) is not None and gm_channel.channel in here


async def _where_posts_went(interaction: Interaction, done: OperationResult[Any]) -> str | None:
    """A last line for an answer in a linked channel, where the campaign's posts are not seen."""
    home, database = done.campaign.channel, interaction.client.store.database
    cached = interaction.guild and interaction.guild.get_channel(home)
    if not cached and (place := await retention.place(database, home)) and place.gone_since:
        return (
            "The campaign's own channel is gone, so its posts are waiting, and it will be deleted"
            " unless a GM gives it a new one with /campaign move."
        )
    return f"Posted in {channel_link(home)}." if any(not p.secret for p in done.posts) else None


async def act(
    interaction: Interaction,
    operation: Operation[object],
    *,
    card: Drawing | None = None,
    private: bool = False,
) -> None:
    """Commit one operation and say what happened, above `card` if it returns a thing.

    Discord shows anyone the options of a command that was answered in public. So a command with
    secret options is `private`, and whatever players may know of it is posted apart.
    """
    await report(
        interaction,
        await perform(interaction, operation, announce=private),
        card=card,
        private=private,
    )


async def act_on(
    interaction: Interaction,
    kind: type[N],
    name: str | int,
    operation: Callable[[Transaction, N], object],
    *,
    card: Drawing | None = None,
    private: bool = False,
) -> None:
    """`act`, on a thing that the user has named and may know of."""
    await act(
        interaction, lambda tx: operation(tx, tx.seen.find(kind, name)), card=card, private=private
    )


async def report(
    interaction: Interaction,
    done: OperationResult[Any],
    *,
    card: Drawing | None = None,
    private: bool = False,
) -> None:
    if is_linked(interaction):  # An undo, say, has not come through `perform`.
        progress(interaction).posted_in = await _where_posts_went(interaction, done)
    campaign, news = done.campaign, done.news
    private = private or not news.lines or progress(interaction).private
    view = campaign.seen_by(interaction.user.id) if private else campaign.public
    thing = view.maybe(Thing, done.result.id) if isinstance(done.result, Thing) else None
    if private:
        news = _private_news(done, view)
    if (state := progress(interaction)).panel is not None:
        news = replace(news, buttons=done.news.buttons)
        if state.panel == HOME and thing and view.catalog.card_of(thing):
            state.panel = thing.id
        if thing and state.panel == thing.id:
            thing = None  # The panel shows it.
    if isinstance(thing, Proposal):
        news = _with_whom_it_awaits(interaction, campaign.public, thing, news)
    elif thing and card:
        drawn = await _draw(interaction, card, campaign, thing)
        news = replace(drawn, lines=(*news.lines, *drawn.lines), pings=news.pings)
    elif thing and thing.under_way and (line := view.progress(thing)):
        news = replace(news, lines=(*news.lines, line))
    await reply(interaction, news, private=private)


async def _draw(interaction: Interaction, card: Drawing, campaign: GMView, thing: Thing) -> Card:
    # One due date takes a timetable of all the campaign's work.
    return await overview(interaction, campaign, lambda view: thing_card(view, thing, card))


def _with_whom_it_awaits(
    interaction: Interaction, view: PublicView, proposal: Proposal, news: Card
) -> Card:
    if proposal.returned:
        line = f"It was returned, and awaits changes from {view.who(proposal.proposer)}."
    elif view.is_gm(interaction.user.id):
        card = gm_card(view, proposal)
        return replace(card, lines=(*news.lines, *card.lines), pings=news.pings)
    else:
        here = interaction.channel_id == view.channel
        where = "" if here or is_linked(interaction) else f" in {channel_link(view.channel)}"
        line = f"Its card{where} awaits a GM's reaction."
    return replace(news, lines=(*news.lines, line))


def context(
    interaction: Interaction,
    *,
    private: bool = False,
    repeat: Callable[[Interaction], Awaitable[None]] | None = None,
) -> dict[str, Any]:
    """What the store needs of an interaction. Without `repeat`, sending it twice is safe."""
    now, receipts = discord.utils.utcnow(), interaction.client.store.receipts

    async def before_commit(done: OperationResult[Any]) -> Receipt:
        await require_answerable(interaction)
        receipt = _receipt(interaction, done, private)
        unasked = repeat and not progress(interaction).repeats
        if unasked and (earlier := receipts.repeated_by(interaction.id, receipt, now)):
            receipts.unanswered[earlier].repeat = repeat
            raise Repeated(earlier, receipts.unanswered[earlier].receipt.card)
        return receipt

    return {
        "key": str(interaction.id),
        "user": interaction.user.id,
        "at": now,
        "before_commit": before_commit,
    }


def post_after_answering(interaction: Interaction, done: OperationResult[Any]) -> None:
    if any(starmap(_changes_readers, done.changes)):
        interaction.client.dispatch("readers_changed", done.campaign.channel)
    if (done.posts or done.changes_board) and (handler := asyncio.current_task()):
        handler.add_done_callback(lambda _: post_now(interaction.client, done))


def _changes_readers(old: Record | None, new: Record | None) -> bool:
    """Whether a secret that is on its way to the GM channel must be checked again."""
    if isinstance(new, CampaignState):
        return not isinstance(old, CampaignState) or old.gms != new.gms
    return isinstance(old, GMChannel)


def post_now(bot: Gadgeteer, done: OperationResult[Any]) -> None:
    if channels := {destination(done.campaign, post) for post in done.posts}:
        bot.dispatch("posts_owed", channels)
    if done.changes_board:
        bot.dispatch("board_changed", done.campaign.channel)


def _receipt(interaction: Interaction, done: OperationResult[Any], private: bool) -> Receipt:
    card, view = done.news, done.campaign.seen_by(interaction.user.id)
    if private := private or not card.lines:
        tone = Tone.SECRET if view.sees_hidden else Tone.PLAIN
        card = replace(_private_news(done, view), tone=tone)
    command = progress(interaction).repeats or _digest(interaction)
    channel = done.campaign.channel
    return Receipt(
        user=interaction.user.id,
        channel=interaction.channel_id or channel,
        campaign=channel,
        command=command,
        private=private,
        card=card,
    )


def _digest(interaction: Interaction) -> str:
    """Of what the user chose and typed, in whatever order they did."""
    keys = ("name", "custom_id", "value", "values")
    sent = sorted(repr([part.get(key) for key in keys]) for part in parts_sent(interaction.data))
    return sha256(repr(sent).encode()).hexdigest()[:24]


def _private_news(done: OperationResult[Any], view: View) -> Card:
    events = [event for event in done.own_events if view.sees_hidden or not event.secret]
    lines = [view.word(event) for event in events if event.is_news]
    if len(done.events) > len(done.own_events):
        lines.append(view.word(done.events[-1]))
    return Card(
        lines=tuple(lines or [view.word(event) for event in events] or ["Nothing has changed."])
    )


def _refuse_old_button(interaction: Interaction, campaign: GMView) -> None:
    older = interaction.message and interaction.message.id < campaign.metadata.start_id
    if older or not is_for(interaction, campaign.channel):
        progress(interaction).panel = None  # Its id would mean another thing in this campaign.
        raise Refusal(
            "That button belongs to an earlier campaign. /todo shows what is waiting now."
        )

"""Answering a command whose request may have to wait: for consent, or for its own confirmation."""

from collections.abc import Callable
from dataclasses import replace

from bot.campaign.pipeline import Operation
from bot.common.cards import Card, Tone
from bot.common.wording import sentence
from bot.engine import consent
from bot.engine.consent import Request
from bot.engine.transaction import Transaction
from bot.engine.views import N
from cogs.shared import Interaction
from cogs.shared.operations import Drawing, perform, report
from cogs.shared.responses import reply


async def act_or_request(
    interaction: Interaction, operation: Operation[object], *, card: Drawing | None = None
) -> None:
    """Like `act`, for an operation that may return a stored request."""
    done = await perform(interaction, operation)
    request = done.result
    if isinstance(request, Request) and request.confirming:
        terms = request.terms(done.campaign.public)
        question = Card(
            title=f"{sentence(terms.what)}?",
            lines=(f"{terms.detail} Only a GM could put it right.".lstrip(),),
            tone=Tone.WAITING,
            buttons=(
                consent.agree_button(request, terms, f"Confirm: {terms.what}"),
                consent.withdraw_button(request, "Cancel"),
            ),
        )
        await reply(interaction, question, private=True)
        return
    if isinstance(request, Request):
        buttons = (*done.news.buttons, consent.withdraw_button(request, "Withdraw"))
        done = replace(done, news=replace(done.news, buttons=buttons))
    await report(interaction, done, card=card)


async def seek_on(
    interaction: Interaction,
    kind: type[N],
    name: str | int,
    request: Callable[[Transaction, N], Request],
    *,
    card: Drawing | None = None,
) -> None:
    """Make a request about a thing that the user has named and may know of."""
    await act_or_request(
        interaction, lambda tx: consent.seek(tx, request(tx, tx.seen.find(kind, name))), card=card
    )

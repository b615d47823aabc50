"""The buttons of proposals and requests."""

from bot.common.cards import Card
from bot.common.errors import Refusal
from bot.engine import approval, consent
from bot.engine.approval import Proposal, Verdict
from bot.engine.verbs import ApprovalVerb
from bot.runtime.controls import Controls
from cogs.shared import Interaction
from cogs.shared.operations import act, perform, public_view, report
from cogs.shared.responses import progress, turn_page


async def decide(interaction: Interaction, id: int, version: int, verdict: str) -> None:
    try:
        await act(interaction, lambda tx: approval.decide(tx, id, version, Verdict(verdict)))
    except Refusal:
        # Its panel has its present terms, and whatever would let a GM decide.
        if (await public_view(interaction)).maybe(Proposal, id):
            progress(interaction).panel = id
        raise


async def withdraw(interaction: Interaction, id: int) -> None:
    await act(interaction, lambda tx: approval.withdraw(tx, id))


async def agree(interaction: Interaction, id: int, shown: int) -> None:
    await act(interaction, lambda tx: consent.agree(tx, id, shown))


async def decline(interaction: Interaction, id: int) -> None:
    await act(interaction, lambda tx: consent.decline(tx, id))


async def withdraw_request(interaction: Interaction, id: int) -> None:
    done = await perform(interaction, lambda tx: consent.withdraw(tx, id))
    if done.events:
        await report(interaction, done)
    else:
        await turn_page(interaction, Card(lines=("Cancelled. Nothing has changed.",)))


CONTROLS: Controls = {
    ApprovalVerb.DECIDE: decide,
    ApprovalVerb.WITHDRAW: withdraw,
    ApprovalVerb.CONSENT_AGREE: agree,
    ApprovalVerb.CONSENT_DECLINE: decline,
    ApprovalVerb.CONSENT_WITHDRAW: withdraw_request,
}

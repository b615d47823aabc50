"""Finding out what would be refused, on a transaction that is thrown away."""

from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from pydantic import ValidationError

from bot.common.cards import Button, Card
from bot.common.errors import Refusal
from bot.engine import approval
from bot.engine.approval import Proposal, Verdict
from bot.engine.transaction import Context, RandomSources, Transaction
from bot.engine.verbs import ApprovalVerb
from bot.engine.views import GMView

_ANY_TIME = datetime(2000, 1, 1, tzinfo=UTC)


def rehearsal(campaign: GMView, user: int) -> Transaction:
    return Transaction(campaign, Context(user=user, at=_ANY_TIME, dice=RandomSources.spare()))


def rehearse(campaign: GMView, user: int, operation: Callable[[Transaction], object]) -> None:
    """Raise whatever the operation would."""
    if isinstance(steps := operation(rehearsal(campaign, user)), Generator):
        for _ in steps:
            pass


def with_honest_approvals(card: Card, campaign: GMView, gm: int) -> Card:
    """A proposal that cannot be approved as it stands has the reason, and its Terms, instead."""
    lines, buttons = list(card.lines), []
    for button in card.buttons:
        proposal = _approved_by(button, campaign)
        if proposal and (reason := _obstacle(campaign, gm, proposal)):
            if str(reason) not in lines:  # It is there if an approval was just refused.
                lines.append(f"{proposal.name} cannot be approved yet. {reason}")
            buttons.append(approval.terms_button(proposal, f"Terms: {proposal.name}"))
        else:
            buttons.append(button)
    return replace(card, lines=tuple(lines), buttons=tuple(buttons))


def _approved_by(button: Button, campaign: GMView) -> Proposal | None:
    approves = button.verb == ApprovalVerb.DECIDE and button.args[-1] == Verdict.APPROVED
    return campaign.maybe(Proposal, int(button.args[0])) if approves else None


def _obstacle(campaign: GMView, gm: int, proposal: Proposal) -> Refusal | None:
    with suppress(ValidationError):  # The approval itself says which figure is out of range.
        try:
            approval.decide(
                rehearsal(campaign, gm), proposal.id, proposal.version, Verdict.APPROVED
            )
        except Refusal as refusal:
            return refusal
    return None

"""What every kind of proposal keeps, when it is made again and when it is approved."""

from dataclasses import replace
from typing import TypedDict

from bot.engine import approval
from bot.engine.approval import P, Proposal
from bot.engine.transaction import Transaction


class Identity(TypedDict):
    id: int
    name: str
    hidden: bool
    rival: bool


def identity(asked: Proposal) -> Identity:
    """The fields that a new thing takes from its proposal."""
    return Identity(id=asked.id, name=asked.name, hidden=asked.hidden, rival=asked.rival)


def submit(tx: Transaction, asked: P) -> P:
    """Put it to the GMs. If it replaces one that they marked as a rival's, it is one too."""
    old = approval.earlier(tx, type(asked), asked.name)
    return approval.submit(tx, replace(asked, rival=old.rival) if old else asked)

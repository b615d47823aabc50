"""Proposing an invention."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, ClassVar

from bot.common.cards import Section, section
from bot.common.errors import Refusal
from bot.common.names import clean
from bot.engine import approval
from bot.engine.characters import Character, require_owner, require_same_side
from bot.engine.fields import CharacterId, Text, value
from bot.engine.transaction import Transaction
from bot.engine.views import PublicView, View
from bot.engine.work import Shift
from bot.games.gurps.characters import stats
from bot.games.inventing_4e import description, plans, working
from bot.games.inventing_4e.invention import Invention, Step
from bot.games.inventing_4e.terms import Terms


@value
class CraftProposal(approval.Proposal):
    kind: ClassVar[str] = "craft proposal"
    title: ClassVar[str] = "Invention"

    pitch: Text
    terms: Terms
    lead: CharacterId


def propose(
    tx: Transaction, name: str, pitch: str, lead: Character, given: Mapping[str, Any]
) -> CraftProposal | Invention:
    """`given` has terms by name. A hidden character's invention is hidden, and needs no card."""
    require_owner(tx, lead, "propose for that character")
    if not clean(pitch):
        raise Refusal("Say how it works, so that the GM can judge it.")
    terms, own = settled_terms(tx, name, lead, given), stats(lead).inventor
    allowed = earlier.inventor if (earlier := _earlier_terms(tx, name, lead)) else own
    if terms.inventor.rank > max(own.rank, allowed.rank) and not tx.is_gm(tx.user):
        raise Refusal(f"{lead.name} is no {terms.inventor.advantage}. Their panel sets that.")
    if terms.out_of_reach:
        raise Refusal(f"That cannot be invented: {terms.out_of_reach}.")
    asked = CraftProposal(
        name=tx.new_name(Invention, name, hidden=lead.hidden),
        hidden=lead.hidden,
        rival=lead.rival,
        pitch=clean(pitch),
        terms=terms,
        lead=lead.id,
    )
    require_same_side(asked, lead)
    if not asked.hidden:
        return approval.submit(tx, asked)
    asked = replace(asked, id=tx.new_id(hidden=True))
    tx.tell(f"{asked.name} begins in secret.", asked, lead)
    return working.follow_on(tx, tx.put(as_invention(tx, asked)))


def settled_terms(view: View, name: str | None, lead: Character, given: Mapping[str, Any]) -> Terms:
    """What proposing would ask for. Proposing again must not wipe what the GM has set."""
    if name and (earlier := _earlier_terms(view, name, lead)):
        return replace(earlier, **given)
    return Terms(**{"inventor": stats(lead).inventor, **given})


def _earlier_terms(view: View, name: str, lead: Character) -> Terms | None:
    old = approval.earlier(view, CraftProposal, name)
    return old.terms if old and old.lead == lead.id else None


def as_invention(view: View, asked: CraftProposal) -> Invention:
    return Invention(
        **approval.identity(asked),
        pitch=asked.pitch,
        terms=asked.terms,
        leaders=(asked.lead,),
        team=(Shift(character=asked.lead),),
        began=view.now,
    )


def enact(asked: CraftProposal, tx: Transaction) -> None:
    tx.new_name(Invention, asked.name)
    invention = tx.put(as_invention(tx, asked))
    if why := plans.obstacle(tx, invention):
        raise Refusal(f"{asked.name} cannot begin: {why}. Change its terms first.")
    if working.follow_on(tx, invention).step is Step.CONCEPT:
        lead = invention.lead(tx)
        tx.tell(f"{lead.name} starts on a concept for {asked.name}.", invention, lead)


def describe(asked: CraftProposal, view: PublicView) -> Iterator[Section]:
    invention = as_invention(view, asked)
    why = plans.obstacle(view, invention)
    yield section("Pitch", [asked.pitch])
    yield section(
        "Terms",
        [
            f"{description.summary(asked.terms)} Led by {invention.lead(view).name}.",
            description.caution(asked.terms),
            why and f"It cannot begin: {why}.",
        ],
    )
    yield from description.steps(view, invention)

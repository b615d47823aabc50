"""The one approval: a player proposes, the card shows the terms, and a GM's reaction decides."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import field, replace
from enum import StrEnum
from typing import ClassVar, TypedDict, TypeVar

from bot.common.cards import Button, Card, Post, Section, Tone, Verb, mention, section, verbatim
from bot.common.errors import Refusal
from bot.common.names import fold
from bot.common.users import FORGOTTEN, NOBODY
from bot.engine import figures, shares
from bot.engine.decisions import Decision
from bot.engine.events import ROUTINE
from bot.engine.fields import Id, Text, UserId, unchecked, value
from bot.engine.game import ProposalHandlers, RecordType
from bot.engine.panels import Viewer
from bot.engine.records import Secret, Thing
from bot.engine.references import references, texts
from bot.engine.stale import require_fresh, stamp
from bot.engine.transaction import Transaction
from bot.engine.verbs import ApprovalVerb
from bot.engine.views import GMView, PublicView, View, remembered_of


class Verdict(StrEnum):
    APPROVED = "approved"
    VETOED = "vetoed"
    RETURNED = "returned"


REACTIONS = {"✅": Verdict.APPROVED, "❌": Verdict.VETOED, "✏️": Verdict.RETURNED}
MOST_AMENDMENTS = 30
NOTE = "note"
"""The key of the GM's form that has a proposal's note."""


@value
class Proposal(Thing):
    """A subclass holds what is asked for, and is declared with `proposal_type`.

    If it has a field named `terms`, the GM's forms edit that value's figures.
    """

    noun: ClassVar[str] = "proposal"
    most: ClassVar[int] = 100
    borrows_name: ClassVar[bool] = True
    needs_approval: ClassVar[bool] = True
    title: ClassVar[str] = "Proposal"

    proposer: UserId = NOBODY
    version: Id = 0
    """Never used twice, so a reaction to an earlier card cannot decide a later one."""
    returned: bool = False
    note: Text = ""
    shown: tuple[Id, ...] = field(default=(), compare=False)
    """The stamp of each line of its card, so that an approval does nothing that was not shown."""
    amendments: tuple[str, ...] = field(default=(), compare=False)
    """The GMs' changes that its card lists."""
    amended_in: Id = field(default=0, compare=False)
    """The log entry of the last of them."""

    @property
    def overwrites(self) -> bool:
        """Whether approving it replaces figures that play may have changed since."""
        return False

    @property
    def asks_for(self) -> str:
        return self.name


P = TypeVar("P", bound=Proposal)


class Identity(TypedDict):
    id: int
    name: str
    hidden: bool
    rival: bool


def identity(asked: Proposal) -> Identity:
    """The fields that a new thing takes from its proposal."""
    return Identity(id=asked.id, name=asked.name, hidden=asked.hidden, rival=asked.rival)


def proposal_type(
    record: type[P],
    *,
    describe: Callable[[P, PublicView], Iterable[Section]],
    enact: Callable[[P, Transaction], object],
    edit: Verb | None = None,
    secrets: type[Secret] | None = None,
) -> RecordType[P]:
    """A kind of proposal, which gets the card, the reactions and the GM's form."""
    return RecordType(
        record,
        proposal=ProposalHandlers(describe, enact, edit),
        secrets=secrets,
        decisions=_decisions,
        on_override=_store_override,
    )


def _store_override(new: Proposal, old: Proposal, tx: Transaction) -> Proposal:
    return tx.put(new) if old.returned else revise(tx, old, new)


@remembered_of
def describe(view: PublicView, proposal: Proposal) -> tuple[Section, ...]:
    return tuple(_handlers(view, proposal).describe(proposal, view))


def _handlers(view: View, proposal: P) -> ProposalHandlers[P]:
    handlers = view.catalog.type_of(proposal).proposal
    assert handlers  # The catalog holds no proposal without them.
    return handlers


def earlier(view: View, kind: type[P], name: str) -> P | None:
    """The proposal that a new one of this name would replace."""
    return next((old for old in view.public.all(kind) if fold(old.name) == fold(name)), None)


def submit(tx: Transaction, proposal: P) -> P:
    """Put a proposal to the GMs. It replaces the user's earlier one of that kind and name."""
    if old := earlier(tx, type(proposal), proposal.name):
        same = replace(proposal, id=old.id, proposer=old.proposer, version=old.version)
        return revise(tx, old, replace(same, note=old.note, rival=old.rival or same.rival))
    _make_room(tx)
    proposers = [waiting.proposer for waiting in tx.all(Proposal)]
    shares.require_room(tx, proposers, Proposal.most, "proposal")
    proposal = unchecked(proposal, id=tx.new_id(), proposer=tx.user)
    proposal = issue(tx, proposal, ping=True)
    text = f"{mention(tx.user)} proposes {proposal.asks_for}."
    tx.tell(text, *_concerned(tx, proposal), kind=ROUTINE)
    return proposal


def _concerned(tx: Transaction, proposal: Proposal) -> list[Thing]:
    """A proposal and the things that it would change, so that their logs have it too."""
    things = (tx.maybe(Thing, id) for kind, id in references(proposal) if kind != "user")
    return [proposal, *(thing for thing in things if thing and not thing.hidden)]


def _make_room(tx: Transaction) -> None:
    """What a forgotten user proposed is in nobody's share, so it gives way in a full campaign."""
    waiting = tx.all(Proposal)
    orphan = next((proposal for proposal in waiting if proposal.proposer == NOBODY), None)
    if orphan and len(waiting) >= Proposal.most:
        close_card(tx, orphan, "Withdrawn, since its proposer has left.")
        tx.discard(orphan)
        tx.tell(f"{orphan.name} is withdrawn to make room.", *_concerned(tx, orphan), kind=ROUTINE)


def lapse(tx: Transaction, proposal: Proposal, why: str) -> None:
    """Withdraw a proposal that no longer makes sense. `why` follows "since"."""
    close_card(tx, proposal, f"Withdrawn, since {why}.")
    tx.discard(proposal)
    tx.tell(f"The proposal {proposal.name} is withdrawn, since {why}.", *_concerned(tx, proposal))


def revise(tx: Transaction, old: Proposal, new: P) -> P:
    """Change a proposal. Its card no longer counts, and a new one is posted."""
    require_proposer(tx, tx.user, old)
    if new == old and not old.returned:
        return tx.get(type(new), old.id)
    close_card(tx, old, "Replaced by a newer card.")
    changes = "; ".join(_tell_changes(tx, old, new))
    new = replace(new, returned=False)
    return issue(tx, new, changes, *_altered(tx.public, old, new), ping=old.returned)


def _altered(view: PublicView, old: Proposal, new: Proposal) -> list[str]:
    """Where to look on the new card, since a design or a pitch is no figure."""
    headings = dict.fromkeys(line.partition(":")[0] for line in _not_shown(view, old, new))
    return [f"These differ: {'; '.join(headings)}."] if headings else []


def amend(tx: Transaction, old: Proposal, new: P) -> P:
    """A GM's change. Those made with nothing else between them share one card."""
    latest = tx.metadata.public_entries
    shared = old.amended_in == latest
    if not shared:
        close_card(tx, old, "Replaced by a newer card.")
    changes = (*(old.amendments if shared else ()), *_tell_changes(tx, old, new))[-MOST_AMENDMENTS:]
    issued = issue(tx, new, "; ".join(changes), over=old.version if shared else None)
    return tx.put(replace(issued, amendments=changes, amended_in=latest + 1))


def _tell_changes(tx: Transaction, old: Proposal, new: Proposal) -> list[str]:
    text = f"{mention(tx.user)} changes the proposal {new.name}."
    tx.tell(text, *_concerned(tx, new), kind=ROUTINE)
    return figures.differences(old, replace(new, note=old.note))


def withdraw(tx: Transaction, id: int) -> None:
    proposal = tx.seen.get(Proposal, id)
    require_proposer(tx, tx.user, proposal)
    close_card(tx, proposal, "Withdrawn.")
    tx.discard(proposal)
    tx.tell(f"{mention(tx.user)} withdraws {proposal.name}.", *_concerned(tx, proposal))


def decide(tx: Transaction, id: int, version: int, verdict: Verdict) -> Proposal | None:
    """Returns the proposal if its card was out of date, and so it has a new one to decide on."""
    tx.require_gm("decide a proposal")
    proposal = _pending(tx, id, version)
    if verdict is Verdict.APPROVED and (unseen := _not_shown(tx.public, proposal, proposal)):
        return _renew(tx, proposal, unseen)
    ruling = f"{verdict} by {mention(tx.user)}"
    if verdict is not Verdict.VETOED:
        shares.restore_pings(tx, proposal.proposer)
    if verdict is Verdict.APPROVED:
        close_card(tx, proposal, f"✅ Approved by {mention(tx.user)}.", Tone.GOOD)
        tx.drop(proposal)
        tx.tell(f"{proposal.name} is {ruling}.", *_concerned(tx, proposal))
        _handlers(tx, proposal).enact(proposal, tx)
    elif verdict is Verdict.VETOED:
        close_card(tx, proposal, f"❌ Vetoed by {mention(tx.user)}.", Tone.BAD)
        tx.discard(proposal)
        _tell_proposer(tx, proposal, f"{proposal.name} is {ruling}.")
    else:
        close_card(tx, proposal, f"✏️ Returned by {mention(tx.user)}.", Tone.WAITING)
        tx.put(replace(proposal, returned=True))
        tx.tell(f"{proposal.name} is {ruling}.", *_concerned(tx, proposal))
    return None


def _tell_proposer(tx: Transaction, proposal: Proposal, text: str) -> None:
    """Only a post of its own can ping someone who has nothing to decide."""
    if proposal.proposer in (NOBODY, tx.user):
        tx.tell(text, *_concerned(tx, proposal))
        return
    tx.tell(text, *_concerned(tx, proposal), kind=ROUTINE)
    note = section("GM's note", [verbatim(proposal.note)])
    card = Card(lines=(text,), sections=(note,), tone=Tone.BAD, pings=(proposal.proposer,))
    tx.posts.append(Post(card=card))


def _lines(view: PublicView, proposal: Proposal) -> list[str]:
    return [f"{part.heading}: {line}" for part in describe(view, proposal) for line in part.lines]


def _not_shown(view: PublicView, old: Proposal, new: Proposal) -> list[str]:
    """What a card drawn now for `new` would say, and the card of `old` does not."""
    if not (old.shown or old.overwrites):
        return []  # Its card is older than stamps, and what it makes is new.
    return [line for line in _lines(view, new) if stamp(line) not in old.shown]


def _renew(tx: Transaction, proposal: Proposal, unseen: list[str]) -> Proposal:
    tx.undoable = False  # A GM's undo is for what someone did.
    close_card(tx, proposal, "Replaced by a newer card, since the campaign has changed.")
    why = "Not approved yet: the campaign has changed, so approving it would now mean this."
    tx.tell(
        f"{proposal.name} is not approved yet, since the campaign has changed. It has a new card.",
        *_concerned(tx, proposal),
        kind=ROUTINE,
    )
    return issue(tx, proposal, why, *unseen)


def hold(tx: Transaction, id: int, version: int, why: str) -> None:
    """Say why the GMs' reactions have left a proposal pending."""
    proposal = _pending(tx, id, version)
    tx.tell(f"{proposal.name} is still pending. {why}", *_concerned(tx, proposal))


def close_card(
    tx: Transaction, proposal: Proposal, status: str, verdict: Tone | None = None
) -> None:
    """A card that was decided keeps its terms. Any other shrinks to one line."""
    if not proposal.returned:
        if verdict:
            card = replace(_card(tx.public, proposal, status), tone=verdict)
        else:
            card = Card(title=f"{proposal.title}: {proposal.name}", lines=(status,))
        tx.posts.append(Post(card=card, replaces=proposal.version))


def _pending(view: View, id: int, version: int) -> Proposal:
    proposal = view.maybe(Proposal, id)
    open_version = None if proposal is None or proposal.returned else proposal.version
    why = "That proposal has been decided or changed since. See /todo."
    if proposal:
        why = "That proposal has been changed since. Here it is now."
    require_fresh(version, open_version, why)
    return view.get(Proposal, id)


def require_proposer(view: View, user: int, proposal: Proposal) -> None:
    if user != proposal.proposer and not view.is_gm(user):
        raise Refusal(
            f"{proposal.name} is someone else's proposal: only they or a GM can change it."
        )


def issue(
    tx: Transaction, proposal: P, *changes: str, ping: bool = False, over: int | None = None
) -> P:
    """Give a proposal a new version and a new card, which may go `over` that of an earlier one.

    `ping` if it is newly the GMs' to decide.
    """
    proposal = tx.put(unchecked(proposal, version=tx.new_id(), amendments=(), amended_in=0))
    if not proposal.returned:
        card = _card(tx.public, proposal, "GM: react ✅ to approve, ❌ to veto, ✏️ to return it.")
        proposal = tx.put(unchecked(proposal, shown=tuple(map(stamp, _lines(tx.public, proposal)))))
        gms = tx.state.gms if ping and not tx.is_gm(tx.user) else ()
        card = replace(
            card,
            sections=(section("Changed since its last card", changes), *card.sections),
            tone=Tone.WAITING,
            buttons=(terms_button(proposal), *_proposer_buttons(tx, proposal)),
            pings=shares.spend_pings(tx, gms),
        )
        tx.posts.append(
            Post(
                card=card.quoting(texts(proposal)),
                asks=(proposal.id, proposal.version),
                replaces=over,
            )
        )
    return proposal


def _card(view: PublicView, proposal: Proposal, status: str) -> Card:
    whose = " It is for a rival, outside the table's funds." if proposal.rival else ""
    return Card(
        title=f"{proposal.title}: {proposal.name}",
        lines=(f"Proposed by {view.who(proposal.proposer or FORGOTTEN)}.{whose}", status),
        sections=(*describe(view, proposal), section("GM's note", [proposal.note])),
    ).quoting(texts(proposal))


def gm_card(view: PublicView, proposal: Proposal) -> Card:
    """For a GM's own reply. It shows only what the table's card does, and checks who presses."""
    card = _card(view, proposal, "Approve it here, or set its terms first.")
    approve = _decide_button("Approve", proposal, Verdict.APPROVED)._replace(primary=True)
    buttons = (approve, terms_button(proposal, "Terms"), *_proposer_buttons(view, proposal))
    return replace(card, tone=Tone.WAITING, buttons=buttons)


def panel_card(view: View, proposal: Proposal) -> Card:
    status = "Returned for changes." if proposal.returned else "It awaits a GM."
    return replace(_card(view.public, proposal, status), tone=Tone.WAITING)


def panel_buttons(proposal: Proposal, you: Viewer) -> Iterator[Button]:
    """Those that its decision does not bring."""
    if proposal.returned:
        return
    if you.is_gm:
        yield _decide_button("Return", proposal, Verdict.RETURNED)
        yield terms_button(proposal, "Terms")
    if you.user == proposal.proposer:
        yield from _proposer_buttons(you.view, proposal)


def _decide_button(label: str, proposal: Proposal, verdict: Verdict) -> Button:
    return Button(label, ApprovalVerb.DECIDE, (proposal.id, proposal.version, verdict.value))


def terms_button(thing: Thing, label: str = "Terms (GM)") -> Button:
    return Button(label, ApprovalVerb.TERMS, (thing.id,), for_gms=True)


def _proposer_buttons(view: View, proposal: Proposal) -> tuple[Button, ...]:
    verb = _handlers(view, proposal).edit
    edit = verb and Button("Edit", verb, (proposal.id,))
    return (*([edit] if edit else []), withdraw_button(proposal))


def withdraw_button(proposal: Proposal, label: str = "Withdraw") -> Button:
    return Button(label, ApprovalVerb.WITHDRAW, (proposal.id,))


def _decisions(proposal: Proposal, view: View) -> list[Decision]:
    if proposal.returned:
        note = f" The GM says: {verbatim(proposal.note)}" if proposal.note else ""
        text = f"change {proposal.name} and propose it again.{note}"
        explain = Button("Add a note (GM)", ApprovalVerb.TERMS, (proposal.id, NOTE), for_gms=True)
        return [Decision(text, proposal.proposer, (*_proposer_buttons(view, proposal), explain))]
    buttons = (
        _decide_button(f"Approve {proposal.name}", proposal, Verdict.APPROVED),
        _decide_button(f"Veto {proposal.name}", proposal, Verdict.VETOED),
    )
    return [Decision(f"decide on {proposal.name}.", NOBODY, buttons, announced=True)]


def secrets_for(campaign: GMView, thing: Thing) -> Secret | None:
    """What a GM can set in secret, even before any of it has been set."""
    kind = campaign.catalog.type_of(thing).secrets
    return (campaign.maybe(kind, thing.id) or kind(id=thing.id)) if kind else None

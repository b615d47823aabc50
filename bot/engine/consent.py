"""The one consent: a user asks to do something, and it is done once those it concerns agree.

A game subclasses `Request` and hands one to `seek`, which does it at once if nobody need be asked.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field

from bot.common.cards import Button
from bot.common.errors import Refusal
from bot.common.quantities import WEEK
from bot.common.users import NOBODY
from bot.common.wording import sentence
from bot.engine import shares
from bot.engine.characters import Character
from bot.engine.decisions import Decision
from bot.engine.events import NEWS, ROUTINE, EventKind
from bot.engine.fields import Count, Id, UserId, value
from bot.engine.game import RecordType
from bot.engine.records import Record, Thing
from bot.engine.stale import Stale, require_fresh, stamp
from bot.engine.transaction import Context, RandomSources, Transaction
from bot.engine.verbs import ApprovalVerb
from bot.engine.views import View

WEEKS_OPEN = 4
"""In real time. Agreeing acts at once for the asker, who by then has long stopped expecting it."""

Party = tuple[int, ...]
"""Users of whom any one may agree. The first is asked, or the GMs if there is none."""

HandDice = Annotated[tuple[Count, ...], Field(max_length=100)]
"""The numbers that a user rolled by hand. It is empty if the bot is to roll."""


class RequestTerms(NamedTuple):
    """What a request would do as things stand, and who has a say in it."""

    what: str
    """Follows "asks to", and labels buttons: "overload Pump"."""
    detail: str = ""
    """Whole sentences, with every figure and consequence that the answer may turn on."""
    parties: tuple[Party, ...] = ()
    """Each must agree. A GM agrees for all."""
    final: bool = False
    """Whether only a GM could put it right, so that a player who needs no consent must confirm."""

    @property
    def text(self) -> str:
        return f"{self.what}. {self.detail}".rstrip()


@value
class Request(Record):
    """A subclass holds ids and figures. What they point at may go, and then the request lapses.

    Undo passes over requests, so that nobody can push real changes out of its reach with them.
    """

    undoable: ClassVar[bool] = False
    most: ClassVar[int] = 200

    thing: Id
    asker: UserId = NOBODY
    confirming: bool = False
    """Whether it waits, in private, for the asker alone."""
    agreed: tuple[UserId, ...] = ()
    agreed_to: int = 0
    """The stamp of the terms that they agreed to."""
    asked_at: int = 0
    """In real time, as a Unix timestamp."""

    def terms(self, view: View) -> RequestTerms:
        """Raises a `Refusal` if there is no longer anything to ask."""
        raise TypeError(f"{self.kind} has no terms")

    def carry_out(self, tx: Transaction) -> object:
        """Do it as the asker, making every check but that of consent."""
        raise TypeError(f"{self.kind} cannot be carried out")


def request_types(*requests: type[Request]) -> list[RecordType[Any]]:
    """Kinds of request, each of which gets its place in /todo and the digest, and its buttons."""
    return [RecordType(request, decisions=_decisions) for request in requests]


def players_of(*people: Character | None) -> Party:
    owners = (person.owner for person in people if person and person.owner != NOBODY)
    return tuple(dict.fromkeys(owners))


def seek(tx: Transaction, request: Request) -> object:
    """What the request brought about or, if it must wait, the request as it is stored."""
    if tx.is_gm(tx.user):
        _note_stand_in(tx, request)
        return request.carry_out(tx)
    request = replace(request, asker=tx.user)
    terms = request.terms(tx.public)
    confirming = not _awaited(request, terms)
    if confirming and not terms.final:
        return request.carry_out(tx)

    _rehearse(tx, request)
    others = _clear_lapsed(tx)
    if not confirming:
        if any(replace(old, id=0, agreed=(), agreed_to=0, asked_at=0) == request for old in others):
            raise Refusal(f"You have already asked to {terms.what}. /todo can withdraw that.")
        shares.require_room(tx, [old.asker for old in others], Request.most, "request")
        _tell(tx, request, f"asks to {terms.what}. That waits for consent.")
    now = int(tx.at.timestamp())
    return tx.put(replace(request, id=tx.new_id(), confirming=confirming, asked_at=now))


def agree(tx: Transaction, id: int, shown: int) -> object:
    """`shown` is the stamp of the terms which the button was shown with."""
    request = _pending(tx, id)
    terms = request.terms(tx.public)
    awaited = _awaited(request, terms)
    if not (awaited or request.confirming):
        raise Refusal("That no longer needs anyone's consent. Its asker can run the command again.")
    if request.confirming:
        _require_asker(tx, request, "confirm that")
    else:
        _require_say(tx, awaited)
    again = "Run the command again." if request.confirming else "/todo has a fresh button."
    now = None if request.confirming and awaited else stamp(terms.text)
    require_fresh(shown, now, f"That has changed since. It would now be to {terms.text} {again}")

    if not request.confirming:
        _tell(tx, request, f"agrees that {tx.who(request.asker)} may {terms.what}.")
        shares.restore_pings(tx, request.asker)
        agreed = (*_agreed(request, terms), tx.user)
        request = replace(request, agreed=agreed, agreed_to=shown)
        if not tx.is_gm(tx.user) and _awaited(request, terms):
            return tx.put(request)
    tx.drop(request)
    with _acting_as(tx, request.asker):
        return request.carry_out(tx)


def decline(tx: Transaction, id: int) -> None:
    request = _pending(tx, id)
    terms = request.terms(tx.public)
    if request.confirming:
        _require_asker(tx, request, "cancel that")
    else:
        _require_say(tx, list(terms.parties) or [(request.asker,)])
        _tell(tx, request, f"declines to let {tx.who(request.asker)} {terms.what}.")
    tx.drop(request)


def withdraw(tx: Transaction, id: int) -> None:
    request = _pending(tx, id)
    _require_asker(tx, request, "withdraw it")
    if not request.confirming:
        _tell(tx, request, f"no longer asks to {request.terms(tx.public).what}.")
    tx.drop(request)


def withdraw_all(tx: Transaction, user: int) -> None:
    for request in tx.all(Request):
        if request.asker == user:
            tx.drop(request)


def expire(tx: Transaction) -> None:
    """At a tick, drop each request that has gone unanswered for too long."""
    for request in tx.all(Request):
        if tx.at.timestamp() - request.asked_at >= WEEKS_OPEN * WEEK:
            if terms := _open_terms(tx, request):
                text = f"The request to {terms.what} lapses, unanswered after {WEEKS_OPEN} weeks."
                tx.tell(text, tx.get(Thing, request.thing))
            tx.drop(request)


def drop_impossible(tx: Transaction, *, tell: bool) -> Iterator[None]:
    """Drop each request that a change to its thing has ruled out, pausing after each check."""
    public = tx.public
    for request in public.all(Request):
        thing = public.maybe(Thing, request.thing)
        changed = thing is not tx.before.public.maybe(Thing, request.thing)
        if thing and changed and (terms := _open_terms(public, request)):
            try:
                _rehearse(tx, request)
            except Refusal as refusal:
                tx.drop(request)
                if tell:
                    why = "Its terms have changed." if isinstance(refusal, Stale) else refusal
                    tx.tell(f"The request to {terms.what} lapses. {why}", thing)
            yield


def asked_by(view: View, user: int) -> list[tuple[Request, RequestTerms]]:
    """What this user is waiting to hear about."""
    own = (request for request in view.all(Request) if request.asker == user)
    return [(request, terms) for request in own if (terms := _open_terms(view, request))]


def agree_button(request: Request, terms: RequestTerms, label: str) -> Button:
    return Button(label, ApprovalVerb.CONSENT_AGREE, (request.id, stamp(terms.text)), primary=True)


def withdraw_button(request: Request, label: str) -> Button:
    return Button(label, ApprovalVerb.CONSENT_WITHDRAW, (request.id,))


def _decisions(request: Request, view: View) -> list[Decision]:
    if (terms := _open_terms(view, request)) is None:
        return []
    party, *_ = _awaited(request, terms)
    name = _character_name(view, request.asker)
    label = f"{terms.what} ({name})" if name else terms.what
    buttons = (
        agree_button(request, terms, f"Agree: {label}"),
        Button(f"Decline: {label}", ApprovalVerb.CONSENT_DECLINE, (request.id,)),
    )
    text = f"answer {view.who(request.asker)}, who asks to {terms.text}"
    return [Decision(text, party[0] if party else NOBODY, buttons)]


def _open_terms(view: View, request: Request) -> RequestTerms | None:
    """None unless the request is before the table, and has not lapsed."""
    if not request.confirming and request.asker != NOBODY:
        with suppress(Refusal):
            terms = request.terms(view.public)
            return terms if _awaited(request, terms) else None
    return None


def _agreed(request: Request, terms: RequestTerms) -> tuple[int, ...]:
    return request.agreed if request.agreed_to == stamp(terms.text) else ()


def _awaited(request: Request, terms: RequestTerms) -> list[Party]:
    willing = {request.asker, *_agreed(request, terms)}
    return [party for party in terms.parties if willing.isdisjoint(party)]


def _pending(view: View, id: int) -> Request:
    request = view.public.maybe(Request, id)
    if request is None or request.asker == NOBODY:
        raise Refusal(
            "That has been answered or withdrawn since, or has lapsed. /todo shows what is waiting."
        )
    return request


def _require_say(tx: Transaction, parties: list[Party]) -> None:
    users = dict.fromkeys(user for party in parties for user in party)
    if tx.user not in users and not tx.is_gm(tx.user):
        who = " or ".join((*(tx.who(user) for user in users), "a GM"))
        raise Refusal(f"Only {who} can answer that.")


def _require_asker(tx: Transaction, request: Request, to: str) -> None:
    if tx.user != request.asker:
        raise Refusal(f"Only {tx.who(request.asker)}, who asked, can {to}.")


def _clear_lapsed(tx: Transaction) -> list[Request]:
    """Drop what has lapsed, and what the actor left unconfirmed. Returns the open requests."""
    still_open = []
    for request in tx.all(Request):
        if _open_terms(tx, request):
            still_open.append(request)
        elif not request.confirming or request.asker in (tx.user, NOBODY):
            tx.drop(request)
    return still_open


def _rehearse(tx: Transaction, request: Request) -> None:
    """Refuse now what would be refused later, on a copy that has no secrets and spare dice."""
    known = tx.holding_only([*tx.public.all(Record), tx.metadata])
    context = Context(user=request.asker, at=tx.at, dice=RandomSources.spare())
    request.carry_out(Transaction(known, context))


@contextmanager
def _acting_as(tx: Transaction, user: int) -> Iterator[None]:
    """So that consent lends the asker none of the rights, or the sight, of whoever gives it."""
    actor, tx.user = tx.user, user
    try:
        yield
    finally:
        tx.user = actor


def _note_stand_in(tx: Transaction, request: Request) -> None:
    parties = request.terms(tx).parties
    for user in dict.fromkeys(p[0] for p in parties if p and tx.user not in p):
        _tell(tx, request, f"acts as GM for {tx.who(user)}.", ROUTINE)


def _tell(tx: Transaction, request: Request, did: str, kind: EventKind = NEWS) -> None:
    about = tx.get(Thing, request.thing)
    tx.tell(f"{sentence(tx.who(tx.user))} {did}", about, kind=kind)


def _character_name(view: View, user: int) -> str | None:
    return next((p.name for p in view.public.all(Character) if p.owner == user), None)

"""What an invention's lead decides: going on, handing it over, and giving it up."""

from dataclasses import replace
from decimal import Decimal
from typing import ClassVar

from bot.common.errors import Refusal
from bot.engine.characters import Character, given_to, require_owner, require_same_side
from bot.engine.consent import Request, RequestTerms, players_of
from bot.engine.fields import Id, value
from bot.engine.references import users_of
from bot.engine.stale import require_fresh
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.gurps.characters import stats
from bot.games.inventing_4e import plans, testing, working
from bot.games.inventing_4e.invention import Invention, Step
from bot.games.production import output, team


def go_on(
    tx: Transaction,
    invention: Invention,
    *,
    offer: int | None = None,
    rolled: str | None = None,
    buying: bool = False,
) -> Invention:
    """What its main button does. `buying` passes over any scrounging."""
    remedy = f"That has been done already, or {invention.name} has changed. Open it from the board."
    require_fresh(offer, plans.offer(tx, invention), remedy)
    if invention.abandoned:
        raise Refusal(f"{invention.name} was abandoned.")
    if invention.awaits_attempt and not buying and plans.scrounging(tx, invention):
        return working.scrounge(tx, invention, rolled)
    if rolled is not None:
        raise Refusal("Only Scrounging is rolled by hand. The other rolls are secret.")
    if invention.step is Step.BUILT:
        return testing.start(tx, invention)
    return working.attempt(tx, invention)


def assign(
    tx: Transaction, invention: Invention, person: Character, hours: int | None
) -> Invention:
    invention = team.assign(tx, invention, person, hours)
    if hours != 0 and person.id != invention.payer and not invention.skill_of(person):
        skills = " or ".join(invention.terms.skills)
        text = f"{person.name} adds nothing to it without {skills}. A default does not count."
        tx.tell(text, invention, person)
    return invention


def could_lead(invention: Invention, person: Character) -> bool:
    return stats(person).inventor.rank >= invention.terms.inventor.rank or invention.in_production


def stop_all_work(tx: Transaction, invention: Invention) -> Invention:
    output.discard_batches(tx, invention)
    idle = replace(invention, work=None, next_test=None, operator=None, team=())
    return tx.put(replace(idle, step=Step.ABANDONED, lines=0, allowance=Decimal(0)))


@value
class Abandon(Request):
    kind: ClassVar[str] = "abandon invention request"

    def terms(self, view: View) -> RequestTerms:
        name = view.get(Invention, self.thing).name
        losses = "Its work, lines and orders are lost, with no refund. Its facilities stay."
        return RequestTerms(f"abandon {name}", losses, final=True)

    def carry_out(self, tx: Transaction) -> None:
        invention = tx.get(Invention, self.thing)
        require_owner(tx, invention.lead(tx), f"abandon {invention.name}")
        tx.tell(f"{invention.name} is abandoned. Nothing is refunded.", *invention.concerns(tx))
        invention = stop_all_work(tx, invention)
        # It stays on the books only for its facilities, or for what was made from it.
        if not (invention.facilities or invention.prototype or users_of(tx, invention)):
            tx.discard(invention)


@value
class HandOver(Request):
    kind: ClassVar[str] = "hand over invention request"

    to: Id

    def terms(self, view: View) -> RequestTerms:
        invention, new = view.get(Invention, self.thing), view.get(Character, self.to)
        parties = players_of(invention.lead(view)), players_of(new)
        detail = "Its rolls would be made on their skills."
        return RequestTerms(f"hand {invention.name} to {new.name}", detail, parties)

    def carry_out(self, tx: Transaction) -> Invention:
        invention, new = tx.get(Invention, self.thing), tx.get(Character, self.to)
        require_same_side(invention, new)
        if not (could_lead(invention, new) or tx.is_gm(tx.user)):
            raise Refusal(f"{new.name} is no {invention.terms.inventor.advantage}.")
        invention = given_to(tx, invention, new.owner)
        tx.tell(f"{new.name} now leads {invention.name}.", *invention.concerns(tx, new))
        return tx.put(replace(invention, leaders=(new.id,), allowance=Decimal(0)))

"""Handing a combination to another builder, giving it up, and buying one from the catalogue."""

from typing import Annotated, ClassVar

from pydantic import Field

from bot.common.errors import Refusal
from bot.common.quantities import show_money
from bot.engine.characters import LONG_DAY, Character
from bot.engine.consent import Request, RequestTerms, players_of, seek
from bot.engine.fields import Id, Money, value
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.combining import building
from bot.games.combining.combination import Combination, CombinationStage
from bot.games.devices.device import Device

_LOSSES = {
    CombinationStage.UNPAID: "Its approval is lost.",
    CombinationStage.PAID: "Its devices that survive come back, and nothing is refunded.",
    CombinationStage.CATALOGUED: "It leaves the catalogue.",
}


@value
class HandOver(Request):
    kind: ClassVar[str] = "hand over combination request"

    builder: Id
    hours: Annotated[int, Field(ge=1, le=LONG_DAY)] | None = None

    def terms(self, view: View) -> RequestTerms:
        job, new = view.get(Combination, self.thing), view.get(Character, self.builder)
        old, pace = job.built_by(view), f"{self.hours} hours a day" if self.hours else "full time"
        if self.id and new == old:  # It was waiting, and the builder has changed meanwhile.
            raise Refusal(f"{job.name} is already {new.name}'s.")
        detail = f"It is now {old.name}'s. {new.name} would give it {pace}."
        return RequestTerms(
            f"hand {job.name} to {new.name}", detail, (players_of(old), players_of(new))
        )

    def carry_out(self, tx: Transaction) -> Combination:
        job, builder = tx.get(Combination, self.thing), tx.get(Character, self.builder)
        return building.assign(tx, job, builder, self.hours)


@value
class Abandon(Request):
    kind: ClassVar[str] = "abandon combination request"

    turn: int

    def terms(self, view: View) -> RequestTerms:
        job = view.get(Combination, self.thing)
        return RequestTerms(f"abandon {job.name}", _LOSSES[job.stage], final=True)

    def carry_out(self, tx: Transaction) -> None:
        building.abandon(tx, tx.get(Combination, self.thing), self.turn)


@value
class Buy(Request):
    kind: ClassVar[str] = "buy combination request"

    price: Money

    def terms(self, view: View) -> RequestTerms:
        model = view.get(Combination, self.thing)
        keeper = model.built_by(view)
        verb = f"pay {show_money(self.price)} for" if self.price else "get"
        return RequestTerms(
            f"{verb} one {model.name}", f"{keeper.name} keeps the design.", (players_of(keeper),)
        )

    def carry_out(self, tx: Transaction) -> Device:
        return building.buy(tx, tx.get(Combination, self.thing), self.price)


def take_offer(tx: Transaction, job: Combination, offer: building.Offer) -> object:
    """The main button: the next attempt, or one from the catalogue."""
    if not job.catalogued:
        return building.go_on(tx, job, offer)
    building.require_offer(job, offer)
    return seek(tx, Buy(thing=job.id, price=job.price))

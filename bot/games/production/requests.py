"""Disposing of copies, cancelling them and using devices, with whatever consent each needs."""

from decimal import Decimal
from functools import partial
from typing import ClassVar

from bot.common.quantities import counted, show_money
from bot.engine.characters import Character
from bot.engine.consent import Request, RequestTerms, players_of
from bot.engine.fields import Count, Id, Name, value
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.devices import field
from bot.games.devices.requests import DeviceRequest, to_handle, to_harm
from bot.games.production import batches, flaws, inventory
from bot.games.production.design import Design
from bot.games.production.inventory import Stock


def _person(view: View, id: int | None) -> Character | None:
    return None if id is None else view.get(Character, id)


@value
class StockRequest(Request):
    holder: Id | None = None
    copies: Count = 1

    def _terms(self, view: View, verb: str, detail: str) -> RequestTerms:
        stock, holder = view.get(Stock, self.thing), _person(view, self.holder)
        keeper = inventory.keeper(view, stock, self.holder)
        where = holder.name if holder else "the store"
        what = f"{verb} {counted(self.copies, 'copy')} of {stock.name} from {where}"
        return RequestTerms(what, detail, (players_of(keeper),) if keeper else ())


@value
class Give(StockRequest):
    kind: ClassVar[str] = "give copies request"

    to: Id | None = None

    def terms(self, view: View) -> RequestTerms:
        to = _person(view, self.to)
        return self._terms(view, "take", f"That is for {to.name if to else 'the store'}.")

    def carry_out(self, tx: Transaction) -> None:
        holder, to = _person(tx, self.holder), _person(tx, self.to)
        inventory.give(tx, tx.get(Stock, self.thing), self.copies, holder, to)


@value
class Sell(StockRequest):
    kind: ClassVar[str] = "sell copies request"

    price: Decimal | None = None

    def terms(self, view: View) -> RequestTerms:
        each = "the base price" if self.price is None else show_money(self.price)
        return self._terms(view, "sell", f"A GM would then be asked to confirm it, at {each} each.")

    def carry_out(self, tx: Transaction) -> object:
        stock, holder = tx.get(Stock, self.thing), _person(tx, self.holder)
        return inventory.sell(tx, stock, self.copies, holder, self.price)


@value
class PutToWork(StockRequest):
    kind: ClassVar[str] = "use copy request"

    name: Name | None = None

    def terms(self, view: View) -> RequestTerms:
        called = f" called {self.name}" if self.name else ""
        return self._terms(view, "use", f"It would become a device{called}.")

    def carry_out(self, tx: Transaction) -> object:
        stock, holder = tx.get(Stock, self.thing), _person(tx, self.holder)
        return inventory.put_to_work(tx, stock, holder, self.name)


@value
class CancelCopies(Request):
    kind: ClassVar[str] = "cancel copies request"

    def terms(self, view: View) -> RequestTerms:
        design = view.get(Design, self.thing)
        what = f"cancel {counted(batches.still_to_build(view, design), 'copy')} of {design.name}"
        return RequestTerms(what, "Nothing is refunded.", final=True)

    def carry_out(self, tx: Transaction) -> None:
        batches.cancel_copies(tx, tx.get(Design, self.thing))


@value
class Use(DeviceRequest):
    """Its terms rest on what the players know, so a hidden flaw changes nothing about them."""

    kind: ClassVar[str] = "use request"

    def terms(self, view: View) -> RequestTerms:
        device = self.device(view)
        overloaded = device.overload is not None
        parties = to_handle(view, device) if device.keeper else ()
        # Whoever was allowed to overload it was allowed to wear it out.
        if overloaded and device.overloaded_by != self.asker:
            parties = to_harm(view, device)
        risk = "It is overloaded, and may burn out." if overloaded else ""
        return RequestTerms(f"use {device.name}", risk, parties)

    def carry_out(self, tx: Transaction) -> None:
        device = field.use(tx, self.device(tx), partial(flaws.misbehaves, tx))
        if design := flaws.design_of(tx, device):
            design.used(tx, device)

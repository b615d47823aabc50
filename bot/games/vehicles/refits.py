"""A refit: proposed, approved, and paid for from the funds."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import ClassVar

from bot.common.cards import Section, section, strong
from bot.common.errors import Refusal
from bot.common.names import fold
from bot.common.quantities import show_money
from bot.engine import approval
from bot.engine.fields import MAX_NAME, Flag, Money, value
from bot.engine.transaction import Transaction
from bot.engine.views import ThingView, View
from bot.games.vehicles.rules.figures import ZERO
from bot.games.vehicles.rules.hull import Fitting
from bot.games.vehicles.rules.quote import quote, require_met
from bot.games.vehicles.rules.refit import Refit, plan_refit
from bot.games.vehicles.vehicle import Vehicle, VehicleId, listed, totals

_TO_WAIVE = "To allow it, a GM sets “Waive requirements” to yes, under Terms."


@value
class RefitTerms:
    hints: ClassVar[Mapping[str, str]] = {
        "price": "What the funds pay on approval.",
        "waive_requirements": "Yes allows fittings that its TL, DR or shape would rule out.",
    }

    price: Money
    waive_requirements: Flag = False


@value
class RefitProposal(approval.Proposal):
    """It holds the vehicle as it was quoted, so that what is approved is what the card shows."""

    kind: ClassVar[str] = "refit proposal"
    title: ClassVar[str] = "Vehicle"

    rival: bool = False
    """Not a figure to set, since who pays goes by the vehicle."""
    vehicle: VehicleId
    refit: Refit
    terms: RefitTerms


def pending(view: View, vehicle: Vehicle) -> list[RefitProposal]:
    return [asked for asked in view.all(RefitProposal) if asked.vehicle == vehicle.id]


def _proposed_by(view: View, user: int, vehicle: Vehicle) -> RefitProposal | None:
    """Each person has one card for a vehicle."""
    return next((asked for asked in pending(view, vehicle) if asked.proposer == user), None)


def _waiting(view: View, user: int, vehicle: Vehicle) -> RefitProposal | None:
    """The user's waiting refit, which their next would join."""
    earlier = _proposed_by(view, user, vehicle)
    return earlier if earlier and not earlier.returned else None


def expected(view: View, user: int, vehicle: Vehicle) -> tuple[Fitting, ...]:
    """The fittings as the user's waiting refit, if there is one, would leave them."""
    joined = _waiting(view, user, vehicle)
    return _requoted(joined.refit, vehicle).after if joined else vehicle.fittings


def plan(view: View, user: int, vehicle: Vehicle, add: str | None, remove: str | None) -> Refit:
    if missing := vehicle.build.missing:
        raise Refusal(
            f"A fitting is priced by {vehicle.name}'s {missing}. Give that first: tap “Area and TL”"
            " on its panel."
        )
    try:
        return plan_refit(vehicle.build.hull, expected(view, user, vehicle), add, remove)
    except Refusal as refusal:
        if joined := _waiting(view, user, vehicle):
            raise Refusal(f"{refusal} This would join {joined.name}, which is waiting.") from None
        raise


def drafted(view: View, user: int, vehicle: Vehicle, refit: Refit, *, waive: bool) -> RefitProposal:
    """What would go to the GMs. A GM's `waive` is a waiver. A player's only asks for one."""
    if vehicle.rival:
        view.require_gm_in(user, "refit a rival's vehicle")
    as_gm, joined = view.is_gm(user), _waiting(view, user, vehicle)
    refit = _requoted(joined.refit, vehicle).then(refit) if joined else _requoted(refit, vehicle)
    if not (refit.added or refit.removed):
        raise Refusal("That would leave nothing to do. Press Withdraw on the refit's card.")
    if not waive:
        how = "go ahead anyway" if as_gm else "ask the GM to allow it"
        known = joined.refit.unmet if joined else ()
        require_met([why for why in refit.unmet if why not in known], f"Set “waive” to {how}.")
    terms = _carried_over(joined, refit) if joined else RefitTerms(price=refit.price)
    if waive and as_gm:
        terms = replace(terms, waive_requirements=True)
    earlier = _proposed_by(view, user, vehicle)
    name = earlier.name if earlier else _free_name(view, vehicle)
    return RefitProposal(name=name, vehicle=vehicle.id, refit=refit, terms=terms)


def propose(
    tx: Transaction, vehicle: Vehicle, refit: Refit, *, waive: bool = False
) -> RefitProposal | Vehicle:
    asked = drafted(tx, tx.user, vehicle, refit, waive=waive)
    if vehicle.hidden:
        # An approval card is public.
        return _carry_out(tx, vehicle, asked.refit, asked.terms)
    return approval.submit(tx, asked)


def _free_name(view: View, vehicle: Vehicle) -> str:
    taken = {fold(asked.name) for asked in view.all(RefitProposal)}
    endings = (" refit" if number == 1 else f" refit {number}" for number in count(1))
    names = (vehicle.name[: MAX_NAME - len(ending)] + ending for ending in endings)
    return next(name for name in names if fold(name) not in taken)


def _requoted(refit: Refit, vehicle: Vehicle) -> Refit:
    return refit.on(vehicle.build.hull, vehicle.fittings)


def _carried_over(old: RefitProposal, refit: Refit) -> RefitTerms:
    """A GM's change to the price stands, and a waiver covers only what the GM saw."""
    return RefitTerms(
        price=max(old.terms.price + refit.price - old.refit.price, ZERO),
        waive_requirements=old.terms.waive_requirements
        and set(refit.unmet) <= set(old.refit.unmet),
    )


def _shown(refit: Refit) -> object:
    """What a GM who approves is taken to have agreed to."""
    return refit.hull, refit.price, refit.unmet, [line.figures for line in refit.quote.lines]


def update(tx: Transaction, vehicle: Vehicle) -> Vehicle:
    """Store a changed vehicle. A refit that this alters gets a fresh card, or else lapses."""
    tx.put(vehicle)
    for asked in pending(tx, vehicle):
        try:
            refit = _requoted(asked.refit, vehicle)
        except Refusal as refusal:
            tx.tell(f"{asked.name} no longer fits. {refusal}", vehicle, asked)
            approval.lapse(tx, asked, f"{vehicle.name} has changed")
            continue
        if _shown(refit) != _shown(asked.refit):
            approval.close_card(tx, asked, "Replaced by a newer card.")
            fresh = replace(asked, refit=refit, terms=_carried_over(asked, refit))
            approval.issue(tx, fresh, f"{vehicle.name} has changed, so this is priced afresh.")
    return vehicle


def changes(vehicle: Vehicle, refit: Refit) -> list[str]:
    return [
        f"{vehicle.name} {verb}: {'; '.join(map(str, fittings))}."
        for verb, fittings in (("loses", refit.removed), ("gains", refit.added))
        if fittings
    ]


def _carry_out(tx: Transaction, vehicle: Vehicle, refit: Refit, terms: RefitTerms) -> Vehicle:
    if terms.price and not vehicle.off_the_books:
        tx.pay(terms.price, f"the refit of {vehicle.name}", vehicle)
    for change in changes(vehicle, refit):
        tx.tell(change, vehicle)
    if refit.unmet:
        tx.tell(f"Waived by the GM: {' '.join(refit.unmet)}", vehicle)
    return update(tx, replace(vehicle, fittings=refit.after))


def describe(asked: RefitProposal, view: ThingView) -> list[Section]:
    refit, terms = asked.refit, asked.terms
    usual = "" if terms.price == refit.price else f" (list: {show_money(refit.price)})"
    top_up = f"The list price has {show_money(refit.top_up)} of shielding, in place of armour."
    rival = view.get(Vehicle, asked.vehicle).off_the_books
    payer = "but it is a rival's, so nothing is paid" if rival else "paid by the funds on approval"
    price = f"{strong(show_money(terms.price))}{usual}, {payer}."
    if terms.waive_requirements:
        unmet = section("Waived by the GM", refit.unmet)
    else:
        unmet = section("Not allowed yet", [*refit.unmet, _TO_WAIVE] if refit.unmet else ())
    return [
        section("Price", [price, top_up if refit.top_up else None]),
        unmet,
        section("Hull", [str(refit.hull)]),
        listed("To fit", refit.quote),
        section("To remove, with no refund", map(str, refit.removed)),
        totals("Its fittings afterwards, as priced", quote(refit.hull, refit.after)),
    ]


def enact(asked: RefitProposal, tx: Transaction) -> None:
    vehicle = tx.get(Vehicle, asked.vehicle)
    refit = _requoted(asked.refit, vehicle)
    if _shown(refit) != _shown(asked.refit):
        raise Refusal(f"{vehicle.name} has changed since this was priced. Propose it anew.")
    if not asked.terms.waive_requirements:
        require_met(refit.unmet, _TO_WAIVE)
    _carry_out(tx, vehicle, refit, asked.terms)

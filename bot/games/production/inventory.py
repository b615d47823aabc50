"""Finished copies: who holds them, selling them, and putting them to work."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Annotated, ClassVar

from pydantic import Field

from bot.common.cards import Button, Section, section
from bot.common.errors import Refusal
from bot.common.quantities import counted, show_money
from bot.common.users import NOBODY
from bot.common.wording import sentence
from bot.engine import approval
from bot.engine.characters import Character, own_characters, require_owner, require_same_side
from bot.engine.decisions import Decision
from bot.engine.events import ROUTINE
from bot.engine.fields import (
    MAX_COUNT,
    MAX_MONEY,
    MAX_NAME,
    WHOLE,
    CharacterId,
    Id,
    Money,
    Ref,
    Tally,
    read_whole,
    value,
)
from bot.engine.figures import FigureEditor
from bot.engine.naming import numbered
from bot.engine.records import Thing
from bot.engine.tabs import named
from bot.engine.transaction import Transaction
from bot.engine.views import PublicView, View
from bot.games.devices import capacity, fleet
from bot.games.devices.device import Device
from bot.games.production.design import Design, DesignId
from bot.games.production.verbs import InventoryVerb


@value
class Holding:
    character: CharacterId
    count: Tally


@value
class Item(Thing):
    """Anything that the inventory lists."""

    heading: ClassVar[str] = ""
    """The section that it is listed in."""

    def whereabouts(self, view: View) -> str:
        raise NotImplementedError


@value
class Stock(Item):
    """The copies of one design, or of something that came from outside the workshop."""

    kind: ClassVar[str] = "stock"
    noun: ClassVar[str] = "item"
    borrows_name: ClassVar[bool] = True

    design: DesignId | None = None
    price: Money | None = None
    """What a copy sells for, if not its design's price."""
    in_store: Tally = 0
    held: tuple[Holding, ...] = ()
    just_built: bool = False
    """Whether a batch has come in, and nobody has done anything about it."""

    @property
    def menu_label(self) -> str:
        return f"Copies of {self.label}"

    def made_to(self, view: View) -> Design | None:
        return view.get(Design, self.design) if self.design else None

    def base_price(self, view: View) -> Decimal | None:
        design = self.made_to(view)
        return design.price if design and self.price is None else self.price

    def count(self, holder: int | None) -> int:
        if holder is None:
            return self.in_store
        return sum(holding.count for holding in self.held if holding.character == holder)

    def whereabouts(self, view: View) -> str:
        held = (f"{h.count:,} with {view.get(Character, h.character).name}" for h in self.held)
        return ", ".join((f"{self.in_store:,} in store", *held))


@value
class Price:
    hints: ClassVar[Mapping[str, str]] = {
        "copies": "How many are sold.",
        "price_each": "What the buyer pays for each.",
    }

    copies: Annotated[int, Field(ge=1, le=MAX_COUNT), WHOLE]
    price_each: Money


@value
class SaleProposal(approval.Proposal):
    kind: ClassVar[str] = "sale proposal"

    rival: bool = False
    """Not a figure to set, since who is paid goes by the stock."""
    stock: Annotated[Id, Ref("stock")]
    holder: CharacterId | None = None
    terms: Price


def stock_of(view: View, design: Design) -> Stock | None:
    return next((stock for stock in view.all(Stock) if stock.design == design.id), None)


def free_name(view: View, design: Design, excluding: int = 0) -> str:
    peers = (s for s in view.all(Stock) if s.hidden == design.hidden and s.id != excluding)
    return numbered(design.name, peers)


def receive(tx: Transaction, design: Design, *, last: bool) -> Stock:
    stock = stock_of(tx, design) or Stock(
        id=tx.new_id(hidden=design.hidden),
        name=free_name(tx, design),
        hidden=design.hidden,
        rival=design.rival,
        design=design.id,
    )
    return tx.put(replace(stock, in_store=stock.in_store + 1, just_built=stock.just_built or last))


def new_stock(tx: Transaction, name: str, design: Design | None, *, hidden: bool) -> Stock:
    """With no copies as yet."""
    if design and design.hidden != hidden:
        raise Refusal(f"{design.name} and its copies must both be hidden, or neither.")
    if design and (known := stock_of(tx, design)):
        raise Refusal(f"The copies of {design.name} are already in stock, as {known.name}.")
    return Stock(
        name=tx.new_name(Stock, name, hidden=hidden),
        id=tx.new_id(hidden=hidden),
        hidden=hidden,
        rival=bool(design and design.rival),
        design=design.id if design else None,
    )


def add(
    tx: Transaction, item: str, count: int, price: Decimal | None, holder: Character | None
) -> Stock:
    """Copies that exist already. A design's name makes them its copies, flaws and all."""
    tx.require_gm("add copies")
    stock = _stock_called(tx, item, hidden=bool(holder and holder.hidden))
    if holder:
        require_same_side(stock, holder)
    stock = stock if price is None else replace(stock, price=price)
    stock = _adjust(tx, stock, holder.id if holder else None, count)
    where = f"with {holder.name}" if holder else "in store"
    each = "" if price is None else f", at {show_money(price)} each"
    about = _concerned(tx, stock, holder.id if holder else None)
    tx.tell(f"The GM adds {_copies(stock, count)}{each}, {where}.", *about)
    if stock.hidden:
        source = stock.made_to(tx) or holder
        why = f", as {source.name} is" if source and source.hidden else ""
        tx.tell(
            f"They are hidden from the players{why}. “Reveal” on their panel shows them.", stock
        )
    return stock


def _stock_called(tx: Transaction, name: str, *, hidden: bool) -> Stock:
    with suppress(Refusal):
        return tx.find(Stock, name)
    if design := named(tx, Design, name):
        return stock_of(tx, design) or new_stock(tx, design.name, design, hidden=design.hidden)
    return new_stock(tx, name, None, hidden=hidden)


def recount(tx: Transaction, stock: Stock, total: int, held: Sequence[Holding]) -> None:
    """Whatever nobody holds is in store."""
    if (out := sum(holding.count for holding in held)) > total:
        raise Refusal(f"{out:,} are held, which is more than the {total:,} that there are.")
    tx.put(replace(stock, in_store=total - out, held=tuple(held)))
    _withdraw_short_sales(tx, stock.id)


def keep(tx: Transaction, stock: Stock) -> None:
    _require_keeper(tx, stock, None, "decide what becomes of those")
    tx.put(replace(stock, just_built=False))
    tx.tell(f"The copies of {stock.name} stay in store.", *_concerned(tx, stock))


def decisions(stock: Stock, view: View) -> list[Decision]:
    if not stock.just_built or stock.off_the_books or unsold(view, stock, None) <= 0:
        return []
    text = f"sell the new copies of {stock.name}, or keep them in store."
    buttons = (sell_button(stock), Button(f"Keep: {stock.name}", InventoryVerb.KEEP, (stock.id,)))
    lead = keeper(view, stock, None)
    return [Decision(text, lead.owner if lead else NOBODY, buttons)]


def sell_button(stock: Stock) -> Button:
    return Button(f"Sell: {stock.name}", InventoryVerb.OPEN_SALE, (stock.id,))


def _concerned(view: View, stock: Stock, *people: int | None) -> list[Thing]:
    holders = (view.get(Character, id) for id in people if id is not None)
    return [stock, *filter(None, [stock.made_to(view)]), *holders]


def give(
    tx: Transaction, stock: Stock, count: int, holder: Character | None, to: Character | None
) -> None:
    """Move copies between characters and the store, which is None."""
    _require_may_dispose(tx, stock)
    if to:
        require_same_side(stock, to)
    stock = _adjust(tx, stock, holder.id if holder else None, -count)
    _adjust(tx, stock, to.id if to else None, count)
    where = to.name if to else "the store"
    about = _concerned(tx, stock, *(person.id for person in (holder, to) if person))
    tx.tell(f"{sentence(where)} takes {_copies(stock, count)}.", *about)
    _withdraw_short_sales(tx, stock.id)


def sell(
    tx: Transaction, stock: Stock, count: int, holder: Character | None, price: Decimal | None
) -> SaleProposal | None:
    """A sale makes money from nothing, so a player's needs a GM's word."""
    _require_may_dispose(tx, stock)
    if price is None and (price := stock.base_price(tx)) is None:
        raise Refusal(f"{stock.name} has no base price. Give a price.")
    whose = f"{holder.name}'s " if holder else ""
    sale = SaleProposal(
        name=numbered(f"Sale of {whose}{stock.name}"[:MAX_NAME].rstrip(), tx.all(SaleProposal)),
        stock=stock.id,
        holder=holder.id if holder else None,
        terms=Price(copies=count, price_each=price),
    )
    if tx.is_gm(tx.user):
        enact_sale(sale, tx)
        return None
    _require_for_sale(tx, sale)
    tx.put(replace(stock, just_built=False))
    return approval.submit(tx, sale)


def rework_sale(tx: Transaction, old: SaleProposal, count: int, price: Decimal) -> SaleProposal:
    approval.require_proposer(tx, tx.user, old)
    sale = replace(old, terms=Price(copies=count, price_each=price))
    if count > old.terms.copies and not tx.is_gm(tx.user):
        # Whoever keeps the copies may have consented to the sale of only so many.
        _require_keeper(tx, tx.get(Stock, old.stock), old.holder, "sell more of those")
    _require_for_sale(tx, sale)
    return approval.revise(tx, old, sale)


def keeper(view: View, stock: Stock, holder: int | None) -> Character | None:
    """Who has the say over copies: their holder or, in store, the lead of their design."""
    if holder:
        return view.get(Character, holder)
    design = stock.made_to(view)
    return design.lead(view) if design else None


def _require_keeper(tx: Transaction, stock: Stock, holder: int | None, to: str) -> None:
    if person := keeper(tx, stock, holder):
        require_owner(tx, person, to)


def unsold(view: View, stock: Stock, holder: int | None, excluding: int = 0) -> int:
    """The copies there that are in no sale which a GM has yet to decide on."""
    sales = (sale for sale in view.all(SaleProposal) if sale.id != excluding)
    same = (sale for sale in sales if (sale.stock, sale.holder) == (stock.id, holder))
    return stock.count(holder) - sum(sale.terms.copies for sale in same)


def _withdraw_short_sales(tx: Transaction, stock: int) -> None:
    """So that a GM is not asked to approve a sale of copies that have gone."""
    for sale in reversed(tx.all(SaleProposal)):
        if sale.stock == stock and unsold(tx, tx.get(Stock, stock), sale.holder) < 0:
            approval.lapse(tx, sale, "too few copies are left for it")


def _require_for_sale(view: View, sale: SaleProposal) -> None:
    stock = view.get(Stock, sale.stock)
    _require_copies(stock, sale.holder, sale.terms.copies)
    there, free = stock.count(sale.holder), unsold(view, stock, sale.holder, excluding=sale.id)
    if sale.terms.copies > free:
        raise Refusal(
            f"Of those {_copies(stock, there)}, the GM has yet to decide on the sale of"
            f" {there - free:,}. Withdraw that first, or sell fewer."
        )
    _require_bookable(sale)


def put_to_work(
    tx: Transaction, stock: Stock, holder: Character | None, name: str | None
) -> Device:
    """Make one copy a device. It has the design's reliability and all its flaws, seen or not."""
    _require_may_dispose(tx, stock)
    _adjust(tx, stock, holder.id if holder else None, -1)
    design = stock.made_to(tx)
    name = name or fleet.free_name(tx, stock.name, hidden=stock.hidden)
    device = Device(
        name=tx.new_name(Device, name, hidden=stock.hidden),
        id=tx.new_id(hidden=stock.hidden),
        hidden=stock.hidden,
        rival=stock.rival,
        keeper=holder.id if holder else None,
        price=stock.base_price(tx),
    )
    if design:
        device = design.rated(tx, replace(device, notes=design.flaws))
        design.pass_on_flaws(tx, device)
    capacity.require_rolls(tx, device)
    about = _concerned(tx, stock, device.keeper)
    tx.tell(f"A copy of {stock.name} becomes {device.name}.", *about, device, kind=ROUTINE)
    _withdraw_short_sales(tx, stock.id)
    return fleet.install(tx, device)


def editors(stock: Stock, view: View) -> Iterator[FigureEditor]:
    def set_held(holding: Holding, tx: Transaction, text: str) -> None:
        if (count := read_whole(text)) < 0:
            raise Refusal("Nobody can hold fewer than 0 copies.")
        _adjust(tx, stock, holding.character, count - holding.count)

    for holding in stock.held:
        label = f"with {view.get(Character, holding.character).name}"
        yield FigureEditor(label, str(holding.count), partial(set_held, holding))


def _require_may_dispose(tx: Transaction, stock: Stock) -> None:
    """A rival's copies are for a GM. Those with no design are for anyone who has a character."""
    if stock.rival:
        tx.require_gm("dispose of copies that are not the table's")
    elif stock.design is None and not tx.is_gm(tx.user):
        own_characters(tx.public, tx.user)  # It refuses a user who has none.


def _require_copies(stock: Stock, holder: int | None, count: int) -> None:
    if (there := stock.count(holder)) < count:
        where = "The store" if holder is None else "That character"
        left = f"only {_copies(stock, there)}" if there else f"no copies of {stock.name}"
        raise Refusal(f"{where} has {left}.")


def _require_bookable(sale: SaleProposal) -> None:
    if sale.terms.price_each * sale.terms.copies > MAX_MONEY:
        raise Refusal(f"One sale can bring in at most {show_money(Decimal(MAX_MONEY))}.")


def _adjust(tx: Transaction, stock: Stock, holder: int | None, change: int) -> Stock:
    _require_copies(stock, holder, -change)
    count = stock.count(holder) + change
    if holder is None:
        return tx.put(replace(stock, in_store=count, just_built=False))
    others = tuple(holding for holding in stock.held if holding.character != holder)
    own = (Holding(character=holder, count=count),) if count else ()
    return tx.put(replace(stock, held=(*others, *own)))


def _copies(stock: Stock, count: int) -> str:
    return f"{counted(count, 'copy')} of {stock.name}"


def _takings(sale: SaleProposal, stock: Stock) -> tuple[Decimal, str]:
    total = sale.terms.price_each * sale.terms.copies
    return total, f"{_copies(stock, sale.terms.copies)} for {show_money(total)}"


def enact_sale(sale: SaleProposal, tx: Transaction) -> None:
    _require_bookable(sale)
    stock = _adjust(tx, tx.get(Stock, sale.stock), sale.holder, -sale.terms.copies)
    total, text = _takings(sale, stock)
    tx.book(total, f"Sold {text}.", *_concerned(tx, stock, sale.holder))
    _withdraw_short_sales(tx, stock.id)


def sale_terms(sale: SaleProposal, stock: Stock) -> str:
    _, text = _takings(sale, stock)
    return f"Sell {text} ({show_money(sale.terms.price_each)} each)."


def describe_sale(sale: SaleProposal, view: PublicView) -> list[Section]:
    return [section("Terms", [sale_terms(sale, view.get(Stock, sale.stock))])]

"""The shared funds, and the regular income and upkeep."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from typing import Annotated, ClassVar, NamedTuple

from pydantic import Field

from bot.common.cards import verbatim
from bot.common.errors import Refusal
from bot.common.names import clean
from bot.common.quantities import (
    DAY,
    MONTH,
    WEEK,
    YEAR,
    read_money,
    show_duration,
    show_money,
    show_rate,
)
from bot.common.users import NOBODY
from bot.engine.events import NEWS, ROUTINE, EventKind
from bot.engine.fields import Money, Second, value
from bot.engine.figures import FigureEditor
from bot.engine.records import Record, Thing
from bot.engine.state import CampaignState, Metadata
from bot.engine.transaction import Transaction
from bot.engine.views import View

LONGEST_PERIOD = 2 * YEAR
PayPeriod = Annotated[int, Field(ge=DAY, le=LONGEST_PERIOD)]
_PERIODS = {DAY: "A day's", WEEK: "A week's", MONTH: "A month's", YEAR: "A year's"}


class Payment(NamedTuple):
    amount: Decimal
    every: int
    next: int


@value
class Income(Record):
    """What the table regularly gains and spends."""

    kind: ClassVar[str] = "income"

    income: Money = Decimal(0)
    upkeep: Money = Decimal(0)
    payday: Second
    income_every: PayPeriod = WEEK
    upkeep_every: PayPeriod = WEEK
    upkeep_day: Second | None = None
    """When the upkeep is next due, if not on `payday`."""

    @property
    def payments(self) -> tuple[Payment, Payment]:
        return (
            Payment(self.income, self.income_every, self.payday),
            Payment(self.upkeep, self.upkeep_every, self.upkeep_day or self.payday),
        )

    @property
    def due(self) -> int:
        return min((paid.next for paid in self.payments if paid.amount), default=self.payday)

    @property
    def events_a_day(self) -> float:
        return sum(DAY / paid.every for paid in self.payments if paid.amount)

    def paying(self, gain: Payment, loss: Payment) -> "Income":
        return replace(
            self,
            income=gain.amount,
            income_every=gain.every,
            payday=gain.next,
            upkeep=loss.amount,
            upkeep_every=loss.every,
            upkeep_day=None if loss.next == gain.next else loss.next,
        )


def change_funds(tx: Transaction, change: Decimal, reason: str = "") -> None:
    tx.require_gm("add to or take from the funds")
    state = tx.state
    if not state.budgeted and change > 0:
        if state.funds:
            tx.book(-state.funds, "Earlier costs are written off.", kind=ROUTINE)
        tx.put(replace(tx.state, budgeted=True))
        tx.tell("The campaign now has a budget: a cost that the funds cannot meet must wait.")
    elif state.budgeted and change < 0 and -change > state.funds:
        raise Refusal(f"The funds are only {show_money(state.funds)}.")
    moved = f"{'adds' if change >= 0 else 'takes'} {show_money(abs(change))}"
    why = f" ({verbatim(clean(reason))})" if clean(reason) else ""
    left = show_money(tx.state.funds + change)
    tx.book(change, f"The GM {moved}{why}. The funds are {left}.")


def set_income(
    tx: Transaction,
    *,
    income: Decimal | None,
    upkeep: Decimal | None,
    income_every: int | None = None,
    upkeep_every: int | None = None,
) -> None:
    """A sum that is not given stays as it is. One with no period is weekly."""
    tx.require_gm("set the income and upkeep")
    old = tx.maybe(Income) or Income(payday=tx.now + WEEK)

    def changed(was: Payment, amount: Decimal | None, every: int) -> Payment:
        if amount is None:
            return was
        if not DAY <= every <= LONGEST_PERIOD:
            raise Refusal("Income and upkeep can come from once a day to once in 2 years.")
        # Changing a sum neither puts off its next payment nor brings it on.
        running = (p.next for p in (was, *old.payments) if p.amount and p.every == every)
        return Payment(amount, every, next(running, tx.now + every))

    gain, loss = old.payments
    new = tx.put(
        old.paying(
            changed(gain, income, income_every or WEEK), changed(loss, upkeep, upkeep_every or WEEK)
        )
    )
    if not new.income and not new.upkeep:
        tx.drop(new)
        tx.tell("There is now no regular income or upkeep.")
    else:
        tx.tell(f"Regular {describe_income(new)}. The next is due on {tx.day(new.due)}.")


def describe_income(regular: Income) -> str:
    """“income $2,000 weekly, upkeep $150,000 monthly (every 4 weeks)”."""
    return ", ".join(
        f"{name} {show_money(paid.amount)}"
        + (f" {show_rate(paid.every)}" if paid.amount else "")
        + (f" (every {show_duration(MONTH)})" if paid.amount and paid.every == MONTH else "")
        for name, paid in zip(("income", "upkeep"), regular.payments, strict=True)
    )


def pay(regular: Income, tx: Transaction) -> None:
    """Pay whichever are due: in one line, if they cover the same time."""
    gain, loss = regular.payments
    lines: dict[int, list[tuple[str, Decimal]]] = {}
    for name, sign, paid in (("income", 1, gain), ("upkeep", -1, loss)):
        if paid.amount and paid.next <= tx.now:
            line = f"{name} {show_money(paid.amount)}", sign * paid.amount
            lines.setdefault(paid.every, []).append(line)
    later = (p._replace(next=tx.now + p.every) if p.next <= tx.now else p for p in (gain, loss))
    tx.put(regular.paying(*later))
    for every, sums in lines.items():
        period = _PERIODS.get(every) or f"For {show_duration(every)}:"
        text = ", ".join(text for text, _ in sums)
        book_regular(tx, sum((change for _, change in sums), Decimal(0)), f"{period} {text}.")


def book_regular(
    tx: Transaction, change: Decimal, text: str, *about: Thing, kind: EventKind = NEWS
) -> None:
    """Upkeep and wages are owed whatever the funds, but a silent table is never run into debt."""
    metadata = tx.maybe(Metadata)  # The scratch copy behind a due date has none.
    silent = tx.user == NOBODY and metadata is not None and metadata.idle_ticks > 0
    funds = max(tx.state.funds, Decimal(0))
    ours = tx.state.budgeted and not any(thing.off_the_books for thing in about)
    if silent and ours and -change > funds:
        text += (
            f" The funds are {show_money(-change - funds)} short, which is not charged while"
            " nobody is playing."
        )
        change = -funds
    tx.book(change, text, *about, kind=kind)


def funds_editor(state: CampaignState, view: View) -> Iterable[FigureEditor]:
    def set_to(tx: Transaction, text: str) -> None:
        change = read_money(text, signed=True) - state.funds
        tx.put(replace(state, budgeted=True))
        tx.book(change, "The GM corrects the funds.", kind=ROUTINE)

    yield FigureEditor("funds", show_money(state.funds), set_to)

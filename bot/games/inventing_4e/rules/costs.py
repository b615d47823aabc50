"""What facilities, attempts and copies cost."""

from decimal import Decimal
from random import Random
from typing import NamedTuple

from bot.common.quantities import CENT, show_money
from bot.dice.faces import throw
from bot.games.gurps.rules.inventors import Inventor
from bot.games.inventing_4e.rules.classes import CLASSES, Complexity

LINE_FACTOR = 20
SCROUNGED = "(1d-1) × $100"


class Cost(NamedTuple):
    amount: Decimal
    working: str

    def times(self, factor: int, why: str) -> "Cost":
        return Cost(self.amount * factor, f"{self.working}, ×{factor:,} {why}")

    def percent(self, share: int, why: str) -> "Cost":
        return Cost(_share(self.amount, share), f"{self.working}, {share}% {why}")

    def __str__(self) -> str:
        shown = show_money(self.amount)
        return shown if self.working == shown else f"{shown} ({self.working})"


def facilities(inventor: Inventor, complexity: Complexity, ahead: int, *, reuse: bool) -> Cost:
    figures = CLASSES[complexity]
    cost = Cost(Decimal(figures.facilities), show_money(figures.facilities))
    if ahead > 0 and inventor is Inventor.ORDINARY:
        cost = cost.times(3, "for a TL ahead")
    elif ahead > 0:
        working = f"{cost.working} + {ahead} × {show_money(figures.increment)}"
        cost = Cost(cost.amount + ahead * figures.increment, working)
    return _bought(inventor, cost.percent(10, "on reuse") if reuse else cost)


def attempt(inventor: Inventor, retail: Decimal, ahead: int) -> Cost:
    cost = Cost(retail, show_money(retail))
    if ahead > 0:
        cost = cost.times(_factor(ahead), "for its TL")
    return _bought(inventor, cost)


def scrounged(rng: Random) -> Decimal:
    return Decimal((throw(1, 6, rng)[0] - 1) * 100)


def production_price(inventor: Inventor, retail: Decimal, ahead: int) -> Decimal:
    """What production takes as the retail price."""
    return retail if inventor is Inventor.ORDINARY else retail * _factor(ahead)


def copy(price: Decimal, *, on_line: bool, with_labour: bool) -> Decimal:
    return _share(price, (50 if on_line else 100) if with_labour else 20)


def copy_hours(price: Decimal, prototype_hours: float, *, on_line: bool) -> float:
    return min(prototype_hours / 7, float(price) / 100) if on_line else prototype_hours / 2


def _factor(ahead: int) -> int:
    """×1, ×3, ×7, ×15. An ordinary inventor's tripling is the second of these."""
    return (2 << max(ahead, 0)) - 1


def _bought(inventor: Inventor, cost: Cost) -> Cost:
    return cost.percent(1, "for quick work") if inventor is Inventor.QUICK else cost


def _share(amount: Decimal, percent: int) -> Decimal:
    share = amount * percent / 100
    return share if share == round(share, 2) else share.quantize(CENT)

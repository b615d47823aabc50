"""What a power cell costs and weighs in each edition. It holds the same in both."""

from decimal import Decimal
from enum import StrEnum

from bot.games.devices.rules.cells import Cell

_FOURTH_PRICES = dict(zip(Cell, (1, 2, 3, 10, 100, 2000, 20_000), strict=True))
_FOURTH_POUNDS = dict(zip(Cell, ("0.0005", "0.005", "0.05", "0.5", "5", "20", "200"), strict=True))


class Edition(StrEnum):
    THIRD = "3rd"
    FOURTH = "4th"

    def price(self, cell: Cell) -> Decimal:
        return Decimal(_FOURTH_PRICES[cell]) if self is Edition.FOURTH else cell.price

    def weight(self, cell: Cell) -> Decimal:
        return Decimal(_FOURTH_POUNDS[cell]) if self is Edition.FOURTH else cell.weight

    def has(self, cell: Cell) -> bool:
        return self is Edition.FOURTH or cell is not Cell.F

"""A campaign's choices for DC Heroes."""

from typing import Annotated, ClassVar

from bot.common.quantities import MONTH
from bot.engine.fields import Flag, Moment, one_of, value
from bot.engine.records import Record
from bot.engine.state import SettingsPart
from bot.engine.transaction import Transaction
from bot.games.dc_heroes.rules.actions import ColumnShifts


@value
class LivingExpenses(Record):
    """When they next fall due. It exists only while the setting `living_expenses` is on."""

    kind: ClassVar[str] = "living expenses"

    next_living_expenses: Moment

    @property
    def due(self) -> int:
        return self.next_living_expenses


@value
class HeroSettings(SettingsPart):
    key: ClassVar[str] = "dc heroes"

    column_shifts: Annotated[ColumnShifts, one_of(ColumnShifts)] = ColumnShifts.MEET
    living_expenses: Flag = False

    def take_effect(self, tx: Transaction) -> None:
        standing = tx.maybe(LivingExpenses)
        if self.living_expenses and not standing:
            first = tx.put(LivingExpenses(next_living_expenses=tx.now + MONTH))
            tx.tell(f"Living expenses first take each hero's Wealth Check on {tx.day(first.due)}.")
        elif standing and not self.living_expenses:
            tx.drop(standing)

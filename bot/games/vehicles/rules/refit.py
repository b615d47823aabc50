"""Taking fittings off a vehicle and putting others on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from bot.common.errors import Refusal, quoted
from bot.common.names import fold
from bot.common.quantities import read_list
from bot.games.vehicles.rules.figures import ZERO, show
from bot.games.vehicles.rules.hull import Fitting, Hull
from bot.games.vehicles.rules.quote import Quote, check_together, has_husk, quote
from bot.games.vehicles.rules.reading import read_fittings, read_mention


@dataclass(frozen=True)
class Refit:
    hull: Hull
    before: tuple[Fitting, ...]
    kept: tuple[Fitting, ...]
    added: tuple[Fitting, ...]

    def __post_init__(self) -> None:
        check_together(self.before)
        check_together(self.after)

    @property
    def after(self) -> tuple[Fitting, ...]:
        return self.kept + self.added

    @cached_property
    def removed(self) -> tuple[Fitting, ...]:
        return tuple((Counter(self.before) - Counter(self.kept)).elements())

    @cached_property
    def quote(self) -> Quote:
        return quote(self.hull, self.added, self.kept)

    @cached_property
    def _kept_afterwards(self) -> Quote:
        return quote(self.hull, self.kept, self.added)

    @cached_property
    def top_up(self) -> Decimal:
        """The price of the shielding that must stand in for armour which comes off."""
        if not self.removed:
            return ZERO
        was = quote(self.hull, self.kept, self.removed).total.cost
        return max(self._kept_afterwards.total.cost - was, ZERO)

    @property
    def price(self) -> Decimal:
        return self.quote.total.cost + self.top_up

    @cached_property
    def unmet(self) -> tuple[str, ...]:
        """What the new fittings lack, and what the old ones would come to lack."""
        if not self.removed:
            return self.quote.unmet
        waived = {line.fitting for line in quote(self.hull, self.before).lines if line.unmet}
        kept = self._kept_afterwards.lines
        spoiled = (why for line in kept if line.fitting not in waived for why in line.unmet)
        return (*self.quote.unmet, *spoiled)

    def on(self, hull: Hull, aboard: Sequence[Fitting]) -> "Refit":
        """The same work, on a vehicle that may have changed since."""
        kept = list(aboard)
        for fitting in self.removed:
            if fitting not in kept:
                raise Refusal(f"{fitting} is no longer fitted.")
            kept.remove(fitting)
        if (hull, tuple(aboard), tuple(kept)) == (self.hull, self.before, self.kept):
            return self  # It is checked already, and may be priced.
        return Refit(hull, tuple(aboard), tuple(kept), self.added)

    def then(self, later: "Refit") -> "Refit":
        """Both as one. What this adds and the later one removes is never bought."""
        later = later.on(self.hull, self.after)
        kept, added = list(self.kept), list(self.added)
        for fitting in later.removed:
            (added if fitting in added else kept).remove(fitting)
        return Refit(self.hull, self.before, tuple(kept), (*added, *later.added))


def plan_refit(hull: Hull, aboard: Sequence[Fitting], add: str | None, remove: str | None) -> Refit:
    kept = list(aboard)
    for typed in read_list(remove or ""):
        kept.remove(find_aboard(typed, kept))
    if not has_husk(kept):
        kept = [fitting for fitting in kept if not fitting.on_husk]
    if not add and len(kept) == len(aboard):
        raise Refusal("Name the features to add, or those to remove.")
    return Refit(hull, tuple(aboard), tuple(kept), read_fittings(add) if add else ())


def find_aboard(typed: str, aboard: Sequence[Fitting]) -> Fitting:
    """The fitting that a player means, given as much of it as tells it from the others."""
    namesakes = (f for f in aboard if f.own and not f.on_husk and fold(f.feature) == fold(typed))
    own = next(namesakes, None)
    wanted = Fitting(own.feature) if own else read_mention(typed)
    matches = [
        fitting
        for fitting in aboard
        if fold(wanted.feature) in (fold(fitting.feature), fold(fitting.feature.partition("(")[0]))
        and fitting.on_husk == wanted.on_husk
        and all(show(fitting.size(m)) == show(n) for m, n in wanted.sizes)
        and set(wanted.options) <= set(fitting.options)
    ]
    if len(set(matches)) == 1:
        return matches[0]
    if wanted in matches:
        return wanted
    if matches:
        raise Refusal(f"{quoted(typed)} could be {' or '.join(map(str, matches))}. Say which.")
    carried = "; ".join(map(str, aboard)) or "nothing"
    raise Refusal(f"{quoted(typed)} is not fitted. The vehicle carries: {carried}.")

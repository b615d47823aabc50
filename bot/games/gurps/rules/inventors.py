"""The Gadgeteer advantage, as sheets and stat blocks write it."""

import re
from collections.abc import Iterable
from enum import StrEnum


class Inventor(StrEnum):
    """Each may also work as those before it do."""

    ORDINARY = "ordinary"
    GADGETEER = "gadgeteer"
    QUICK = "quick"

    @property
    def rank(self) -> int:
        return list(Inventor).index(self)

    @property
    def advantage(self) -> str:
        """As a stat block gives it. An ordinary inventor has none."""
        return ("", "Gadgeteer", "Quick Gadgeteer")[self.rank]


def inventor_of(name: str, details: str = "", level: str = "") -> Inventor:
    """What one trait makes its owner. Quick may be in its name, its details or its level."""
    if not re.match(r"(quick )?gadgeteer\b", name, re.IGNORECASE):
        return Inventor.ORDINARY
    quick = level == "2" or re.search(r"\bquick\b", f"{name} {details}", re.IGNORECASE)
    return Inventor.QUICK if quick else Inventor.GADGETEER


def ablest(inventors: Iterable[Inventor]) -> Inventor:
    return max(inventors, key=lambda inventor: inventor.rank, default=Inventor.ORDINARY)

"""Spreadsheet cells that list people or flaws."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bot.common.names import clean, fold
from bot.engine.characters import Character
from bot.engine.fields import read_whole
from bot.engine.figures import NONE
from bot.engine.tabs import named, read_name
from bot.engine.views import View
from bot.games.production.design import Design, Flaw

_COUNTED = re.compile(r"(.+?)[: ]+(\d[\d,]*)")
_GRADED = re.compile(r"(.+?) *\((major|minor)\)", re.IGNORECASE)


def read_list(text: str) -> tuple[str, ...]:
    return tuple(filter(None, (read_name(part) for part in re.split(r"[;\n]", text))))


def write_people(view: View, people: Iterable[tuple[int, int | None]]) -> str:
    """“Kim; Val: 4”, from each one's id and any number."""
    labelled = ((view.get(Character, id).label, number) for id, number in people)
    return "; ".join(name if number is None else f"{name}: {number}" for name, number in labelled)


def find_people(view: View, listed: Iterable[str]) -> Iterator[tuple[Character, int | None]]:
    """A name may itself end in a number or hold a comma, so the whole entry is tried first."""
    for entry in listed:
        if person := named(view, Character, entry):
            yield person, None
        elif (parts := _COUNTED.fullmatch(entry)) and (person := named(view, Character, parts[1])):
            yield person, read_whole(parts[2])
        elif "," in entry:
            yield from find_people(view, filter(None, map(clean, entry.split(","))))
        else:
            yield view.find(Character, parts[1] if parts else entry), None


def write_flaws(flaws: Iterable[Flaw]) -> str:
    return "; ".join(f"{f.name} ({'major' if f.major else 'minor'})" for f in flaws) or NONE


def find_flaws(design: Design, listed: Iterable[str], known: Sequence[Flaw]) -> Iterator[Flaw]:
    """Each keeps the description that it has, or that the game suggests for its name."""
    for entry in listed:
        graded = _GRADED.fullmatch(entry)
        name, major = (graded[1], fold(graded[2]) == "major") if graded else (str(entry), False)
        same = (flaw for flaw in known if (fold(flaw.name), flaw.major) == (fold(name), major))
        described = design.suggestions(major=major).get(name, "")
        yield next(same, None) or Flaw(name=name, description=described, major=major)

"""Spreadsheet cells that the games of invention share: people, flaws and terms."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bot.common.errors import Refusal
from bot.common.names import clean, fold
from bot.engine.characters import Character, require_same_side
from bot.engine.fields import read_whole
from bot.engine.figures import NONE
from bot.engine.tabs import Column, named, nested_column, read_name
from bot.engine.views import View
from bot.engine.work import Shift
from bot.games.production.design import Design, Flaw
from bot.games.production.flaws import MOST_FLAWS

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


def write_team(design: Design, view: View) -> str:
    return write_people(view, ((shift.character, shift.hours) for shift in design.team))


def find_team(view: View, design: Design, listed: Iterable[str]) -> tuple[Shift, ...]:
    hours = {}
    for person, daily in find_people(view, listed):
        require_same_side(design, person)
        hours[person.id] = daily
    return tuple(Shift(character=id, hours=daily) for id, daily in hours.items())


def write_flaws(flaws: Iterable[Flaw]) -> str:
    return "; ".join(f"{f.name} ({'major' if f.major else 'minor'})" for f in flaws) or NONE


def find_flaws(design: Design, listed: Sequence[str], known: Sequence[Flaw]) -> tuple[Flaw, ...]:
    """Each keeps the description that it has, or that the game suggests for its name."""
    suggested = (
        Flaw(name=name, description=description, major=major)
        for major in (False, True)
        for name, description in design.suggestions(major=major).items()
    )
    return read_flaws(listed, (*known, *suggested), design.flaw_word)


def read_flaws(listed: Sequence[str], known: Sequence[Flaw], word: str) -> tuple[Flaw, ...]:
    if len(listed) > MOST_FLAWS:
        raise Refusal(f"It can be given at most {MOST_FLAWS} {word}s.")
    return tuple(_read_flaw(entry, known) for entry in listed)


def _read_flaw(entry: str, known: Sequence[Flaw]) -> Flaw:
    graded = _GRADED.fullmatch(entry)
    name, major = (graded[1], fold(graded[2]) == "major") if graded else (str(entry), False)
    same = (flaw for flaw in known if (fold(flaw.name), flaw.major) == (fold(name), major))
    return next(same, None) or Flaw(name=name, major=major)


def term_column(terms: Any, name: str, heading: str = "", **options: Any) -> Column[Any]:
    """For one field of a design's `terms`, which are of this class."""
    return nested_column("terms", terms, name, heading, **options)

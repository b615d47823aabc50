"""Characters' equipment as parts: naming it in a list, and giving it its figures."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from bot.common.errors import Refusal
from bot.common.names import fold
from bot.engine.characters import Character
from bot.engine.panels import Viewer
from bot.engine.views import View
from bot.games.combining.rules.figures import form_of, read_drain
from bot.games.combining.rules.parts import Part, read_parts, reads_as_a_name
from bot.games.devices.device import Device
from bot.games.devices.rules.cells import Drain
from bot.games.gurps.equipment import Item, equipment

_TWIN = re.compile(r" \(\d+\)$")


def owners(view: View, user: int, builder: Character | None = None) -> list[Character]:
    """Whose equipment a user may name, in the order that it is looked in."""
    people = Viewer(view.public, user).characters
    people.sort(key=lambda person: person.owner != user)
    return [builder, *people] if builder else people


@lru_cache(maxsize=4096)
def part_name(name: str) -> str:
    """As near to an item's name as a list of parts can hold: “Boots, Steel-Toed” would be two."""
    words = " ".join(re.findall(r"\w+", name))
    spellings = (name, " ".join(re.split(r" ?[,;] ?", name)).strip(), words)
    padded = (f"{words} item".lstrip(), f"Item {words}")
    return next(filter(reads_as_a_name, (*spellings, *padded)), f"Item {words} item")


def likeliest(people: Iterable[Character]) -> Iterator[str]:
    """Each person's powered items first, and then the dearest."""
    for person in people:
        for item in sorted(equipment(person), key=lambda item: (not item.drains, -item.cost)):
            yield part_name(item.name)


def read_with_equipment(
    view: View | None, text: str, people: Sequence[Character]
) -> tuple[Part, ...]:
    if view is None:
        return read_parts(text)
    items = _named_in(text, people).values()
    return with_equipment(view, read_parts(_with_part_names(text, items)), people)


def with_equipment(
    view: View, parts: Sequence[Part], people: Sequence[Character]
) -> tuple[Part, ...]:
    """A part with an item's name has its figures, unless others are given or a device has it."""
    items = _named_in(";".join(part.name for part in parts), people)
    for device in view.public.all(Device):
        items.pop(fold(device.name), None)
    return tuple(_with_figures(part, _item_for(part, items)) for part in parts)


def _with_part_names(text: str, items: Iterable[Item]) -> str:
    """Respell each item that is typed as on its sheet. One that is named like a figure is left."""
    names = {item.name: part_name(item.name) for item in items if form_of(item.name) is None}
    # A part's name may contain its item's, and must not be respelt a second time.
    names |= {name: name for name in names.values()}
    if not (spellings := sorted(names, key=len, reverse=True)):
        return text
    typed = "|".join(f"({re.escape(spelling)})" for spelling in spellings)

    def respelt(found: re.Match[str]) -> str:
        spelling = spellings[(found.lastindex or 1) - 1]
        return found[0] if names[spelling] == spelling else names[spelling]

    return re.sub(rf"(?<!\w)(?:{typed})(?!\w)", respelt, text, flags=re.IGNORECASE)


def carried(builder: Character, parts: Sequence[Part]) -> tuple[str, ...]:
    """The parts that the builder has, as far as their sheet's quantities go."""
    items = _named_in(";".join(part.name for part in parts), [builder])
    taken: Counter[Item] = Counter()
    names = []
    for part in parts:
        if (item := _item_for(part, items)) and part.cost <= item.cost and taken[item] < item.count:
            taken[item] += 1
            names.append(part.name)
    return tuple(names)


def _named_in(text: str, people: Sequence[Character]) -> dict[str, Item]:
    """The items that a list may name, by their names as parts. `part_name` is slow."""
    letters = _letters(text)
    items = (item for person in reversed(people) for item in equipment(person))
    return {fold(part_name(item.name)): item for item in items if _letters(item.name) in letters}


def _letters(text: str) -> str:
    return re.sub(r"\W", "", fold(text))


def _item_for(part: Part, items: Mapping[str, Item]) -> Item | None:
    return items.get(fold(part.name)) or items.get(fold(_TWIN.sub("", part.name)))


def _with_figures(part: Part, item: Item | None) -> Part:
    if item is None:
        return part
    weight, cost = part.weight or item.weight, part.cost or item.cost
    return replace(part, weight=weight, cost=cost, drains=part.drains or tuple(_drains(item)))


def _drains(item: Item) -> Iterator[Drain]:
    for printed in item.drains:
        with suppress(Refusal):
            yield read_drain(printed)

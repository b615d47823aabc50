"""The conditions and menus that more than one of this game's panels use."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from bot.engine.characters import Character
from bot.engine.panels import Viewer
from bot.games.dc_heroes import wealth
from bot.games.dc_heroes.characters import hero
from bot.games.dc_heroes.gadget import Gadget

T = TypeVar("T")


def open_names(people: Iterable[Character]) -> list[str]:
    """A hidden character has no part in a gadget, all of which are public."""
    return [person.name for person in people if not person.hidden]


def everyone(_: object, you: Viewer) -> list[str]:
    return open_names(you.view.all(Character))


def by_hand(when: Callable[[T, Viewer], object]) -> Callable[[T, Viewer], object]:
    """The same condition, for a campaign that allows dice rolled by hand."""
    return lambda thing, you: you.view.settings.hand_dice and when(thing, you)


def has_check(person: Character, you: Viewer) -> bool:
    return bool(you.plays(person.id) and hero(person).wealth and not wealth.spent(you.view, person))


def has_room(you: Viewer) -> bool:
    return len(you.view.all(Gadget)) < Gadget.most

"""Every game's tabs, and the columns that they all share."""

from dataclasses import replace
from functools import cache
from graphlib import TopologicalSorter
from typing import Any

from bot.campaign.character_tab import CHARACTERS
from bot.common.names import clean
from bot.engine.fields import YES_OR_NO, read_flag
from bot.engine.game import Catalog
from bot.engine.tabs import Column, Spread, Tab

NAME = Column[Any]("Name", lambda entry, _: entry.name, clean, required=True)
HIDDEN = Column[Any](
    "Hidden",
    lambda entry, _: YES_OR_NO[not entry.hidden],
    read_flag,
    also=("Secret", "GM only"),
    secret=True,
    hint="yes, to keep a new one from the players",
)
MARK = Column[Any]("Mark", lambda *_: "")


@cache
def all_tabs(catalog: Catalog) -> dict[str, Tab[Any]]:
    """By title, in the order in which they are loaded."""
    declared = {tab.title: tab for game in catalog.games for tab in game.tabs}
    parts = (column for game in catalog.games for column in game.character_columns)
    declared[CHARACTERS.title] = replace(CHARACTERS, columns=(*parts, *CHARACTERS.columns))
    order = TopologicalSorter({title: tab.after for title, tab in declared.items()}).static_order()
    return {title: declared[title] for title in (CHARACTERS.title, *order) if title in declared}


def spreads_of(tab: Tab[Any]) -> list[Spread[Any]]:
    return [column.spread for column in tab.columns if column.spread]


def columns_of(tab: Tab[Any]) -> list[Column[Any]]:
    return [NAME, *tab.columns, HIDDEN, MARK]

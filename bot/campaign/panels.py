"""A thing's panel: its card, with a control for each thing that one user may do to it now."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from bot.campaign.board import BACK_HOME, private_board
from bot.campaign.digest import waiting
from bot.campaign.verbs import CampaignVerb
from bot.common.cards import MENU_OPTIONS, Button, Card, Menu, Option
from bot.common.errors import Refusal
from bot.engine.panels import HOME, Action, Panel, Viewer
from bot.engine.records import Record, Thing
from bot.engine.views import GMView, ThingView, View

RIVALS = "A rival's: the GM runs it, outside the table's funds."
MOST_BUTTONS = 4
"""With the way back, they fill one row. The other actions go in a menu."""


def subject(view: View, id: int) -> Record:
    return view.state if id == HOME else view.get(Thing, id)


def panel(campaign: GMView, user: int, id: int) -> Card:
    """The home panel stands in for that of a thing that is gone, or hidden from this user."""
    view = campaign.seen_by(user)
    viewer, thing = Viewer(view, user), view.maybe(Thing, id)
    if thing is None or (draw := view.catalog.card_of(thing)) is None:
        home, actions = private_board(view), [a for a in offered(view.state, viewer) if not a.new]
        buttons, menus = _controls(HOME, actions, MOST_BUTTONS + 1 - len(home.buttons))
        return replace(home, buttons=(*home.buttons, *buttons), menus=(*home.menus, *menus))
    decisions = (each for each in waiting(view, [thing]) if viewer.is_gm or each.who == user)
    first = [b for each in decisions for b in each.buttons if viewer.is_gm or not b.is_for_gms]
    first += (b for p in _panels(thing, view) if p.buttons for b in p.buttons(thing, viewer))
    buttons, menus = _controls(id, offered(thing, viewer), MOST_BUTTONS - len(first))
    card = thing_card(campaign, thing, draw)
    return replace(card, footer="", buttons=(*first, *buttons, BACK_HOME), menus=menus)


def thing_card(campaign: GMView, thing: Thing, draw: Callable[[ThingView, Any], Card]) -> Card:
    drawn = draw(campaign.view_for(thing), thing)
    return replace(drawn, lines=(*drawn.lines, RIVALS)) if thing.rival else drawn


def new_things(viewer: Viewer) -> Card:
    state = viewer.view.state
    actions = (action for action in offered(state, viewer) if action.new)
    declared = (action for each in _panels(state, viewer.view) for action in each.actions)
    reasons = (action.why_not(state, viewer) for action in declared)
    return Card(
        title="New…",
        lines=("What would you like to add?", *filter(None, reasons)),
        buttons=tuple(_button(HOME, action) for action in actions),
    )


def framed(campaign: GMView, user: int, id: int, answer: Card) -> Card:
    """An answer, as shown on a panel: a card with a way back, or a few lines above the panel."""
    view = campaign.seen_by(user)
    theirs = () if view.is_gm(user) or not answer.buttons else waiting(view)
    others = {button for each in theirs if each.who != user for button in each.buttons}
    buttons = tuple(button for button in answer.buttons if button not in others)
    if answer.title or answer.sections:
        back = Button("Back", CampaignVerb.PANEL_OPEN, (id,))
        return replace(answer, buttons=(*buttons, back), pings=())
    card = panel(campaign, user, id)
    lines = (*answer.lines, "", *card.lines) if answer.lines else card.lines
    return replace(card, lines=lines, buttons=(*buttons, *card.buttons))


def offered(thing: Record, viewer: Viewer) -> list[Action[Any]]:
    actions = (action for each in _panels(thing, viewer.view) for action in each.actions)
    return [action for action in actions if action.is_offered(thing, viewer)]


def find_action(thing: Record, viewer: Viewer, key: int) -> Action[Any]:
    for each in _panels(thing, viewer.view):
        for action in each.actions:
            if action.key == key and action.is_offered(thing, viewer):
                return action
    raise Refusal("That cannot be done any more. Here is how things stand now.")


def _panels(thing: Record, view: View) -> Iterator[Panel[Any]]:
    """A table that has named its game is offered another's only once it has something of it."""
    named = view.settings.game
    for game, each in view.catalog.panels_of(thing):
        if each.card or not named or game.system in (None, named) or game in view.games_played():
            yield each


def _controls(
    id: int, actions: list[Action[Any]], room: int
) -> tuple[tuple[Button, ...], tuple[Menu, ...]]:
    anyones, gms = [a for a in actions if not a.gm], [a for a in actions if a.gm]
    likeliest = gms if id == HOME and gms else anyones
    buttons = [_button(id, action) for action in likeliest[: max(room, 0)]]
    del likeliest[: len(buttons)]
    return tuple(buttons), (*_menu("More…", id, 0, anyones), *_menu("As GM…", id, 1, gms))


def _label(action: Action[Any]) -> str:
    return f"{action.label}…" if action.ask and not action.new else action.label


def _button(id: int, action: Action[Any]) -> Button:
    return Button(_label(action), CampaignVerb.PANEL_DO, (id, 0, action.key))


def _menu(title: str, id: int, number: int, actions: Iterable[Action[Any]]) -> list[Menu]:
    options = [Option(_label(action), action.key) for action in actions]
    return [
        Menu(title, CampaignVerb.PANEL_DO, (id, number + n), tuple(options[n : n + MENU_OPTIONS]))
        for n in range(0, len(options), MENU_OPTIONS)
    ]

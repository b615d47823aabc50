"""A thing's panel: its card, with a control for each thing that one user may do to it now."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from bot.campaign.board import BACK_HOME, private_board
from bot.campaign.control_names import naming_controls
from bot.campaign.digest import decision_line, rows_of, waiting
from bot.campaign.rehearsals import with_honest_approvals
from bot.campaign.verbs import CampaignVerb
from bot.common.cards import MENU_OPTIONS, Button, Card, Menu, Option, Section, section
from bot.common.errors import Refusal
from bot.common.users import NOBODY
from bot.engine import consent, shares
from bot.engine.approval import Proposal
from bot.engine.characters import Character
from bot.engine.consent import Request
from bot.engine.panels import HOME, Action, Panel, Viewer
from bot.engine.records import Record, Thing
from bot.engine.references import texts
from bot.engine.views import GMView, ThingView, View, remembered

RIVALS = "A rival's: the GM runs it, outside the table's funds."
PLAYERS_RIVAL = "It is outside the table's funds, but its lead's player still runs it."
MOST_BUTTONS = 4
"""With the way back, they fill one row. The other actions go in a menu."""
MOST_DECIDING = 14
"""So that two menus and the way back still fit. My to-do has any others."""
HOME_ROWS = 20
"""Of a phone's screen, which the private board shares with more controls than the public one."""
AT_THE_SHARE = "Too many proposals wait. A GM must decide one, or you withdraw it in “My to-do”."
CLEAR = Option("Clear this menu", 0, "To pick the same entry again")
"""Discord holds a pick until the message is edited, and does not say when a form is cancelled."""


def subject(view: View, id: int) -> Record:
    return view.state if id == HOME else view.get(Thing, id)


def panel(campaign: GMView, viewer: Viewer, id: int) -> Card:
    """The home panel stands in for that of a thing that is gone, or hidden from this user."""
    view, user = viewer.view, viewer.user
    thing = view.maybe(Thing, id)
    if thing is None or (draw := view.catalog.card_of(thing)) is None:
        home = private_board(campaign.seen_by(user))
        actions = _offered(view.state, viewer)
        buttons, menus = _controls(HOME, actions, MOST_BUTTONS + 1 - len(home.buttons))
        return replace(
            home,
            sections=_within(home.sections, HOME_ROWS),
            buttons=(*home.buttons, *buttons),
            menus=(*home.menus, *menus),
        )
    requests = [request for request in view.all(Request) if request.thing == id]
    asked = waiting(view, requests)
    decisions = (
        each for each in (*asked, *waiting(view, [thing])) if viewer.is_gm or each.who == user
    )
    theirs = (b for each in decisions for b in each.buttons if viewer.is_gm or not b.for_gms)
    first = [button for button in theirs if button.verb != CampaignVerb.PANEL_OPEN]
    first += (
        consent.withdraw_button(request, f"Withdraw: {terms.what}")
        for request, terms in (consent.asked_by(view, user) if asked else ())
        if request.thing == id
    )
    first += (b for p in _panels(thing, view) if p.buttons for b in p.buttons(thing, viewer))
    buttons, menus = _controls(id, _offered(thing, viewer), MOST_BUTTONS - len(first))
    card = _shared_card(campaign, id, draw)
    sections = (*card.sections, section("Asked", map(decision_line, asked)))
    controls = (*first[:MOST_DECIDING], *buttons, BACK_HOME)
    return replace(card, sections=sections, footer="", buttons=controls, menus=menus)


def _within(sections: tuple[Section, ...], rows: int) -> tuple[Section, ...]:
    """Shorten the longest until all fit. The board's menu and My to-do have whatever is cut."""
    kept = [list(lines) for _, lines in sections]
    while sum(rows_of(lines) + 2 for lines in kept if lines) > rows:
        if not (long := [lines for lines in kept if len(lines) > 2]):
            break
        max(long, key=rows_of)[-2:] = ["…and more."]
    return tuple(
        section(heading, lines) for (heading, _), lines in zip(sections, kept, strict=True)
    )


def thing_card(campaign: GMView, thing: Thing, draw: Callable[[ThingView, Any], Card]) -> Card:
    drawn = draw(campaign.view_for(thing), thing)
    if drawn.may_name_a_command:
        drawn = drawn.quoting(texts(thing))
    if not thing.rival:
        return drawn
    lead = campaign.get(Character, thing.payer) if thing.payer else None
    theirs = lead and lead.owner != NOBODY and not campaign.is_gm(lead.owner)
    return replace(drawn, lines=(*drawn.lines, PLAYERS_RIVAL if theirs else RIVALS))


@remembered
def _shared_card(campaign: GMView, id: int, draw: Callable[[ThingView, Any], Card]) -> Card:
    """Whoever opens a thing's panel gets the same card, above their own controls."""
    return thing_card(campaign, campaign.get(Thing, id), draw)


def new_things(viewer: Viewer) -> Card:
    state = viewer.view.state
    actions = _offered(state, viewer, new=True)
    declared = (action for each in _panels(state, viewer.view) for action in each.actions)
    reasons = (action.why_not(state, viewer) for action in declared)
    lines = ("What would you like to add?", *filter(None, reasons))
    return Card(
        title="New…",
        lines=lines if _may_propose(viewer) else (AT_THE_SHARE,),
        buttons=tuple(_button(HOME, action) for action in actions),
    )


def framed(campaign: GMView, user: int, id: int, answer: Card, *, can_undo: bool = True) -> Card:
    """An answer, as shown on a panel: a card with a way back, or a few lines above the panel."""
    view = campaign.seen_by(user)
    viewer = Viewer(view, user, can_undo)
    theirs = () if view.is_gm(user) or not answer.buttons else waiting(view)
    others = {(b.verb, b.args) for each in theirs if each.who != user for b in each.buttons}
    buttons = tuple(b for b in answer.buttons if (b.verb, b.args) not in others)
    if answer.title or answer.sections:
        back = Button("Back", CampaignVerb.PANEL_OPEN, (id,))
        card = replace(answer, buttons=(*buttons, back), pings=())
    else:
        card = panel(campaign, viewer, id)
        news = [line for line in answer.lines if not line or line not in card.lines]
        lines = (*news, "", *card.lines) if news else card.lines
        elsewhere = (b for b in buttons if (b.verb, b.args) != (CampaignVerb.PANEL_OPEN, (id,)))
        card = replace(card, lines=lines, buttons=(*elsewhere, *card.buttons))
    if viewer.is_gm:
        card = with_honest_approvals(card, campaign, user)
    return naming_controls(card, viewer)


def _offered(thing: Record, viewer: Viewer, *, new: bool = False) -> list[Action[Any]]:
    actions = (a for each in _panels(thing, viewer.view) for a in each.actions if a.new is new)
    barred = _barred(thing, viewer)
    return [a for a in actions if a.command not in barred and a.is_offered(thing, viewer)]


def _may_propose(viewer: Viewer) -> bool:
    if viewer.is_gm:
        return True
    proposers = [proposal.proposer for proposal in viewer.view.all(Proposal)]
    share = shares.share_of(viewer.view, viewer.user).waiting if proposers else 1
    return proposers.count(viewer.user) < share and len(proposers) < Proposal.most


def _barred(thing: Record, viewer: Viewer) -> set[str]:
    """The commands that would make one proposal too many. Changing one makes no more."""
    if isinstance(thing, Proposal) or _may_propose(viewer):
        return set()
    panels = (each for game in viewer.view.catalog.games for each in game.panels)
    return {a.command for each in panels for a in each.actions if a.new or a.proposes}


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


def _button(id: int, action: Action[Any]) -> Button:
    return Button(action.shown, CampaignVerb.PANEL_DO, (id, 0, action.key))


def _menu(title: str, id: int, number: int, actions: list[Action[Any]]) -> list[Menu]:
    options = [Option(action.shown, action.key) for action in actions]
    last = [CLEAR] if any(action.ask for action in actions) else []
    room = MENU_OPTIONS - len(last)
    return [
        Menu(title, CampaignVerb.PANEL_DO, (id, number + n), (*options[n : n + room], *last))
        for n in range(0, len(options), room)
    ]

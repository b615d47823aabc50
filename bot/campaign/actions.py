"""The panels that every campaign has."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from bot.campaign import overrides
from bot.campaign.character_cards import character_card
from bot.campaign.links import MAX_LINKS, linked
from bot.campaign.roster import SheetProposal
from bot.common.calendar import WEEKDAYS
from bot.engine import approval, clock, figures
from bot.engine.approval import Proposal
from bot.engine.characters import Absence, Character
from bot.engine.decrees import Decree
from bot.engine.panels import Action, Panel, Viewer
from bot.engine.records import Thing
from bot.engine.references import users_of
from bot.engine.state import MAX_GMS, CampaignState

ADD_CHARACTER = "character add"


def options_of(holder: object) -> dict[str, str]:
    """The figures that a value has, as the options that set them."""
    held = (figure for figure in figures.figures(holder) if figure.of(holder) is not None)
    return {figure.name: figure.shown(holder) for figure in held}


def present_settings(_: CampaignState, you: Viewer) -> dict[str, str]:
    return options_of(you.view.settings)


def is_theirs(person: Character, you: Viewer) -> bool:
    return you.plays(person.id)


def new_characters(
    label: str, hidden_label: str, ask: Sequence[str], when: Callable[[CampaignState, Viewer], bool]
) -> tuple[Action[CampaignState], ...]:
    """Anyone's way to add a character, and a GM's to add a hidden one."""
    anyones = Action(label, ADD_CHARACTER, ask, new=True, when=when)
    return anyones, replace(anyones, label=hidden_label, gm=True, given={"hidden": "yes"})


def _present_schedule(_: CampaignState, you: Viewer) -> dict[str, str]:
    tick = you.view.schedule
    return {
        "weekday": WEEKDAYS[tick.weekday],
        "hour": str(tick.hour),
        "time_zone": tick.zone,
        "days": str(tick.days),
    }


def _needs_general_form(_: CampaignState, you: Viewer) -> bool:
    """A table that has named its game adds characters with that game's own, shorter form."""
    named = you.view.settings.game
    games = (game for game in you.view.catalog.games if named and named in game.systems)
    actions = (action for game in games for panel in game.panels for action in panel.actions)
    return not any(action.command == ADD_CHARACTER for action in actions)


def _clock_can_move(_: CampaignState, you: Viewer) -> bool:
    return not clock.held_by(you.view)


def _news_is_coming(state: CampaignState, you: Viewer) -> bool:
    due = (record.due is not None for record in you.view.public.in_play())
    return any(due) and _clock_can_move(state, you)


def _may_come_and_go(person: Character, you: Viewer) -> bool:
    return you.is_gm or (you.plays(person.id) and person.away is not Absence.RESTING)


def _has_nothing_hidden(person: Character, you: Viewer) -> bool:
    return not any(thing.hidden for thing in (person, *users_of(you.view, person)))


def _as_asked(asked: SheetProposal, _: Viewer) -> dict[str, str]:
    typed = (pair for part in asked.terms.parts for pair in part.options().items())
    options = {"name": asked.name, **options_of(asked.terms), **dict(typed)}
    return {option: text for option, text in options.items() if text}


def _has_asked(asked: SheetProposal, you: Viewer) -> bool:
    """A GM's would take effect at once, and leave the proposal waiting."""
    return asked.proposer == you.user and not you.is_gm


_SHEET = ("skills", "gadgetry", "wealth", "hero_points")
_ESSENTIALS = ("name", *_SHEET)

_HOME: Panel[CampaignState] = Panel(
    CampaignState,
    (
        Action("Advance time", "time advance", ("by",), gm=True, when=_clock_can_move),
        Action("To the next news", "time next", gm=True, when=_news_is_coming),
        Action("Undo", "gm undo", gm=True, when=lambda _, you: you.can_undo),
        Action("Secrets", "gm secrets", gm=True),
        Action("Funds", "campaign funds", ("add", "take", "reason"), gm=True),
        Action("Income and upkeep", "campaign income", ("income", "upkeep"), gm=True),
        Action(
            "Schedule",
            "campaign schedule",
            ("weekday", "hour", "time_zone", "days"),
            gm=True,
            filled=_present_schedule,
        ),
        Action(
            "Skip the next tick",
            "campaign schedule",
            gm=True,
            given={"skip": "yes"},
            when=lambda _, you: you.view.schedule.next_tick,
        ),
        Action(
            "Pause the tick",
            "campaign pause",
            gm=True,
            when=lambda _, you: you.view.schedule.next_tick,
        ),
        Action(
            "Resume the tick",
            "campaign resume",
            gm=True,
            when=lambda _, you: not you.view.schedule.next_tick,
        ),
        Action(
            "Settings",
            "campaign settings",
            ("game", "start_date", "hand_dice"),
            gm=True,
            filled=present_settings,
        ),
        Action("Set a figure", "gm set", gm=True, given={"thing": overrides.THE_CAMPAIGN}),
        Action("GM channel", "gm channel", ("channel",), gm=True),
        Action(
            "Add a GM",
            "campaign add-gm",
            ("user",),
            gm=True,
            when=lambda state, _: len(state.gms) < MAX_GMS,
        ),
        Action(
            "Remove a GM",
            "campaign remove-gm",
            ("user",),
            gm=True,
            when=lambda state, _: len(state.gms) > 1,
        ),
        Action(
            "Link a channel",
            "campaign link",
            ("channel",),
            gm=True,
            when=lambda _, you: len(linked(you.view)) < MAX_LINKS,
        ),
        Action(
            "Unlink a channel",
            "campaign unlink",
            ("channel",),
            gm=True,
            when=lambda _, you: linked(you.view),
        ),
        Action("Ban someone", "campaign ban", ("user", "lift"), gm=True),
        Action("Restore an export", "campaign import", ("file",), gm=True),
        Action("Log", "log"),
        Action("Export", "campaign export"),
        Action("Accounts", "campaign accounts"),
        Action("Help", "help"),
        *new_characters("Character", "Hidden rival", _ESSENTIALS, _needs_general_form),
    ),
)

_CHARACTER: Panel[Character] = Panel(
    Character,
    (
        Action("Rename", "character rename", ("to",), when=is_theirs),
        Action(
            "Send away",
            "character away",
            ("for",),
            when=lambda person, you: not person.away and you.plays(person.id),
        ),
        Action(
            "Call back",
            "character back",
            when=lambda person, you: person.away and _may_come_and_go(person, you),
        ),
        Action(
            "Remove",
            "character remove",
            when=lambda person, you: you.plays(person.id) and not users_of(you.view, person),
        ),
        Action(
            "Give to a player", "character give", ("player",), gm=True, when=_has_nothing_hidden
        ),
        Action(
            "Size of the crew",
            "character edit",
            ("size",),
            gm=True,
            when=lambda crew, _: crew.size > 1,
            filled=lambda crew, _: {"size": str(crew.size)},
        ),
    ),
    card=character_card,
)

_SHEET_PROPOSAL: Panel[SheetProposal] = Panel(
    SheetProposal,
    (
        Action(
            "Edit",
            ADD_CHARACTER,
            _SHEET,
            when=lambda asked, you: asked.character is None and _has_asked(asked, you),
            filled=_as_asked,
        ),
        Action(
            "Edit the changes",
            "character edit",
            _SHEET,
            when=lambda asked, you: asked.character is not None and _has_asked(asked, you),
            filled=_as_asked,
        ),
    ),
)

_THING: Panel[Thing] = Panel(
    Thing,
    (
        Action("History", "log", subject="about"),
        Action("Set a figure", "gm set", gm=True, subject="thing"),
        Action(
            "Decree its next roll",
            "gm decree",
            ("outcome",),
            gm=True,
            when=lambda thing, _: not isinstance(thing, Proposal),
        ),
        Action(
            "Lift the decree",
            "gm decree",
            gm=True,
            when=lambda thing, you: you.view.maybe(Decree, thing.id),
        ),
        Action("Reveal", "gm reveal", gm=True, when=lambda thing, _: thing.hidden),
    ),
)

PANELS: tuple[Panel[Any], ...] = (
    _HOME,
    _CHARACTER,
    Panel(Proposal, card=approval.panel_card, buttons=approval.panel_buttons),
    _SHEET_PROPOSAL,
    _THING,
)

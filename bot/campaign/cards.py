"""Cards about the campaign as a whole."""

from dataclasses import replace
from enum import StrEnum

from bot.campaign import links, overrides, schedule
from bot.campaign.board import MENUS_A_PAGE
from bot.campaign.digest import dated, decision_line, funds_line, under_way, waiting
from bot.campaign.funds import Income, describe_income
from bot.campaign.gm_verbs import GMVerb
from bot.campaign.verbs import CampaignVerb
from bot.common.cards import (
    MENU_OPTIONS,
    Button,
    Card,
    Menu,
    Option,
    Section,
    Tone,
    channel_link,
    mention,
    section,
)
from bot.common.names import fold
from bot.common.quantities import show_money
from bot.common.users import NOBODY
from bot.common.wording import sentence
from bot.engine import figures
from bot.engine.characters import Character
from bot.engine.panels import HOME
from bot.engine.records import Thing
from bot.engine.stale import stamp
from bot.engine.state import GMChannel
from bot.engine.undo import Entry, Reversal, headline
from bot.engine.views import GMView, PublicView, View


class SetupStep(StrEnum):
    GAME = "Game"
    TICK = "Weekly tick"
    CHANNEL = "GM channel"


def welcome(view: PublicView) -> Card:
    needs = (game.welcome for game in view.games_played())
    steps = ("Everyone adds a character: tap New… on the board.", *needs)
    return Card(
        title=view.state.name,
        lines=_basics(view),
        sections=(section("Next", steps),),
        footer="The buttons are for the GM, and each can be left for later.",
        buttons=_setup_buttons(SetupStep.TICK if view.settings.game else SetupStep.GAME),
    )


def setup_card(campaign: GMView, next_step: SetupStep) -> Card:
    copy = campaign.maybe(GMChannel)
    copied = f"Secrets are copied to {channel_link(copy.channel)}." if copy else None
    states = (
        campaign.settings.game or "Not chosen, so every game is offered.",
        schedule.describe(campaign.schedule),
        copied or "None. Choose one that only GMs can read, and secret rolls are copied there.",
    )
    return Card(
        title=f"Setting up {campaign.state.name}",
        sections=tuple(
            section(step.value, [state]) for step, state in zip(SetupStep, states, strict=True)
        ),
        footer="Each can be left for later: tap GM on the board.",
        buttons=_setup_buttons(next_step),
    )


def _setup_buttons(next_step: SetupStep) -> tuple[Button, ...]:
    return tuple(
        Button(f"{step.value}…", GMVerb.SETUP_ASK, (step.name,), primary=step is next_step)
        for step in SetupStep
    )


def status(view: PublicView) -> Card:
    decisions = waiting(view)
    return Card(
        title=view.state.name,
        lines=_basics(view),
        sections=(
            section("Waiting", map(decision_line, decisions)),
            section("Under way", under_way(view)),
            section("Characters", [", ".join(person.name for person in view.all(Character))]),
            *(game.status(view) for game in view.catalog.games if game.status),
        ),
        buttons=(Button("My to-do", CampaignVerb.TODO),) if decisions else (),
    )


def settings(view: PublicView) -> Card:
    played = view.parts_played()
    shown = replace(view.settings, parts=tuple(p for p in view.settings.parts if type(p) in played))
    lines = (
        f"{sentence(figure.label)}: {figure.shown(shown)}"
        for figure in figures.figures(shown)
        if figure.label != "game" or shown.game
    )
    footer = "A GM changes one by giving it as an option of this command."
    return Card(title=f"{view.state.name}: settings", lines=tuple(lines), footer=footer)


def _basics(view: PublicView) -> tuple[str, ...]:
    games = view.games_played()
    played = view.parts_played()
    headlines = (p.headline for p in view.settings.parts if type(p) in played and p.headline)
    regular, gms = view.maybe(Income), [gm for gm in view.state.gms if gm]
    spends = any(game.uses_funds for game in games)
    no_budget = "No budget: costs are recorded, but never block." if spends else ""
    lines = (
        " · ".join((sentence(view.day(view.now)), *headlines)),
        funds_line(view) or no_budget,
        f"Regular {describe_income(regular)}" if regular else "",
        f"GM: {', '.join(map(mention, gms)) or 'none. A server manager can use /campaign add-gm'}",
        schedule.describe(view.schedule),
        links.describe(view),
    )
    return tuple(filter(None, lines))


PREVIEW_LINES = 10
LONGEST_DESCRIPTION = 100


def undo_card(campaign: GMView, reversal: Reversal) -> Card:
    entry = reversal.entry
    by = "the bot" if entry.actor == NOBODY else campaign.who(entry.actor)
    seen = "The table will be told." if entry.number else "It was secret, and so is undoing it."
    more = len(entry.events) - PREVIEW_LINES
    lines = [dated(campaign, event) for event in entry.events[:PREVIEW_LINES]]
    if more > 0:
        lines.append(f"…and {more:,} more, ending: {campaign.word(headline(entry.events))}")
    notes = [f"The last change, by {by}. {seen}"]
    if entry.money:
        notes.append(f"The funds go back to {show_money(campaign.state.funds - entry.money)}.")
    if campaign.metadata.entries > entry.seq:
        notes.append(
            "Undo passes over dice, requests, the schedule, moves, links, bans and removals of GMs."
        )
    return Card(
        title="Undo this?",
        lines=tuple(notes),
        sections=(section("What it did", lines),),
        tone=Tone.WAITING,
        buttons=(Button("Undo", CampaignVerb.GM_UNDO, (entry.seq,), primary=True),),
    )


def entry_section(view: View, entry: Entry) -> Section:
    by = "By the bot" if entry.actor == NOBODY else f"By {view.who(entry.actor)}"
    heading = f"Log {entry.number}" if entry.number else "Secret"
    lines = [f"{'🔒 ' if event.secret else ''}{dated(view, event)}" for event in entry.events]
    return section(heading, [by, *lines] if lines else [])


def _figures_title(few: list[Option], count: int) -> str:
    return (
        "Pick a figure…"
        if len(few) == count
        else f"Figures {few[0].label[0]} to {few[-1].label[0]}…"
    )


def figures_card(campaign: GMView, thing: Thing | None, page: int) -> Card:
    """Every figure that a GM can set, with its present value."""
    id, editors = thing.id if thing else HOME, overrides.listed(campaign, thing)
    options = [
        Option(figures.titled(each.label), stamp(each.label), each.shown[:LONGEST_DESCRIPTION])
        for each in sorted(editors, key=lambda each: fold(each.label))
    ]
    menus = [
        Menu(_figures_title(few, len(options)), GMVerb.FIGURE_PICK, (id, at), tuple(few))
        for at in range(0, len(options), MENU_OPTIONS)
        if (few := options[at : at + MENU_OPTIONS])
    ]
    first = page * MENUS_A_PAGE if page * MENUS_A_PAGE < len(menus) else 0
    more = Button("More figures", GMVerb.FIGURE_PAGE, (id, first // MENUS_A_PAGE + 1))
    return Card(
        title=f"Set a figure: {thing.label if thing else campaign.state.name}",
        lines=("Each is listed with its present value.",),
        tone=Tone.SECRET,
        buttons=(more,) if len(menus) > MENUS_A_PAGE else (),
        menus=tuple(menus[first : first + MENUS_A_PAGE]),
    )

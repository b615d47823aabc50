"""The board: the whole campaign on one phone screen, and the way in to every panel."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from bot.campaign.control_names import naming_controls
from bot.campaign.digest import decision_line, waiting
from bot.campaign.timeline import TIMELINE
from bot.campaign.verbs import CampaignVerb
from bot.common.cards import (
    MENU_OPTIONS,
    Button,
    Card,
    Menu,
    Option,
    Section,
    Tone,
    real_time,
    section,
    strong,
)
from bot.common.names import fold
from bot.common.quantities import show_money
from bot.common.users import NOBODY
from bot.common.wording import sentence
from bot.engine import stops
from bot.engine.characters import Character
from bot.engine.panels import HOME, Viewer
from bot.engine.records import Thing
from bot.engine.views import GMView, PublicView, View, remembered
from bot.engine.work import Job, Work, due_date

MOST_LINES = 5
BAR = 8
MENUS_A_PAGE = 4
EVERYTHING = "all"

NEW = Button("New…", CampaignVerb.PANEL_NEW, primary=True)
TODO = Button("My to-do", CampaignVerb.TODO)
BACK_HOME = Button("Board", CampaignVerb.PANEL_OPEN, (HOME,))
_GM = BACK_HOME._replace(label="GM")


def board(view: PublicView) -> Card:
    card = private_board(view)
    return naming_controls(replace(card, buttons=(*card.buttons, _GM)), Viewer(view, NOBODY))


@remembered
def private_board(view: PublicView | GMView) -> Card:
    """Every player's is the same, and is the pinned one but for a button."""
    state, decisions = view.state, waiting(view)
    funds = [show_money(state.funds)] if state.budgeted else []
    tick = view.schedule.next_tick
    jobs = [(job, job.work) for job in view.all(Job) if job.work]
    things = openable(view)
    return Card(
        title=" · ".join((state.name, sentence(view.day(view.now)), *funds)),
        lines=(
            f"Next tick: {real_time(tick)}" if tick else "⏸️ The weekly tick is paused.",
            *stops.deadline(view),
            *(() if things else ("Tap New… to add a character.",)),
        ),
        sections=(
            few(
                "Waiting", [decision_line(each) for each in decisions[:MOST_LINES]], len(decisions)
            ),
            few("Work", [_work_line(view, *each) for each in jobs[:MOST_LINES]], len(jobs)),
            *(game.board(view) for game in view.catalog.games if game.board),
        ),
        tone=Tone.SECRET if view.sees_hidden else Tone.WAITING if decisions else Tone.PLAIN,
        buttons=(NEW, TODO, TIMELINE),
        menus=(_menu(view, things),) if things else (),
    )


def few(heading: str, lines: Sequence[str], count: int) -> Section:
    """The first few of `count` lines, for the board."""
    more = f"…and {count - MOST_LINES:,} more." if count > MOST_LINES else ""
    return section(heading, (*lines[:MOST_LINES], more))


def progress_bar(view: View, work: Work) -> str:
    filled = BAR * work.done_at(view.now) // max(work.total, 1)
    return "▰" * filled + "▱" * (BAR - filled)


def _work_line(view: View, job: Job, work: Work) -> str:
    step = view.catalog.step_of(job)
    due = due_date(view, job)
    when = "⏸️ stalled" if due is None else f"due {view.day(due)}"
    return f"{strong(job.label)}: {step}\n{progress_bar(view, work)} {when}"


def openable(view: View) -> list[Thing]:
    return [thing for thing in view.all(Thing) if view.catalog.card_of(thing)]


def _menu(view: View, things: list[Thing]) -> Menu:
    more = []
    if len(things) > MENU_OPTIONS:
        more = [Option("Everything else…", EVERYTHING, f"All {len(things):,} things, by name")]
        room = MENU_OPTIONS - 1
        lively = islice((thing for thing in things if _is_lively(view, thing)), room)
        things = list({thing.id: thing for thing in (*lively, *things)}.values())[:room]
    things.sort(key=lambda thing: (not isinstance(thing, Character), thing.noun, fold(thing.name)))
    return Menu("Open…", CampaignVerb.PANEL_PICK, (0,), (*map(_option, things), *more))


def _is_lively(view: View, thing: Thing) -> bool:
    busy = isinstance(thing, Character) or thing.under_way or thing.broken
    return busy or any(True for _ in view.decisions(thing))


def _option(thing: Thing) -> Option:
    return Option(thing.menu_label, thing.id, sentence(thing.noun))


def index(view: PublicView | GMView, page: int) -> Card:
    """Every thing, by name, for when one menu cannot hold them."""
    things = sorted(openable(view), key=lambda thing: fold(thing.name))
    groups = [things[n : n + MENU_OPTIONS] for n in range(0, len(things), MENU_OPTIONS)]
    pages = max(1, -(-len(groups) // MENUS_A_PAGE))
    page %= pages
    shown = islice(enumerate(groups), page * MENUS_A_PAGE, (page + 1) * MENUS_A_PAGE)
    turns = {"Previous": page - 1, "Next": page + 1} if pages > 1 else {}
    return Card(
        title=f"Everything in {view.state.name}",
        footer=f"Page {page + 1} of {pages}",
        buttons=tuple(Button(label, CampaignVerb.PANEL_ALL, (to,)) for label, to in turns.items()),
        menus=tuple(
            Menu(
                f"{group[0].name} to {group[-1].name}",
                CampaignVerb.PANEL_PICK,
                (number,),
                tuple(map(_option, group)),
            )
            for number, group in shown
        ),
    )

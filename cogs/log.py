"""/log, and the button on a digest that opens all its rolls."""

from typing import Any

from discord import app_commands
from discord.app_commands import Choice, Transform
from discord.ext import commands

from bot.campaign.cards import entry_section
from bot.campaign.digest import dated, rows_of
from bot.campaign.verbs import CampaignVerb
from bot.client import Gadgeteer
from bot.common.cards import Button, Card, section, verbatim
from bot.engine import former
from bot.engine.records import Thing
from bot.engine.undo import Entry
from bot.engine.views import View
from bot.runtime.controls import Controls
from bot.store import history
from bot.store.history import Page, Place
from cogs.shared import Interaction
from cogs.shared.operations import gm_view, public_view
from cogs.shared.options import Named, choices, known_to_user
from cogs.shared.responses import auto_defer, turn_page

ROWS = 30
"""Of a phone's screen."""
ROLLS_A_PAGE = 10


class PresentOrEnded(Named):
    async def autocomplete(
        self, interaction: Interaction, value: int | float | str, /
    ) -> list[Choice[Any]]:
        view = await known_to_user(interaction)
        return choices(str(value), former.names(view)) if view else []


SubjectName = Transform[str, PresentOrEnded(Thing)]


async def log_page(
    interaction: Interaction, about: int, for_gm: int, entry: int, skip: int
) -> None:
    """`about` is 0 for the whole log. A GM's place and a player's count different entries."""
    view = (await gm_view(interaction)).seen_by(interaction.user.id)
    place = Place(entry, skip) if for_gm == view.sees_hidden else Place()
    subject = former.subject(view, about) if about else former.Subject(view.state.name, ())
    async with auto_defer(interaction):
        database = interaction.client.store.database
        page = await history.page(
            database, view.channel, place, for_gm=view.sees_hidden, about=subject.ids
        )
    page = _one_screen(view, page, place)
    # Not "Older": an entry reads downwards, so the rest of one that is cut is later.
    older = page.older and Button(
        "Next page", CampaignVerb.LOG_PAGE, (about, int(view.sees_hidden), *page.older)
    )
    card = Card(
        title=f"Log: {subject.label}",
        sections=tuple(entry_section(view, entry) for entry in page.entries),
        footer="Only GMs see what has a lock." if view.sees_hidden else "Newest entry first.",
        buttons=(older,) if older else (),
    )
    await turn_page(interaction, card.reworded(verbatim))


def _one_screen(view: View, page: Page, place: Place) -> Page:
    room, shown = ROWS, list[Entry]()
    for entry in page.entries:
        room -= 2 * bool(entry.events)  # Its heading, and who it was by.
        for count, event in enumerate(entry.events):
            room -= rows_of([dated(view, event)])
            if room < 0 and (shown or count):
                here = entry.seq if view.sees_hidden else entry.number or 0
                older = Place(here, count + (0 if shown else place.skip))
                return Page([*shown, entry._replace(events=entry.events[:count])], older)
        shown.append(entry)
    return page


async def all_rolls(interaction: Interaction, number: int, start: int = 0) -> None:
    view = await public_view(interaction)
    async with auto_defer(interaction):
        database = interaction.client.store.database
        events, count = await history.public_events(database, view.channel, number, start)
    end = min(start + ROLLS_A_PAGE, count)
    turns = (("Earlier", start - ROLLS_A_PAGE), ("Later", start + ROLLS_A_PAGE))
    card = Card(
        title=f"Log {number}",
        sections=(
            section("Every open roll", (dated(view, event) for event in events[:ROLLS_A_PAGE])),
        ),
        footer=f"{start + 1:,} to {end:,} of {count:,}",
        buttons=tuple(
            Button(label, CampaignVerb.LOG_DIGEST, (number, to))
            for label, to in turns
            if 0 <= to < count
        ),
    )
    await turn_page(interaction, card.reworded(verbatim))


class Log(commands.Cog):
    @app_commands.command()
    async def log(self, interaction: Interaction, about: SubjectName | None = None) -> None:
        """Page through the campaign's history, with every open roll

        Args:
            about: Only this character, project, device or other thing, even if it has ended
        """
        view = (await gm_view(interaction)).seen_by(interaction.user.id)
        await log_page(
            interaction, former.find(view, about) if about else 0, view.sees_hidden, *Place()
        )


CONTROLS: Controls = {CampaignVerb.LOG_PAGE: log_page, CampaignVerb.LOG_DIGEST: all_rolls}


async def setup(bot: Gadgeteer) -> None:
    bot.controls.add(CONTROLS)
    await bot.add_cog(Log())

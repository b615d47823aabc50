"""A character's card."""

from dataclasses import replace

from bot.campaign.digest import with_decisions
from bot.common.cards import Card, mention, section
from bot.common.quantities import counted
from bot.common.users import NOBODY
from bot.engine.characters import Character
from bot.engine.views import ThingView
from bot.engine.work import Job, bookings


def character_card(view: ThingView, person: Character) -> Card:
    who = "Run by the GM." if person.owner == NOBODY else f"Played by {mention(person.owner)}."
    crew = f" A crew of {person.size:,}." if person.size > 1 else ""
    shown = [part for part in person.parts if part.in_use] or person.parts[:1]
    scores = (" · ".join(part.scores(person)) for part in shown)
    work = [f"{job.label}: {_share(job, hours)}" for job, hours in bookings(view, person)]
    card = Card(
        title=person.label,
        lines=tuple(filter(None, (who + crew, *scores, view.progress(person)))),
        sections=(
            *(each for part in person.parts for each in part.sections()),
            section("Working on", work),
            *(game.duties(view, person) for game in view.catalog.games if game.duties),
        ),
    )
    return with_decisions(view, person, card)


def new_character_card(view: ThingView, person: Character) -> Card:
    steps = [part.next_step for part in person.parts if part.next_step]
    if not any(part.in_use for part in person.parts):
        played = view.parts_played()
        needs = (part.essentials for part in person.parts if type(part) in played)
        essentials = ", or ".join(filter(None, needs))
        steps.append(f"open them from the board, and give them {essentials}.")
    return replace(character_card(view, person), footer=" ".join(f"Next: {s}" for s in steps))


def _share(job: Job, hours: int) -> str:
    exclusive = job.work and job.work.exclusive
    return "all their time" if exclusive else f"{counted(hours, 'hour')} a day"

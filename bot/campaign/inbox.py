"""The GM's side: what is secret now, and bringing hidden things into the open."""

from collections.abc import Iterable
from dataclasses import replace
from functools import singledispatch

from bot.campaign import hooks
from bot.campaign.action import Action
from bot.campaign.card import Section, section
from bot.campaign.records import Secret, Thing
from bot.campaign.references import references
from bot.campaign.state import Campaign
from bot.rules.errors import Refusal


def briefings(campaign: Campaign) -> list[Section]:
    """One section for each thing that has secrets, and one for the hidden things."""
    things = campaign.all(Thing)
    sections = [
        section(
            thing.label,
            (line for r in campaign.sharing(thing.id) for line in hooks.briefing(r, campaign)),
        )
        for thing in things
    ]
    hidden = (hooks.progress(t, campaign) or f"{t.name} ({t.noun})" for t in things if t.hidden)
    return [part for part in (*sections, section("Hidden from the players", hidden)) if part.lines]


@singledispatch
def revealed_with(thing: Thing, campaign: Campaign) -> Iterable[int]:
    """The ids of what belongs to a thing, beyond what it points at."""
    return ()


def reveal(action: Action, name: str) -> None:
    """Show a hidden thing, and whatever it is made with. It stays outside the table's funds."""
    action.require_gm("reveal something")
    thing = action.find(Thing, name)
    if not thing.hidden:
        raise Refusal(f"{thing.name} is not hidden.")
    _reveal(action, thing)


def _reveal(action: Action, thing: Thing) -> None:
    action.new_name(type(thing), thing.name)
    for record in action.sharing(thing.id):
        if not isinstance(record, Secret):
            action.put(replace(record, hidden=False))
    thing = action.put(replace(thing, hidden=False, rival=True))
    action.tell(f"The GM reveals the {thing.noun} {thing.name}.", thing)
    for id in (*(id for _, id in references(thing)), *revealed_with(thing, action)):
        if (other := action.maybe(Thing, id)) and other.hidden:
            _reveal(action, other)

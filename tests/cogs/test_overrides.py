"""After /gm set, any figure of anything reads back as it was set, and an export agrees."""

import re

from bot.campaign import overrides
from bot.engine.records import Thing
from bot.games.catalog import CATALOG
from bot.games.vehicles.vehicle import Vehicle
from tests.cogs.exports import exported
from tests.cogs.workshop import advance, approved, seat_kim
from tests.fixtures.make import play_everything

WORDS = "Another"
SAMPLES = (
    "yes",
    "no",
    "7",
    "12",
    "daily",
    "weekly",
    "Physics 7",
    "Physics",
    "2150-06-17",
    "6+5",
    "none",
)


def plain(text):
    return re.sub(r"[\s,$]", "", text).casefold()


def other_values(shown, refusal):
    """Texts that the figure might take, the likeliest first. The refusal of a word may say."""
    yield from refusal.partition("must be one of: ")[2].rstrip(".").split(", ")
    for step in (1, -1):
        yield re.sub(r"\d+(?![\d,])", lambda n, step=step: str(int(n[0]) + step), shown, count=1)
    yield from SAMPLES


def figures_of(campaign, id):
    editors = overrides.editors(campaign, campaign.get(Thing, id) if id else None)
    return {label: editor.shown for label, editor in editors.items()}


async def change(table, id, label):
    """Set a figure to anything that it is not. Returns what was typed, or None."""
    campaign = await table.bot.store.campaign(table.channel.id)
    thing = campaign.maybe(Thing, id)
    name = f"{thing.label} ({thing.noun})" if thing else overrides.THE_CAMPAIGN
    shown = figures_of(campaign, id)[label]

    async def set_to(text):
        return (await table.gm.run("gm set", thing=name, figure=label, to=text)).text

    words = f"{WORDS} {abs(id)}" if label == "name" else WORDS
    if "The GM sets" in (refusal := await set_to(words)):
        return words
    for text in other_values(shown, refusal):
        if text and plain(text) != plain(shown) and "The GM sets" in await set_to(text):
            return text
    return None


async def test_every_figure_reads_back_as_set_and_is_exported(table):
    await play_everything(table)
    await table.gm.run("character add", name="Val", skills="Engineering 16")
    await approved(table, "Lamp", seat=table.gm, character="Val", retail_price="64")
    await advance(table, "3 days", *[9] * 4)  # Finished blueprints leave notebooks.
    subjects = {thing.kind: thing.id for thing in table.db.all(Thing)}
    # One that has no area or TL can be given no fittings.
    subjects[Vehicle.kind] = next(each.id for each in table.db.all(Vehicle) if each.fittings)
    kinds = {kind for kind, record in CATALOG.kinds.items() if issubclass(record, Thing)}
    assert set(subjects) == kinds

    wrong = []
    for kind, id in {**subjects, "campaign": 0}.items():
        for label in figures_of(table.db.campaign, id):
            if label not in figures_of(table.db.campaign, id):
                continue  # An earlier figure has ended what it measured.
            typed = await change(table, id, label)
            shown = figures_of(table.db.campaign, id).get(label, "")
            if typed is None or plain(typed) not in plain(shown):
                wrong.append((kind, label, typed, shown))
    assert not wrong, "\n".join(map(str, wrong))

    there = table.new_channel("copy")
    assert "Imported" in await table.gm.run("campaign import", there, file=await exported(table.gm))
    original, copy = table.db.campaign, table.db.of(there).campaign
    for id in (0, *(thing.id for thing in original.all(Thing))):
        assert figures_of(copy, id) == figures_of(original, id)


async def test_a_figure_that_was_empty_is_said_to_have_been_blank(table):
    await seat_kim(table)
    await table.gm.run("device add", name="Pump", reliability=12, rate="daily")
    done = await table.gm.run("gm set", thing="Pump", figure="hidden flaw", to="It leaks")
    assert "(it was blank)" in done

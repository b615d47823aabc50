"""What a GM sets on a proposal outlasts proposing it again, and holds for what it becomes."""

import pytest

from bot.common.users import NOBODY
from bot.engine.records import Thing
from tests.cogs.workshop import KIM, propose, seat_kim, set_terms

PARTS = "Armor, 20 lb, $1,500; Sensor, 2 lb, $400"
PITCH = {"name": "Ray", "pitch": "A ray.", "complexity": "average", "skills": "Physics"}
PROPOSALS = {
    "invent propose": PITCH,
    "craft propose": PITCH | {"retail": "$500"},
    "combine propose": {"name": "Ray", "kind": "special", "parts": PARTS},
    "gadget propose": {"design": "Ray {Body: 3, //Str: 5//}", "taken_away": True},
    "device add": {"name": "Ray", "reliability": 12, "rate": "daily"},
    "vehicle add": {"name": "Ray"},
    "character add": {"name": "Ray", "skills": "Physics 12"},
}


async def mark(table, name):
    return await table.gm.run("gm set", thing=name, figure="rival", to="yes")


@pytest.mark.parametrize("again", [False, True])
@pytest.mark.parametrize("command", PROPOSALS)
async def test_a_proposal_that_is_marked_as_a_rivals_becomes_a_rivals(table, command, again):
    await table.start()
    await table.ann.run("character add", name="Kim", skills=KIM, gadgetry=8)
    await table.gm.run("time advance", by="1 day")
    await table.ann.run(command, **PROPOSALS[command])
    await mark(table, "Ray")
    if again:
        await table.ann.run(command, **PROPOSALS[command])
    assert "for a rival" in table.last_post
    await table.gm.react(table.last_post, "✅")
    assert not table.db.pending
    made = table.db.find(Thing, "Ray")
    assert made.rival
    assert getattr(made, "owner", NOBODY) == NOBODY


async def test_a_rivals_invention_spends_none_of_the_funds(table):
    await seat_kim(table, funds="$1,000,000")
    await propose(table)
    await mark(table, "Spy-ray")
    await table.gm.react(table.last_post, "✅")
    await table.ann.run("invent next", project="Spy-ray")
    assert table.db.project().work
    assert table.db.funds == 1_000_000


@pytest.mark.parametrize(
    ("command", "options"),
    [
        *((c, PROPOSALS[c]) for c in ("invent propose", "craft propose", "combine propose")),
        ("invent add", {"name": "Ray", "complexity": "simple", "step": "theory"}),
    ],
)
async def test_what_a_revealed_rival_begins_is_a_rivals(table, command, options):
    await seat_kim(table, funds="$1,000,000")
    await table.gm.run("character add", name="Helmuth", skills=KIM, hidden=True)
    await table.gm.run("gm reveal", thing="Helmuth")
    await table.gm.run(command, **options, character="Helmuth")
    if table.db.pending:
        await table.gm.react(table.last_post, "✅")
    assert not table.db.pending
    assert table.db.find(Thing, "Ray").rival
    assert table.db.funds == 1_000_000


async def test_a_mark_on_changes_to_a_character_is_one_of_the_changes(table):
    await seat_kim(table)
    await table.gm.run("time advance", by="1 day")
    await table.ann.run("character edit", name="Kim", skills="Physics 15")
    await mark(table, "Kim (proposal)")
    await table.gm.react(table.last_post, "✅")
    assert table.db.character().rival


async def test_a_refit_or_a_sale_is_a_rivals_only_if_its_subject_is(table):
    await seat_kim(table)
    await table.gm.run("vehicle add", name="Mule", area=100, tl=9)
    await table.ann.run("vehicle refit", vehicle="Mule", features="stealth 2 lb $300")
    await table.gm.run("inventory add", item="Radio", copies=2, price="$10")
    await table.ann.run("inventory sell", item="Radio", copies=1)
    assert len(table.db.pending) == 2
    for asked in table.db.pending:
        assert "no figure called" in await mark(table, asked.name)
    assert not any(asked.rival for asked in table.db.pending)


async def test_proposing_a_combination_again_keeps_the_terms_that_only_a_gm_sets(table):
    await seat_kim(table)
    await table.ann.run("combine propose", **PROPOSALS["combine propose"])
    await set_terms(table, table.last_post, "Cost: $9,000\nEfficiency: 50%")
    await table.ann.run("combine propose", **PROPOSALS["combine propose"], tools="mini-kit")
    (asked,) = table.db.pending
    assert (asked.terms.cost, asked.terms.efficiency, asked.terms.tools) == (9000, 50, -2)

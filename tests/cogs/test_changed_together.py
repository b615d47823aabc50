"""Figures that are changed at once are checked as they end up, and not on the way there."""

import pytest

from tests.cogs.spreadsheets import load, typed
from tests.cogs.workshop import set_terms

CREW = {"Kim": "Armoury", "Mac": "Armoury", "Val": "Mechanic (Pumps)", "Lee": "Mechanic (Pumps)"}


async def with_proposed_mule(table):
    await table.start()
    await table.ann.run("vehicle add", name="Mule", area=300, body_area=200, tl=8)
    return table.last_post


@pytest.mark.parametrize(
    ("terms", "areas"),
    [("Area: 100\nBody area: 50", (100, 50)), ("Body area: 800\nArea: 900", (900, 800))],
)
async def test_a_hulls_two_areas_change_together(table, terms, areas):
    await set_terms(table, await with_proposed_mule(table), terms)
    await table.gm.react(table.last_post, "✅")
    build = table.db.vehicle("Mule").build
    assert (build.area, build.body_area) == areas


async def test_areas_that_end_up_wrong_change_nothing(table):
    card = await with_proposed_mule(table)
    before = len(table.db.entries)
    assert "Area:" in await set_terms(table, card, "Tl: 9\nArea: 100")
    await set_terms(table, card, "Area: 250\nBody area: 280")
    assert len(table.db.entries) == before


async def with_rig(table):
    await table.start()
    for name, skill in CREW.items():
        await table.ann.run("character add", name=name, skills=f"{skill} 12")
    await load(table.gm, typed("System,Rel.,Skill,Tender,Relief\nRig,12,Armoury,Kim,Mac\n"))


async def test_a_new_crew_is_checked_against_the_new_skill(table):
    await with_rig(table)
    await table.gm.run("device edit", device="Rig", tender="Val", relief="Lee", speciality="Pumps")
    rig, (val, lee) = table.db.device("Rig"), map(table.db.character, ("Val", "Lee"))
    assert (rig.skill, rig.tender, rig.relief) == ("Mechanic (Pumps)", val.id, lee.id)


@pytest.mark.parametrize(("seat", "relief"), [("gm", {}), ("ann", {"relief": "Lee"})])
async def test_a_new_skill_needs_a_gm_and_everyone_who_stays(table, seat, relief):
    await with_rig(table)
    before = table.db.device("Rig")
    await getattr(table, seat).run(
        "device edit", device="Rig", tender="Val", speciality="Pumps", **relief
    )
    assert table.db.device("Rig") == before

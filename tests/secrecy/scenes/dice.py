"""Dice behind the GM's screen, and forecasts."""

from tests.cogs.workshop import advance, approved, seat_kim
from tests.secrecy.twins import scene


@scene("roll", "check", "contest", "odds")
async def rolls_behind_the_screen(table, facts):
    ann, gm = table.ann, table.gm
    await seat_kim(table)
    if facts.twin:
        await gm.run("character add", name="Helmuth", skills="Tactics 19", hidden=True)
        await gm.run("roll", dice="3d ambush", secret=True)
        await gm.run("check", skill="Tactics", character="Helmuth")
    await ann.run("roll", dice="3d")
    await ann.run("roll", dice="3d", secret=True)
    await ann.run("check", skill="Physics")
    await ann.run("check", skill="Tactics", character="Helmuth", secret=True)
    await ann.complete("check", "skill", "", character="Helmuth")
    await ann.run("contest", first="Physics", second="12")
    await ann.run("odds", dice="1d")


@scene("invent forecast")
async def forecasts(table, facts):
    """One twin has an impossible idea, notebooks, a hidden project, and a major gremlin."""
    ann, gm = table.ann, table.gm
    await seat_kim(table, tech_stage=1)
    secrets = "Impossible: yes\nNotebook time saving: 50" if facts.twin else "Impossible: no"
    await approved(table, "Sunbeam", secrets=secrets)
    await ann.run("invent forecast", project="Sunbeam")
    await approved(table, parts_cost="100", terms="Retail price: 100")
    await advance(table, "4 days", 16 if facts.twin else 3)
    if facts.twin:
        await gm.run("character add", name="Helmuth", skills="Physics 19", hidden=True)
        idea = {"pitch": "Secret.", "complexity": "simple", "skills": "Physics"}
        await gm.run("invent propose", name="Screen", character="Helmuth", **idea)
    assert "major gremlin" in await ann.run("invent forecast", project="Spy-ray")
    await ann.run("invent forecast", project="Screen")

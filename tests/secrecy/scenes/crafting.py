"""A flawed theory looks like bad luck, and unfound bugs look like nothing."""

from tests.cogs.crafting import (
    advance,
    approve,
    attempt,
    bugs,
    built,
    conceived,
    do,
    propose,
    seat,
    secrets,
)
from tests.secrecy.twins import scene


async def take_stock(table):
    await table.ann.run("craft status", project="Scope")
    for command in ("timeline", "campaign export", "campaign spreadsheet", "campaign accounts"):
        await table.ann.run(command)


@scene("craft quote", "craft propose", "craft next", "craft status")
async def flawed_theory(table, facts):
    await seat(table)
    await table.ann.run("craft quote", complexity="average", retail="$2,000")
    await conceived(table, roll=18 if facts.twin else 4)
    assert secrets(table).flawed_theory == facts.twin
    await attempt(table, 2, 2)
    await advance(table, "4 days", 7 if facts.twin else 13)
    await do(table.ann, "Scope", "Order attempts", {"Up to": "$2,000"})
    assert "Median" in await do(table.ann, "Scope", "Forecast")
    await advance(table, "2 weeks", 18)
    assert "Median" in await do(table.ann, "Scope", "Forecast")
    await take_stock(table)


@scene("craft next")
async def unfound_bugs(table, facts):
    """One twin has none. The other has nine, and luck that never brings one out."""
    await seat(table)
    await (built(table, 10, (6, 6)) if facts.twin else built(table, 3, ()))
    assert bugs(table) == ((3, 6) if facts.twin else (0, 0))
    await table.ann.click(await do(table.ann, "Scope", "Build by hand"), "Pay")
    await table.ann.run("craft next", project="Scope")
    await advance(table, "1 week", 18 if facts.twin else 3)
    await table.ann.run("inventory use", item="Scope", name="Spare")
    for device in ("Scope prototype", "Spare"):
        table.secret_dice.load_totals(10 if facts.twin else 18)
        await table.ann.run("device use", device=device)
    await conceived(table, "Lens")
    assert "Median" in await do(table.ann, "Lens", "Forecast")
    await take_stock(table)


@scene("craft next")
async def quick_work_beside_a_rival(table, facts):
    await seat(table, "Engineer 14, Quick Gadgeteer")
    if facts.twin:
        await table.gm.run("character add", name="Moriarty", skills="Engineer 22", hidden=True)
        idea = {"pitch": "Doom.", "complexity": "average", "retail": "9k", "skills": "Engineer"}
        await table.gm.run("craft propose", name="Scope", character="Moriarty", **idea)
        await table.gm.run("craft quote", complexity="simple", retail="5", character="Moriarty")
        del idea["pitch"]
        await table.gm.run("craft quote", character="Moriarty", **idea)
    await table.ann.run("craft quote", complexity="simple", retail="5", character="Moriarty")
    await advance(table, "3 weeks")
    await propose(table)
    table.secret_dice.load_totals(13, 17 if facts.twin else 8, 9 if facts.twin else 14)
    await approve(table)
    await table.ann.run("craft next", project="Scope")
    await take_stock(table)


@scene("device use")
async def a_modified_gadget(table, facts):
    """One twin's change leaves three bugs, and the other's none."""
    await seat(table, "Engineer 12, Mechanic 12, Gadgeteer")
    await table.gm.run("device add", name="Orb", reliability=12, rate="weekly", tender="Ada")
    table.secret_dice.load_totals(10).load(6 if facts.twin else 1)
    change = {"Change": "It flies.", "Complexity": "average", "Skill": "Engineer"}
    await do(table.ann, "Orb", "Modify as a", change)
    table.secret_dice.load_totals(10 if facts.twin else 18)
    await table.ann.run("device use", device="Orb")
    await table.ann.open("Orb")
    await take_stock(table)

from tests.cogs.heroes import with_parts
from tests.cogs.tapped import do, new
from tests.cogs.workshop import advance
from tests.secrecy.twins import scene


@scene("board")
async def a_gadgets_panel_beside_a_hidden_villain(table, facts):
    ann, bob, gm = table.ann, table.bob, table.gm
    await with_parts(table)
    if facts.twin:
        await gm.run("character add", name="Lex", gadgetry=12, wealth=20, hidden=True)
        await gm.run("character edit", name="Lex", leadership=True, hero_points=50)
        await gm.run("wealth check", difficulty=10, character="Lex")
    for control in ("Build a copy", "Give away", "Plan the work"):
        await do(ann, "Arm", control)
    await new(table, ann, "Gadget", {})
    # A failure in one twin, and in the other a success that takes sixteen hours.
    table.secret_dice.load(*[(1, 2), (4, 3)][facts.twin])
    await do(ann, "Arm", "Install all in turn")
    await advance(table, "10 hours")
    for seat in (ann, bob):
        for thing in ("Arm", "Ted", "Booster"):
            await seat.open(thing)
    await bob.tap(await bob.run("board"), "Wealth Checks")


@scene("board")
async def a_vehicles_panel_beside_a_hidden_fleet(table, facts):
    ann, gm, hull = table.ann, table.gm, {"area": 300, "tl": 8}
    await table.start(funds="10k")
    for name in ("Raider", "Mule") if facts.twin else ():
        await gm.run("vehicle add", name=name, hidden=True, features="exo-husk", **hull)
    await ann.click(table.board, "New…")
    await ann.run("board")
    mule = {"Name": "Mule", "Area": "300", "TL": "8", "Or pick": ["blackout paint"]}
    await ann.click(await new(table, ann, "Vehicle", mule), "Propose it")
    await gm.react(table.last_post, "✅")
    await ann.click(await new(table, ann, "Refit", {"Or pick": ["exo-husk"]}), "Propose it")
    for seat in (ann, table.bob):
        await do(seat, "Mule", "Refit…", {"Or pick for “Remove”": ["Blackout paint"]})

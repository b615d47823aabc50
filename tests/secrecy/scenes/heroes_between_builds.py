from tests.cogs.heroes import seat_heroes
from tests.cogs.workshop import advance
from tests.secrecy.twins import scene

GUN = "Gun {Body: 3, EV: 4, Ammo: 1}"


@scene("gadget add", "gadget reload", "character award")
async def awards_and_expenses_beside_a_hidden_villain(table, facts):
    gm, bob = table.gm, table.bob
    await seat_heroes(table)
    await gm.run("gm set", thing="campaign", figure="living expenses", to="yes")
    if facts.twin:
        await gm.run("character add", name="Lex", gadgetry=12, wealth=20, hidden=True)
    await gm.run("character award", hero_points=5, name="Lex")
    await gm.run("gadget add", design=GUN, taken_away=True, recipient="Lex")
    await bob.run("character award", hero_points=5, name="Lex")
    await bob.run("gadget add", design=GUN, taken_away=True, recipient="Lex")
    await gm.run("character award", hero_points=5)
    await gm.run("gadget add", design=GUN, taken_away=True, recipient="Booster")
    await bob.run("gadget use", gadget="Gun")
    await bob.run("gadget reload", gadget="Gun")
    await advance(table, "4 weeks")
    await bob.run("wealth list")

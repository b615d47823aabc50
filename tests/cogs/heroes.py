"""The openings of a DC Heroes table."""

GRAPPLE = "Grapple {Body: 4, //Str: 5//, Swinging: 6 (5/2), R#: 3}"
ARM = "Arm {Body: 3, //Str: 5//}"  # 11 HP; parts 6


async def seat_heroes(table):
    """Ann plays Ted, who builds. Bob plays Booster."""
    await table.start()
    await table.ann.run("character add", name="Ted", gadgetry=8, wealth=6, hero_points=10)
    await table.bob.run("character add", name="Booster", wealth=10, hero_points=40)


async def with_parts(table, design=ARM, **options):
    await seat_heroes(table)
    await table.ann.run("gadget propose", design=design, taken_away=True, **options)
    await table.gm.react(table.last_post, "✅")
    return await table.ann.run("gadget parts", gadget=design.split()[0], rolled="10+9")

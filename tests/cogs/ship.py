"""A ship with 25 systems, four characters and two projects, which has a bad week."""

from tests.cogs.workshop import KIM, advance, approved, seat_kim

SYSTEMS = [
    "Accumulators",
    "Air plant",
    "Primary beam",
    "Bergenholm",
    "Wall shield",
    "Outer screen",
    "Middle screen",
    "Inner screen",
    "Tractor beam",
    "Pressor beam",
    "Detector",
    "Nullifier",
    "Driving jets",
    "Braking jets",
    "Flare baffles",
    "Intake screens",
    "Communicator",
    "Visiplates",
    "Gravity pads",
    "Galley",
    "Sick bay",
    "Airlocks",
    "Lifeboats",
    "Q-gun",
    "Water still",
]
CREW = ("Kim", "Thorndyke", "Henderson", "Worsel")


async def bad_week(table):
    """Returns the digest of the second week, so that some trouble is left from the first."""
    await seat_kim(table, name="The Dauntless", funds="2m")
    await table.gm.run("campaign settings", start_date="2150-05-24")
    for name, seat in zip(CREW[1:], (table.bob, table.gm, table.gm), strict=True):
        await seat.run("character add", name=name, skills=KIM.replace("15", "11"))
    await approved(table, terms="theory hours: 100", parts_cost="8000")
    await approved(table, "Negasphere", seat=table.bob, complexity="complex")
    await table.ann.run("invent next", project="Spy-ray")
    await table.bob.run("invent next", project="Negasphere")
    await table.gm.run("vehicle add", name="Dauntless")
    for n, name in enumerate(SYSTEMS):
        rating = {"reliability": 9 + n % 5, "rate": "daily", "tender": CREW[n % 4]}
        await table.gm.run("device add", name=name, aboard="Dauntless", **rating)
    await advance(table, "7 days", 9, 9)
    await table.bob.run("character hours", name="Thorndyke", hours=16)
    await table.gm.run("device edit", device="Air plant", standing_order=False)
    await table.gm.run("device mark", device="Air plant", state="broken")
    return await advance(table, "7 days", 9, 9)

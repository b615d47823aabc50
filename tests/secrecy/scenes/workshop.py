"""Lensman inventions and devices, the enemy's research, and the GM's corrections."""

from tests.cogs.paying import bought
from tests.cogs.workshop import advance, approved, propose, seat_kim, set_terms, status
from tests.secrecy.twins import scene

SUCCESS, FAILURE, CRITICAL_SUCCESS, CRITICAL_FAILURE = 9, 16, 3, 18


@scene(
    "invent propose",
    "invent next",
    "invent status",
    "invent order",
    "invent test",
    "invent standardise",
    "invent build",
    "invent line",
    "invent variant",
    "inventory list",
    "inventory give",
    "inventory sell",
    "inventory use",
    "device use",
    "device show",
)
async def sloppy_or_flawless(table, facts):
    """One design has no gremlins and the other several, all the way to the production line."""
    ann = table.ann
    await seat_kim(table, tech_stage=4, funds="1m")
    await approved(table, complexity="simple", parts_cost="100", terms="Base price: 50")
    await ann.run("invent next", project="Spy-ray")
    await ann.run("invent order", project="Spy-ray", step="prototype")
    await advance(table, "1 week", SUCCESS)
    await advance(table, "23 days", FAILURE if facts.twin else CRITICAL_SUCCESS)
    await status(table)
    await advance(table, "5 days", SUCCESS if facts.twin else CRITICAL_SUCCESS)
    assert "testing" in await status(table)
    await ann.run("device use", device="Spy-ray prototype")
    await ann.run("invent test", project="Spy-ray")
    await ann.run("invent test", project="Spy-ray", how="stop")
    await ann.click(await ann.run("invent standardise", project="Spy-ray"), "Confirm")
    await bought(ann, "invent line", project="Spy-ray")
    await bought(ann, "invent build", project="Spy-ray", copies=4)
    await advance(table, "1 week")
    await ann.run("inventory give", item="Spy-ray", to="Kim")
    await ann.run("inventory sell", item="Spy-ray")
    assert "put to work" in await ann.run("inventory use", item="Spy-ray")
    await ann.run("device use", device="Spy-ray")
    await ann.run("device show", device="Spy-ray")
    await ann.run("invent variant", project="Spy-ray", name="Long spy-ray", pitch="More range.")
    await table.gm.react(table.last_post, "✅")
    await advance(table, "1 week", facts.choice([SUCCESS, FAILURE, CRITICAL_FAILURE]))
    await status(table, "Long spy-ray")


@scene("invent test", "invent next")
async def fruitless_tests_and_false_fixes(table, facts):
    """A week's silence may be luck or a clean design; a fix may be real or only seem so."""
    await seat_kim(table, tech_stage=4)
    await approved(table, retail_price="$400", parts_cost="$400")
    await table.gm.run("gm set", thing="Spy-ray", figure="step", to="testing")
    await table.gm.run("gm gremlin", project="Spy-ray", do="add", name="Hum", description="Hums.")
    await table.gm.run("gm gremlin", project="Spy-ray", do="reveal", gremlin="Hum")
    if facts.twin:
        await table.gm.run("gm gremlin", project="Spy-ray", do="add")
    await advance(table, "1 day", CRITICAL_FAILURE if facts.twin else SUCCESS)
    assert "Paid $20" in await table.ann.run("invent next", project="Spy-ray")
    await table.ann.run("invent test", project="Spy-ray")
    digest = await advance(table, "1 week", 14 if facts.twin else SUCCESS)
    assert "Hum is fixed" in digest
    assert "turns up nothing" in digest
    await table.ann.click(digest, "All rolls")
    await status(table)


@scene("invent propose", "invent next", "invent rush", "invent assign", "invent quote")
async def doomed_or_unlucky(table, facts):
    """An impossible idea meets a setback like any other, and notebooks hide until billed."""
    await seat_kim(table, funds="12k")
    card = await propose(table)
    saving = f"Notebook cost saving: {facts.choice([10, 20, 30]) * facts.twin}"
    await set_terms(table, card, secrets=f"Impossible: {'yes' if facts.twin else 'no'}")
    await table.gm.react(card, "✅")
    await table.ann.run("invent quote", complexity="average")
    await table.ann.run("invent rush", project="Spy-ray", step="blueprints", percent=10)
    await table.ann.run("invent assign", project="Spy-ray", hours=1)
    await table.ann.run("invent next", project="Spy-ray", rolled="6 6 6 6 6 6")
    assert "setback" in await advance(table, "30 days", 14)
    await approved(table, "Screen", secrets=saving)
    assert "That costs $10,000" in await table.ann.run("invent next", project="Screen")
    await status(table, "Screen")


@scene(
    "character add",
    "character crew",
    "character show",
    "character edit",
    "character rename",
    "character give",
    "character remove",
    "character away",
    "character back",
    "character hours",
    "character rest",
    "device add",
    "device edit",
    "device fix",
    "device mark",
    "device retire",
    "invent lead",
    "invent needs",
    "invent abandon",
    "log",
)
async def rivals(table, facts):
    """The enemy's people, research and devices exist in one twin alone, and run on its clock."""
    gm, ann = table.gm, table.ann
    await seat_kim(table, funds="20k")
    if facts.twin:
        await gm.run("character add", name="Helmuth", skills="Physics 18, Mechanic 9", hidden=True)
        await gm.run("character hours", name="Helmuth", hours=16)
        await gm.run(
            "invent propose",
            name="Doom ray",
            pitch="Dooms.",
            complexity="amazing",
            skills="Physics",
            character="Helmuth",
        )
        await gm.run(
            "device add", name="Shield", reliability=5, rate="6h", critical=True, hidden=True
        )
    await table.tick()
    await gm.run("device add", name="Pump", reliability=12, rate="daily", tender="Kim")
    await table.tick()
    await gm.run("time next")

    for command in ("show", "edit", "remove", "away", "back", "rest"):
        await ann.run(f"character {command}", name="Helmuth")
    await ann.run("character rename", name="Helmuth", to="Hal")
    await ann.run("character give", name="Helmuth", player=table.bob)
    await ann.run("character hours", name="Helmut", hours=16)
    await ann.run("character crew", name="Helmuth", size=5, skills="Mechanic 9")
    for command in ("show", "fix", "retire", "use"):
        await ann.run(f"device {command}", device="Shield")
    await ann.run("device mark", device="Shield", state="broken")
    await ann.run("device edit", device="Pump", tender="Helmuth")
    await ann.run("invent abandon", project="Doom ray")
    await ann.run("invent lead", project="Doom ray", character="Kim")
    await ann.run("invent needs", project="Doom ray", part="Doom ray")
    await ann.run("log", about="Doom ray")
    for command, option in (("character show", "name"), ("invent status", "project")):
        await ann.complete(command, option, "")

    # Players can even take the same names.
    await ann.run("character add", name="Helmuth")
    await gm.react(table.last_post, "✅")
    await ann.run("device add", name="Shield", reliability=12, rate="weekly")
    await gm.react(table.last_post, "✅")
    await approved(table, "Doom ray", character="Kim")
    for _ in range(5):
        await table.tick()


@scene("device show")
async def what_is_revealed_does_not_count_what_is_not(table, facts):
    await seat_kim(table)
    for name in ["Decoy", "Mole"] * facts.twin + ["Helmuth"]:
        await table.gm.run("character add", name=name, skills="Mechanic 9", hidden=True)
    shield = {"name": "Shield", "reliability": 9, "rate": "daily", "tender": "Helmuth"}
    await table.gm.run("device add", **shield, hidden=True)
    await table.gm.run("device mark", device="Shield", state="broken", severity=8)
    await table.gm.click(await table.gm.run("gm reveal", thing="Shield"), "Reveal all")
    await table.bob.run("character add", name="Val")
    assert "tended by Helmuth" in await table.bob.run("device show", device="Shield")


@scene("field overload", "field modify", "field salvage", "field burnout", "device use")
async def in_the_field(table, facts):
    ann = table.ann
    await seat_kim(table)
    await table.gm.run("device add", name="Blaster", reliability=14, rate="weekly")
    if facts.twin:
        await table.gm.run("gm set", thing="Blaster", figure="uses left", to="3")
        await table.gm.run("gm set", thing="Blaster", figure="hidden flaw", to="It leaks.")
    await ann.run("field modify", skill="Mechanic", device="Blaster", change="Wider beam")
    await ann.run("field overload", skill="Mechanic", device="Blaster", rolled="10")
    for _ in range(3):
        assert "works" in await ann.run("device use", device="Blaster")
    await ann.run("field salvage", skill="15", device="Blaster", part="Coil")
    table.secret_dice.load_totals(10)
    await ann.run("field burnout", uses=4)


GM_ONLY = {
    "gm secrets": {},
    "gm undo": {},
    "gm channel": {},
    "gm reveal": {"thing": "Spy"},
    "gm set": {"thing": "Spy", "figure": "name", "to": "Mole"},
    "gm decree": {"thing": "Spy", "outcome": "success"},
    "gm gremlin": {"project": "Spy-ray", "do": "remove", "gremlin": "Hum"},
    "gm notebooks": {"project": "Spy-ray"},
    "time advance": {"by": "1 day"},
    "time next": {},
    "campaign start": {"name": "Again"},
    "campaign funds": {"add": "1m"},
    "campaign income": {"income": "1m"},
    "campaign settings": {"open_rolls": True},
    "campaign schedule": {"skip": True},
    "campaign pause": {},
    "campaign resume": {},
}


@scene(
    *GM_ONLY,
    "campaign add-gm",
    "campaign remove-gm",
    "campaign status",
    "todo",
    "help",
    "about",
    "device list",
)
async def corrections(table, facts):
    """Secret overrides, and the undoing of secret actions, leave no public trace."""
    gm, ann = table.gm, table.ann
    await seat_kim(table, funds="20k")
    await approved(table)
    if facts.twin:
        await gm.run("gm channel", channel_=table.new_channel("screen", private_to=gm))
        await gm.run("character add", name="Spy", hidden=True)
        await gm.run("gm set", thing="Spy", figure="ht", to="14", reason="Tough")
        await gm.run("gm gremlin", project="Spy-ray", do="add", name="Hum")
        await gm.run("gm decree", thing="Spy-ray", outcome="critical failure")
        await gm.run("gm set", thing="Spy-ray", figure="impossible", to="yes")
        await gm.click(await gm.run("gm undo"), "Undo")
    await gm.run("campaign funds", add="5k")
    await gm.click(await gm.run("gm undo"), "Undo")
    await ann.click(table.posts()[1], "Pay")

    for command, options in GM_ONLY.items():
        assert (await ann.run(command, **options)).private
    await ann.run("about")
    await ann.run("campaign add-gm", user=ann)
    await ann.run("campaign remove-gm", user=gm)
    await ann.click(await status(table), "Terms")
    await ann.complete("gm set", "thing", "")
    await ann.complete("gm set", "figure", "", thing="Spy-ray")
    await ann.complete("gm gremlin", "gremlin", "", project="Spy-ray")
    await ann.complete("gm reveal", "thing", "")

"""Play from a linked channel and a linked category, and from where there is no campaign."""

from tests.cogs.workshop import approved, seat_kim
from tests.secrecy.twins import describe, scene


@scene("campaign link", "campaign unlink")
async def linked(table, facts):
    gm, ann, bob = table.gm, table.ann, table.bob
    dice, wing = table.new_channel("dice"), table.guild.create_category("Wing")
    lab = table.guild.create_text_channel("lab", category=wing)
    screen = table.new_channel("screen", private_to=gm)
    table.env.backend.edit_channel(screen.id, {"parent_id": wing.id})
    await seat_kim(table, funds="50k")
    await approved(table, secrets="Impossible: yes" * facts.twin)
    if facts.twin:
        await gm.run("gm channel", channel_=screen)
        await gm.run("campaign ban", user=table.manager)
    for seat in (ann, bob):
        await seat.run("check", dice, skill="Physics")
    await ann.run("campaign link", channel_=dice)
    for place in (dice, wing):
        await gm.run("campaign link", channel_=place)
    for place in (dice, lab, screen) * facts.twin:
        await gm.run("character add", place, name=f"Spy in {place.name}", hidden=True)
        await gm.run("check", place, skill="12", character=f"Spy in {place.name}")
        await gm.run("roll", place, dice="3d", secret=True)
    await ann.run("invent next", lab, project="Spy-ray")
    await gm.run("time advance", dice, by="1 hour")
    for place in (dice, lab):
        await ann.complete("character show", "name", "", place)
        await ann.run("character show", place, name="Spy in dice")
        await ann.choose(await ann.run("board", place), "Spy-ray")
        for command in ("campaign status", "todo", "log", "campaign export"):
            await bob.run(command, place)
    await ann.run("campaign unlink", dice, channel_=dice)
    await gm.run("campaign unlink", channel_=dice)
    await ann.run("todo", dice)
    for place in (dice, lab):
        messages = table.env.backend.messages[place.id].values()
        ann.sent.extend(describe([message]) for message in messages if not message.is_ephemeral)

"""/log about finds all that concerns a thing, even one that has ended or was once hidden."""

from bot.engine import transaction
from tests.cogs.consent import confirmed
from tests.cogs.heroes import with_parts
from tests.cogs.workshop import approved, seat_kim


async def undo(table):
    await table.gm.click(await table.gm.run("gm undo"), "Undo")


async def test_a_characters_log_has_their_payments_and_what_was_undone(table):
    await seat_kim(table)
    await approved(table, terms="Research cost: 700")
    await table.ann.click(table.last_post, "Pay $700")
    await undo(table)
    for about in ("Kim", "Spy-ray"):
        log = await table.bob.run("log", about=about)
        assert "Paid $700" in log
        assert "undoes" in log


async def test_hero_points_are_in_the_logs_of_the_gadget_and_of_who_paid(table):
    await with_parts(table, recipient="Booster")
    for ability in ("Body", "Str"):
        await table.gm.run("gm set", thing="Arm", figure=f"{ability} APs", to="3")
    await table.bob.click(await table.bob.run("todo"), "Pay 11")
    for about in ("Arm", "Booster"):
        assert "spends 11 HP" in await table.ann.run("log", about=about)


async def test_an_ended_thing_is_found_by_name_even_beside_a_new_one(table):
    await seat_kim(table)
    for _ in range(2):
        await approved(table)
        await confirmed(table.ann, "invent abandon", project="Spy-ray")
    await table.restart()
    assert (await table.bob.run("log", about="spy-ray")).text.count("is abandoned") == 2
    await approved(table)
    assert await table.bob.complete("log", "about", "spy") == ["Spy-ray", "Spy-ray (ended)"]
    assert "is abandoned" not in await table.bob.run("log", about="Spy-ray")
    assert "is abandoned" in await table.bob.run("log", about="Spy-ray (ended)")


async def test_only_so_many_ended_names_are_kept(table, monkeypatch):
    monkeypatch.setattr(transaction, "NAMES_KEPT", 2)
    await table.start()
    for name in ("Al", "Bo", "Cy"):
        await table.gm.run("character add", name=name)
        await table.gm.run("character remove", name=name)
    assert sorted(await table.bob.complete("log", "about", "")) == ["Bo (ended)", "Cy (ended)"]


async def test_what_a_thing_did_while_hidden_is_in_its_log_for_gms_alone(table):
    gm, bob = table.gm, table.bob
    await table.start()
    await gm.run("device add", name="Mine", reliability=30, rate="daily", hidden=True)
    await gm.run("character add", name="Spy", hidden=True)
    await gm.run("character remove", name="Spy")
    table.secret_dice.load_totals(*[10] * 25)
    await gm.run("time advance", by="25 days")
    await gm.run("gm set", thing="Mine", figure="weight", to="77 lb")
    await gm.run("gm reveal", thing="Mine")

    whole = await gm.run("log", about="Mine")
    assert "reveals" in whole
    assert "77 lb" in whole
    assert "Log: Mine" in await gm.click(whole, "Next page")
    seen = await bob.run("log", about="Mine")
    assert "reveals" in seen
    assert "77 lb" not in seen
    assert not seen.buttons

    assert "leaves the campaign" in await gm.run("log", about="Spy")
    assert "There is no thing called" in await bob.run("log", about="Spy")
    assert await bob.complete("log", "about", "") == ["Mine"]

from bot.games.vehicles.vehicle import Vehicle
from tests.cogs.consent import confirmed
from tests.cogs.vehicles import SUMS
from tests.cogs.workshop import terms_as_text

HUSK = "exo-husk, husk armour DR 20 2 lb $5, husk blackout paint, blackout paint"


async def refit(table, seat, features=None, **options):
    if features:
        options["features"] = features
    return await seat.run("vehicle refit", vehicle="mule", **options)


async def test_a_vehicle_is_refitted_paid_for_and_drops_its_husk(table):
    await table.start(funds="10k")
    await table.ann.run("vehicle add", name="Mule", area=300, tl=8, dr=10)
    assert table.db.names(Vehicle) == []
    await table.gm.react(table.last_post, "✅")

    await refit(table, table.ann, HUSK)
    card = table.last_post
    assert card.pings == [table.gm.id]
    assert "$4,620, paid by the funds" in card  # 3,000 + 1,500 + 60 + 60
    await table.ann.react(card, "✅")
    assert table.db.funds == 10_000

    await table.restart()
    await table.gm.react(card, "✅")
    await table.gm.react(card, "✅")
    assert "Paid $4,620 for the refit of Mule" in table.last_post
    assert table.db.funds == 5_380
    shown = await table.bob.run("vehicle show", vehicle="MULE")
    assert "With the husk: 720 lb, $4,620; DR 30" in shown
    assert "Husk dropped: 0 lb, $60; DR 10" in shown

    assert "asks to" in await table.bob.run("vehicle jettison", vehicle="Mule")
    dropped = await confirmed(table.ann, "vehicle jettison", vehicle="Mule")
    assert not dropped.private
    assert table.db.fitted() == [(0, 60, 10)]

    assert "has no exo-husk" in await table.ann.run("vehicle jettison", vehicle="Mule")
    assert table.db.funds == 5_380

    for _ in ("the jettison", "the approval"):
        await table.gm.click(await table.gm.run("gm undo"), "Undo")
    assert table.db.funds == 10_000
    assert table.db.vehicle("Mule").fittings == ()
    await table.gm.react(table.last_post, "✅")
    assert table.db.fitted() == [(720, 4_620, 30), (0, 60, 10)]


async def test_only_a_gm_waives_a_requirement_or_changes_the_price(table):
    await table.start(funds="1,000")
    await table.gm.run("vehicle add", name="Mule", area=300, tl=8, dr=10)
    refused = await refit(table, table.ann, "ram plate")
    assert refused.private
    assert "needs DR 40 beneath it, and the vehicle has DR 10" in refused
    assert not table.posts()

    await refit(table, table.ann, "ram plate", waive=True)
    card = table.last_post
    await table.gm.react(card, "✅")
    assert "still pending. Ram plate needs DR 40" in table.last_post

    await change_terms(table, card, "Waive requirements: yes")
    card = table.last_post
    await table.gm.react(card, "✅")
    assert "That costs $1,200, and the funds are $1,000" in table.last_post

    await change_terms(table, card, "Price: 900")
    assert "$900 (list: $1,200)" in table.last_post
    await table.gm.react(table.last_post, "✅")
    assert table.db.funds == 100
    assert "Waived: Ram plate" in await table.ann.run("vehicle show", vehicle="Mule")


async def change_terms(table, card, terms):
    await table.gm.submit(await terms_as_text(table, card), {"Terms": terms})


async def test_a_refit_is_only_carried_out_on_the_vehicle_that_was_priced(table):
    await table.start(funds="5m")
    await table.gm.run("vehicle add", name="Mule", area=300, tl=8, features="noise cancellation")
    assert "on the hull twice" in await refit(table, table.ann, "noise cancellation 2")
    assert "Name the features" in await refit(table, table.ann)
    swap = {"features": "noise cancellation 2", "remove": "noise cancellation"}
    await refit(table, table.ann, **swap)
    card = table.last_post

    await table.gm.run("gm set", thing="Mule", figure="area", to="400 sf")
    await table.gm.react(card, "✅")
    assert table.db.funds == 5_000_000
    assert "priced afresh" in table.last_post
    await table.gm.react(table.last_post, "✅")
    assert table.db.funds == 3_400_000

    for figure, to, cause in [("area", "-1", "more than 0"), ("fittings", "husk link 5", "no exo")]:
        assert cause in await table.gm.run("gm set", thing="Mule", figure=figure, to=to)
    await table.gm.run("gm set", thing="Mule", figure="fittings", to="exo-husk")
    assert (await table.bob.run("vehicle jettison", vehicle="Mule")).pings == [table.gm.id]
    await table.gm.run("vehicle give", vehicle="Mule", player=table.bob)
    await confirmed(table.bob, "vehicle jettison", vehicle="Mule")
    assert table.db.vehicle("Mule").fittings == ()

    await refit(table, table.bob, "biomorphics")
    card = table.last_post
    assert "Only this campaign's GMs" in await table.bob.run("vehicle retire", vehicle="Mule")
    await table.gm.run("vehicle retire", vehicle="Mule")
    assert "has been retired" in card
    await table.gm.react(card, "✅")
    assert table.db.funds == 3_400_000


async def test_a_hidden_vehicle_is_refitted_in_private_and_for_nothing(table):
    await table.start(funds="100")
    hull = {"name": "Mule", "area": 300, "tl": 8, "hidden": True}
    assert "Only this campaign's GMs" in await table.ann.run("vehicle add", **hull)
    assert (await table.gm.run("vehicle add", **hull)).private
    fitted = await refit(table, table.gm, HUSK)
    assert fitted.private
    assert table.db.fitted()[0] == (720, 4_620, 20)
    assert not table.posts()
    assert await table.ann.complete("vehicle show", "vehicle", "") == []
    assert table.db.funds == 100

    await table.gm.run("gm reveal", thing="Mule")
    assert "4 fittings" in await table.ann.run("vehicle list")
    assert "refit a rival's vehicle" in await refit(table, table.ann, "biomorphics")


async def test_quotes_need_no_campaign(table):
    async def quoted(features, **hull):
        return await table.ann.run(
            "vehicle quote", features=features, **{"area": 300, "tl": 8} | hull
        )

    quote = await quoted("blackout paint, noise cancellation 2, radiation shielding 100")
    assert not quote.private
    for figures in ("0 lb, $60", "30 lb, $1,200,000, 6 kW", "24,000 lb, $480", "Needs TL8"):
        assert figures in quote
    assert "Total: 24,030 lb, $1,200,540, 6 kW" in quote
    assert "2,112.4 lb, $42.25" in await quoted("rad shield 2", armour_weight="1,500 lb")
    assert "2 lb, $104" in await quoted("attachment 1,000 lbf detachable wired 2 kW")
    assert "400 lb, $800" in await quoted("ram plate", body_area=200, dr=40)
    assert "Husk dropped: 0 lb, $60" in await quoted(HUSK)
    assert "Waived: Neural shield needs TL10" in await quoted("neural shield", waive=True)

    for refused, cause in [
        (await quoted("neural shield"), "needs TL10, and the vehicle has TL8"),
        (await quoted("drag reduction", streamlining="none"), "fair or better streamlining"),
        (await quoted("blakout paint"), "Did you mean Blackout paint"),
        (await quoted("blackout paint", area=-300), "must be more than 0"),
        (await quoted("phase anchor 200", tl=15), "has no unit"),
    ]:
        assert refused.private
        assert cause in refused

    most = await quoted(",".join(["pocket 1000"] * 40), tl=15)
    assert "Total: 40 lb, $4,000,000" in most
    assert most.files["in-full.txt"].count(b"1 lb, $100,000") == 40

    async def offered(typed):
        return await table.ann.complete("vehicle quote", "features", typed)

    assert await offered("biomorphics, black") == ["biomorphics, blackout paint"]
    assert await offered("noise cancellation 7") == ["noise cancellation 7"]


async def test_the_calculators(table):
    for command, options, answer in SUMS:
        assert answer in await table.ann.run(f"vehicle {command}", **options)
    table.dice.load(6, 5, 1, 1)
    rammed = await table.ann.run("vehicle ram", target_dice=2, rammer_dice=2)
    assert "Target: 15 damage" in rammed
    assert "Rammer: 0 damage" in rammed

    await table.start()
    await table.gm.run("campaign settings", hand_dice=False)
    by_hand = await table.ann.run("vehicle ram", target_dice=1, rammer_dice=1, target_rolled="6")
    assert "turned off dice rolled by hand" in by_hand


async def test_vehicles_and_refits_survive_export_but_a_tampered_fitting_does_not(table):
    await table.start(funds="10k")
    await table.gm.run("vehicle add", name="Mule", area=300, tl=8, dr=10, features=HUSK)
    await refit(table, table.ann, "rad shield 10")
    (saved,) = (await table.gm.run("campaign export")).files.values()
    elsewhere = table.new_channel("hangar")

    async def load(data):
        return await table.gm.run("campaign import", channel=elsewhere, file=("patrol.json", data))

    assert "is not a feature" in await load(saved.replace(b"Blackout paint", b"Warp drive"))
    await load(saved)
    await table.gm.react(table.posts(elsewhere)[-1], "✅")
    shown = await table.gm.run("vehicle show", channel=elsewhere, vehicle="Mule")
    assert "Husk dropped: 12,000 lb, $300; DR 10; radiation PF 10" in shown


async def test_an_owned_vehicle_is_refitted_only_at_its_owners_asking(table):
    await table.start()
    await table.gm.run("vehicle add", name="Mule", area=300, tl=8, features="biomorphics")
    await table.gm.run("vehicle give", vehicle="Mule", player=table.ann)
    asked = await refit(table, table.bob, remove="biomorphics")
    assert "declines" in await table.ann.click(asked, "Decline")
    await refit(table, table.ann, remove="biomorphics")
    assert len(table.db.pending) == 1


async def test_shielding_that_replaces_removed_armour_is_paid_for(table):
    await table.start(funds="1,000")
    shielded = "armour 10 lb $5, radiation shielding 10"
    await table.gm.run("vehicle add", name="Mule", area=300, tl=8, features=shielded)
    await refit(table, table.ann, remove="armour")
    await table.gm.react(table.last_post, "✅")
    assert table.db.funds == 940  # 3,000 lb at $0.02

"""Vehicles, played from the board."""

from bot.games.vehicles.refits import RefitProposal
from bot.games.vehicles.vehicle import Vehicle
from tests.cogs.tapped import do, new, offers

MULE = {"Name": "Mule", "Area": "300", "TL": "8"}


async def test_from_a_new_vehicle_to_its_retirement_with_no_command(table):
    ann, bob, gm = table.ann, table.bob, table.gm
    await table.start(funds="10k")
    await new(table, ann, "Character", {"Name": "Kim"})
    quote = await new(table, ann, "Vehicle", MULE | {"Or pick": ["blackout paint"]})
    assert "$60" in quote
    quote = await ann.submit(await ann.click(quote, "Hull"), {"DR": "10"})
    await ann.click(quote, "Propose it")
    await gm.react(table.last_post, "✅")
    assert (table.db.vehicle("Mule").build.dr, table.db.funds) == (10, 10_000)

    husk = {"Features": "husk armour DR 20 2 lb $5", "Or pick": ["exo-husk"]}
    estimate = await new(table, ann, "Refit", husk)
    assert "$4,500" in estimate
    assert not table.db.all(RefitProposal)
    await ann.click(estimate, "Propose it")
    await gm.react(table.last_post, "✅")
    assert table.db.funds == 5_500

    await do(ann, "Mule", "Give away", {"Player": bob})
    assert not offers(await ann.open("Mule")) & {"Jettison the husk", "Give away", "Retire"}
    await bob.click(await do(bob, "Mule", "Jettison the husk"), "Confirm")
    assert table.db.fitted() == [(0, 60, 10)]

    estimate = await do(bob, "Mule", "Refit", {"Or pick for “Remove”": ["Blackout paint"]})
    await bob.click(estimate, "Propose it")
    await gm.react(table.last_post, "✅")
    assert (table.db.fitted(), table.db.funds) == ([(0, 0, 10)], 5_500)
    await gm.click(await do(gm, "Mule", "Retire"), "Retire it")
    assert not table.db.all(Vehicle)


async def test_a_refit_offers_what_fits_and_cannot_be_sent_with_what_does_not(table):
    await table.start()
    await table.gm.run("vehicle add", name="Mule", area=300, tl=8, features="blackout paint")
    form = await do(table.ann, "Mule", "Refit")
    picks = {option["value"] for option in form.fields["Or pick for “Features”"]["options"]}
    assert "exo-husk" in picks
    assert not picks & {"blackout paint", "drag reduction", "deflector field"}
    refused = await table.ann.submit(form, {"Features": "deflector field"})
    assert "Propose it" not in refused.buttons
    allowed = await table.ann.submit(await table.ann.click(refused, "Correct it"), {"Waive": True})
    assert "Propose it" in allowed.buttons


async def test_a_vehicle_can_be_added_with_no_features(table):
    await table.start()
    await table.gm.click(await new(table, table.gm, "Vehicle", MULE), "Add it")
    assert table.db.fitted() == [(0, 0, 0)]


async def test_an_estimate_warns_when_the_funds_are_short(table):
    await table.start(funds="59")
    await table.gm.run("vehicle add", name="Mule", area=300, tl=8)
    assert "only $59" in await do(table.ann, "Mule", "Refit", {"Features": "blackout paint"})


async def test_an_estimate_for_a_hidden_vehicle_is_private_and_changes_nothing(table):
    await table.start()
    await table.gm.run("vehicle add", name="Raider", area=300, tl=8, hidden=True)
    estimate = await table.gm.run("vehicle estimate", vehicle="Raider", features="blackout paint")
    assert estimate.private
    assert "$60" in estimate
    assert table.db.fitted("Raider") == [(0, 0, 0)]


async def test_a_vehicle_needs_only_a_name(table):
    await table.start()
    await table.gm.click(await new(table, table.gm, "Vehicle", {"Name": "Mule"}), "Add it")
    assert table.db.names(Vehicle) == ["Mule"]


async def test_a_gm_sees_the_whole_hull_of_a_vehicle_with_no_area(table):
    await table.start()
    await table.ann.run("vehicle add", name="Mule", armour_weight="9000", streamlining="radical")
    assert "9,000 lb of armour and structure, radical streamlining" in table.last_post
    await table.gm.react(table.last_post, "✅")
    assert "Mule as 1,500 sf" in await table.bob.run("vehicle edit", vehicle="Mule", area=1500.0)


async def test_a_fourth_edition_table_adds_a_vehicle_and_is_offered_no_lensman_invention(table):
    await table.start(game="GURPS 4e")
    before = offers(await table.gm.click(table.board, "New…"))
    await table.gm.click(await new(table, table.gm, "Vehicle", MULE), "Add it")
    assert table.db.names(Vehicle) == ["Mule"]
    assert offers(await table.gm.click(table.board, "New…")) - before == {"Refit"}

"""A vehicle's cards say what will happen, and what is so."""

import json
from decimal import Decimal

import pytest

from bot.games.vehicles.vehicle import Vehicle
from tests.cogs.consent import confirmed
from tests.cogs.workshop import terms_as_text


@pytest.fixture
async def mule(table):
    await table.start(funds="100k")
    await table.gm.run("vehicle add", name="Mule", area=300, tl=8, dr=10)


async def refit(table, seat, **options):
    reply = await seat.run("vehicle refit", vehicle="Mule", **options)
    assert "refit" in reply
    return table.last_post


async def set_terms(table, card, terms):
    await table.gm.submit(await terms_as_text(table, card), {"Terms": terms})
    return table.last_post


def fitted(table, name="Mule"):
    return [str(fitting) for fitting in table.db.vehicle(name).fittings]


async def test_a_second_refit_joins_the_first_and_can_build_on_it(table, mule):
    first = await refit(table, table.ann, features="exo-husk, biomorphics")
    card = await refit(table, table.ann, features="husk blackout paint", remove="biomorphics")
    await table.gm.react(first, "✅")
    assert fitted(table) == []
    await table.gm.react(card, "✅")
    assert fitted(table) == ["Exo-husk", "Blackout paint on the husk"]
    assert table.db.funds == 100_000 - 3_000 - 60


async def test_a_returned_refit_is_replaced(table, mule):
    await table.gm.react(await refit(table, table.ann, features="biomorphics"), "✏️")
    await table.gm.react(await refit(table, table.ann, features="blackout paint"), "✅")
    assert (fitted(table), table.db.pending) == (["Blackout paint"], [])


@pytest.mark.parametrize("order", [1, -1])
async def test_two_peoples_refits_both_stand(table, mule, order):
    cards = [
        await refit(table, table.ann, features="biomorphics"),
        await refit(table, table.bob, features="blackout paint"),
    ]
    for card in cards[::order]:
        await table.gm.react(card, "✅")
    assert sorted(fitted(table)) == ["Biomorphics", "Blackout paint"]
    assert table.db.funds == 100_000 - 6_000 - 60


async def test_a_refit_that_another_alters_is_priced_afresh_and_one_ruled_out_lapses(table, mule):
    shield = await refit(table, table.ann, features="radiation shielding 10")
    await refit(table, table.gm, features="blackout paint")
    armour = await refit(table, table.bob, features="armour 10 lb $1, blackout paint")
    await table.gm.react(armour, "✅")
    await table.gm.react(shield, "✅")
    assert table.db.funds == 100_000 - 360
    # The armour supplies 3,000 of the 12,000 lb.
    assert [asked.terms.price for asked in table.db.pending] == [180]


async def test_the_gms_price_heads_the_card_and_their_terms_cover_only_what_they_saw(table, mule):
    card = await refit(table, table.ann, features="ram plate", waive=True)
    card = await set_terms(table, card, "Price: 900\nWaive requirements: yes")
    assert "**$900**" in card.raw
    assert "**$1,200**" not in card.raw
    await refit(table, table.ann, features="blackout paint")
    (asked,) = table.db.pending
    assert (asked.terms.price, asked.terms.waive_requirements) == (960, True)
    await refit(table, table.ann, features="neural shield", waive=True)
    assert not table.db.pending[0].terms.waive_requirements


async def test_the_old_owners_refit_lapses_when_a_vehicle_is_given(table, mule):
    await table.gm.run("vehicle give", vehicle="Mule", player=table.ann)
    old = await refit(table, table.ann, features="biomorphics")
    await table.ann.run("vehicle give", vehicle="Mule", player=table.bob)
    assert {table.ann.id, table.bob.id} <= {user for e in table.db.events for user in e.users}
    await table.gm.react(await refit(table, table.bob, features="blackout paint"), "✅")
    await table.gm.react(old, "✅")
    assert (fitted(table), table.db.funds) == (["Blackout paint"], 99_940)


async def test_a_rivals_vehicle_costs_the_table_nothing_until_it_is_given_to_a_player(table):
    await table.start(funds="10k")
    await table.gm.run("vehicle add", name="Mule", area=300, tl=8, hidden=True)
    assert "Paid" not in await table.gm.run("vehicle refit", vehicle="Mule", features="exo-husk")
    await table.gm.run("gm reveal", thing="Mule")
    assert "rival" in await table.ann.run("vehicle show", vehicle="Mule")
    await table.gm.react(await refit(table, table.gm, features="biomorphics"), "✅")
    assert "Paid" not in table.last_post
    assert (len(fitted(table)), table.db.funds) == (2, 10_000)

    free = await refit(table, table.gm, features="reactive armour")
    await table.gm.run("vehicle give", vehicle="Mule", player=table.ann)
    assert "rival" not in await table.ann.run("vehicle show", vehicle="Mule")
    await table.gm.react(free, "✅")
    assert table.db.funds == 10_000
    await table.gm.react(await refit(table, table.ann, features="blackout paint"), "✅")
    assert table.db.funds == 9_940


FIGURES = {
    "name": ("Donkey", "Donkey", "Donkey"),
    "rival": ("yes", "A rival's", True),
    "docked": ("yes", "It is docked", True),
    "area": ("1,234.56 sf", "1,234.56 sf", "1234.56"),
    "tl": ("11", "TL11", 11),
    "dr": ("45", "DR 45", 45),
    "armour weight": ("1500.25", "1,500.25 lb of armour", "1500.25"),
    "body area": ("200.75", "body 200.75 sf", "200.75"),
    "streamlining": ("very good", "very good streamlining", "very good"),
    "hydrodynamics": ("fine", "fine hydrodynamic", "fine"),
    "fittings": ("stealth 2.125 lb $300", "Stealth 2.125 lb $300", None),
}


async def test_every_figure_that_a_gm_sets_is_on_the_card_and_in_an_export(table, mule):
    offered = await table.gm.complete("gm set", "figure", "", thing="Mule")
    assert len(offered) == len(FIGURES)
    for figure, (typed, _, _) in FIGURES.items():
        await table.gm.run("gm set", thing=table.db.names(Vehicle)[0], figure=figure, to=typed)
    card = await table.ann.run("vehicle show", vehicle="Donkey")
    ((name, data),) = (await table.gm.run("campaign export")).files.items()
    saved = dict(json.loads(data)["records"])["vehicle"]
    for figure, (_, shown, stored) in FIGURES.items():
        assert shown in card
        assert stored is None or (saved | saved["build"])[figure.replace(" ", "_")] == stored
    elsewhere = table.new_channel("hangar")
    await table.gm.run("campaign import", channel=elsewhere, file=(name, data))
    assert (
        await table.gm.run("vehicle show", channel=elsewhere, vehicle="Donkey")
    ).text == card.text
    assert table.db.of(elsewhere).fitted("Donkey") == [(Decimal("2623.44"), 370_368, 45)]


async def test_every_event_of_a_refit_concerns_its_vehicle(table, mule):
    before = len(table.db.log)
    await table.gm.react(await refit(table, table.ann, features="biomorphics"), "❌")
    await table.gm.react(await refit(table, table.ann, features="exo-husk"), "✅")
    await refit(table, table.ann, features="blackout paint")
    await table.gm.run("vehicle give", vehicle="Mule", player=table.bob)
    await confirmed(table.bob, "vehicle jettison", vehicle="Mule")
    id = table.db.vehicle("Mule").id
    assert [event.sentence for event in table.db.log[before:] if id not in event.about] == []


async def test_a_drop_capsule_is_an_exo_husk(table):
    await table.start()
    features = "drop capsule 2 lb $5 x1.2 DR 30, husk blackout paint, biomorphics"
    await table.gm.run("vehicle add", name="Mule", area=100, tl=8, dr=10, features=features)
    assert table.db.fitted() == [(280 + 10, 1_600 + 20 + 2_000, 40), (10, 2_000, 10)]
    await table.gm.run("vehicle jettison", vehicle="Mule")
    assert table.db.fitted() == [(10, 2_000, 10)]


async def test_drag_reduction_lowers_what_the_vehicle_is_shaped_for(table):
    await table.start()
    both = {"hydrodynamics": "fine", "streamlining": "fair"}
    for name, features, shape, lowered in [
        ("Boat", "drag reduction", {"hydrodynamics": "fine"}, ["Hdr"]),
        ("Plane", "drag reduction", {"streamlining": "fair"}, ["Adr"]),
        ("Seaplane", "drag reduction", both, ["Hdr", "Adr"]),
        ("Skimmer", "drag reducing surfaces (water)", both, ["Hdr"]),
    ]:
        await table.gm.run("vehicle add", name=name, area=10, tl=8, features=features, **shape)
        card = await table.ann.run("vehicle show", vehicle=name)
        assert [drag for drag in ("Hdr", "Adr") if f"{drag} × 0.6" in card] == lowered
        assert table.db.fitted(name) == [(0, 3_000, 0)]
    await table.gm.run("vehicle refit", vehicle="Skimmer", remove="drag reduction")
    await table.gm.react(table.last_post, "✅")
    assert fitted(table, "Skimmer") == []


@pytest.mark.parametrize(
    ("features", "totals"),
    [
        ("blackout paint, noise cancellation 3", ["infrared −2; sound −3"]),
        ("blackout paint, IR cloaking 2 lb $300 -5 infrared", ["infrared −5"]),
        ("blackout paint, baffles 1 lb $9 -1 IR -1 sound, noise cancellation", ["−2; sound −2"]),
        ("distortion mesh", ["multiscanners blocked up to TL11, and −2 above"]),
        (
            "noise cancellation 2, exo-husk, husk blackout paint",
            ["With the husk: infrared −2\nHusk dropped: sound −2"],
        ),
    ],
)
async def test_detection_modifiers_are_totalled_by_sense(table, features, totals):
    card = await table.ann.run("vehicle quote", features=features, area=300, tl=11)
    assert all(total in card for total in totals)


async def test_reactive_armour_cancels_a_shaped_charges_divisor(table, mule):
    async def against(fittings, **options):
        await table.gm.run("gm set", thing="Mule", figure="fittings", to=fittings)
        return await table.ann.run("vehicle show", vehicle="Mule", **options)

    assert "(3)\nDR 3" in await against("none", divisor=3)
    assert "DR 10 where reactive armour covers it, and DR 1 without" in await against(
        "reactive armour"
    )
    husked = await against("reactive armour, exo-husk, husk armour DR 20 1 lb $1", divisor=5)
    assert "With the husk: DR 14 where reactive armour covers it, and DR 6 without" in husked

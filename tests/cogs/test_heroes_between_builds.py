"""Gadgets that a hero already has, their ammo and fuel, awards and living expenses."""

import pytest

from bot.common.quantities import DAY, HOUR
from bot.engine.approval import Proposal
from bot.games.dc_heroes import DC_HEROES
from bot.games.dc_heroes.gadget import Gadget, GadgetStage
from bot.games.dc_heroes.rules.fuel import Fuel, Measure, fuel_of
from bot.games.dc_heroes.rules.reader import read_design
from bot.games.dc_heroes.wealth import SpentCheck
from tests.cogs.heroes import ARM, seat_heroes
from tests.cogs.tapped import do, new, offers
from tests.cogs.workshop import advance


async def owning(table, design):
    await seat_heroes(table)
    return await table.gm.run("gadget add", design=design, taken_away=True, recipient="Booster")


async def use(table, name, **options):
    """Whether the use went ahead."""
    before = table.db.gadget(name).uses
    await table.bob.run("gadget use", gadget=name, **{"rolled": "6+5"} | options)
    return table.db.gadget(name).uses > before


def points(table):
    return [table.db.hero(name).hero_points for name in ("Ted", "Booster")]


def spent_on(table):
    return [check.spent_on for check in table.db.all(SpentCheck)]


async def test_an_added_gadget_is_ready_at_its_worth_with_no_roll_charge_or_ping(table):
    added = await owning(table, ARM)
    arm = table.db.gadget("Arm")
    assert (arm.stage, arm.cost, arm.owed) == (GadgetStage.READY, 11, 0)
    assert points(table) == [10, 40]
    assert not table.db.rolls
    assert not table.posts()
    assert "<@" not in added
    shown = await table.bob.run("gadget show", gadget="Arm")
    assert "Worth 11 HP" in shown
    assert "Costs" not in shown
    assert await use(table, "Arm")

    await table.ann.run("gadget copy", gadget="Arm")
    assert table.db.gadget("Arm 2").owed == 11
    await table.bob.run("gadget assign", gadget="Arm", recipient="Ted")
    assert table.db.gadget("Arm").recipient == table.db.character("Ted").id


async def test_only_a_gm_adds_a_gadget_and_only_for_an_open_character(table):
    await seat_heroes(table)
    await table.gm.run("character add", name="Lex", gadgetry=9, hidden=True)
    await table.ann.run("gadget add", design=ARM, taken_away=True, recipient="Ted")
    assert (await table.gm.run("gadget add", design=ARM, taken_away=True, recipient="Lex")).private
    assert "recipient" in await table.gm.run("gadget add", design=ARM, taken_away=True)
    assert not table.db.all(Gadget)


async def test_a_gadget_is_added_by_tapping_and_a_mistyped_price_comes_back(table):
    await seat_heroes(table)
    gm, typed = table.gm, {"Design": "Wings {Body: 2, Flight: 8}", "Recipient": "Ted"}
    form = await gm.click(await new(table, gm, "Finished gadget", typed), "Give the prices")
    form = await gm.click(await gm.submit(form, {"Flight": "10 by_3"}), "Give the prices")
    assert form.fields["Flight"]["value"] == "10 by_3"
    review = await gm.submit(form, {"Flight": "10/3"})
    assert not table.db.all(Gadget)
    await gm.click(review, "Add it")
    assert table.db.gadget("Wings").cost == 12  # (6 + 10 + 30) ÷ 4
    assert "Flight (10/3)" in await gm.run("gadget list")


async def test_each_use_spends_a_shot_and_an_empty_gun_waits_for_its_owner_to_reload(table):
    await owning(table, "Gun {Body: 3, EV: 4, Ammo: 2}")
    assert await use(table, "Gun", ov=3)
    last = await table.bob.run("gadget use", gadget="Gun", rolled="6+5")
    assert not await use(table, "Gun")
    await table.catch_up()
    assert "Gun: out of ammo" in table.board
    await table.ann.click(last, "Reload")
    assert table.db.gadget("Gun").shots_left == 0
    await table.bob.click(last, "Reload")
    assert await use(table, "Gun", rolled="1+2")
    assert table.db.gadget("Gun").shots_left == 1


async def test_a_gm_sets_what_is_left_and_can_keep_reloading_to_themselves(table):
    await owning(table, "Gun {Body: 3, EV: 4, Ammo: 6, Refuel after 9 shots -5}")
    for figure, to in (("shots left", "7"), ("fuel left", "1 shot"), ("free reloads", "no")):
        await table.gm.run("gm set", thing="Gun", figure=figure, to=to)
    assert [await use(table, "Gun") for _ in range(2)] == [True, False]
    assert not {"Use", "Reload"} & offers(await table.bob.open("Gun"))
    await table.bob.run("gadget reload", gadget="Gun")
    assert table.db.gadget("Gun").shots_left == 5
    await do(table.gm, "Gun", "Reload")
    assert (table.db.gadget("Gun").shots_left, table.db.gadget("Gun").out_of) == (6, None)


async def test_fuel_in_time_runs_out_on_the_clock_and_stops_the_daily_checks(table):
    await owning(table, "Belt {Body: 3, RV: 4 (always on), Recharge every 36 hours -5}")
    table.dice.load(9, 8)
    await advance(table, "35 hours")
    assert await use(table, "Belt")
    await advance(table, "1 hour")
    assert not await use(table, "Belt")
    assert table.db.gadget("Belt").due is None
    await do(table.bob, "Belt", "Reload")
    belt = table.db.gadget("Belt")
    assert (belt.next_check, belt.fuel_until) == (48 * HOUR, 72 * HOUR)


async def test_fuel_in_time_burns_only_while_the_gadget_is_ready(table):
    await owning(table, "Belt {Body: 3, RV: 4, Recharge every 36 hours -5}")
    await table.gm.run("time advance", by="30 hours")
    await table.gm.run("gm set", thing="Belt", figure="RV APs", to="none")
    await table.gm.run("time advance", by="2 days")
    assert "Fuel: 6 hours left" in await table.bob.run("gadget show", gadget="Belt")
    await table.gm.run("gm set", thing="Belt", figure="fuel left", to="2 hours")
    await table.gm.run("time advance", by="1 day")
    await table.gm.run("gm set", thing="Belt", figure="RV APs", to="4")
    assert table.db.gadget("Belt").fuel_until == (30 + 72 + 2) * HOUR


async def test_an_empty_gun_whose_reloads_are_not_free_sends_its_owner_to_a_gm(table):
    await owning(table, "Gun {Body: 3, EV: 4, Ammo: 1}")
    await table.gm.run("gm set", thing="Gun", figure="free reloads", to="no")
    assert await use(table, "Gun")
    assert "Ask a GM" in await table.bob.run("gadget use", gadget="Gun")


async def test_fuel_in_distance_goes_as_it_is_reported(table):
    await owning(table, "Bike {Body: 3, Running: 6 (5/4), Refuel every 100 miles -5}")
    table.dice.load(9, 8)
    await do(table.bob, "Bike", "Travel", {"Distance": "60"})
    went = [await use(table, "Bike", distance=miles) for miles in (41, 40, 1)]
    assert went == [False, True, False]


@pytest.mark.parametrize(
    ("drawback", "fuel"),
    [
        ("Must refuel every 1,000 miles", Fuel(Measure.DISTANCE, 1000, "mile")),
        ("Fuel for 50km", Fuel(Measure.DISTANCE, 50, "km")),
        ("Must recharge for 2 hours after each use", Fuel(Measure.SHOTS, 1, "use")),
        ("Batteries last 4 hrs", Fuel(Measure.TIME, 4 * HOUR)),
        ("Recharge daily", Fuel(Measure.TIME, DAY)),
        ("Must refuel once a day", Fuel(Measure.TIME, DAY)),
        ("Recharge twice daily", Fuel(Measure.TIME, 12 * HOUR)),
        ("Recharge twice a day", Fuel(Measure.TIME, 12 * HOUR)),
        ("Recharge 3 times each day", Fuel(Measure.TIME, 8 * HOUR)),
        ("Battery lasts 1 day and 6 hours", Fuel(Measure.TIME, 30 * HOUR)),
        ("Battery lasts a day and a half", Fuel(Measure.TIME, 36 * HOUR)),
        ("Battery lasts 1.5 days", Fuel(Measure.TIME, 36 * HOUR)),
        ("Refuel after every two days of use", Fuel(Measure.TIME, 2 * DAY)),
        ("Battery lasts 4 hours a day", Fuel(Measure.TIME, 4 * HOUR)),
        ("Must refuel after 2 hours for 1 hour", Fuel(Measure.TIME, 2 * HOUR)),
        ("Battery lasts 1 day 6 hours", Fuel(Measure.TIME, 30 * HOUR)),
        ("Refuel bi-weekly", None),
        ("Refuel every second day", None),
        ("Refuel every few hours", None),
        ("Takes 2 hours to recharge", None),
        ("Beeps every 2 hours", None),
        ("Must refuel", None),
    ],
)
def test_how_long_a_load_lasts_is_read_from_the_drawback(drawback, fuel):
    assert fuel_of(read_design(f"Body: 3, Drawback: {drawback} -5")) == fuel


async def test_an_award_goes_to_one_hero_or_to_every_players(table):
    await seat_heroes(table)
    await table.gm.run("character add", name="Alfred", wealth=3)
    await table.gm.run("character add", name="Lex", gadgetry=9, hidden=True)
    await table.ann.run("character award", hero_points=99)
    await table.gm.submit(
        await table.gm.tap(await table.gm.click(table.board, "GM"), "Award Hero Points"),
        {"Hero points": "15"},
    )
    await do(table.gm, "Ted", "Award Hero Points", {"Hero points": "5"})
    assert (await table.gm.run("character award", hero_points=7, name="Lex")).private
    await table.gm.run("character award", hero_points=999_960)  # Too many for Booster alone.
    assert points(table) == [30, 55]
    assert [table.db.hero(name).hero_points for name in ("Alfred", "Lex")] == [0, 7]


async def test_living_expenses_take_one_check_a_month_even_from_one_who_has_just_spent_it(table):
    await seat_heroes(table)
    rules = await table.gm.tap(await table.gm.click(table.board, "GM"), "DC Heroes rules")
    await table.gm.submit(rules, {"Living expenses": "yes"})
    await advance(table, "27 days")
    await table.ann.run("wealth spend", on="travel")
    assert spent_on(table) == ["travel"]
    await advance(table, "1 day")
    assert spent_on(table) == ["travel", "living expenses"]
    await advance(table, "7 days")
    assert [(c.spent_on, c.due) for c in table.db.all(SpentCheck)] == [
        ("living expenses", 41 * DAY)
    ]
    await advance(table, "21 days")
    assert spent_on(table) == ["living expenses"] * 2
    await table.gm.run("gm set", thing="campaign", figure="living expenses", to="no")
    await advance(table, "28 days")
    assert spent_on(table) == []


async def test_a_hidden_characters_living_expenses_stay_hidden(table):
    await seat_heroes(table)
    await table.gm.run("campaign settings", living_expenses=True)
    await table.gm.run("character add", name="Lex", wealth=9, hidden=True)
    await table.gm.run("wealth spend", on="bribes", character="Lex")
    await table.gm.run("gm set", thing="Lex", figure="owes expenses", to="yes")
    await table.gm.run("time advance", by="7 days")
    assert spent_on(table) == ["living expenses"]
    assert not table.db.campaign.public.all(SpentCheck)


async def test_new_says_why_it_offers_no_gadget_and_reviews_a_hero(table):
    await table.start(game=DC_HEROES)
    assert "add a hero who has Gadgetry" in await table.ann.click(table.board, "New…")
    review = await new(table, table.ann, "Hero", {"Name": "Ted", "Wealth": "6"})
    assert review.private
    assert not table.posts()
    await table.ann.click(review, "Add it")
    assert "takes Gadgetry" in await table.ann.click(table.board, "New…")
    await do(table.ann, "Ted", "Hero's figures", {"Gadgetry": "8"})
    assert "Gadgetry" not in await table.ann.click(table.board, "New…")


async def test_a_gm_cannot_make_a_gurps_skill_of_a_heros_figure(table):
    await seat_heroes(table)
    for skills in ("Wealth 9", "Physics 12, Hero Points 9", "Leadership 12"):
        await table.gm.run("gm set", thing="Ted", figure="skills", to=skills)
    assert table.db.stats("Ted").skills == {"Leadership": 12}


@pytest.mark.parametrize(("lasts", "wait"), [(8, 8), (12, 24), (24, 24)])
async def test_a_short_load_of_fuel_does_not_put_off_the_daily_check(table, lasts, wait):
    await owning(table, f"Belt {{Body: 3, RV: 4 (always on), Recharge every {lasts} hours -5}}")
    table.dice.load(9, 8, 9, 8)
    for _ in range(48 // wait):
        await table.gm.run("time advance", by=f"{wait} hours")
        await table.bob.run("gadget reload", gadget="Belt")
    await table.gm.run("time advance", by="1 hour")
    assert not table.dice.faces
    assert table.db.gadget("Belt").next_check == 72 * HOUR


async def test_a_panel_gives_the_ammo_and_fuel_once(table):
    await owning(table, "Gun {Body: 3, EV: 4, Ammo: 6, Refuel after 9 shots -5}")
    table.dice.load(9, 8)
    used = await do(table.bob, "Gun", "Use")
    assert (used.text.count("5 of 6 shots"), used.text.count("Fuel:")) == (1, 1)
    assert (await do(table.bob, "Gun", "Reload")).text.count("6 of 6 shots") == 1


async def test_a_design_must_fit_its_limit_with_its_prices_written_in(table):
    await owning(table, "Wings {Body: 3, Flight: 8 (10/3)}")
    quirks = ", ".join(f"Quirk {letter * 54} -1" for letter in "abcdefghijklmnopqrstuvw")
    notes = ", ".join(f"{letter * 60} +1 FC" for letter in "abcdefg")
    design = str(read_design(f"{{Body: 3, Flight: 8 ({notes}), {quirks}}}"))
    design = f"{'J' * (1999 - len(design))} {design}"
    refused = await table.ann.run("gadget propose", design=design, taken_away=True)
    assert "prices written in" in refused
    await table.gm.run("gadget add", design=design, taken_away=True, recipient="Ted")
    assert (table.db.names(Proposal), table.db.names(Gadget)) == ([], ["Wings"])

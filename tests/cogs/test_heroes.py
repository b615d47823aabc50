"""DC Heroes through the real commands. Expected figures are worked from the tables."""

import asyncio

import discord

from bot.common.errors import Refusal
from bot.engine.characters import Character
from bot.games.dc_heroes import wealth
from bot.games.dc_heroes.characters import hero
from bot.games.dc_heroes.gadget import Gadget, GadgetStage, PendingRoll
from bot.games.dc_heroes.proposals import PriceList
from bot.games.dc_heroes.wealth import SpentCheck
from bot.games.devices.events import FAULT
from tests.cogs.consent import confirmed
from tests.cogs.heroes import ARM, GRAPPLE, seat_heroes, with_parts
from tests.cogs.workshop import advance, terms_as_text
from tests.stored import day_of


async def hero_points(table):
    campaign = await table.bot.store.campaign(table.channel.id)
    return {person.name: hero(person).hero_points for person in campaign.all(Character)}


async def test_from_a_returned_design_to_a_repair(table):
    ann, bob, gm = table.ann, table.bob, table.gm
    await seat_heroes(table)
    await ann.run("gadget propose", design=GRAPPLE, taken_away=True, recipient="booster")
    card = table.last_post
    assert "20 Hero Points" in card
    await gm.react(card, "✏️")
    form = await ann.click(table.last_post, "Edit")
    assert form.form["Design"] == GRAPPLE
    await ann.submit(form, {"Design": "Grapple\nBody 4\nSwinging 6 (5/2)\nR# 3"})
    assert "11 Hero Points" in table.last_post  # (21 + 5 + 18) ÷ 4
    await gm.react(table.last_post, "✅")

    table.dice.load(3, 2)
    failed = await ann.click(table.last_post, "Buy parts")
    assert "Wealth 6 against 7" in failed
    assert not table.db.gadget("Grapple").parts_bought
    assert "returns on day 8" in await ann.run("wealth check", difficulty=1)
    await table.restart()
    await table.tick()
    digest = table.last_post
    assert "Ted's Wealth Check is back" in digest
    assert digest.pings == [ann.id]

    table.dice.load(6, 5)
    bought = await bob.click(await bob.click(digest, "Buy parts"), "Spend Booster")
    assert table.db.gadget("Grapple").parts_bought
    assert [check.id for check in table.db.all(SpentCheck)] == [table.db.character("Booster").id]
    assert "Only Ted's player" in await bob.click(bought, "Install Body")

    # 8 against 4 needs 7. An 11 is one shift, for 5 RAPs: 13 APs of time.
    table.secret_dice.load(6, 5)
    assert "RAP" not in await ann.click(bought, "Install Body")
    assert (await ann.click(bought, "Install Body")).private
    await advance(table, "7 hours 59 minutes")
    assert table.db.gadget("Grapple").fitted == {}
    digest = await advance(table, "1 minute")
    assert "Body is installed. 11 (6+5) vs Success Number 7, 1 column shift: 5 RAPs" in digest

    table.secret_dice.load(3, 3, 1, 1)
    await ann.click(digest, "Install Swinging")
    await advance(table, "167 hours")
    assert (table.db.gadget("Grapple").task.ability, table.db.hours("Grapple", Gadget)[1]) == (
        "Swinging",
        15,
    )
    digest = await advance(table, "1 hour")
    assert "Swinging could not be installed" in digest
    assert "not complete" in await bob.run("gadget use", gadget="Grapple")
    table.secret_dice.load(5, 4)
    await ann.click(digest, "Retry Swinging (10 HP)")
    digest = await advance(table, "1 day")  # 3 RAPs
    assert digest.pings == [bob.id]
    assert "not paid for" in await bob.run("gadget use", gadget="Grapple")

    assert "That takes 21 HP, and Ted has 10" in await ann.click(digest, "Pay 21 HP")
    await bob.click(digest, "Pay 21 HP")
    assert (await bob.click(digest, "Pay 21 HP")).private
    assert await hero_points(table) == {"Ted": 10, "Booster": 19}

    used = await bob.run("gadget use", gadget="Grapple", ov=4, rolled="6+5")
    assert table.db.rolls == [(11, 3)]
    assert "3 RAPs" in used
    broke = await bob.run("gadget use", gadget="Grapple", ov=0, rolled="1+2")
    assert table.db.gadget("Grapple").fitted["Swinging"] == 0
    assert "is broken" in await bob.run("gadget use", gadget="Grapple")
    table.secret_dice.load(5, 4)
    await ann.click(broke, "Repair Swinging")
    await advance(table, "1 day")
    assert table.db.gadget("Grapple").fitted["Swinging"] == 3
    await ann.run("gadget repair", gadget="Grapple", rolled="10+9")
    await advance(table, "1 day")
    assert table.db.gadget("Grapple").fitted["Swinging"] == 6
    assert "Grapple: ready" in await ann.run("gadget list")
    assert await hero_points(table) == {"Ted": 10, "Booster": 19}
    assert "/invent" not in await ann.run("help")


async def test_dice_actions(table):
    ann = table.ann
    by_hand = await ann.run("action", av=15, ov=20, rolled="4+4 9+5")
    assert "3 RAPs" in by_hand
    assert "Success Number 15, 2 column shifts" in by_hand
    assert "1 to 60" in await ann.run("action", av=0, ov=61)

    table.dice.load(10, 10, 1, 1)
    doubles = await ann.run("action", av=4, ov=4)
    assert "5 RAPs" in doubles  # 13, 15 and 18: one shift past column 0
    await table.restart()
    assert (await table.bob.click(doubles, "again")).private
    assert "a double 1 always fails" in await ann.click(doubles, "again")
    assert doubles.buttons == []

    await table.start()
    await table.gm.run("campaign settings", column_shifts="skip11")
    assert "4 RAPs" in await ann.run("action", av=10, ov=6, rolled="7+5")
    await table.gm.run("campaign settings", hand_dice=False)
    assert "turned off" in await ann.run("action", av=10, ov=6, rolled="7+5")


async def test_a_bad_design_is_handed_back_to_edit(table):
    ann = table.ann
    price = await ann.run("gadget price", design=GRAPPLE, taken_away=True)
    assert "20 Hero Points" in price
    assert "OV/RV 8" in price

    typed = "@everyone's Arm {Body: 3, *Str: 5*, R#: 4}"
    refused = await ann.run("gadget price", design=typed, taken_away=True)
    assert refused.private
    assert "0, 2, 3, 5, 7, 9, 11" in refused
    await table.restart()
    form = await ann.click(refused, "Edit")
    assert form.form["Design"] == typed
    lines = "Arm\n- Body 3\n\n- _Str 5_"
    refused = await ann.submit(form, {"Design": lines, "Taken Away": "maybe"})
    form = await ann.click(refused, "Edit")
    assert form.form["Design"] == lines
    price = await ann.submit(form, {"Taken Away": "No"})
    assert "22 Hero Points" in price
    assert "ARM {" in price
    assert "R# 5, as none was given" in price


async def test_the_gms_terms(table):
    ann, gm = table.ann, table.gm
    await seat_heroes(table)
    assert "no Gadgetry" in await table.bob.run("gadget propose", taken_away=True, design=ARM)
    wings = "Wings {Body 4, Flight 6 (10/4, linked), Dark Secret -25, Only its owner can use it}"
    await ann.submit(await ann.run("gadget propose", taken_away=True), {"Design": wings})
    assert "Forbidden: Dark Secret" in table.last_post
    assert "-18 Column Shifts" in table.last_post
    assert (await table.bob.click(table.last_post, "Edit")).form is None

    async def approve_with(terms):
        card = next(post for post in reversed(table.posts()) if "Terms (GM)" in post.buttons)
        await gm.submit(await terms_as_text(table, card), {"Terms": terms})
        await gm.react(table.last_post, "✅")
        return table.last_post

    assert "requires Genius" in await approve_with("Genius required: yes")
    assert "Nothing has changed" in await ann.run("gadget propose", taken_away=True, design=wings)
    await ann.run("gadget propose", taken_away=True, design=wings.replace("-25", "-20"))
    assert "Genius is required" in table.last_post
    await ann.run("character edit", name="Ted", genius=True)
    assert "special consent" in await approve_with("Hero points: 7")
    quote = {"design": "Body 4, flight 6", "taken_away": True}
    assert "No price is known for flight" in await ann.run("gadget price", **quote)
    await approve_with("May depend on user: yes")
    assert table.db.gadget("Wings").cost == 7
    assert "13 Hero Points" in await ann.run("gadget price", **quote)  # (18 + 10 + 24) ÷ 4
    assert table.db.campaign.get(PriceList).costs == {"Flight": (10, 4)}


async def test_one_wealth_check_a_week(table):
    ann, bob = table.ann, table.bob
    await seat_heroes(table)
    table.dice.load(2, 2, 5, 4)
    rolled = await ann.run("wealth check", difficulty=6)
    assert "returns on day 8" in await ann.run("wealth check", difficulty=6)
    assert (await bob.click(rolled, "again")).private
    assert "13 (2+2, 5+4)" in await ann.click(rolled, "again")
    assert "already" in await ann.click(rolled, "again")

    await table.gm.run("time advance", by="3 days")
    assert (await ann.run("wealth spend", on="rent", character="Booster")).private
    await table.gm.run("wealth spend", on="travel", character="Booster")
    assert [(c.spent_on, day_of(c.due)) for c in table.db.all(SpentCheck)] == [
        ("", 8),
        ("travel", 11),
    ]
    await advance(table, "4 weeks")
    await table.gm.run("gm decree", thing="Booster", outcome="success")
    decreed = await bob.run("wealth check", difficulty=15)  # It takes 21, and so doubles.
    assert "0 RAPs" not in await bob.click(decreed, "again")
    assert (await bob.run("wealth check", difficulty=1)).private  # None were banked.


async def test_two_uses_at_once_spend_one_wealth_check(table):
    await seat_heroes(table)

    def use(key):
        return table.bot.store.act(
            table.channel.id,
            lambda action: wealth.check(action, action.find(Character, "Ted"), 5),
            key=key,
            at=discord.utils.utcnow(),
            user=table.ann.id,
        )

    results = await asyncio.gather(use("one"), use("other"), return_exceptions=True)
    assert [isinstance(result, Refusal) for result in results] == [False, True]
    assert len(table.db.entries) == 4  # the start, two characters and one check


async def test_time_hero_points_and_distractions(table):
    ann, gm = table.ann, table.gm
    await with_parts(table)
    await ann.run("character edit", name="Ted", superspeed=1)
    assert "Body is installed first" in await ann.run("gadget build", gadget="Arm", ability="Str")
    assert "at most 7 APs" in await ann.run("gadget build", gadget="Arm", time=-8)
    too_dear = await ann.run("gadget build", gadget="Arm", hp_on_av=8, hp_on_ev=8, rolled="5+4")
    assert "Ted has 10" in too_dear

    plan = await ann.run("gadget build", gadget="Arm", time=2, hp_on_av=3)
    assert "AV/EV 13/10 against OV/RV 3/3" in plan
    assert "99% chance, in 8 hours or less; a failure takes 2 weeks" in plan  # 6 RAPs
    table.secret_dice.load(2, 1)
    await ann.click(plan, "Install all in turn (3 HP)")
    assert (await hero_points(table))["Ted"] == 7
    assert [pending.roll.raps for pending in table.db.all(PendingRoll)] == [6]

    await ann.run("gadget copy", gadget="Arm")
    await table.bob.run("gadget parts", gadget="Arm 2", rolled="10+9")
    assert "busy with Arm" in await ann.run("gadget build", gadget="Arm 2", rolled="5+4")

    assert (await ann.run("gadget distract", gadget="Arm", time=1)).private
    await gm.run("gadget distract", gadget="Arm", time=1, quirk="It hums.")
    await ann.run("character away", name="Ted")
    await advance(table, "1 week")
    assert table.db.gadget("Arm").stalled
    await ann.run("character back", name="Ted")
    await advance(table, "15 hours 30 minutes")
    assert table.db.gadget("Arm").fitted == {}
    await advance(table, "30 minutes")
    assert table.db.gadget("Arm").fitted == {"Body": 3}
    assert table.db.gadget("Arm").task.ability == "Str"

    await confirmed(ann, "gadget stop", gadget="Arm")
    await gm.run("gm set", thing="Arm", figure="next attempt", to="none")
    await ann.click(table.last_post, "Retry Str (10 HP)")
    await gm.run("gm set", thing="Arm", figure="pending dice", to="10+9")
    await advance(table, "1 day")
    assert table.db.gadget("Arm").missing == []
    card = await ann.run("gadget show", gadget="Arm")
    assert "It hums." in card
    assert (table.db.gadget("Arm").cost, table.db.gadget("Arm").fees) == (11, 10)

    assert "Only the builder" in await table.bob.run(
        "gadget pay", gadget="Arm", character="Booster"
    )
    await gm.run("character edit", name="Booster", leadership=True)
    await ann.run("gadget pay", gadget="Arm", hero_points=7)
    assert table.db.gadget("Arm").owed == 14
    assert (await ann.run("gadget pay", gadget="Arm", character="Booster")).private
    await table.bob.run("gadget pay", gadget="Arm")
    assert table.db.gadget("Arm").stage is GadgetStage.READY
    assert await hero_points(table) == {"Ted": 0, "Booster": 26}


async def test_always_on_abilities_and_blueprints(table):
    ann, gm = table.ann, table.gm
    await with_parts(table, "Belt {Body 3, Force Field 4 (10 HP, always on)}")
    assert await ann.complete("gadget use", "ability", "fo", gadget="belt") == ["Force Field"]
    for figure, to in (("Body APs", "3"), ("Force Field APs", "4")):
        await gm.run("gm set", thing="Belt", figure=figure, to=to)
    await ann.run("gadget pay", gadget="Belt")
    table.dice.load(3, 3, 4, 2, 2, 3)
    await advance(table, "2 days")
    assert table.db.rolls == [(6, 5), (6, 5)]
    digest = await advance(table, "1 week")
    assert "Belt's Force Field: 5 (2+3) vs R# 5. It breaks, dropping to 0 APs (day 4)" in digest
    assert (table.db.rolls, table.db.days_of(FAULT)) == ([(5, 5)], [4])
    await gm.run("gm set", thing="Belt", figure="force field aps", to="4")
    await gm.run("gm decree", thing="Belt", outcome="failure")
    await ann.run("gadget use", gadget="Belt")
    assert table.db.gadget("Belt").fitted["Force Field"] == 0

    await table.bob.run("gadget assign", gadget="Belt", recipient="Booster")
    assert table.db.gadget("Belt").recipient == table.db.character("Ted").id
    await ann.run("gadget assign", gadget="Belt", recipient="Booster")
    await ann.run("gadget scrap", gadget="Belt")
    assert not table.db.gadget("Belt").shelved
    await confirmed(table.bob, "gadget scrap", gadget="Belt")
    assert table.db.gadget("Belt").shelved
    await ann.run("gadget copy", gadget="Belt")
    assert table.db.gadget("Belt").stage is GadgetStage.PARTS
    assert (table.db.gadget("Belt").cost, table.db.gadget("Belt").paid) == (6, 0)
    await confirmed(ann, "gadget scrap", gadget="Belt", blueprint=True)
    assert table.db.names(Gadget) == []


async def test_an_installation_survives_export_and_import(table):
    await with_parts(table, GRAPPLE)
    await table.ann.run("gadget build", gadget="Grapple", rolled="4+4 2+1")
    ((name, data),) = (await table.gm.run("campaign export")).files.items()
    elsewhere = table.new_channel("annex")
    await table.gm.run("campaign import", channel=elsewhere, file=(name, data))
    await table.gm.run("time advance", channel=elsewhere, by="1 week")
    digest = table.posts(elsewhere)[-1]
    assert "Body is installed. 11 (4+4, 2+1, by hand)" in digest
    assert table.db.of(elsewhere).all(SpentCheck) == []
    assert table.db.of(elsewhere).campaign.get(PriceList).costs == {"Swinging": (5, 2)}

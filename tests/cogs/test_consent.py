"""Whoever does not keep a thing asks, and it happens only as it was agreed to."""

import json

import pytest

from bot.engine.characters import Character
from bot.engine.consent import Request
from bot.engine.records import Record, Thing
from bot.games.dc_heroes.characters import hero
from bot.games.dc_heroes.gadget import Gadget
from bot.games.devices.device import Device
from bot.games.gurps.characters import stats
from bot.games.lensman.project import Project
from bot.games.vehicles.vehicle import Vehicle
from tests.cogs.consent import confirmed
from tests.cogs.heroes import ARM, with_parts
from tests.cogs.paying import bought
from tests.cogs.test_heroes_fair_play import ready
from tests.cogs.workshop import advance, approved, seat_kim
from tests.harness import Seat

PUMP = {"device": "Pump"}
OVERLOAD = {"skill": "Mechanic", "rolled": "10", **PUMP}


async def stored(table):
    store = table.bot.store
    store.evict(table.channel.id)
    return await store.campaign(table.channel.id)


async def things(table):
    return (await stored(table)).all(Thing)


async def one(table, kind, name):
    return (await stored(table)).find(kind, name)


async def with_pump(table, **options):
    """Ann plays Kim, who tends the pump unless told otherwise. Bob plays Val."""
    await seat_kim(table)
    await table.bob.run("character add", name="Val", skills="Mechanic 12, Physics 8")
    options = options or {"tender": "Kim"}
    await table.gm.run("device add", name="Pump", reliability=14, rate="weekly", **options)


async def with_broken_pump(table):
    await with_pump(table)
    await table.gm.run("device mark", state="broken", **PUMP)


async def with_overloaded_pump(table):
    await with_pump(table)
    await confirmed(table.ann, "field overload", **OVERLOAD)


async def with_project(table):
    await with_pump(table)
    await approved(table)


async def with_arm(table):
    await ready(table, ARM, {"Body": 3, "Str": 1})
    await table.gm.run("character edit", name="Booster", gadgetry=3)


async def with_mule(table):
    await with_pump(table)
    await table.gm.run("vehicle add", name="Mule", area=300, tl=8, features="exo-husk")
    await table.gm.run("vehicle give", vehicle="Mule", player=table.ann)


async def with_copies(table):
    await with_pump(table)
    await approved(table, "Radio", retail_price="$50", parts_cost="$50", terms="Base price: $50")
    await table.gm.run("gm set", thing="Radio", figure="step", to="production")
    await bought(table.ann, "invent build", project="Radio", paid_labour=True)
    await advance(table, "10 weeks")


async def with_rig(table):
    await with_pump(table)
    await table.ann.run("combine propose", name="Rig", kind="hasty", parts="Stick, $5; Tape")
    await table.gm.react(table.last_post, "✅")


REPAIR = {"gadget": "Arm", "character": "Booster", "time": 10, "rolled": "1+2"}
ANNS = [
    (with_pump, "field overload", OVERLOAD),
    (with_pump, "field salvage", {"skill": "12", "part": "Rotor", **PUMP}),
    (with_pump, "field modify", {"skill": "12", "rolled": "9", "rolled_second": "3 3 3", **PUMP}),
    (with_pump, "device edit", {"tender": "Val", "standing_order": False, **PUMP}),
    (with_pump, "device edit", {"tender": "nobody", **PUMP}),
    (with_broken_pump, "device fix", {"character": "Val", **PUMP}),
    (with_overloaded_pump, "device use", PUMP),
    (with_project, "invent assign", {"project": "Spy-ray"}),
    (with_copies, "inventory give", {"item": "Radio", "to": "Val"}),
    (with_copies, "inventory sell", {"item": "Radio", "price": "$5"}),
    (with_copies, "inventory use", {"item": "Radio", "name": "Spare"}),
    (with_rig, "combine assign", {"combination": "Rig", "character": "Val"}),
    (with_arm, "gadget repair", REPAIR),
    (with_arm, "gadget assign", {"gadget": "Arm", "recipient": "Booster"}),
    (with_arm, "gadget assign", {"gadget": "Arm", "builder": "Booster"}),
    (with_arm, "gadget scrap", {"gadget": "Arm", "blueprint": True}),
    (with_mule, "vehicle jettison", {"vehicle": "Mule"}),
    (with_mule, "vehicle refit", {"vehicle": "Mule", "remove": "exo-husk"}),
]


@pytest.mark.parametrize(("opening", "command", "options"), ANNS, ids=[case[1] for case in ANNS])
async def test_what_is_anothers_waits_for_their_consent(table, opening, command, options):
    await opening(table)
    before = await things(table)
    asked = await table.bob.run(command, **options)
    assert asked.pings == [table.ann.id]
    for outsider in (table.bob, table.manager):
        assert (await outsider.click(asked, "Agree")).private
    assert await things(table) == before

    assert not (await table.ann.click(asked, "Agree")).private
    after = await things(table)
    assert after != before
    assert (await table.gm.click(asked, "Agree")).private
    assert await things(table) == after
    assert (await stored(table)).all(Request) == []


async def test_a_request_outlives_a_restart_and_waits_in_todo_and_digests(table):
    await with_pump(table)
    await table.bob.run("field overload", **OVERLOAD)
    assert "already asked" in await table.bob.run("field overload", **OVERLOAD)
    await table.restart()
    table.dice.load_totals(10)
    digest = await advance(table, "1 week")
    assert "asks to overload Pump" in digest
    assert digest.pings == []
    await table.ann.click(await table.ann.run("todo"), "Agree")
    assert (await one(table, Device, "Pump")).overload == 120  # Val's 12, by a margin of 2.


async def test_a_request_can_be_declined_or_withdrawn_but_not_by_just_anyone(table):
    await with_pump(table)
    before = await things(table)
    asked = await table.bob.run("field overload", **OVERLOAD)
    for label in ("Decline", "Withdraw"):
        assert (await table.manager.click(asked, label)).private
    assert "declines" in await table.ann.click(asked, "Decline")
    again = await table.bob.run("field overload", **OVERLOAD)
    assert (await table.ann.click(asked, "Agree")).private
    await table.bob.click(await table.bob.run("todo"), "Withdraw")
    assert (await table.ann.click(again, "Agree")).private
    assert await things(table) == before


async def test_what_would_be_refused_is_not_asked(table):
    await with_pump(table)
    for options in ({"rolled": "19"}, {"modifier": -12}, {"character": "Kim"}):
        assert (await table.bob.run("field overload", **OVERLOAD | options)).private
    assert (await table.manager.run("field overload", skill="20", **PUMP)).private
    assert (await stored(table)).all(Request) == []


async def test_consent_is_checked_against_the_campaign_as_it_is(table):
    await with_broken_pump(table)
    asked = await table.bob.run("field salvage", skill="12", part="Rotor", **PUMP)
    await table.gm.run("device mark", state="mended", **PUMP)
    assert "It works now" in await table.ann.click(asked, "Agree")
    assert not (await one(table, Device, "Pump")).broken

    fresh = await table.ann.run("todo")
    await table.gm.run("device edit", tender="nobody", **PUMP)
    assert "Only a GM" in await table.ann.click(fresh, "Agree")
    await table.gm.run("device retire", **PUMP)
    assert "Nothing is waiting" in await table.gm.run("todo")


async def test_a_gms_consent_lends_the_asker_no_rights(table):
    await with_pump(table)
    asked = await table.bob.run("field overload", character="Val", **OVERLOAD)
    await table.gm.run("character give", name="Val", player=table.manager)
    before = await things(table)
    assert "Only Val's player" in await table.gm.click(asked, "Agree")
    assert await things(table) == before


async def test_a_forgotten_users_request_lapses(table):
    await with_pump(table)
    asked = await table.bob.run("field overload", **OVERLOAD)
    question = await table.bob.run("forget-me")
    if question.buttons:
        await table.bob.click(question, question.buttons[0])
    assert (await table.ann.click(asked, "Agree")).private
    assert "Nothing is waiting" in await table.ann.run("todo")


async def test_harming_what_is_nobodys_takes_a_gm_even_for_a_volunteer(table):
    await with_pump(table, critical=False)
    assert "works" in await table.bob.run("device use", **PUMP)
    assert "Val now tends" in await table.bob.run("device edit", tender="Val", **PUMP)
    asked = await table.bob.run("field overload", **OVERLOAD)
    assert asked.pings == [table.gm.id]
    assert (await table.bob.click(asked, "Agree")).private
    await table.gm.click(asked, "Agree")
    assert "works" in await table.bob.run("device use", **PUMP)
    assert "asks to use" in await table.ann.run("device use", **PUMP)


async def test_only_a_lower_roll_needs_the_lead(table):
    await with_project(table)
    asked = await table.bob.run("invent assign", project="Spy-ray")
    assert "prototype roll from 15 to 13" in asked  # The mean of Mechanic 15 and 12.
    await table.bob.run("character add", name="Ace", skills="Physics 18")
    await table.bob.run("invent assign", project="Spy-ray", character="Ace")
    assert len((await one(table, Project, "Spy-ray")).team) == 2

    for skills in ("Physics 3", "Mechanic 3"):
        assert "awaits" in await table.bob.run("character edit", name="Ace", skills=skills)
    await table.bob.run("character edit", name="Ace", skills="Cooking 9")
    assert stats(await one(table, Character, "Ace")).skills == {"Physics": 18, "Cooking": 9}


async def test_a_builder_repairs_unasked_but_cannot_keep_or_take_the_gadget(table):
    await ready(table, ARM, {"Body": 3, "Str": 1}, recipient="Booster")
    plan = await table.ann.run("gadget repair", gadget="Arm", time=10)
    assert (await table.ann.click(plan, "Repair Str")).pings == [table.bob.id]
    assert (await one(table, Gadget, "Arm")).task is None
    await table.ann.run("gadget repair", gadget="Arm", rolled="1+2")
    assert (await one(table, Gadget, "Arm")).task
    assert "Nothing is waiting" in await table.bob.run("todo")
    await confirmed(table.bob, "gadget stop", gadget="Arm")
    assert (await one(table, Gadget, "Arm")).task is None


async def test_each_party_agrees_in_turn(table):
    await with_parts(table, recipient="Booster")
    cat = Seat(table, "Cat")
    await cat.run("character add", name="Kord", gadgetry=9)
    asked = await cat.run("gadget assign", gadget="Arm", builder="Kord", recipient="Kord")
    assert asked.pings == [table.bob.id]
    halfway = await table.bob.click(asked, "Agree")
    assert halfway.pings == [table.ann.id]
    assert (await table.bob.click(halfway, "Agree")).private
    kord = (await one(table, Character, "Kord")).id
    assert (await one(table, Gadget, "Arm")).recipient != kord
    await table.ann.click(halfway, "Agree")
    arm = await one(table, Gadget, "Arm")
    assert (arm.builder, arm.recipient) == (kord, kord)


async def test_a_vehicle_changes_hands_only_with_its_owners_consent(table):
    await with_mule(table)
    asked = await table.bob.run("vehicle give", vehicle="Mule", player=table.bob)
    assert (await one(table, Vehicle, "Mule")).owner == table.ann.id
    await table.ann.click(asked, "Agree")
    assert (await one(table, Vehicle, "Mule")).owner == table.bob.id


async def test_what_only_a_gm_could_put_right_asks_first_and_in_private(table):
    await with_project(table)
    before, log = await things(table), (await table.bob.run("log")).text
    question = await table.ann.run("invent abandon", project="Spy-ray")
    assert question.private
    assert (await table.bob.run("log")).text == log
    assert "abandon" not in await table.gm.run("todo")
    assert "Cancelled" in await table.ann.click(question, "Cancel")
    assert await things(table) == before

    question = await table.ann.run("invent abandon", project="Spy-ray")
    await table.gm.run("gm set", thing="Spy-ray", figure="step", to="testing")
    assert "has changed" in await table.ann.click(question, "Confirm")
    assert "is abandoned" in await confirmed(table.ann, "invent abandon", project="Spy-ray")
    await table.gm.click(await table.gm.run("gm undo"), "Undo")
    assert await one(table, Project, "Spy-ray")


async def test_a_gm_who_acts_for_a_player_never_pays_with_their_own_character(table):
    await with_parts(table)
    await table.gm.run("character add", name="Max", hero_points=99)
    await table.gm.run("character edit", name="Max", leadership=True)
    for figure, to in (("Body APs", "3"), ("Str APs", "5"), ("cost", "4")):
        await table.gm.run("gm set", thing="Arm", figure=figure, to=to)
    await table.gm.click(await table.gm.run("todo"), "Pay")
    assert [hero(await one(table, Character, name)).hero_points for name in ("Ted", "Max")] == [
        6,
        99,
    ]


async def test_requests_travel_in_an_export(table):
    await with_mule(table)
    await table.bob.run("field overload", **OVERLOAD)
    await table.bob.run("vehicle refit", vehicle="Mule", remove="exo-husk")
    ((name, data),) = (await table.gm.run("campaign export")).files.items()
    assert "overload request" in dict(json.loads(data)["records"])
    elsewhere = table.new_channel("elsewhere")
    await table.gm.run("campaign import", channel=elsewhere, file=(name, data))
    arrived = await table.bot.store.campaign(elsewhere.id)
    assert arrived.all(Request) == (await stored(table)).all(Request)
    todo = await table.ann.run("todo", channel=elsewhere)
    assert "120%" in await table.ann.click(todo, "Agree: overload")


async def test_a_ban_takes_back_what_the_user_has_asked(table):
    await with_pump(table)
    await table.bob.run("field overload", **OVERLOAD)
    await table.gm.run("campaign ban", user=table.bob)
    assert not any(isinstance(record, Request) for record in (await stored(table)).all(Record))


async def test_a_request_lapses_once_it_is_impossible_or_needs_no_consent(table):
    await with_pump(table)
    await table.bob.run("field overload", **OVERLOAD)
    await table.gm.run("device mark", state="broken", **PUMP)
    assert (await stored(table)).all(Request) == []

    asked = await table.bob.run("device fix", character="Val", **PUMP)
    await table.gm.run("device edit", tender="Val", **PUMP)
    before = await things(table)
    assert not any("Agree" in label for label in (await table.bob.run("todo")).buttons)
    assert (await table.ann.click(asked, "Agree")).private
    assert await things(table) == before


async def test_a_gm_is_told_why_a_hidden_character_cannot_work_on_an_open_device(table):
    await with_pump(table)
    await table.gm.run("character add", name="Helmuth", skills="Mechanic 14", hidden=True)
    refusal = await table.gm.run("field overload", character="Helmuth", **OVERLOAD)
    assert refusal.private
    assert "Reveal them first" in refusal

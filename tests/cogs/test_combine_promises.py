"""A combination does what its card says, and its parts are read as people type them."""

from decimal import Decimal

import pytest

from bot.common.users import NOBODY
from bot.engine.consent import Request
from bot.engine.decrees import Decree
from bot.games.combining.combination import Combination
from bot.games.devices.device import Device
from tests.cogs.test_combine import SKILLS, SUIT, approve, next_rolls, press, propose
from tests.cogs.test_device_promises import reimported
from tests.cogs.workshop import advance, seat_kim, set_terms


async def gm_set(table, figure, to):
    return await table.gm.run("gm set", thing="Suit", figure=figure, to=to)


async def status(table):
    return await table.ann.run("combine status", combination="Suit")


async def approved_suit(table, kind, funds="9k", **options):
    await seat_kim(table, SKILLS, funds=funds)
    await propose(table, "Suit", kind, SUIT, **options)
    return await approve(table)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Rifle, $900, 8/2 lb", "Rifle, 8 lb, $900, reload 2 lb"),
        ("Rifle, $900, 1/2 lb", "Rifle, 0.5 lb, $900"),
        ("Rope, 50m, 3 lb", "Rope 50m, 3 lb"),
        ("Gauss Pistol, 4mm, $1,700, 2 lb", "Gauss Pistol 4mm, 2 lb, $1,700"),
        ("Scanner. $400, 2 lbs., B/10 hr. LC4.", "Scanner, 2 lb, $400, B/10 hours, LC4"),
        ("Chip, neg., $5", "Chip, $5"),
        ("Hull, 2 tonnes", "Hull, 4,409.24 lb"),
        ("Lamp, 500 credits", "Lamp, $500"),
        ("Baton, B/20 hits", "Baton, B/20 shots"),
        ("Watch, an AA cell every week", "Watch, AA/1 week"),
        ("Drive, F/day", "Drive, F/1 day"),
    ],
)
async def test_equipment_as_it_is_listed(table, typed, read):
    quote = await table.bob.run("combine quote", kind="special", parts=f"{typed}; Case")
    assert f"{read}\nCase" in quote


async def test_a_list_of_weights_is_a_list_of_parts(table):
    quote = await table.bob.run("combine quote", kind="hasty", parts="20, 10 and 2 lb")
    assert "Weight: 33.2 lb" in quote


async def test_an_unknown_cell_is_named(table):
    for parts in ("Radio, XS/10hrs.; Case", "XS/10hrs."):
        assert "“XS” is not a cell" in await table.bob.run(
            "combine quote", kind="hasty", parts=parts
        )


async def test_a_task_takes_a_modifier(table):
    await seat_kim(table, SKILLS)
    card = await propose(table, "Rig", "hasty", "Stick; Eye", tasks="Electronics (Sensors)-2")
    assert "skill 14, modifier -2" in card
    await approve(table, 12)
    assert table.db.rolls == [(12, 12)]


async def test_a_builder_works_by_default(table):
    await seat_kim(table, "Mechanic (Robots) 15")
    card = await propose(table, "Rig", "hasty", "Stick; Eye", tasks="Armoury")
    assert "they have Mechanic (Robots) 15" in card
    card = await propose(table, "Rig", "hasty", "Stick; Eye", tasks="Mechanic (Cars), unusual")
    assert "skill 11 (default from Mechanic (Robots) 15 - 4), unusual -2" in card
    await approve(table, 9)
    assert table.db.rolls == [(9, 9)]


async def test_a_built_gadget_keeps_its_drain_as_a_part(table):
    await press(table, await approved_suit(table, "special"), "Pay")
    await advance(table, "2 weeks", 10)
    assert "Kim finishes Suit" in await table.bob.run("log", about="Kim")
    # 2,380.1 A cells a week, and 70 more for a B a day.
    quote = await table.bob.run("combine quote", kind="special", parts="Suit; Lamp, B/day")
    assert "C cell: 6.857 h" in quote
    card = await propose(table, "Rig", "special", "Suit; Lamp, B/day")
    assert "Nothing has changed" in await table.ann.submit(await table.ann.click(card, "Edit"))


async def test_a_command_shows_the_bill_and_only_its_button_pays(table):
    await approved_suit(table, "special")
    bill = await table.ann.run("combine next", combination="Suit")
    assert table.db.funds == 9000
    await table.ann.click(bill, "Pay $2,050")
    assert table.db.paid == 2050


async def test_anyone_may_ask_to_buy_from_the_catalogue(table):
    await approved_suit(table, "production")
    await table.bob.run("character add", name="Van", skills="Mechanic 12")

    async def ask():
        bill = await table.bob.run("combine buy", combination="Suit")
        return await table.bob.click(bill, "Pay $1,900")

    asked = await ask()
    assert (asked.pings, table.db.funds) == ([table.ann.id], 9000)
    assert (await table.bob.click(asked, "Agree")).private
    await table.ann.click(asked, "Agree: pay $1,900")
    assert (table.db.paid, table.db.names(Device)) == (1900, ["Suit"])
    assert "put to work" in await table.bob.run("log", about="Van")
    await table.gm.click(await ask(), "Agree")
    assert table.db.paid == 1900

    stale = await ask()
    await table.gm.run("gm set", thing="Suit (combination)", figure="cost", to="$3,000")
    await table.ann.click(stale, "Agree")
    assert (table.db.funds, table.db.all(Request)) == (5200, [])


async def test_a_one_off_price_is_for_one_copy(table):
    await approved_suit(table, "production")
    await gm_set(table, "next price", "$100")
    assert "price for the next one is $100" in await status(table)
    await table.ann.click(await status(table), "Pay $100")
    assert (table.db.paid, table.db.device("Suit").price) == (100, 1900)
    await table.gm.run("gm set", thing="Suit (device)", figure="price", to="$5")
    assert table.db.device("Suit").price == 5
    await table.ann.click(await table.ann.run("combine buy", combination="Suit"), "Pay $1,900")
    assert (table.db.paid, table.db.device("Suit 2").price) == (1900, 1900)


async def test_the_gms_price_is_the_headline_and_a_change_says_the_difference(table):
    await seat_kim(table, SKILLS, funds="9k")
    await set_terms(table, await propose(table, "Suit", "special", SUIT), "Cost: $2,500")
    assert "The GM's price is $2,500" in table.last_post
    await table.ann.click(await approve(table), "Pay $2,500")
    assert "$900 more" in await gm_set(table, "cost", "$1,600")
    await set_terms(table, await status(table), "Cost: $900")
    assert any("$1,600 more" in event.sentence for event in table.db.events)
    assert "$1,100 less" in await gm_set(table, "cost", "$3,600")
    assert (table.db.funds, table.db.hours("Suit", Combination)[0]) == (6500, 120)


async def test_work_that_stalls_is_not_said_to_start(table):
    await table.ann.click(await approved_suit(table, "special"), "Pay")
    await propose(table, "Probe", "hasty", "Stick; Eye", hours=4.0)
    news = await approve(table)
    assert "starts on" not in news
    assert "Kim has no free hours" in news
    assert "will work" in await table.ann.run("combine assign", combination="Probe", hours=2)


async def test_pay_is_offered_only_when_it_would_be_taken(table):
    async def offered():
        return any(label.startswith("Pay") for label in (await status(table)).buttons)

    await approved_suit(table, "special", funds="1k")
    assert not await offered()
    await gm_set(table, "cost", "$900")
    await table.ann.run("character away", name="Kim")
    assert not await offered()
    await table.ann.run("character back", name="Kim")
    await table.ann.click(await status(table), "Pay $900")
    await advance(table, "2 weeks", 15)
    assert table.db.waits_for("Suit") == [table.ann.id, NOBODY]


@pytest.mark.parametrize("subject", ["Kim", "Rig", "Radio"])
async def test_a_decree_on_the_builder_the_gadget_or_a_part(table, subject):
    await seat_kim(table, SKILLS)
    await table.gm.run("device add", name="Radio", reliability=15, rate="weekly")
    await propose(table, "Rig", "hasty", "Tape; Radio", tasks="Mechanic")
    await table.gm.run("gm decree", thing=subject, outcome="critical failure")
    await approve(table, 10)
    assert (table.db.combination("Rig").destroyed, table.db.all(Decree)) == (("Tape",), [])


async def test_the_card_the_next_roll_and_an_export_agree_with_gm_set(table):
    await approved_suit(table, "production")
    for figure, to, shown in (
        ("cell", "D", "one D"),
        ("count cells", "yes", "New D cell"),
        ("kind", "hasty", "Pay $2,000 for Suit"),
        ("tasks", "Mechanic, unusual; Demolition", "Mechanic at 11"),
        ("tools", "-1", "Mechanic at 10"),
        ("tested", "no", "untested"),
        ("hours", "16", "16 man-hours"),
        ("drain", "2", "Armor keeps its C: 12 h"),
        ("efficiency", "50%", "Armor keeps its C: 6 h"),
        ("weight", "30 lb", "Weight: 30 lb"),
        ("cost", "$2,400", "Cost: $2,400"),
        ("parts owned", "yes", "$400 to pay"),
        ("computer control", "yes", "run by a computer"),
    ):
        await gm_set(table, figure, to)
        card = await status(table)
        assert shown in card or shown in card.buttons
    await table.ann.click(card, "Pay $400")
    await gm_set(table, "hours", "24")
    assert table.db.hours("Suit", Combination) == (24, 4)
    assert next_rolls(table, "Suit") == [10, 11]
    assert (await reimported(table)).combination("Suit") == table.db.combination("Suit")

    await advance(table, "3 days", 9, 9)
    assert table.db.rolls == [(9, 10), (9, 11)]
    suit = table.db.device("Suit")
    assert (suit.weight, suit.price) == (Decimal(30), Decimal(2400))
    assert (await reimported(table)).device("Suit") == suit

"""Devices and combinations, played from the board with no slash command."""

import pytest

from bot.common.quantities import DAY
from bot.engine.consent import Request
from bot.games.combining.combination import Combination
from bot.games.devices.device import Device
from tests.cogs.workshop import seat_kim

SUIT = "Armor, 20 lb, $1,500, C/day; Sensor, 10 lb, $400, B/hr; Watch, 2 lb, $100, AA/week"


async def new(seat, what, answers):
    """Fills in the first form of something new, and returns what is then shown."""
    form = await seat.tap(await seat.click(seat.table.board, "New…"), what)
    return await seat.submit(form, answers)


async def fill(seat, panel, label, answers=None):
    return await seat.submit(await seat.tap(panel, label), answers)


async def seat_both(table):
    await table.start(funds="10k")
    await new(table.ann, "Character", {"Name": "Kim", "Skills": "Mechanic 15, Electronics 14"})
    await new(table.bob, "Character", {"Name": "Van", "Skills": "Mechanic 12, Electronics 12"})


async def approve(table, *secret_rolls):
    table.secret_dice.load_totals(*secret_rolls)
    await table.gm.react(table.last_post, "✅")


async def advance(table, by):
    await fill(table.gm, await table.gm.click(table.board, "GM"), "Advance time", {"By": by})
    await table.catch_up()


def controls(panel):
    return {label.removesuffix("…") for label in (*panel.buttons, *panel.entries)}


async def test_a_device_from_its_quote_to_its_retirement(table):
    ann, bob, gm = table.ann, table.bob, table.gm
    await seat_both(table)
    quote = await new(ann, "Device", {"Name": "Pump", "Reliability": "12", "Tender": "Kim"})
    # Mechanic 15 adds 3 to 12. Seven rolls at 15 all pass (206/216)^7 of the time.
    assert "rolls against 15" in quote
    assert "72%" in quote
    assert table.db.names(Device) == []
    await ann.tap(quote, "Propose it")
    await approve(table)
    assert (table.db.device().reliability, table.db.device().rate) == (12, DAY)

    await ann.tap(await ann.open("Pump"), "Fix only when told")
    table.dice.load_totals(16)
    await advance(table, "1 day")
    assert "0 of 1 system sound" in table.board
    assert "🟡 Pump: failing, breaks on day 3" in table.board
    await advance(table, "1 day")
    assert "🔴 Pump: broken, Kim can repair at 14" in table.board

    # Van's try needs the tender's consent, and is not offered again while it waits.
    panel = await fill(bob, await bob.open("Pump"), "Repair", {"Rolled": "10"})
    assert "Repair" not in controls(panel)
    todo = await ann.click(table.board, "My to-do")
    await ann.tap(await ann.choose(todo, "who asks to"), "Agree")
    assert (table.db.device().fault, table.db.all(Request)) == (None, [])

    review = await fill(ann, await ann.open("Pump"), "Modify", {"Change": "Bigger bore"})
    review = await fill(ann, review, "My own dice", {"Rolled": "9", "Rolled second": "15"})
    panel = await ann.tap(review, "Roll")
    assert table.db.device().notes == ("Modified: Bigger bore",)
    panel = await ann.tap(await fill(ann, panel, "Overload", {"Rolled": "13"}), "Confirm")
    assert table.db.device().overload == 120
    panel = await ann.tap(panel, "Use")
    assert table.db.device().uses == 1
    assert (await ann.tap(await ann.open("Pump"), "Recent weeks")).files
    await ann.tap(await fill(ann, panel, "Salvage", {"Part": "Rotor"}), "Confirm")
    assert (table.db.fault(), table.db.device().salvaged) == ("stripped for parts", ("Rotor",))
    assert controls(await ann.open("Pump")).isdisjoint({"Use", "Repair", "Modify", "Overload"})

    panel = await gm.tap(await gm.open("Pump"), "Mend")
    panel = await fill(gm, panel, "Change its rating", {"Reliability": "16"})
    assert (table.db.fault(), table.db.device().reliability) == (None, 16)
    panel = await fill(gm, panel, "Change tender", {"Tender": "Van"})
    assert table.db.device().tender == table.db.character("Van").id
    await gm.tap(panel, "Retire")
    assert table.db.names(Device) == []


async def test_a_hasty_combination_of_picked_and_pasted_parts(table):
    ann = table.ann
    await seat_both(table)
    radio = await new(table.gm, "Device", {"Name": "Radio", "Reliability": "15", "Rate": "weekly"})
    await table.gm.tap(radio, "Add it")
    parts = {"Parts": "Tape, 2 lb, $5\nLamp, 10 lb, $95", "Or pick for “Parts”": ["Radio"]}
    quote = await new(ann, "Hasty", {"Name": "Rig", **parts})
    assert "Cost: $100" in quote
    quote = await fill(ann, quote, "The work", {"Tasks": "Electronics", "Tools": "mini-kit"})
    quote = await fill(ann, quote, "Edit", {"Or pick for “Parts”": ["Radio"]})
    assert quote.text.partition("as read")[2].count("Radio") == 1
    assert "Tools: mini-kit" in quote
    await ann.tap(quote, "Propose")
    await approve(table)

    assert not any(label.startswith("Pay") for label in (await table.bob.open("Rig")).buttons)
    table.secret_dice.load_totals(16, 9)
    failed = await ann.tap(await ann.open("Rig"), "Pay $100")
    await ann.tap(failed, "Retry")
    # Electronics 14, less 2 for the mini-kit, and then 2 more for the failure.
    assert table.db.rolls == [(9, 10)]
    assert (table.db.names(Device), table.db.funds) == (["Rig"], 9900)
    assert table.db.device("Rig").reliability == 15
    assert "Use" in failed.buttons


async def test_a_special_modification_changes_hands_fails_and_is_retried(table):
    ann, bob = table.ann, table.bob
    await seat_both(table)
    quote = await new(ann, "Special", {"Name": "Suit", "Parts": SUIT})
    assert "90.6 man-hours" in quote
    await ann.tap(quote, "Propose")
    await approve(table)
    panel = await ann.tap(await ann.open("Suit"), "Pay $2,050")
    await fill(ann, panel, "Hours a day", {"Hours": "4"})
    assert table.db.hours("Suit", Combination) == (90.6, 23)

    await fill(bob, await bob.open("Suit"), "Take over")
    await fill(ann, await ann.open("Suit"), "Hand over")
    await ann.tap(await ann.click(table.board, "My to-do"), "Agree")
    assert "lapses" not in table.last_post
    assert "asks" not in await bob.click(table.board, "My to-do")
    await advance(table, "1 week")
    assert "Suit: building\n▰▰▰▰▱▱▱▱ due day 12" in table.board
    table.secret_dice.load_totals(14, 9)
    await advance(table, "1 week")
    assert table.db.rolls == [(14, 12)]
    assert not any("Retry" in label for label in (await bob.open("Suit")).buttons)
    await table.gm.tap(await table.gm.open("Suit"), "Allow a retry")
    await bob.tap(await bob.open("Suit"), "Retry")
    await advance(table, "1 day")
    assert "Suit: attempt 2" in table.board
    await advance(table, "2 weeks")
    assert (table.db.device("Suit").weight, table.db.funds) == (32, 7950)


async def test_a_production_model_is_bought_from_the_catalogue_and_dropped(table):
    ann, bob = table.ann, table.bob
    await seat_both(table)
    quote = await new(ann, "Production", {"Name": "Suit", "Parts": SUIT})
    quote = await fill(ann, quote, "Cells", {"Cell": "D", "Count cells": True})
    assert "Cost: $2,268" in quote
    await ann.tap(quote, "Propose")
    await approve(table)

    catalogue = await bob.tap(await bob.click(table.board, "GM"), "Catalogue")
    asked = await bob.tap(await bob.choose(catalogue, "Suit"), "Pay $2,268")
    assert not any(label.startswith("Pay") for label in asked.buttons)
    assert table.db.funds == 10_000
    await ann.tap(await ann.click(table.board, "My to-do"), "Agree")
    assert (table.db.names(Device), table.db.funds) == (["Suit"], 7732)

    catalogue = await ann.tap(await ann.click(table.board, "GM"), "Catalogue")
    await ann.tap(await ann.tap(await ann.choose(catalogue, "Suit"), "Drop"), "Confirm")
    assert table.db.names(Combination) == []


async def test_only_devices_that_would_serve_are_offered_as_parts(table):
    await seat_kim(table)
    for name in ("Radio", "Wreck", "Rifle, 2 lb", "Theirs", "Lamp"):
        await table.gm.run("device add", name=name, reliability=12, rate="daily")
    await table.gm.run("device mark", device="Wreck", state="broken")
    await table.gm.run("gm set", thing="Theirs", figure="rival", to="yes")
    form = await table.ann.tap(await table.ann.click(table.board, "New…"), "Hasty")
    assert [each["label"] for each in form.fields["Or pick for “Parts”"]["options"]] == [
        "Radio",
        "Lamp",
    ]
    assert controls(await table.ann.open("Theirs")).isdisjoint({"Use", "Tend it", "Salvage"})
    assert controls(await table.bob.open("Radio")).isdisjoint({"Use", "Tend it", "Salvage"})


@pytest.mark.parametrize("systems", [24, 40])
async def test_the_board_and_the_list_put_the_worst_first_and_stay_short(table, systems):
    await seat_kim(table)
    for number in range(systems):
        name = f"System {number:02}"
        await table.gm.run("device add", name=name, reliability=12, rate="daily", tender="Kim")
    await table.gm.run("device edit", device="System 00", standing_order=False)
    table.dice.load_totals(16, *[10] * (systems - 1))
    await table.gm.run("time advance", by="1 day")
    await table.gm.run("device mark", device="System 05", state="broken", severity=1)
    await table.gm.run("device mark", device="System 09", state="broken", severity=5)
    await table.catch_up()
    assert (
        f"{systems - 3} of {systems} systems sound\n"
        "🔴 System 09: broken, Kim repairs at 10\n"
        "🔴 System 05: broken, Kim repairs at 14\n"
        "🟡 System 00: failing, breaks on day 3"
    ) in table.board

    for number in range(10, 22):
        await table.gm.run("device mark", device=f"System {number}", state="broken")
    await table.catch_up()
    assert table.board.text.count("🔴") == 5
    assert "and 10 more" in table.board
    listed = await table.ann.run("device list")
    assert len(listed.text) < 750
    assert "Repair…" in (await table.ann.choose(listed, "System 09")).buttons

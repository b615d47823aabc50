"""A digest tells outcomes, the weightiest first, on one phone screen."""

from PIL import Image

from bot.campaign.digest import digest
from bot.engine.events import MILESTONE, NEWS, Event
from bot.games.devices.device import Device
from tests.browser import needs_browser
from tests.cogs.ship import bad_week
from tests.cogs.workshop import advance, approved, propose, seat_kim


async def with_devices(table, *names, **options):
    await seat_kim(table)
    for name in names:
        rating = {"reliability": 10, "rate": "daily", "tender": "Kim"} | options
        await table.gm.run("device add", name=name, **rating)


async def days(table, count, *rolls):
    """The digest's lines on devices. A tended device rolls against 13."""
    table.dice.load_totals(*rolls)
    lines = (await advance(table, f"{count} days")).text.splitlines()
    assert not table.dice.faces
    return [line for line in lines if line[0] in "🔴🟡🟢"]


async def test_a_device_that_stopped_dead_is_said_to_be_repaired(table):
    await with_devices(table, "Pump")
    assert await days(table, 3, 10, 17, 5) == [
        "🟢 Pump: 17 vs 13 on day 3, stopped dead; Kim repaired it on day 4"
    ]


async def test_trouble_from_earlier_keeps_its_line_until_it_is_over(table):
    await with_devices(table, "Pump")
    assert await days(table, 1, 16, 11) == ["🟡 Pump: 16 vs 13 on day 2; failing, breaks on day 4"]
    assert await days(table, 1, 14) == ["🟡 Pump: still failing, breaks on day 4"]
    assert await days(table, 2, 15) == ["🔴 Pump: broke on day 4, 1 repair failed"]
    assert await days(table, 1, 15) == ["🔴 Pump: still broken, 1 repair failed"]
    assert await days(table, 1, 9) == ["🟢 Pump: Kim repaired it on day 7"]
    assert await days(table, 1, 9) == []


async def test_the_worst_comes_first_and_the_healthy_are_a_count(table):
    await with_devices(table, "Cured", "Sound", "Patched", "Botched")
    assert await days(table, 1, 14, 3, 9, 14, 9, 14, 18) == [
        "🔴 Botched: 14 vs 13 on day 2; a patch broke it on day 2",
        "🟡 Patched: 14 vs 13 on day 2; failing, breaks on day 4",
        "🟢 Cured: 14 vs 13 on day 2; Kim cured it on day 2",
    ]
    assert "1 device passed every roll" in table.last_post


async def test_beyond_ten_they_are_named_and_then_counted(table):
    await with_devices(table, *"ABCDEFGHIJKLMNOP")
    lines = await days(table, 1, *[18] * 16)
    full = len(lines) - 1
    assert 8 <= full <= 10
    assert lines[-1].startswith(f"🔴 Also broken: {'ABCDEFGHIJKLMNOP'[full]}, ")
    assert lines[-1].endswith(f" and {16 - full - 3} more")


async def test_failed_ht_rolls_are_one_line_and_push_out_no_milestone(table):
    await seat_kim(table)
    await approved(table, terms="Theory hours: 64")
    await table.ann.run("invent next", project="Spy-ray")
    await table.ann.run("character hours", name="Kim", hours=16)
    table.dice.load_totals(14, 14, 14)
    told = await advance(table, "7 days", 9)
    assert "the theory is finished" in told
    assert told.text.count("HT roll") == 1
    assert "such rolls" in told


async def test_one_loss_outranks_any_number_of_successes(table):
    await seat_kim(table)

    def event(kind, text, about):
        return Event(0, *kind, text, (about,), (), secret=False)

    events = [event(NEWS, f"Ability {n} is installed.", 8) for n in range(40)]
    events.insert(20, event(MILESTONE, "Flight could not be installed.", 8))
    events.insert(0, event(NEWS, "Worsel is back.", 9))
    card = digest(table.db.campaign.public, events, 1)
    news = "\n".join(dict(card.sections)["News"])
    assert "could not be installed" in news
    assert "Worsel is back" in news  # Each thing is heard of before any is heard of twice.
    assert "Ability 39" in news
    assert "Ability 0" not in news


async def test_a_player_is_named_by_their_open_characters(table):
    await seat_kim(table)
    await approved(table)
    ann = f"<@{table.ann.id}> (Kim)"
    assert f"{ann}: pay" in await table.bob.run("campaign status")
    log = await table.bob.run("log")
    assert f"{ann} proposes" in log
    await table.gm.click(await table.gm.run("gm undo"), "Undo")
    await table.gm.click(await table.gm.run("gm undo"), "Undo")
    assert "(Kim) (Kim)" not in await table.bob.run("log")


async def test_a_short_line_is_not_left_out_for_a_pointer_as_long(table):
    await with_devices(table, *"ABCDEFGHIJKLMNOP")
    await table.bob.run("character add", name="Val")
    await table.bob.run("character away", name="Val", **{"for": "1 day"})
    for name in ("Spy-ray", "Negasphere", "Sunbeam"):
        await propose(table, name)
    await days(table, 1, *[18] * 16)
    assert "Val is back" in table.last_post


async def height_on_a_phone(table, path, last=1):
    await table.screenshot(path, last=last)
    with Image.open(path) as picture:
        return picture.height * 390 / picture.width


@needs_browser
async def test_a_bad_weeks_digest_and_board_each_fit_a_phone(table, tmp_path):
    told = await bad_week(table)
    assert sum(bool(device.fault) for device in table.db.all(Device)) >= 10
    assert "the theory is finished" in told
    assert "of 25 systems sound" in told
    assert await height_on_a_phone(table, tmp_path / "digest.png") <= 800
    await table.gm.run("board")
    await table.catch_up()
    # The notice that it was pinned comes after it, and is measured with it.
    assert 400 < await height_on_a_phone(table, tmp_path / "board.png", last=2) <= 800

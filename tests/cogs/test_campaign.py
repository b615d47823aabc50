"""Campaigns, their GMs and funds, and the weekly tick."""

from datetime import UTC, datetime, timedelta

import discord

from tests.cogs.consent import confirmed
from tests.cogs.workshop import advance, approved, seat_kim


async def with_device(table):
    await table.start()
    await table.gm.run("device add", name="Pump", reliability=16, rate="weekly")


async def until(table, *moment):
    await table.wait(
        seconds=(datetime(*moment, tzinfo=UTC) - table.env.now()) / timedelta(seconds=1)
    )


async def test_starting(table):
    refused = await table.ann.run("campaign status")
    assert refused.private
    assert "/campaign start" in refused
    assert "ambiguous" in await table.start(funds="1,5")
    started = await table.start(funds="250k")
    for said in ("Tech Stage 0", "$250,000", "7 game days every Thursday", "tap New…"):
        assert said in started
    assert "already running" in await table.bob.run("campaign start", name="Coup")


async def test_who_may_be_a_gm(table):
    gm, ann, manager = table.gm, table.ann, table.manager
    await table.start()
    assert "Only this campaign's GMs" in await manager.run("gm secrets")
    assert "Only this campaign's GMs" in await ann.run("campaign add-gm", user=ann)
    assert "needs a GM" in await gm.run("campaign remove-gm", user=gm)
    await manager.run("campaign add-gm", user=ann)
    assert "as a server manager" in table.last_post
    await ann.run("campaign remove-gm", user=gm)
    assert "Only this campaign's GMs" in await gm.run("time advance", by="1d")


async def test_a_thread_uses_its_parents_campaign_until_it_starts_its_own(table):
    await table.start()
    await table.bot.get_channel(table.channel.id).create_thread(
        name="side", type=discord.ChannelType.public_thread
    )
    await table.env.settle()
    (thread,) = table.channel.threads
    assert "Patrol" in await table.ann.run("campaign status", channel=thread)
    await table.manager.run("campaign start", channel=thread, name="Side")
    assert "Side" in await table.bob.run("campaign status", channel=thread)
    assert "Patrol" in await table.bob.run("campaign status")

    for channel, seat in ((table.channel, table.gm), (thread, table.manager)):
        await seat.run("device add", channel=channel, name="Pump", reliability=9, rate="daily")
        await seat.run("device mark", channel=channel, device="Pump", state="broken")
    threads_own = await table.manager.run("device show", channel=thread, device="Pump")
    await table.manager.click(await table.manager.run("campaign delete", channel=thread), "Delete")
    assert "earlier campaign" in await table.gm.click(threads_own, "Mend")
    parents = await table.gm.run("device show", channel=thread, device="Pump")
    assert "mended" in await table.gm.click(parents, "Mend")


async def test_funds_income_and_dates(table):
    gm = table.gm
    await table.start(funds="$1,500")
    assert "only $1,500" in await gm.run("campaign funds", take="2k")
    await gm.run("campaign funds", add="1.2m", reason="A grant")
    assert table.db.funds == 1_201_500
    await gm.run("campaign funds", take="1.2m")
    await gm.run("campaign income", income="500", upkeep="200")
    assert "year-month-day" in await gm.run("campaign settings", start_date="01/02/2150")
    await gm.run("campaign settings", start_date="2150-03-01")
    digest = await advance(table, "2 weeks")
    assert "15 Mar 2150" in digest
    assert (table.db.day, table.db.funds) == (15, 2_100)


async def test_characters_grow_freely_only_until_time_passes(table):
    ann, gm = table.ann, table.gm
    await seat_kim(table)
    await ann.run("character edit", name="Kim", skills="mechanic 17")
    assert (await table.bob.run("character edit", name="Kim", skills="Mechanic 1")).private
    await gm.run("time advance", by="1d")
    await ann.run("character edit", name="Kim", skills="Mechanic 16", drop_skills="Physics")
    await ann.run("character edit", name="Kim", skills="Engineer/TL5 (Ultrawave) 20")
    assert "16 → 20" in table.last_post
    assert table.db.stats().level("Engineer (Ultrawave)") != 20
    await gm.react(table.last_post, "✅")
    assert table.db.stats().skills == {"Engineer/TL5 (Ultrawave)": 20, "Mechanic": 16}

    await ann.run("character add", name="Val", skills="Physics 12")
    assert await ann.complete("character show", "name", "") == ["Kim"]
    await gm.react(table.last_post, "✅")
    several = await ann.run("invent propose", name="X", pitch="Y", complexity="simple", skills="Z")
    assert "several characters (Kim, Val)" in several
    await gm.run("character give", name="Val", player=table.bob)
    await table.bob.run("character rename", name="Val", to="Vee")
    await confirmed(table.bob, "character remove", name="Vee")
    assert await ann.complete("character show", "name", "") == ["Kim"]


async def test_a_tick_with_nothing_on_the_clock_is_silent(table):
    await table.start()
    await table.tick()
    assert table.posts() == []
    assert table.db.day == 8


async def test_one_tick_runs_after_an_outage_of_three_weeks(table):
    await with_device(table)
    await table.restart(meanwhile=lambda: table.env.backend.advance_clock(22 * 86_400))
    await table.wait(minutes=1)
    await table.wait(days=5)
    assert (len(table.posts()), table.db.day) == (1, 8)
    await table.wait(days=1)
    assert (len(table.posts()), table.db.day) == (2, 15)


async def test_pausing_resuming_and_skipping(table):
    await with_device(table)
    await table.gm.run("campaign pause")
    await table.tick(weeks=3)
    await table.gm.run("campaign resume")
    await table.wait(hours=1)
    assert table.db.day == 1
    await table.gm.run("campaign schedule", skip=True, days=3)
    await table.tick()
    assert table.db.day == 1
    await table.tick()
    assert table.db.day == 4


async def test_daylight_saving_neither_skips_nor_doubles_a_tick(table):
    await table.start()
    # In New York, 02:00 does not exist on 8 March 2026, and 01:00 comes twice on 1 November.
    for eve, hour, due in (
        ((2026, 3, 7), 2, (2026, 3, 8, 7)),
        ((2026, 10, 31), 1, (2026, 11, 1, 5)),
    ):
        await table.gm.run("campaign pause")
        await until(table, *eve)
        await table.gm.run("campaign schedule", weekday="Sunday", hour=hour, time_zone="new york")
        await table.gm.run("campaign resume")
        before = table.db.day
        await until(table, *due[:3], due[3] - 1, 59)
        assert table.db.day == before
        for _ in range(4):
            await table.wait(minutes=40)
        assert table.db.day == before + 7


async def test_a_forgotten_campaign_pauses_itself_but_a_working_one_does_not(table):
    await seat_kim(table)
    await approved(table, retail_price="$10,000")
    table.secret_dice.load_totals(10)
    for _ in range(6):
        await table.tick()
    assert table.db.project().step == "prototype"
    before = len(table.posts())
    for _ in range(6):
        await table.tick()
    warning, paused = table.posts()[before:]
    assert warning.buttons == ["Keep going"]
    assert "paused itself" in paused
    await table.gm.click(paused, "Resume")
    assert table.db.campaign.schedule.next_tick is not None


async def test_time_next_stops_at_the_first_thing_that_players_see(table):
    await seat_kim(table)
    assert "Nothing is on the clock" in await table.gm.run("time next")
    await approved(table)
    await table.ann.run("invent next", project="Spy-ray", rolled="4 4 4 4 4 4")
    table.secret_dice.load_totals(10)
    await table.gm.run("time next")
    assert table.db.day == 4
    assert "at most" in await table.gm.run("time advance", by="11 years")


async def test_help_shows_only_the_game_that_is_played(table):
    assert "/invent" in await table.ann.run("help")
    assert "/invent propose" in await table.ann.run("help", command="/invent")
    await table.start(game="DC Heroes")
    for command in ("help", "campaign status", "campaign settings"):
        text = (await table.ann.run(command)).text
        assert not any(word in text for word in ("Lensman", "/invent", "Tech", "Theory"))
    about = await table.ann.run("about")
    for credit in ("Steve Jackson Games", "John Freiler", "M. A. Lloyd", "Tales of Justice"):
        assert credit in about


async def test_a_second_request_adds_to_the_first(table):
    await seat_kim(table)
    await table.gm.run("time advance", by="1d")
    await table.ann.run("character edit", name="Kim", skills="Mechanic 16")
    await table.ann.run("character edit", name="Kim", skills="Physics 15", ht=12)
    await table.gm.react(table.last_post, "✅")
    assert (
        table.db.stats().level("Mechanic"),
        table.db.stats().level("Physics"),
        table.db.stats().ht,
    ) == (16, 15, 12)


async def test_a_terms_button_that_outlives_its_terms_is_refused(table):
    await seat_kim(table)
    await table.gm.run("time advance", by="1d")
    await table.bob.run("character add", name="Val")
    await table.gm.react(table.last_post, "✏")
    returned = table.last_post
    await table.bob.run("character add", name="Val", ht=9)
    await table.gm.react(table.last_post, "✅")
    assert "no terms now" in await table.gm.click(returned, "Add a note")


async def test_a_crowded_digest_keeps_what_was_finished(table):
    await seat_kim(table)
    await approved(table, retail_price="$400")  # 60 man-hours: done on day 8.
    for number in range(9):
        await table.gm.run("character add", name=f"Guest {number}")
        await table.gm.run("character away", name=f"Guest {number}", **{"for": "1 day"})
    digest = await advance(table, "2 weeks", 10)
    assert table.db.milestones == [8]
    assert "blueprints are finished" in digest

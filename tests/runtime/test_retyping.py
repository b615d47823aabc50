"""A user who is told that the bot did not respond types the command again. It counts once."""

import asyncio
import signal
import sqlite3
from contextlib import closing

import pytest

from bot.common.quantities import DAY
from tests.loopback.table import Table

AGAIN = "Do it again"


def take(table):
    return table.gm.slash("campaign funds", take="300k")


def mentions(table, text):
    return [m for m in table.channel.messages.values() if text in m.text and not m.is_board]


def all_answered(bot):
    with closing(sqlite3.connect(bot.database)) as sql:
        return not sql.execute("SELECT 1 FROM receipts").fetchall()


async def crash_before_answering(bot, send, *, accepted=False):
    discord = bot.discord
    discord.fail("respond", accepted=accepted, drop=True, then=lambda: bot.signal(signal.SIGKILL))
    send()
    await bot.finish()
    discord.long_outage()


async def replayed(discord, *stale):
    """Wait until the bot has been refused an answer to each."""
    await discord.until(lambda: all(exchange.refusals for exchange in stale))


@pytest.mark.parametrize(
    ("skew", "when"),
    [
        (0, "from the start"),
        (DAY, "from the start"),
        # A clock that is slow by just the length of the outage makes a stale command look new.
        (-12, "from the start"),
        (-12, "with no answer yet"),
        (-DAY, "from the outage on"),
    ],
)
async def test_commands_replayed_after_an_outage_change_nothing(discord, bot, skew, when):
    discord.clock.skew(0 if when == "from the outage on" else skew)
    await bot.start()
    table = await Table(discord).start()
    if when == "with no answer yet":
        await bot.stop()
        await bot.start()
        await table.gm.complete("invent status", "project")  # Now it has a session to resume.
    with discord.gateway_outage(12):
        stale = [take(table), take(table), table.advance()]
        # A wall clock that is set back meanwhile hides the outage, unless it really took time.
        await asyncio.sleep(2 if when == "from the outage on" else 0)
        discord.clock.skew(skew)
    await replayed(discord, *stale)
    assert "$1,000,000" in await table.status()

    await take(table)
    await table.advance()
    await table.post("day 8")
    assert "$700,007" in await table.status()
    assert [post.title for post in table.channel.posts] == ["Patrol: day 8"]
    assert " ERROR " not in bot.log


@pytest.mark.parametrize("skew", [-DAY, DAY])
async def test_an_answer_lost_to_a_crash_is_delivered_and_a_repeat_is_asked_about(
    discord, bot, skew
):
    discord.clock.skew(skew)
    await bot.start()
    table = await Table(discord).start()
    await crash_before_answering(bot, lambda: take(table))
    await bot.start()
    await table.post("$700,000")

    question = await take(table)
    assert question.private
    assert "$700,000" in await table.status()
    await table.gm.press(question.message, AGAIN)
    assert "$400,000" in await table.status()
    await table.gm.press(question.message, AGAIN)
    assert "$400,000" in await table.status()
    await discord.until(lambda: all_answered(bot))
    await take(table)
    assert "$100,000" in await table.status()

    await bot.stop()
    await bot.start()
    await table.advance()
    await table.post("day 8")
    assert len(table.channel.posts) == 2
    assert " ERROR " not in bot.log


async def test_a_private_answer_lost_to_a_crash_waits_in_todo(discord, bot):
    await bot.start()
    table = await Table(discord).start()
    await crash_before_answering(
        bot, lambda: table.gm.slash("character add", name="Helmuth", hidden=True)
    )
    await bot.start()
    assert (await table.answer("todo", "Helmuth")).private
    assert not mentions(table, "Helmuth")


async def test_an_answer_that_arrived_just_before_a_crash_is_not_sent_again(discord, bot):
    await bot.start()
    table = await Table(discord).start()
    await crash_before_answering(bot, lambda: take(table), accepted=True)
    await bot.start()
    await discord.until(lambda: discord.asked("history"))
    await table.advance()
    await table.post("day 8")
    assert len(mentions(table, "$700,000")) == 1
    await take(table)
    assert "$400,007" in await table.status()


async def test_only_the_same_command_from_the_same_user_is_asked_about(discord, bot):
    await bot.start()
    table = await Table(discord).start()
    await table.gm.slash("campaign add-gm", user=table.ann.user)
    discord.fail("respond", code=10062)
    take(table)
    await table.post("$700,000")
    assert AGAIN in (await take(table)).message.controls
    await table.gm.slash("campaign funds", take="1k")
    await table.ann.slash("campaign funds", take="300k")
    assert "$399,000" in await table.status()


async def test_a_repeat_is_asked_about_while_the_first_answer_is_still_on_its_way(discord, bot):
    await bot.start()
    table = await Table(discord).start()
    stall = discord.fail("respond", stall=30)
    with discord.gateway_outage(1.2):
        first = take(table)
    first.stale = False  # The resume came in time.
    await discord.until(lambda: stall.struck)
    discord.clock.advance(2)  # Its three seconds are up, though not three since its commit.
    assert AGAIN in (await take(table)).message.controls
    assert "$700,000" in await table.status()


async def test_an_old_command_whose_deferral_is_in_doubt_does_nothing_and_says_so(discord, bot):
    await bot.start()
    table = await Table(discord).start()
    discord.fail("respond", accepted=True, drop=True)
    with discord.gateway_outage(2.5):
        doubted = take(table)
    doubted.stale = False  # The resume came in time.
    assert "done nothing" in (await doubted).text
    assert "$1,000,000" in await table.status()


async def test_an_answer_that_arrives_as_the_clock_jumps_is_not_owed_again(discord, bot):
    await bot.start()
    table = await Table(discord).start()
    slow = discord.fail("respond", stall=1)
    first = take(table)
    await discord.until(lambda: slow.struck)
    discord.clock.advance(DAY)
    await table.gm.slash("campaign funds", add="5")
    await first
    await discord.until(lambda: all_answered(bot), 5)

"""The `gadgeteer` command, as a host uses it."""

import math
import re
import stat

import pytest

from bot.common.quantities import WEEK
from bot.runtime.errors import HostError
from bot.runtime.health import check_health
from tests.loopback import BotProcess
from tests.loopback.table import Table

# View Channel, Send Messages, Embed Links, Attach Files, Read History, Add Reactions, Threads
LEAST_PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 16 | 1 << 6 | 1 << 38 | 1 << 51


async def gadgeteer(bot, *args, **env):
    """Another command on the same host: its exit status, and what it printed."""
    other = BotProcess(bot.discord, bot.folder, args=args, env=env)
    return await other.run(), other.log


def health(bot):
    try:
        return check_health(bot.database)
    except HostError as error:
        return str(error)


async def test_it_logs_in_answers_ticks_stops_and_starts_again(discord, bot):
    discord.gateway.shards = 2
    bot.env |= {"DISCORD_TOKEN": None, "GADGETEER_COMMANDS_A_MINUTE": "4"}
    (bot.folder / ".env").write_text(f"DISCORD_TOKEN={discord.token}\n")
    await bot.start()
    assert f"client_id={discord.me.id}&" in bot.log
    assert f"permissions={LEAST_PERMISSIONS}\n" in bot.log
    tables = [Table(discord, discord.channel(guild=discord.guild(n << 22))) for n in (1, 2)]
    table, other = [await each.start() for each in tables]
    assert "Success by 3" in (await table.ann.slash("check", skill="14", rolled="11")).text
    discord.clock.advance(WEEK)
    await table.post("Patrol: day 8")
    await other.post("Patrol: day 8")
    flood = [(await other.ann.slash("about")).text for _ in range(9)]
    assert any("more than 4 commands in a minute" in text for text in flood)

    await discord.until(lambda: health(bot).startswith("Healthy"))
    assert await gadgeteer(bot, "health") == (0, "Healthy: connected, ticking and delivering.\n")
    status, said = await gadgeteer(bot, "run")
    assert (status, discord.gateway.identifies) == (1, 2)
    assert said.endswith(f"Gadgeteer is already running on {bot.database}. Stop it first.\n")
    files = [file for file in bot.folder.glob("gadgeteer.db*") if file.suffix != ".new"]
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}

    await table.gm.slash("campaign funds", add="5")
    assert await bot.stop() == 0
    assert "no bot is running" in health(bot)
    bot.database.chmod(0o644)
    await bot.start()
    assert "$1,000,012" in await table.status()
    assert stat.S_IMODE(bot.database.stat().st_mode) == 0o600
    assert len(table.channel.posts) == 1
    assert not re.search("WARNING|ERROR", bot.log)


@pytest.mark.parametrize(("token", "cause"), [(None, "is not set"), ("a.b.c", "is not a token")])
async def test_a_bad_token_gets_one_line(bot, token, cause):
    bot.env["DISCORD_TOKEN"] = token
    assert await bot.run() == 78
    (line,) = bot.log.splitlines()
    assert cause in line
    assert "Reset Token" in line


async def test_it_backs_off_until_discord_answers_and_stops_if_the_token_is_reset(discord, bot):
    discord.fail("login", status=503)
    discord.fail("sync", drop=True, times=2)  # aiohttp repeats it once by itself
    outage = discord.fail("connect", status=503, times=math.inf)
    await bot.spawn()
    await discord.until(lambda: "gateway does not answer" in bot.log)
    outage.clear()
    await discord.until(lambda: discord.gateway.connected)
    waits = [int(wait) for wait in re.findall(r"Trying again in (\d+) seconds", bot.log)]
    assert waits[:3] == [5, 10, 20]
    assert "Patrol" in await (await Table(discord).start()).status()

    await discord.gateway.close(4004)
    assert await bot.finish() == 78
    assert "Reset Token" in bot.log.splitlines()[-1]


async def test_it_never_spends_the_days_last_logins(discord, bot):
    discord.gateway.identifies = 990
    await bot.spawn()
    await discord.until(lambda: "Few of today's logins are left" in bot.log)
    assert await bot.stop() == 0
    assert discord.gateway.identifies == 990


async def test_the_doctor_names_each_fault(discord, bot):
    bot.args = ["doctor"]
    assert await bot.run() == 0
    assert [line[:2] for line in bot.log.splitlines()] == ["ok"] * 4
    assert not bot.database.exists()

    bot.database.write_bytes(b"Not a database at all. " * 100)
    discord.application["interactions_endpoint_url"] = "https://elsewhere.invalid"
    status, said = await gadgeteer(bot, "doctor")
    assert status == 1
    assert re.search("FIX +Database: .* is damaged", said)
    assert "Clear Interactions Endpoint URL" in said

    status, said = await gadgeteer(bot, "run")
    assert status == 1
    assert said.endswith("Use: gadgeteer restore BACKUP\n")
    assert "Traceback" not in said


async def test_sigterm_stops_it_in_the_middle_of_a_reconnection(discord, bot):
    await bot.start()
    await Table(discord).start()
    reconnection = discord.fail("connect", stall=100)
    discord.gateway.drop()
    await discord.until(lambda: reconnection.struck)
    assert await bot.stop() == 0

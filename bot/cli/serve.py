"""Log in, stay connected, and stop cleanly when asked."""

import asyncio
import logging
import signal

import discord
from discord.ext import commands

from bot.client import INVITED_WITH, create_bot
from bot.runtime import background
from bot.runtime.errors import unreachable, wrong_token
from bot.runtime.faults import UNDELIVERED, refused
from bot.runtime.files import exposed, sole_use
from bot.runtime.health import report_health
from bot.runtime.settings import HostSettings

UNREACHABLE = (*UNDELIVERED, discord.GatewayNotFound)
FIRST_WAIT, LONGEST_WAIT = 5, 300
GATEWAY_SECONDS = 60
SPARE_LOGINS = 50
AUTHENTICATION_FAILED = 4004

log = logging.getLogger(__name__)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITED_WITH)


def run(settings: HostSettings) -> None:
    with sole_use(settings.database):
        for part in exposed(settings.database):
            part.chmod(0o600)
        asyncio.run(_serve(settings))


async def _serve(settings: HostSettings) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    wait = FIRST_WAIT
    while not stop.is_set():
        began = loop.time()
        try:
            await _session(settings, stop)
            break
        except discord.LoginFailure as error:
            raise wrong_token() from error
        except UNREACHABLE as error:
            if refused(error):
                raise
            if loop.time() - began > LONGEST_WAIT:  # a new outage, and not more of the last
                wait = FIRST_WAIT
            log.warning("%s Trying again in %d seconds.", unreachable(error), wait)
        await _first(asyncio.create_task(stop.wait()), asyncio.create_task(asyncio.sleep(wait)))
        wait = min(wait * 2, LONGEST_WAIT)
    log.info("Stopped.")


async def _first(*tasks: asyncio.Task[object]) -> None:
    """Wait for one of the tasks to end, raising what it raised, and cancel the others."""
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        # discord.py swallows a cancellation that comes while it is reconnecting.
        while cancelled := [task for task in tasks if task.cancel()]:
            await asyncio.wait(cancelled, timeout=0.1)
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in done:
        task.result()


async def _session(settings: HostSettings, stop: asyncio.Event) -> None:
    bot = create_bot(settings.database)
    bot.shard_count = None  # type: ignore[assignment]  # Discord chooses
    bot.admission.commands_a_minute = settings.commands_a_minute
    bot.rate_limiter.keep_to(settings.requests_a_second)
    try:
        await _first(
            asyncio.create_task(_connect(bot, settings)),
            asyncio.create_task(report_health(bot, settings.database)),
            asyncio.create_task(stop.wait()),
        )
    finally:
        await bot.close()


async def _connect(bot: commands.AutoShardedBot, settings: HostSettings) -> None:
    await bot.login(settings.token())
    background.tune_interpreter()
    assert bot.application_id is not None
    log.info("Logged in as %s. Campaigns are kept in %s", bot.user, settings.database)
    print(f"Invite the bot to a server: {invite_link(bot.application_id)}", flush=True)
    # Discord resets the token of a bot that uses up the day's logins.
    logins = await bot.fetch_session_start_limits()
    if logins.remaining < SPARE_LOGINS:
        seconds = logins.reset_after // 1000 + 1
        log.warning("Few of today's logins are left. Waiting %d seconds for more.", seconds)
        await asyncio.sleep(seconds)
    await _first(asyncio.create_task(_listen(bot)), asyncio.create_task(_expect_gateway(bot)))


async def _listen(bot: commands.AutoShardedBot) -> None:
    """discord.py gives up on some passing faults, such as a socket that closes before HELLO."""
    try:
        await bot.connect()
    except discord.ConnectionClosed as error:
        if error.code == AUTHENTICATION_FAILED:
            raise wrong_token() from error
        raise ConnectionError(f"its gateway closed with code {error.code}") from error
    except UNREACHABLE:
        raise
    except Exception as error:
        raise ConnectionError(f"its gateway failed with {type(error).__name__}") from error


async def _expect_gateway(bot: commands.AutoShardedBot) -> None:
    """discord.py retries a first connection every five seconds for ever, with no back-off."""
    await asyncio.sleep(GATEWAY_SECONDS)
    if not bot.shards:
        raise TimeoutError("its gateway does not answer")
    await asyncio.Future()

"""Checks a host's set-up, and says how to fix what is wrong."""

import asyncio
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import discord

from bot.cli.channel_check import ChannelCheck
from bot.cli.report import Report
from bot.cli.serve import UNREACHABLE, invite_link
from bot.runtime.errors import PORTAL, HostError, unreachable, wrong_token
from bot.runtime.files import exposed
from bot.runtime.settings import HostSettings
from db.backup import BackupError, check
from db.connection import DatabaseError, migrations, require_sqlite

MEGABYTE = 2**20
LEAST_FREE_MB = 100
TIMEOUT_SECONDS = 20


def doctor(settings: HostSettings, channel: int | None = None) -> bool:
    """Print a line for each check, and return whether all passed."""
    report = Report()
    _check(report, "Folder", lambda: _folder(settings.database))
    _check(report, "Database", lambda: _database(settings.database))
    asyncio.run(_on_discord(report, settings, channel))
    return report.sound


def _check(report: Report, name: str, examine: Callable[[], str]) -> None:
    try:
        report.ok(name, examine())
    except (HostError, BackupError, DatabaseError, OSError) as error:
        report.fix(name, str(error))


def _folder(database: Path) -> str:
    folder = next(folder for folder in database.parents if folder.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise HostError(f"Cannot write in {folder}. Set GADGETEER_DATABASE to another place.")
    free = shutil.disk_usage(folder).free // MEGABYTE
    if free < LEAST_FREE_MB:
        raise HostError(f"{folder} has only {free} MB free. Make room.")
    return f"{folder} has {free:,} MB free."


def _database(database: Path) -> str:
    require_sqlite()
    if not database.exists():
        return f"{database} will be made on the first run."
    check(database, newest=len(migrations()))
    if exposed(database):
        raise HostError(f"Other users can read it. Run: chmod 600 '{database}'*")
    return f"{database} is sound."


async def _on_discord(report: Report, settings: HostSettings, channel: int | None) -> None:
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        try:
            application = await _log_in(client, settings.token())
        except HostError as error:
            report.fix("Discord", str(error))
            return
        _check(report, "Discord", lambda: _application(application))
        _check(report, "Privacy policy", lambda: _privacy_policy(application))
        if channel is not None:
            await ChannelCheck(client, channel, report).run()


async def _log_in(client: discord.Client, token: str) -> discord.AppInfo:
    """This opens no gateway session, so it takes none of the day's logins."""
    try:
        await asyncio.wait_for(client.login(token), TIMEOUT_SECONDS)
    except discord.LoginFailure as error:
        raise wrong_token() from error
    except UNREACHABLE as error:
        raise HostError(unreachable(error)) from error
    assert client.application is not None
    return client.application


def _application(application: discord.AppInfo) -> str:
    if application.interactions_endpoint_url:
        raise HostError(f"Commands go elsewhere. Clear Interactions Endpoint URL at {PORTAL}.")
    if application.bot_require_code_grant:
        raise HostError(f"Invites will fail. Turn off Requires OAuth2 Code Grant at {PORTAL}.")
    return f"The token is {application.name}'s. Invite it: {invite_link(application.id)}"


def _privacy_policy(application: discord.AppInfo) -> str:
    if not application.privacy_policy_url:
        raise HostError(
            "Discord's terms require one. Publish docs/privacy.md with a way to reach you, and put"
            f" its address in Privacy Policy URL, under General Information at {PORTAL}."
        )
    return application.privacy_policy_url

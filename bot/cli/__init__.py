"""The `gadgeteer` command.

Each command imports what it needs, so that a health check does not load the whole bot.
"""

import argparse
import io
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from bot.runtime.errors import HostError
from bot.runtime.files import OTHERS, sole_use
from bot.runtime.settings import HostSettings
from bot.table.samples import SAMPLES
from db import backup as backups
from db.connection import DatabaseError, migrations, require_sqlite

BACKUP_LABEL = "backup"
FIRST_GAME, NO_GAME = next(iter(SAMPLES)), "none"


def run(settings: HostSettings, *, or_table: bool) -> None:
    if or_table and not settings.discord_token:
        print("DISCORD_TOKEN is not set, so this is the local table and not Discord.")
        table(settings)
        return
    token = settings.token()
    from bot.cli import serve
    from bot.runtime import logs

    logs.start_logging(token)
    if or_table:
        print("DISCORD_TOKEN is set, so this is the bot on Discord.", flush=True)
    serve.run(settings)


def table(settings: HostSettings, *, game: str = FIRST_GAME) -> None:
    if find_spec("simcord") is None:
        raise HostError("The table needs an extra. In the source folder: pip install '.[table]'")
    from bot.runtime.logs import start_logging
    from bot.table import serve

    start_logging(settings.discord_token.get_secret_value())
    serve.main(None if game == NO_GAME else SAMPLES[game])


def doctor(settings: HostSettings, *, channel: int | None) -> None:
    from bot.cli import checks
    from bot.runtime import logs

    logs.start_logging(settings.discord_token.get_secret_value())
    if not checks.doctor(settings, channel):
        sys.exit(1)


def health(settings: HostSettings) -> None:
    from bot.runtime.health import check_health

    print(check_health(settings.database))


def backup(settings: HostSettings, *, target: Path | None, keep: int | None) -> None:
    require_sqlite()
    database = settings.database
    dated = backups.dated(database, BACKUP_LABEL)
    copy = target / dated.name if target and target.is_dir() else target or dated
    backups.backup(database, copy)
    # A damaged copy must not push the sound ones out.
    backups.check(copy, newest=len(migrations()))
    print(f"Backed up {database} to {copy}")
    if keep:
        backups.rotate(database, BACKUP_LABEL, keep=keep)


def restore(settings: HostSettings, *, source: Path) -> None:
    require_sqlite()
    with sole_use(settings.database):
        kept = backups.restore(source, settings.database, newest=len(migrations()))
    print(f"Restored {settings.database} from {source}.")
    if kept:
        print(f"The database that it replaced is now {kept}")


def export(settings: HostSettings, *, channel: int, file: Path) -> None:
    from bot.cli.exporting import export_campaign

    print(export_campaign(settings.database, channel, file))


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("keep at least 1")
    return int(text)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="gadgeteer",
        description="A Discord bot that runs the workshop of a tabletop campaign.",
        epilog="DISCORD_TOKEN and GADGETEER_DATABASE are read from the environment or from .env.",
    )
    choices = top.add_subparsers(required=True, title="commands")
    commands = {}
    for command, purpose in (
        (run, "run the bot on Discord"),
        (table, "try the bot in a browser, with no Discord account"),
        (doctor, "check the set-up"),
        (health, "exit with 0 if the bot is connected, ticking and delivering"),
        (backup, "copy the database, even while the bot runs"),
        (restore, "put a backup in place of the database"),
        (export, "write a campaign's GM export, even if its channel is gone"),
    ):
        commands[command] = choices.add_parser(command.__name__, help=purpose, description=purpose)
        commands[command].set_defaults(command=command)
    commands[run].add_argument(
        "--or-table", action="store_true", help="with no token, serve the local table"
    )
    commands[table].add_argument(
        "--game",
        choices=[*SAMPLES, NO_GAME],
        default=FIRST_GAME,
        help=f"the sample campaign (default: {FIRST_GAME}); {NO_GAME} is an empty table",
    )
    commands[doctor].add_argument(
        "--channel",
        type=int,
        metavar="ID",
        help="also post one of every kind of card in that channel, and then delete them",
    )
    where = commands[backup].add_mutually_exclusive_group()
    where.add_argument(
        "target", nargs="?", type=Path, help="a file or folder (default: backups, by the database)"
    )
    where.add_argument(
        "--keep", type=count, metavar="N", help="delete all but the newest N in the default folder"
    )
    commands[restore].add_argument("source", type=Path, help="the backup")
    commands[export].add_argument(
        "channel", type=int, metavar="CHANNEL_ID", help="the campaign's channel or thread"
    )
    commands[export].add_argument("file", type=Path, metavar="FILE", help="where to write it")
    return top


def main() -> int:
    options = vars(parser().parse_args())
    os.umask(OTHERS)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A pipe on Windows is not UTF-8.
    try:
        options.pop("command")(HostSettings.load(), **options)
    except (HostError, DatabaseError, backups.BackupError, OSError) as error:
        print(error, file=sys.stderr)
        return error.status if isinstance(error, HostError) else 1
    return 0

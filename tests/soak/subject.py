"""The real bot, with a way to kill it inside a commit, and faults to plant for the checker."""

import itertools
import logging
import os
import random
import signal
import sqlite3
import threading

import discord

import bot.cli
from cogs.outbox.boards import BoardWorker
from cogs.shared import operations
from db import campaigns, outbox

PLANT_EVERY = 3
LONGEST_COMMIT_SECONDS = 0.0005


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def die_in_a_commit_when_signalled():
    """After SIGUSR1: between two statements of a transaction, or as its COMMIT runs."""
    armed, connect = threading.Event(), sqlite3.connect
    signal.signal(signal.SIGUSR1, lambda *_: armed.set())

    def traced(*args, **options):
        def trace(statement):
            if not (armed.is_set() and connection.in_transaction):
                return
            if statement.startswith("COMMIT"):
                threading.Timer(random.uniform(0, LONGEST_COMMIT_SECONDS), die).start()
            elif random.random() < 0.1:
                die()

        connection = connect(*args, **options)
        connection.set_trace_callback(trace)
        return connection

    sqlite3.connect = traced


def log_saved_replies():
    """Reading one removes it, and so do ten newer ones, so the file cannot say what was saved."""
    save = outbox.save_reply

    async def logged(database, campaign, reader, body):
        await save(database, campaign, reader, body)
        logging.getLogger(__name__).warning("Saved in %d for %d: %s", campaign, reader, body)

    outbox.save_reply = logged


def plant_loss():
    """Acknowledge some changes of funds without committing them."""
    commit, count = campaigns.commit, itertools.count()

    async def forgetful(database, change):
        if "The GM adds" not in change.entry.events or next(count) % PLANT_EVERY:
            await commit(database, change)

    campaigns.commit = forgetful


def plant_doubling():
    """Send some digests a second time, without their nonce."""
    send, count = discord.abc.Messageable.send, itertools.count()

    async def stuttering(channel, **message):
        if message["embed"].title == "Patrol: day 8" and not next(count) % PLANT_EVERY:
            await send(channel, **message | {"nonce": None})
        return await send(channel, **message)

    discord.abc.Messageable.send = stuttering


def plant_staleness():
    """Commit without asking whether the interaction can still be answered."""

    async def trusting(ask):
        pass

    operations.require_answerable = trusting


def plant_frozen_board():
    """Record a board's edits without making them."""

    async def idle(worker, row, message, drawn):
        return message

    BoardWorker._edit = idle


PLANTS = {
    "loss": plant_loss,
    "doubling": plant_doubling,
    "staleness": plant_staleness,
    "frozen-board": plant_frozen_board,
}


def main():
    die_in_a_commit_when_signalled()
    log_saved_replies()
    for name in os.environ.get("SOAK_PLANTS", "").split():
        PLANTS[name]()
    return bot.cli.main()

"""Copies of a campaign's rows, for work that cannot be timed or set up through Discord."""

import sqlite3
import tempfile
import time
from contextlib import asynccontextmanager, closing
from functools import partial
from pathlib import Path

from bot.campaign import schedule
from bot.dice.randomness import BufferedRandom
from bot.engine.transaction import RandomSources
from bot.store.store import Store
from db.connection import Database
from tests.bench.baseline import GROW_LOG


def copy_campaign(source, campaign, target, ids, tables=("records",)):
    """Give the database at `target` a copy of one campaign under each of `ids`."""
    with closing(sqlite3.connect(target)) as sql, sql:
        sql.execute("ATTACH ? AS source", (str(source),))
        ((log,),) = sql.execute("SELECT id FROM source.logs WHERE campaign = ?", (campaign,))
        # A copy's log gets a negative id, which no real one has.
        copies = [{"copy": id, "id": campaign, "log": log} for id in ids]
        for table in ("campaigns", "logs", *tables):
            names = [row[1] for row in sql.execute(f"PRAGMA table_info({table})")]
            new = {"log": "-:copy", "campaign": ":copy"}
            new |= {"campaigns": {"id": ":copy"}, "logs": {"id": "-:copy"}}.get(table, {})
            where = {"log": "log = :log", "campaign": "campaign = :id"}.get(names[0])
            where = where or ("id = :log" if table == "logs" else "id = :id")
            columns = ", ".join(new.get(name, name) for name in names)
            sql.executemany(
                f"INSERT INTO main.{table} SELECT {columns} FROM source.{table} WHERE {where}",
                copies,
            )


@asynccontextmanager
async def store_with(shop, copies):
    """A store in this process that holds copies of the shop's campaign and its history."""
    id, rng = shop.channel.id, BufferedRandom()
    with tempfile.TemporaryDirectory(dir=shop.process.folder) as folder:
        path = Path(folder, "copy.db")
        await (await Database.open(path, {})).close()
        copy_campaign(
            shop.process.database, id, path, range(id, id + copies), ("records", "ledger", "undo")
        )
        store = await Store.open(path, RandomSources(open=rng, secret=rng))
        try:
            with closing(sqlite3.connect(path)) as sql:
                sql.executescript(GROW_LOG)
            yield store
        finally:
            await store.close()


async def tick_seconds(shop, count):
    """How long the campaign's next tick takes to resolve and commit, once it is loaded."""
    times = []
    async with store_with(shop, count) as store:
        for id in store.known:
            due = (await store.campaign(id)).schedule.next_tick
            start = time.perf_counter()
            await store.act(id, partial(schedule.tick, in_use=True), key="tick", at=due)
            times.append(time.perf_counter() - start)
    return times

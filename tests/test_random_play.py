"""Whatever people do, undo restores the state, the file matches memory, and the funds add up."""

import os
from dataclasses import replace

import pytest

from bot.engine.approval import Proposal
from bot.engine.records import Record
from bot.engine.state import CampaignState
from db import ledger
from tests.harness import open_table
from tests.random_play import Crowd
from tests.stored import load_entry

SEEDS = range(int(os.environ.get("GADGETEER_SEEDS", "3")))
MOVES = 250


async def snapshot(table):
    """The undoable state as the file has it. An undone proposal gets a new version by design."""
    store, id = table.bot.store, table.channel.id
    cached = (await store.campaign(id)).all(Record)
    store.evict(id)
    stored = (await store.campaign(id)).all(Record)
    assert stored == cached
    # Undo never gives a GM's place back.
    stored = [replace(r, gms=()) if isinstance(r, CampaignState) else r for r in stored]
    return [replace(r, version=0) if isinstance(r, Proposal) else r for r in stored if r.undoable]


async def last_change(table):
    found = await ledger.last_change(table.bot.store.database, table.channel.id)
    return found and found[0].seq


@pytest.mark.parametrize("seed", SEEDS)
async def test_random_play(tmp_path, seed):
    async with open_table(tmp_path, seed=seed, secret_seed=seed + 1000) as table:
        crowd, undone = Crowd(table, seed), 0
        await crowd.sit_down()
        for _ in range(MOVES):
            before, seq = await snapshot(table), await last_change(table)
            await crowd.move()
            if await last_change(table) == seq:
                assert await snapshot(table) == before
            elif crowd.rng.random() < 0.25:
                campaign = await table.bot.store.campaign(table.channel.id)
                gm = table.gm if campaign.is_gm(table.gm.id) else table.ann
                await gm.click(await gm.run("gm undo"), "Undo")
                assert await snapshot(table) == before
                undone += 1
        assert undone

        store, id = table.bot.store, table.channel.id
        entries = [load_entry(row) for row in await ledger.latest(store.database, id, limit=9999)]
        assert (await store.campaign(id)).state.funds == sum(entry.money for entry in entries)
        numbers = [entry.number for entry in reversed(entries) if entry.number]
        assert numbers == list(range(1, len(numbers) + 1))

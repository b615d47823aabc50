"""Whatever people have done, export and import give a campaign that plays on identically."""

from dataclasses import replace

import pytest

from bot.engine.approval import Proposal
from bot.engine.records import Record
from db import ledger
from tests.cogs.exports import exported
from tests.harness import open_table
from tests.random_play import Crowd
from tests.stored import load_entry
from tests.test_random_play import SEEDS

ROUNDS, MOVES = 3, 50


async def state(table, channel):
    """An imported proposal gets a new card, and the ids of later things shift with that."""
    campaign = await table.bot.store.campaign(channel.id)
    records = [r for r in campaign.all(Record) if r.undoable and r.kind != "gm channel"]
    return [replace(r, version=0) if isinstance(r, Proposal) else r for r in records]


async def log(table, channel):
    found = await ledger.latest(table.bot.store.database, channel.id, limit=9999)
    return [load_entry(row) for row in found]


async def play_on(table, gm, channel, seed):
    table.dice.seed(seed)
    table.secret_dice.seed(seed + 1)
    before = len(await log(table, channel))
    await gm.run("time advance", channel, by="3 weeks")
    entries = (await log(table, channel))[::-1][before:]
    return [[event._replace(about=()) for event in entry.events] for entry in entries]


@pytest.mark.parametrize("seed", SEEDS)
async def test_an_imported_campaign_plays_on_identically(tmp_path, seed):
    async with open_table(tmp_path, seed=seed, secret_seed=seed + 1000) as table:
        crowd, here = Crowd(table, seed + 500), table.channel
        await crowd.sit_down()
        for round in range(ROUNDS):
            for _ in range(MOVES):
                await crowd.move()
            if round:
                await crowd.forget_bob()
            gm = await crowd.gm()
            there = table.new_channel(f"copy-{round}")
            assert "Imported" in await gm.run("campaign import", there, file=await exported(gm))
            assert await state(table, there) == await state(table, here)
            assert (await log(table, there))[1:] == await log(table, here)
            assert await play_on(table, gm, there, round) == await play_on(table, gm, here, round)
            assert await exported(table.bob)
            await table.tick()

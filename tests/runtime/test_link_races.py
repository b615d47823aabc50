"""Two claims on one channel at the same moment."""

import asyncio

import pytest

from tests.loopback.table import Table

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_two_campaigns_that_link_one_channel_at_once_do_not_share_it(live):
    first = await Table(live).start()
    second, dice = (live.channel(guild=first.channel.guild) for _ in range(2))
    tables = first, await Table(live, second).start()
    await asyncio.gather(*(table.gm.slash("campaign link", channel=dice) for table in tables))
    assert sorted([f"<#{dice.id}>" in await table.status() for table in tables]) == [False, True]

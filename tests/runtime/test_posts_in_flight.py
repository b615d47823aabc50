"""A post that Discord is slow to take, while the place where it belongs changes."""

import math

import pytest

from tests.loopback.table import Table
from tests.runtime.test_access import choose, secrets_in, with_gm_channel

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.mark.parametrize("text", ["day 8", "Spy-ray"])
@pytest.mark.parametrize("accepted", [True, False])
async def test_a_post_in_flight_during_a_move_is_live_in_one_channel(live, text, accepted):
    table = await Table(live).start()
    await table.board()
    annex = Table(live, live.channel("annex", guild=table.channel.guild))
    slow = live.fail("send", channel=table.channel, stall=1.5, accepted=accepted)
    await (table.advance() if text == "day 8" else table.propose())
    await live.until(lambda: slow.struck)
    live.nonces.clear()  # Or Discord itself might hide a second sending.
    await table.gm.user.at(annex.channel).slash("campaign move", campaign=str(table.channel.id))
    await table.post("has moved")
    if text == "day 8":
        assert len(table.posts(text) + annex.posts(text)) == 1
    else:
        await annex.post("Proposed by")
        (closed,) = table.posts("Its new card is in")
        assert not closed.controls
        assert [post for post in table.posts(text) if post is not closed] == []


@pytest.mark.parametrize("change", ["opened", "replaced"])
async def test_a_secret_that_waits_to_be_sent_again_is_checked_again(live, change):
    table, den = await with_gm_channel(live)
    # discord.py tries again by itself, without asking who can read it now.
    outage = live.fail("send", channel=den, status=502, times=math.inf)
    await table.gm.slash("character add", name="Helmuth", hidden=True)
    await live.until(lambda: outage.struck)
    if change == "opened":
        den.hide()
        await table.answer("todo", "not being copied")
        outage.clear()
    else:
        await choose(table, live.channel("new den"))
        outage.clear()
        # Another campaign's post there comes after the secret, and so shows that it is settled.
        await choose(await Table(live).start(), den)
        await live.until(lambda: len(den.posts) > 1)
    assert secrets_in(den) == 0

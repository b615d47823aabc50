"""A table where nobody plays is warned, and then paused."""

import pytest

from bot.common.quantities import WEEK
from bot.games.lensman.project import Project
from tests.cogs.workshop import approved, seat_kim


async def campaign(table):
    return await table.bot.store.campaign(table.channel.id)


async def in_trials(table):
    """Trials never end by themselves. The table's use of this week is behind it."""
    await seat_kim(table, skills="Physics 20, Engineering 16, Mechanic 15", funds="0")
    await approved(table, parts_cost="100")
    await table.gm.run("gm set", thing="Spy-ray", figure="step", to="testing")
    await table.ann.run("invent next", project="Spy-ray")
    table.secret_dice.load_totals(*[10] * 30)


async def at_rest(table):
    await table.start(funds="0")


async def silence(table, ticks):
    """The buttons about the tick that each tick posts."""
    offered = []
    for _ in range(ticks):
        before = len(table.posts())
        await table.tick()
        labels = [label for post in table.posts()[before:] for label in post.buttons]
        offered.append([label for label in labels if label in ("Keep going", "Resume")])
    return offered


@pytest.mark.parametrize(("opening", "ticks"), [(at_rest, 4), (in_trials, 12)])
async def test_silence_is_warned_then_paused_and_costs_no_more(table, opening, ticks):
    await opening(table)
    await table.gm.run("campaign income", upkeep="10k")
    await table.tick()  # The week in which it was set up was not silent.

    assert await silence(table, ticks + 3) == [
        *[[]] * (ticks - 2),
        ["Keep going"],
        ["Resume"],
        *[[]] * 3,
    ]
    state = await campaign(table)
    assert state.schedule.next_tick is None
    assert (state.now, state.state.funds) == ((ticks + 1) * WEEK, -10_000)
    assert all(project.trials for project in state.all(Project))


async def test_silence_spends_no_more_than_the_funds(table):
    await seat_kim(table, funds="2,500")
    await table.gm.run("campaign income", upkeep="1,000")
    await approved(table, retail_price="1m", terms="Daily wages: 10")
    await table.ann.run("invent next", project="Spy-ray")
    left = []
    for _ in range(4):
        await table.tick()
        left.append(table.db.funds)
    assert left == [2_500 - 10 - 1_070, 350, 0, 0]
    await table.gm.run("time advance", by="1 week")
    assert table.db.funds == -1_070


async def test_any_player_keeps_it_going_and_only_a_gm_resumes(table):
    await at_rest(table)
    await silence(table, 4)
    warning = table.last_post
    await table.restart()
    assert not (await table.bob.click(warning, "Keep going")).private
    assert (await table.ann.click(warning, "Keep going")).private
    assert await silence(table, 5) == [[], [], [], ["Keep going"], ["Resume"]]

    paused = table.last_post
    assert "A GM can resume it" in await table.bob.click(warning, "Keep going")
    await table.bob.click(paused, "Resume")
    assert (await campaign(table)).schedule.next_tick is None
    await table.gm.click(paused, "Resume")
    assert await silence(table, 5) == [[], [], [], ["Keep going"], ["Resume"]]


async def test_secret_play_neither_delays_nor_hastens_the_pause(table):
    await at_rest(table)
    await silence(table, 3)
    await table.gm.run("character add", name="Helmuth", skills="Physics 20", hidden=True)
    assert await silence(table, 2) == [["Keep going"], ["Resume"]]

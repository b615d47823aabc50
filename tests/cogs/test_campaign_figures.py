"""What /gm set offers for the campaign itself."""

from bot.campaign.overrides import editors
from tests.cogs.test_play_by_post import stopped


async def test_the_bookkeeping_of_a_stopped_clock_is_no_figure(table):
    await stopped(table, wait_hours=24)
    wait = table.db.campaign.schedule.stop
    assert not {"hours", "reminders"} & editors(table.db.campaign, None).keys()
    await table.gm.run("gm set", thing="the campaign", figure="hours", to="5")
    assert table.db.campaign.schedule.stop == wait

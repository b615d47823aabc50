"""What has been worked out from records never outlives a change to them."""

from bot.campaign.overrides import editors
from bot.campaign.rehearsals import rehearsal
from bot.common.quantities import DAY
from bot.engine.fields import unchecked
from bot.engine.work import Job, due_date
from bot.games.gurps.characters import Stats
from tests.cogs.test_timeline import combination
from tests.cogs.workshop import seat_kim


def test_an_unchecked_copy_works_out_its_own_properties():
    before = Stats(iq=10)
    assert before.attributes["Will"] == 10
    assert unchecked(before, iq=14).attributes["Will"] == 14


async def test_a_due_date_follows_a_transaction_and_leaves_its_campaign_alone(table):
    await seat_kim(table)
    await combination(table, "Probe", 16)
    campaign = table.db.campaign
    tx = rehearsal(campaign, table.gm.id)

    def due(view):
        return due_date(view, view.find(Job, "Probe"))

    assert due(campaign.public) == due(tx.public) == 2 * DAY
    editors(tx, tx.find(Job, "Probe"))["hours left"].set(tx, "40")
    assert (due(campaign.public), due(tx.public), due(tx)) == (2 * DAY, 5 * DAY, 5 * DAY)

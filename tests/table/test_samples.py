"""The sample campaigns. A new game, or a new kind of card, fails here until one has it."""

from bot.common.errors import Refusal
from bot.engine.approval import Proposal
from bot.engine.work import Job
from bot.games.catalog import CATALOG
from bot.table.samples import SAMPLES
from bot.table.setting_up import set_table
from cogs.samples import sample_cards


async def test_each_game_has_a_sample_with_work_under_way_and_a_proposal(table, monkeypatch):
    refusals, games = [], set()
    monkeypatch.setattr(Refusal, "__str__", lambda self: refusals.append(self.args) or "Refused")
    for sample in SAMPLES.values():
        channel, (gm, *_) = await set_table(table.env, table.bot, sample)
        campaign = await table.bot.store.campaign(channel.id)
        assert not refusals
        assert any(job.work for job in campaign.all(Job))
        assert len(campaign.all(Proposal)) == 1
        await gm.react(next(m for m in channel.history() if m.reactions), "✅")
        assert not (await table.bot.store.campaign(channel.id)).all(Proposal)
        games.add(campaign.settings.game)
    assert games == set(CATALOG.systems)


async def test_the_samples_have_every_kind_of_card_that_a_game_declares(tmp_path):
    cards = await sample_cards(tmp_path / "samples.db")
    declared = {
        kind if issubclass(record, Proposal) else f"panel of a {kind}"
        for kind, record in CATALOG.kinds.items()
        for game in CATALOG.games
        for panel in game.panels
        if panel.card and issubclass(record, panel.kind)
    }
    assert declared - cards.keys() == set()

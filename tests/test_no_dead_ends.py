"""Whatever people do, unfinished things lead somewhere, and the buttons that are offered work."""

import os

import pytest

from bot.campaign.bans import is_banned
from bot.campaign.digest import waiting
from bot.common.errors import Refusal
from bot.engine.approval import Proposal
from bot.engine.consent import Request
from bot.engine.records import Record
from bot.engine.work import Job, Work, due_date
from bot.games.combining.combination import Combination, CombinationStage
from bot.games.dc_heroes import DC_HEROES, wealth
from bot.games.dc_heroes.gadget import Gadget, GadgetStage, on_bench_of
from bot.games.devices.device import Device
from bot.games.inventing_4e.invention import Invention
from bot.games.lensman.plans import missing_parts
from bot.games.lensman.project import Project, Step
from cogs.shared.rendering import custom_id
from tests.cogs.workshop import approved, seat_kim
from tests.harness import open_table
from tests.random_play import Crowd

SEEDS = range(int(os.environ.get("GADGETEER_SEEDS", "2")))
MOVES = 150


def unfinished(record):
    match record:
        case Proposal() | Request(confirming=False) | Job(work=Work()):
            return True
        case Project():
            return record.step not in (Step.PRODUCTION, Step.ABANDONED)
        case Invention():
            return not (record.in_production or record.abandoned)
        case Combination():
            return record.stage is not CombinationStage.CATALOGUED
        case Gadget():
            return not record.shelved and (record.stage is not GadgetStage.READY or record.damaged)
        case Device():
            return record.fault is not None and not (record.fault.cause or record.idle)
    return False


def waits_on(view, record):
    """The other things that must move first, each of which must itself lead somewhere."""
    match record:
        case Project(step=Step.PROTOTYPE):
            return missing_parts(view, record)
        case Gadget(task=None):
            benches = (on_bench_of(view, person) for person in record.people(view))
            spent = view.all(wealth.SpentCheck) if record.awaits_wealth_check else []
            return [*filter(None, benches), *spent, record.people(view)[0]]
    return []


def leads_somewhere(view, record):
    if waiting(view, [record]):
        return True
    if isinstance(record, Job) and record.work:
        return due_date(view, record) is not None
    if isinstance(record, Device) and (record.fault.next_try or 0) > view.now:
        return True  # Its tender is asked again then.
    return record.due is not None or any(leads_somewhere(view, r) for r in waits_on(view, record))


class Presser:
    """Presses a button as soon as it is offered, as whoever it is offered to."""

    def __init__(self, crowd, monkeypatch):
        self.crowd, self.table, self.refusals = crowd, crowd.table, []
        router = self.table.bot.extensions["cogs.router"]
        explain = router.explain

        async def noting(interaction, error):
            if isinstance(error, Refusal):
                self.refusals.append(str(error))
            await explain(interaction, error)

        monkeypatch.setattr(router, "explain", noting)

    async def campaign(self):
        return await self.table.bot.store.campaign(self.table.channel.id)

    async def owners(self, seat, card, label):
        """Whose decision it is. A button that is part of none is for anyone who can see it."""
        table, campaign = self.table, await self.campaign()
        seats = [seat] if card.stored[0].is_ephemeral else [table.ann, table.bob, table.gm]
        seats = [each for each in seats if not is_banned(campaign, each.id)]
        gms = [each for each in seats if campaign.is_gm(each.id)]
        for decision in waiting(campaign):
            if card.button(label)[1] in (custom_id(b.verb, b.args) for b in decision.buttons):
                theirs = [each for each in seats if each.id == decision.who]
                return gms[:1] if "(GM)" in label or not decision.who else theirs
        return seats

    async def press_one(self, seat, cards):
        offered = [(card, label) for card in cards for label in card.buttons]
        if not offered:
            return
        card, label = self.crowd.rng.choice(offered)
        shown, refused = repr(card), None
        for owner in await self.owners(seat, card, label):
            self.refusals.clear()
            reply = await owner.click(card, label)
            if not (refused := list(self.refusals)):
                self.crowd.shown.append((owner, reply))
                return
        assert not refused, f"{label!r} was refused: {refused}. It was on {shown}"


@pytest.mark.parametrize("seed", SEEDS)
async def test_there_are_no_dead_ends(tmp_path, monkeypatch, seed):
    async with open_table(tmp_path, seed=seed, secret_seed=seed + 1000) as table:
        crowd = Crowd(table, seed)
        presser = Presser(crowd, monkeypatch)
        await crowd.sit_down()
        await crowd.start_every_game()
        for _ in range(MOVES):
            posts, replies = len(table.posts()), len(crowd.shown)
            await (crowd.upset() if crowd.rng.random() < 0.3 else crowd.move())
            campaign = await presser.campaign()
            for record in filter(unfinished, campaign.all(Record)):
                assert leads_somewhere(campaign, record), f"A dead end: {record}"

            seat, cards = None, table.posts()[posts:][-1:]
            if crowd.rng.random() < 0.4:
                seat = crowd.rng.choice([table.ann, table.bob, table.gm])
                cards = [await seat.run("todo")]
            elif len(crowd.shown) > replies and not cards:
                seat, reply = crowd.shown[-1]
                cards = [reply]
            await presser.press_one(seat, cards)


async def test_a_button_that_is_refused_is_noticed(table, monkeypatch):
    await seat_kim(table)
    await approved(table, terms="Research cost: 100")
    stale = table.last_post
    await table.ann.click(stale, "Pay")
    with pytest.raises(AssertionError, match="was refused"):
        await Presser(Crowd(table, 0), monkeypatch).press_one(None, [stale])


async def test_someone_elses_gadget_offers_no_button_that_would_be_refused(table):
    await table.start(game=DC_HEROES)
    await table.bob.run("character add", name="Zed", gadgetry=10, wealth=12, hero_points=200)
    design = "Arm {Body: 3, //Str: 5//, //Dex: 4//}"
    await table.gm.run("gadget add", design=design, taken_away=True, recipient="Zed")
    refused = await table.ann.run("gadget use", gadget="Arm")
    assert "Only Zed's player" in refused
    assert not refused.buttons
    assert len((await table.bob.run("gadget use", gadget="Arm")).buttons) == 2

    await table.bob.run("gadget copy", gadget="Arm")
    table.dice.load(10, 9)
    await table.bob.run("gadget parts", gadget="Arm 2")
    odds = await table.ann.run("gadget build", gadget="Arm 2")
    assert "Zed would roll" in odds
    assert "Only Zed's player" in odds
    assert not odds.buttons
    for seat in (table.bob, table.gm):
        assert "Time -2" in (await seat.run("gadget build", gadget="Arm 2")).buttons

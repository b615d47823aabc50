"""A DC Heroes table gets what its cards said, and what its GM ruled."""

from dataclasses import replace

import pytest

from bot.common.quantities import DAY, HOUR, MINUTE, WEEK
from bot.engine.decrees import Decree
from bot.games.dc_heroes.gadget import Gadget, GadgetStage, PendingRoll
from bot.games.dc_heroes.rules.construction import Effort, attempt, duration
from tests.cogs.consent import confirmed
from tests.cogs.heroes import ARM, seat_heroes, with_parts
from tests.cogs.workshop import advance


async def gm_sets(table, figure, to, thing="Arm"):
    return await table.gm.run("gm set", thing=thing, figure=figure, to=str(to))


async def built(table):
    """Booster's Arm, with 11 HP to pay."""
    await with_parts(table, recipient="Booster")
    await gm_sets(table, "Body APs", 3)
    await gm_sets(table, "Str APs", 5)


async def paid_for(table):
    await built(table)
    await table.bob.run("gadget pay", gadget="Arm")


async def approved(table):
    await seat_heroes(table)
    await table.ann.run("gadget propose", design=ARM, taken_away=True)
    await table.gm.react(table.last_post, "✅")


async def test_aps_above_the_design_raise_it_and_outlast_a_repair(table):
    await paid_for(table)
    await gm_sets(table, "Str APs", 7)
    assert "Str 7: installed" in await table.bob.run("gadget show", gadget="Arm")
    assert "AV/EV 7/7" in await table.bob.run("gadget use", gadget="Arm", ov=3, rolled="6+5")
    await table.bob.run("gadget use", gadget="Arm", rolled="1+2")
    await table.ann.run("gadget repair", gadget="Arm", rolled="10+10 10+9")
    await advance(table, "1 day")
    assert table.db.gadget("Arm").fitted == {"Body": 3, "Str": 7}


async def test_the_card_the_next_roll_and_an_export_agree_on_each_figure(table):
    await paid_for(table)
    for figure, to, shown in (
        ("Str design APs", 4, "Str 4: installed"),
        ("Body design APs", 6, "Parts OV/RV 7"),
        ("R#", 9, "R# 9"),
        ("Ammo", 6, "Ammo: 6"),
        ("parts difficulty", 2, "Parts OV/RV 2"),
        ("taken away", "no", "Cannot be Taken Away"),
        ("genius required", "yes", "takes Genius"),
        ("copy cost", 30, "A copy costs 30 HP"),
        ("fees", 4, "4 in fees"),
        ("paid", 15, "15 paid"),
        ("distraction", 2, "2 APs of time"),
        ("quirks", "It hums", "It hums"),
    ):
        await gm_sets(table, figure, to)
        assert shown in await table.bob.run("gadget show", gadget="Arm")
    arm = table.db.gadget("Arm")
    for figure, to in (("R#", 4), ("Str design APs", 0), ("Str APs", 61), ("Ammo", 0)):
        assert (await gm_sets(table, figure, to)).private
    assert table.db.gadget("Arm") == arm

    ((name, data),) = (await table.gm.run("campaign export")).files.items()
    annex = table.new_channel("annex")
    await table.gm.run("campaign import", channel=annex, file=(name, data))
    assert table.db.of(annex).gadget("Arm") == arm
    assert "AV/EV 4/4" in await table.bob.run("gadget use", gadget="Arm", ov=3, rolled="6+5")
    assert table.db.rolls == [(11, 9)]
    await gm_sets(table, "Str APs", 0)
    repair = await table.ann.run("gadget repair", gadget="Arm")
    assert "OV/RV 4/4" in repair
    assert "a failure takes 4 weeks" in repair


async def test_a_gm_sets_a_proposals_figures_and_its_price_is_the_headline(table):
    await seat_heroes(table)
    await table.ann.run("gadget propose", design=ARM, taken_away=True)
    await gm_sets(table, "R#", 0)
    assert "16 Hero Points" in table.last_post
    await gm_sets(table, "Str APs", 6)  # (18 + 66) ÷ 4
    await gm_sets(table, "hero points", 5)
    assert "Price\n5 Hero Points" in table.last_post
    assert "21 Hero Points" not in table.last_post
    await table.gm.react(table.last_post, "✅")
    await table.ann.run("gadget copy", gadget="Arm")
    assert [gadget.cost for gadget in table.db.all(Gadget)] == [5, 21]


async def test_a_one_off_figure_stays_with_its_gadget(table):
    await paid_for(table)
    assert "which is 8 more than is now due" in await gm_sets(table, "cost", 3)
    await gm_sets(table, "parts difficulty", 1)
    assert "11 HP" in await table.ann.run("gadget copy", gadget="Arm")
    copy = table.db.gadget("Arm 2")
    assert (copy.cost, copy.parts_difficulty, table.db.hero("Booster").hero_points) == (11, 6, 29)

    await gm_sets(table, "cost", 50, "Arm 2")
    for seat, name in ((table.bob, "Arm"), (table.ann, "Arm 2")):
        await confirmed(seat, "gadget scrap", gadget=name)
        await table.ann.run("gadget copy", gadget=name)
    await gm_sets(table, "copy cost", 7)
    await table.ann.run("gadget copy", gadget="Arm")
    assert [gadget.cost for gadget in table.db.all(Gadget)] == [11, 50, 7]


async def test_a_gm_who_presses_pay_charges_the_player(table):
    await built(table)
    bill = table.last_post
    await table.gm.run("character add", name="Max", hero_points=99)
    await table.gm.click(bill, "Pay 11 HP")
    assert [table.db.hero(name).hero_points for name in ("Booster", "Max")] == [29, 99]
    assert table.db.gadget("Arm").stage is GadgetStage.READY


async def test_doubles_rolled_by_hand_can_be_rolled_on(table):
    await with_parts(table)
    started = await table.ann.run("gadget build", gadget="Arm", rolled="2+2")
    assert "Only Ted's player" in await table.bob.click(started, "again")
    await table.restart()
    table.dice.load(3, 3, 5, 4)
    again = await table.ann.click(started, "again")
    assert "already" in await table.ann.click(started, "again")
    assert (await table.ann.click(again, "again")).buttons == []
    assert [pending.roll.total for pending in table.db.all(PendingRoll)] == [19]
    await advance(table, "1 hour")
    assert table.db.gadget("Arm").fitted == {"Body": 3}


async def test_no_work_is_offered_to_a_builder_who_is_away(table):
    ann = table.ann
    await with_parts(table)
    await ann.run("gadget build", gadget="Arm", rolled="1+2")
    failed = await advance(table, "1 week")
    await ann.run("character away", name="Ted", **{"for": "3 days"})
    for reply in (
        await ann.run("gadget show", gadget="Arm"),
        await ann.run("gadget build", gadget="Arm"),
        await ann.run("todo"),
    ):
        assert reply.buttons == []
    assert "cannot build" in await ann.click(failed, "Retry Body")
    assert table.db.gadget("Arm").task is None

    await ann.click(await advance(table, "3 days"), "Retry Body")
    assert not table.db.gadget("Arm").stalled
    await ann.run("character away", name="Ted", **{"for": "2 days"})
    assert "result by day 20" in await ann.run("gadget show", gadget="Arm")


async def test_no_button_asks_for_what_its_owner_lacks(table):
    await approved(table)
    await gm_sets(table, "wealth", "none", "Ted")
    assert (await table.ann.run("todo")).buttons == ["Open Arm"]
    await gm_sets(table, "Body APs", 3)
    await gm_sets(table, "Str APs", 5)
    assert table.db.waits_for("Arm") == [table.ann.id]
    assert (await table.ann.run("todo")).buttons == ["Open Arm"]  # Ted has 10 of the 11 HP.


def test_times_follow_the_chart_and_earlier_work_keeps_its_own():
    chart = {0: 4, 3: 32, 4: MINUTE, 9: 32 * MINUTE, 10: HOUR, 14: 16 * HOUR, 15: DAY}
    chart |= {16: 2 * DAY, 17: 5 * DAY, 18: WEEK, 20: 4 * WEEK}
    assert {aps: duration(aps) for aps in chart} == chart
    assert replace(attempt(8, 8, Effort()), charted=False).takes(3) == 21 * HOUR


@pytest.mark.parametrize("subject", ["Arm", "Ted"])
async def test_a_decree_on_the_gadget_or_its_builder_covers_each_roll(table, subject):
    async def ruled(outcome, command):
        await table.gm.run("gm decree", thing=subject, outcome=outcome)
        table.dice.load(10, 9)
        reply = await table.ann.run(command, gadget="Arm")
        if "Install Body" in reply.buttons:
            await table.ann.click(reply, "Install Body")
        assert table.db.all(Decree) == []
        return reply

    await approved(table)
    await ruled("failure", "gadget parts")
    assert not table.db.gadget("Arm").parts_bought
    await gm_sets(table, "parts bought", "yes")
    await ruled("critical success", "gadget build")
    assert [pending.roll.total for pending in table.db.all(PendingRoll)] == [19]
    for figure, to in (("Body APs", 3), ("Str APs", 5), ("cost", 0), ("R#", 0)):
        await gm_sets(table, figure, to)
    for outcome in ("failure", "critical failure"):
        assert "always fails" in await ruled(outcome, "gadget use")
    await gm_sets(table, "R#", 2)
    await table.gm.run("gm decree", thing=subject, outcome="critical failure")
    assert "It works" not in await table.ann.run("gadget use", gadget="Arm", ov=1)
    assert table.db.gadget("Arm").fitted["Str"] == 0


async def test_an_event_is_logged_under_everything_that_it_names(table):
    await with_parts(table, recipient="Booster")
    await table.ann.run("gadget build", gadget="Arm", hp_on_av=2, rolled="10+9")
    await advance(table, "1 day")
    await table.ann.run("gadget build", gadget="Arm", rolled="10+9")
    await advance(table, "1 day")
    await table.bob.run("gadget pay", gadget="Arm")
    assert "spends 11 HP" in await table.ann.run("log", about="Arm")
    assert "spends 11 HP" in await table.ann.run("log", about="Booster")
    await table.bob.run("gadget use", gadget="Arm", ov=3)
    await table.ann.run("gadget copy", gadget="Arm", name="Leg", recipient="Booster")
    ids = {name: table.db.gadget(name).id for name in ("Arm", "Leg")}
    ids |= {name: table.db.character(name).id for name in ("Ted", "Booster")}
    for event in table.db.log:
        assert {id for name, id in ids.items() if name in event.sentence} <= set(event.about)

"""The picture of the work ahead."""

from bot.campaign.timeline import load
from bot.common.quantities import DAY
from bot.engine.work import spans_ahead
from tests.cogs.workshop import approved, seat_kim


def alt_of(reply):
    (picture,) = reply.stored[0].attachments
    return picture["description"]


async def combination(table, name, hours):
    options = {"kind": "hasty", "parts": "Stick; Eye", "hours": float(hours)}
    await table.ann.run("combine propose", name=name, **options)
    await table.gm.react(table.last_post, "✅")


async def test_it_allows_for_an_absence_and_for_shared_hours(table):
    await seat_kim(table)
    await combination(table, "Probe", 12)
    await table.ann.run("combine assign", combination="Probe", hours=6)
    await combination(table, "Rig", 10)
    await table.ann.run("combine assign", combination="Rig", hours=2)
    await table.ann.run("character away", name="Kim", for_="3 days")

    spans = spans_ahead(table.db.campaign.public)
    # After three days, Probe takes 12 ÷ 6 days and Rig 10 ÷ 2.
    assert load(table.db.character(), spans) == [(3 * DAY, 5 * DAY, 8), (5 * DAY, 8 * DAY, 2)]
    shown = await table.bob.run("timeline")
    assert shown.files["chart.png"].startswith(b"\x89PNG")
    assert "to day 6" in shown
    assert "to day 9" in shown
    assert "Kim: away to day 4, then 8 hours a day from day 4 to day 6" in alt_of(shown)


async def test_steps_that_nobody_has_ordered_follow_in_the_hours_left_free(table):
    await seat_kim(table, tech_stage=4)
    await combination(table, "Probe", 16)
    await approved(table, parts_cost="100")
    # After Probe's 2 days come 21, 300 and 50 man-hours, at 8 a day.
    steps = "theory to about day 5, then blueprints to about day 43, then prototype to about day 49"
    assert f"waiting, then {steps}" in alt_of(await table.ann.run("timeline"))
    await table.ann.run("invent next", project="Spy-ray", rolled="21")
    steps = "theory to day 5, then blueprints to day 43, then prototype to about day 49"
    assert steps in await table.ann.run("timeline")


async def test_work_that_waits_or_has_stalled_is_given_no_date(table):
    await seat_kim(table)
    assert not (await table.ann.run("timeline")).files
    await approved(table, r"$\frac{$ ray")
    await combination(table, "Probe", 12)
    await table.ann.run("character away", name="Kim")
    alt = alt_of(await table.ann.run("timeline"))
    assert "waiting" in alt
    assert "stalled" in alt
    assert "Kim: away." in alt

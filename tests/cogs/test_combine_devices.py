"""The campaign's devices as parts of a combination."""

from bot.games.devices.device import Device
from tests.cogs.spreadsheets import load, preview, typed
from tests.cogs.workshop import advance, seat_kim

PAID = "Combination,Kind,Parts,Builder,Tasks,Paid for\n{},hasty,Pump; Tape,Kim,Mechanic,yes\n"


async def test_a_device_with_a_keeper_a_tender_and_a_relief_on_duty_can_be_a_part(table):
    await seat_kim(table)
    for name in ("Val", "Mac"):
        await table.bob.run("character add", name=name, skills="Mechanic 10")
    await load(table.gm, typed("System,Rel.,Keeper,Tender,Relief\nPump,12,Kim,Val,Mac\n"))
    await table.gm.run("character away", name="Val", **{"for": "2 days"})
    await table.ann.run("combine propose", name="Rig", kind="hasty", parts="Pump; Tape")
    table.secret_dice.load_totals(10)
    await table.gm.react(table.last_post, "✅")
    assert table.db.names(Device) == ["Rig"]


async def test_a_combination_loaded_as_paid_for_holds_its_devices_and_uses_them_up(table):
    await seat_kim(table)
    await table.gm.run("device add", name="Pump", reliability=12, rate="weekly")
    await load(table.gm, typed(PAID.format("Rig")))
    assert table.db.device().benched
    assert "Apply" not in (await preview(table.gm, typed(PAID.format("Twin")))).buttons
    table.secret_dice.load_totals(10)
    await table.ann.run("combine next", combination="Rig")
    assert table.db.names(Device) == ["Rig"]


async def test_a_digest_does_not_list_a_part_on_the_bench_as_broken(table):
    await seat_kim(table)
    await table.gm.run("device add", name="Pump", reliability=12, rate="weekly")
    await table.ann.run("combine propose", name="Rig", kind="hasty", parts="Pump; Tape", hours=100)
    await table.gm.react(table.last_post, "✅")
    digest = await advance(table, "1 week")
    assert "Rig" in digest
    assert "🔴" not in digest


async def test_many_power_lines_leave_room_for_the_notes_of_its_parts(table):
    await seat_kim(table)
    await load(table.gm, typed("System,Rel.,Keeper,Notes\nPump,12,Kim,Leaks\n"))
    guns = "; ".join(f"Gun {n}, A/5 shots, B/9 shots, C/20 shots" for n in "abcdefghijklmn")
    await table.ann.run("combine propose", name="Rig", kind="hasty", parts=f"Pump; {guns}")
    table.secret_dice.load_totals(10)
    await table.gm.react(table.last_post, "✅")
    notes = table.db.device("Rig").notes
    assert "Leaks" in notes
    assert " ".join(notes).count("keeps its") == 42

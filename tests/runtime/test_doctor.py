"""`gadgeteer doctor --channel`, as a real process on the loopback Discord."""

import math
import re
import signal

import pytest
from discord import ChannelType, MessageFlags

from bot.engine.approval import REACTIONS
from tests.loopback import BotProcess
from tests.loopback.table import Table


@pytest.fixture
def channel(discord):
    return discord.channel("workshop")


@pytest.fixture
async def doctor(discord, channel, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    args = ("doctor", "--channel", str(channel.id))
    doctor = BotProcess(discord, tmp_path, args=args, env={"TMPDIR": str(scratch)})
    yield doctor
    await doctor.kill()
    assert not list(scratch.iterdir())
    assert "Traceback" not in doctor.log


def fixes(doctor):
    return dict(re.findall(r"^FIX +(.*?): (.*)", doctor.log, re.M))


async def test_beside_a_running_bot_it_tries_everything_and_leaves_nothing(
    discord, channel, bot, doctor
):
    await bot.start()
    table = await Table(discord, channel).start()
    board = await table.board()
    status = await table.status()
    before, earlier = set(channel.messages), set(discord.messages)

    assert await doctor.run() == 0, doctor.log

    assert set(channel.messages) == before
    assert board.pinned
    assert await table.status() == status
    assert (discord.gateway.identifies, len(discord.asked("sync"))) == (1, 1)
    posted = [m for m in discord.messages.values() if m.id not in earlier and m.deleted]
    (pinned,) = (message for message in posted if message.pinned)
    assert pinned.is_board
    assert pinned.emoji == [*REACTIONS]
    assert "Edited" in pinned.text
    assert any(data.startswith(b"\x89PNG") for m in posted for data in m.files.values())
    assert any("</todo:" in str(m.body) for m in posted)
    for message in (message for message in posted if not message.pin_of):
        assert message.body["allowed_mentions"] == {"parse": []}
        assert message.body["flags"] & MessageFlags.suppress_notifications.flag
        for control in message.controls.values():
            assert control["disabled"]
            assert control["custom_id"] not in (c["custom_id"] for c in board.controls.values())


async def test_each_refusal_comes_with_its_remedy(discord, channel, doctor):
    discord.application["privacy_policy_url"] = None
    channel.deny("attach_files", "add_reactions", "pin_messages", "read_message_history")
    channel.blocked_words = {"Gadget: "}
    assert await doctor.run() == 1
    found = fixes(doctor)
    assert "Privacy Policy URL" in found["Privacy policy"]
    assert "Attach Files" in found["The answer to /timeline"]
    assert "AutoMod" in found["The gadget proposal"]
    assert "Add Reactions" in found["Reactions"]
    assert "Pin Messages" in found["Pinning"]
    assert "Read Message History" in found["Reading"]
    assert "Editing" not in found
    assert not channel.messages
    assert not doctor.database.exists()


@pytest.mark.parametrize(
    ("spoil", "check", "remedy"),
    [
        (lambda channel: channel.delete(), "Channel", "Copy Channel ID"),
        (lambda channel: setattr(channel, "kind", ChannelType.forum), "Channel", "text channel"),
        (lambda channel: channel.deny("view_channel"), "Channel", "View Channel"),
        (lambda channel: channel.deny("send_messages"), "Posting", "Send Messages"),
        (lambda channel: channel.deny("embed_links"), "Board", "Embed Links"),
    ],
)
async def test_a_fault_that_would_stop_every_card_is_told_once(
    channel, doctor, spoil, check, remedy
):
    spoil(channel)
    assert await doctor.run() == 1
    assert list(fixes(doctor)) == [check]
    assert remedy in fixes(doctor)[check]
    assert not channel.messages


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
async def test_it_cleans_up_when_interrupted_during_a_post(discord, channel, doctor, number):
    discord.fail("send", accepted=True, stall=0.3, then=lambda: doctor.signal(number))
    assert await doctor.run() == 1
    assert "interrupted" in fixes(doctor)["Channel"]
    assert discord.messages
    assert not channel.messages


async def test_what_one_run_could_not_delete_goes_at_the_next(discord, channel, doctor):
    chat = (
        discord.user("Ann").at(channel).say("-# A test by gadgeteer doctor, which will delete it.")
    )
    discord.fail("send", accepted=True, drop=True)
    fault = discord.fail("delete", status=503, times=math.inf)
    assert await doctor.run() == 1
    assert "1 of its posts are left" in fixes(doctor)["Cleaning up"]

    fault.clear()
    channel.deny("send_messages")
    await doctor.run()
    assert list(channel.messages) == [chat.id]

import sys

import pytest

from tests.loopback import BotProcess, Loopback, Upload
from tests.loopback.guard import Forbidden, guard


async def test_a_bare_bot_meets_discords_behaviour(tmp_path):
    bare = "tests.loopback.bare:main"
    async with Loopback(shards=2) as discord, BotProcess(discord, tmp_path, main=bare) as bot:
        table = discord.channel()
        ann = discord.user("Ann").at(table)
        assert (await ann.slash("ping")).text == "Pong"
        assert (await ann.complete("try form", "name", "ab")).choices == ["abab"]
        card = (await ann.slash("try form", name="Hi", who=ann.user)).message
        assert card.text == "Hi Ann"
        await ann.submit(await ann.press(card, "Open"), {"Note": "Edited"})
        assert card.text == "Edited"
        loud = await ann.slash("try shout", file=Upload("a b.txt", b"quiet"))
        assert (loud.private, loud.message.files) == (True, {"a b.txt": b"QUIET"})

        discord.fail("send", status=502, accepted=True)
        discord.fail("send", status=429)
        assert (await ann.slash("try post", nonce="1")).text == "1 in history"
        assert [request.status for request in discord.asked("send")] == [502, 429, 200]
        discord.long_outage()
        assert (await ann.slash("try post", nonce="1")).text == "2 in history"

        discord.gateway.drop()
        ann.react(table.posts[0], "✅")
        await discord.until(lambda: table.posts[0].text == "Ann Gadgeteer")
        await discord.until(lambda: discord.gateway.resumes == 2)
        discord.gateway.drop(resumable=False)
        await discord.until(lambda: discord.gateway.identifies == 4)

        thread = discord.thread(table)
        thread.archive(locked=True)
        assert (await ann.user.at(thread).slash("try post", nonce="2")).text == "Error 160005"
        table.deny("send_messages")
        assert (await ann.slash("try post", nonce="3")).text == "Error 50013"
        assert "Traceback" not in bot.log


# These only describe connections to the guard. None is opened.
@pytest.mark.parametrize(
    ("event", "args"),
    [
        ("socket.connect", (None, ("127.0.0.1", 2))),
        ("socket.connect", (None, ("elsewhere.invalid", 1))),
        ("socket.connect", (None, "a-unix-socket")),
        ("socket.sendto", (None, ("elsewhere.invalid", 1))),
        ("socket.getaddrinfo", ("elsewhere.invalid", 1, 0, 0, 0)),
        ("socket.gethostbyname", ("elsewhere.invalid",)),
    ],
)
def test_the_guard_refuses_every_other_address(event, args):
    hook = guard(port=1)
    hook("socket.connect", (None, ("127.0.0.1", 1)))
    with pytest.raises(Forbidden):
        hook(event, args)


def describe_a_connection():
    sys.audit("socket.connect", None, ("elsewhere.invalid", 443))


async def test_the_launcher_installs_the_guard(tmp_path):
    async with Loopback() as discord:
        bot = BotProcess(discord, tmp_path, main=f"{__name__}:describe_a_connection")
        assert await bot.run() == 1
    assert "Forbidden: socket.connect to ('elsewhere.invalid', 443)" in bot.log

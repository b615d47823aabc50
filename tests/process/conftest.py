import pytest

from tests.loopback import BotProcess, Loopback


@pytest.fixture
async def discord():
    async with Loopback(rate_limits=False) as discord:
        yield discord


@pytest.fixture
async def bot(discord, tmp_path):
    """Not yet started."""
    bot = BotProcess(discord, tmp_path)
    yield bot
    await bot.kill()
    assert discord.token not in bot.log

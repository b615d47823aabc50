"""Draws the pictures in docs/images from the local table: `python -m tests.pictures`."""

import asyncio
import tempfile
from pathlib import Path
from random import Random

from bot.client import create_bot
from bot.table.samples import LENSMAN
from bot.table.setting_up import FIRST_TICK_SECONDS, set_table
from bot.table.simulator import simulate
from tests.browser import browse, photograph
from tests.network import stay_on_loopback
from tests.reference import CHECKOUT

IMAGES = CHECKOUT / "docs" / "images"
PHONE = 390


async def draw(database):
    bot = create_bot(database, rng=Random(1))
    async with simulate(bot) as env:
        channel, (gm, ann, bob) = await set_table(env, bot, LENSMAN)
        async with (
            env.preview(channel, viewers=[gm, ann, bob], layout="channel") as preview,
            browse(preview.url, width=1000, height=780) as page,
        ):
            await page.click("#messages-toggle")
            await page.mouse.move(0, 0)
            await page.wait_for_timeout(1000)
            await page.screenshot(path=IMAGES / "table.png")
        env.backend.delete_message(channel.id, channel.last_message.id)  # The board.
        await photograph(env, channel, gm, IMAGES / "proposal.png", PHONE, last=1)

        await gm.react(channel.last_message, "✅")
        await ann.slash(channel, "invent next", project="Spy-ray")
        await env.advance_time(FIRST_TICK_SECONDS)
        await photograph(env, channel, ann, IMAGES / "digest.png", PHONE, last=1)

        await gm.slash(channel, "board")
        *earlier, _board, pin_notice = channel.history()
        for message in (*earlier, pin_notice):
            env.backend.delete_message(channel.id, message.id)
        await photograph(env, channel, ann, IMAGES / "board.png", PHONE, last=1)


if __name__ == "__main__":
    stay_on_loopback()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(draw(Path(folder, "table.db")))

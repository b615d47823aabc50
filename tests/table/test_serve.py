"""`gadgeteer run --or-table` with no token, as `make run` starts it, in a real browser."""

import asyncio
import os
import re
import signal
import sys
from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.browser import MESSAGES, browse, drawn, needs_browser
from tests.reference import CHECKOUT

MAIN = """
import sys, bot.cli, tests.network
tests.network.stay_on_loopback()
sys.exit(bot.cli.main())
"""


@asynccontextmanager
async def served(folder, args=("run", "--or-table")):
    """Yields the table's address. It must then stop at Ctrl-C, and leave nothing in `folder`."""
    settings = {
        "DISCORD_TOKEN": "",
        "GADGETEER_DATABASE": str(folder / "real.db"),
        "PYTHONIOENCODING": "cp1252",  # as a pipe is on Windows
        "PYTHONPATH": str(CHECKOUT),
        "TMPDIR": str(folder),
    }
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", MAIN, *args),
        cwd=folder,
        env=os.environ | settings,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        async with asyncio.timeout(120):
            greeting = await process.stdout.readuntil(b"Ctrl-C")
        yield re.search(r"http://127\.0\.0\.1:\S+", greeting.decode())[0]
        process.send_signal(signal.SIGINT)
        async with asyncio.timeout(60):
            output, _ = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    assert process.returncode == 0, output
    assert b"ERROR" not in greeting + output
    assert list(folder.iterdir()) == []


@needs_browser
async def test_a_command_a_reaction_and_a_tick_that_comes_by_itself(tmp_path):
    async with served(tmp_path) as address, browse(address) as page:
        messages = page.locator(MESSAGES)
        card = messages.filter(has=page.locator(".reaction-chip"))
        assert await page.locator("#viewer-picker option").all_inner_texts() == ["GM", "Ann", "Bob"]

        await card.locator(".reaction-chip").first.click()
        await card.filter(has_text="Approved by @GM").wait_for()

        await page.select_option("#viewer-picker", label="Ann")
        await drawn(page)
        await messages.get_by_role("button", name="Pay $10,000").first.click()
        await messages.filter(has_text="Paid $10,000").wait_for()

        await page.locator("#channel-composer-input").press_sequentially("/campaign status")
        await page.get_by_role("option", name="/campaign status").click()
        await page.locator("#send-message").click()
        await messages.filter(has_text="Funds: $").first.wait_for()

        digest = messages.filter(has_text="The Dauntless: day 10")
        await digest.filter(has_text="Maintenance rolls").wait_for()
        assert await digest.count() == 1
        await expect(messages.last).to_be_in_viewport()


@needs_browser
async def test_a_guide_is_pasted_at_an_empty_table_and_a_reload_opens_on_the_latest(tmp_path):
    async with served(tmp_path, ("table", "--game", "none")) as address, browse(address) as page:
        messages = page.locator(MESSAGES)
        await expect(messages).to_contain_text(["Viewing as"])

        async def paste(line, answer):
            await page.locator("#channel-composer-input").fill(line)
            await page.locator("#send-message").click()
            await messages.filter(has_text=answer).first.wait_for()

        await paste("GM /campaign start name: Justice", "Next tick")
        await paste("/character add name: Ted gadgetry: 8 wealth: 6 hero_points: 30", "Wealth 6")
        await paste("/roll dice: 2d-1x3 rolled: 3 4", "Total: 18")

        await page.reload()
        await drawn(page)
        await expect(messages.last).to_contain_text("Total: 18")
        await expect(messages.last).to_be_in_viewport()

"""The local table's page, in the Chromium found on PATH."""

import shutil
from contextlib import asynccontextmanager

import pytest

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
MESSAGES = "#channel-message-list article:not(.embed-card)"
TALL = 4000

needs_browser = pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on PATH")


@asynccontextmanager
async def browse(url, width=1100, height=800, scale=1):
    from playwright.async_api import async_playwright  # Slow to import, and seldom needed.

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=[LOOPBACK_ONLY])
        page = await browser.new_page(
            viewport={"width": width, "height": height}, device_scale_factor=scale
        )
        page.set_default_timeout(90_000)
        await page.goto(url)
        await drawn(page)
        yield page
        await browser.close()


async def drawn(page):
    await page.wait_for_function("() => window.simcordPreview?.ready")


async def photograph(env, channel, viewer, path, width, last):
    preview = env.preview(
        channel, viewers=[viewer], layout="channel", display="fixed", width=width, height=TALL
    )
    async with preview, browse(preview.url, width + 400, TALL + 200, scale=2) as page:
        messages = (await page.locator(MESSAGES).all())[-last:]
        top, bottom = await messages[0].bounding_box(), await messages[-1].bounding_box()
        height = bottom["y"] + bottom["height"] - top["y"]
        await page.screenshot(path=path, clip={**top, "y": top["y"] - 6, "height": height + 12})

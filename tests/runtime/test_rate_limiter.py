import asyncio
import time
from contextlib import asynccontextmanager, suppress

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.runtime.rate_limiter import RateLimiter

LIMIT = 10


@asynccontextmanager
async def limited_requests(handler):
    limiter, app = RateLimiter(), web.Application()
    limiter.keep_to(LIMIT)
    app.router.add_get("/", handler)
    async with (
        TestServer(app) as server,
        aiohttp.ClientSession(trace_configs=[limiter.trace()]) as session,
    ):

        async def request():
            async with session.get(server.make_url("/"), headers={"Authorization": "Bot x"}) as got:
                return got.status

        yield limiter.applied_to(request)


async def test_requests_that_a_delay_on_the_way_has_bunched_still_keep_to_the_limit():
    counted, moving_again = [], asyncio.Event()

    async def handler(_):
        await moving_again.wait()
        counted.append(time.monotonic())
        return web.Response()

    async with limited_requests(handler) as request:
        asyncio.get_running_loop().call_later(0.6, moving_again.set)
        await asyncio.gather(*(request() for _ in range(LIMIT + 5)))
    assert len(counted) == LIMIT + 5
    assert all(b - a >= 1 for a, b in zip(counted, counted[LIMIT:], strict=False))


async def test_requests_that_fail_give_their_slots_back():
    failing = True

    async def handler(request):
        if failing:
            request.transport.close()
        return web.Response()

    async with limited_requests(handler) as request, asyncio.timeout(20):
        for _ in range(LIMIT):
            with suppress(aiohttp.ClientError):
                await request()
        failing = False
        assert await request() == 200

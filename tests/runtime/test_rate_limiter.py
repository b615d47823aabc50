import asyncio
import time

from bot.runtime.rate_limiter import REQUESTS_A_SECOND, RateLimiter


async def test_turns_that_a_stall_has_bunched_still_keep_to_the_limit():
    sent = []

    async def request():
        sent.append(time.monotonic())

    limited = RateLimiter().applied_to(request)
    asyncio.get_running_loop().call_later(0.01, time.sleep, 0.4)
    await asyncio.gather(*(limited() for _ in range(70)))
    assert all(b - a >= 1 for a, b in zip(sent, sent[REQUESTS_A_SECOND:], strict=False))

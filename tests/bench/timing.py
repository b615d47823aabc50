"""Taking turns with a baseline, and reporting the ratio."""

import asyncio
import os
import time
from statistics import median
from typing import NamedTuple

from tests.loopback.interactions import DEFER, DEFER_UPDATE


class Effort(NamedTuple):
    rounds: int
    samples: int  # in a round
    costly_samples: int  # where each needs a campaign of its own
    campaigns: int
    weeks: int


FULL = Effort(rounds=5, samples=41, costly_samples=7, campaigns=10_000, weeks=520)
QUICK = Effort(rounds=3, samples=11, costly_samples=3, campaigns=300, weeks=26)


class Reaction:
    """Timed like an interaction, until the bot next posts in that channel."""

    callback = None

    def __init__(self, seat, message, emoji):
        self.channel, self.discord = seat.channel, seat.channel.guild.discord
        self.earlier = len(self.discord.requests)
        self.start = time.monotonic()
        seat.react(message, emoji)

    def __await__(self):
        return self.answer().__await__()

    async def answer(self):
        post = await self.discord.until(self._post)
        self.acknowledged_in, self.text = post.at - self.start, self.channel.posts[-1].text

    def _post(self):
        later = self.discord.requests[self.earlier :]
        return next(
            (r for r in later if (r.route, r.channel_id) == ("send", self.channel.id)), None
        )


async def past_placeholder(exchange):
    """A slow answer that is public follows its private placeholder."""
    if exchange.text == "Done.":
        await exchange.discord.until(lambda: len(exchange.messages) > 1)


async def latency(exchange):
    """Seconds from the user's act until the bot's answer reached Discord."""
    await exchange
    await past_placeholder(exchange)
    await asyncio.sleep(0.001)  # The bot has yet to read Discord's receipt.
    deferred = exchange.callback in (DEFER, DEFER_UPDATE)
    return exchange.answered_in if deferred else exchange.acknowledged_in


async def compare(name, ours, baseline, goal, rounds, samples):
    """In each round, each side gives a run of samples, whose first only warms it up."""
    medians = [
        [median((await side(samples + 1))[1:]) * 1000 for side in (ours, baseline)]
        for _ in range(rounds)
    ]
    report(name, medians, "ms", goal)


async def latencies(act, count):
    return [await latency(act()) for _ in range(count)]


def report(name, rounds, unit, goal):
    """Print one row from pairs of our figure and the baseline's."""
    ours, baseline = map(median, zip(*rounds, strict=True))
    ratios = [own / base for own, base in rounds]
    ratio = median(ratios)
    verdict = f"{goal}× {'met' if ratio <= goal else 'MISSED'}" if goal else "no goal"
    print(
        f"{name:<58.58}{ours:8.2f} vs {baseline:6.2f} {unit}  {ratio:6.2f}× "
        f"({min(ratios):.2f} to {max(ratios):.2f})  {verdict}",
        flush=True,
    )


def fsync_seconds(folder):
    times = []
    with (folder / "fsync").open("wb", buffering=0) as file:
        for _ in range(50):
            file.write(bytes(4096))
            start = time.perf_counter()
            os.fsync(file.fileno())
            times.append(time.perf_counter() - start)
    return median(times)

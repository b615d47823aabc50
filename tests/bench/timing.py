"""Taking turns with a baseline, and reporting the ratio."""

import os
import time
from statistics import median
from typing import NamedTuple

from tests.loopback.interactions import DEFER, DEFER_UPDATE


class Effort(NamedTuple):
    rounds: int
    samples: int  # in a round; a case that needs a new campaign for each takes a fifth as many
    campaigns: int
    weeks: int


FULL = Effort(rounds=5, samples=25, campaigns=10_000, weeks=520)
QUICK = Effort(rounds=3, samples=5, campaigns=300, weeks=26)


async def latency(exchange):
    """Seconds from the user's act until the bot's answer reached Discord."""
    await exchange
    deferred = exchange.callback in (DEFER, DEFER_UPDATE)
    return exchange.answered_in if deferred else exchange.acknowledged_in


async def compare(name, ours, baseline, goal, rounds, samples):
    """Alternate two samplers. Each round gives one ratio of medians."""
    await ours(), await baseline()  # A first call pays for imports.
    medians = []
    for _ in range(rounds):
        pairs = [(await ours(), await baseline()) for _ in range(samples)]
        medians.append([median(side) * 1000 for side in zip(*pairs, strict=True)])
    report(name, medians, "ms", goal)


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

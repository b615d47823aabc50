"""Playing a campaign without Discord, and checking a forecast against what then happens.

A gap is in units of its 99.9% sampling bound, so anything over 1 is a disagreement.
"""

from bisect import bisect
from datetime import UTC, datetime
from math import log, sqrt

from bot.campaign import pipeline
from bot.engine.transaction import Context, RandomSources

GM = 1


def context(rng):
    return Context(user=GM, at=datetime(2030, 1, 1, tzinfo=UTC), dice=RandomSources(rng, rng))


def played(campaign, operation, rng):
    steps = pipeline.run_operation(campaign, operation, context(rng))
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value


def distribution_gap(ours, theirs, slack):
    """Kolmogorov-Smirnov, between two sorted samples whose values may differ by `slack`."""
    gap = max(
        bisect(one, x) / len(one) - bisect(other, x + slack) / len(other)
        for one, other in ((ours, theirs), (theirs, ours))
        for x in set(one)
    )
    return gap / sqrt(-log(0.001 / 2) / 2 * (1 / len(ours) + 1 / len(theirs)))


def chance_gap(chance, happened):
    error = abs(sum(happened) / len(happened) - chance)
    return error / (3.29 * sqrt(chance * (1 - chance) / len(happened)) or 1e-9)

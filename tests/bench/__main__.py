"""Time the real process over the loopback Discord, each figure beside its baseline."""

import argparse
import asyncio
import os
import platform
import sys

from tests.bench import dice, loading, neighbours, scale
from tests.bench.case import all_cases
from tests.bench.commands import time_cases
from tests.bench.timing import FULL, QUICK, fsync_seconds
from tests.bench.workshop import scratch

SCALES = {
    "ticks": scale.ticks,
    "idle": scale.idle,
    "history": scale.history,
    "size": scale.size,
    "loading": loading.main,
    "neighbours": neighbours.main,
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument(
        "only",
        nargs="?",
        default="",
        help=f"dice, commands, {', '.join(SCALES)}, or some text in the names of cases",
    )
    parser.add_argument("--quick", action="store_true", help="fewer samples, and less data")
    options = parser.parse_args()
    only, effort = options.only, QUICK if options.quick else FULL
    cases = [case for case in all_cases() if only == "commands" or only in case.name]
    if only in ("dice", *SCALES):
        cases = []
    elif not cases:
        parser.error(f"no case has {only!r} in its name")

    with scratch() as folder:
        print(
            f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores; "
            f"an fsync takes {fsync_seconds(folder) * 1000:.2f} ms here.\n"
            f"Rows give our median, the baseline's, and the ratio with its range over "
            f"{effort.rounds} rounds.\n",
            flush=True,
        )
    if only in ("", "dice"):
        dice.main()
    failures = asyncio.run(time_cases(cases, effort)) if cases else 0
    for name, measure in SCALES.items():
        if only in ("", name):
            asyncio.run(measure(effort))
    return f"{failures} of the cases FAILED" if failures else 0


sys.exit(main())

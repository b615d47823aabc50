"""Kill the real process again and again under load, and check that nothing is lost or doubled."""

import argparse
import asyncio
import os
import random
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import mean

from tests.soak.check import Finding
from tests.soak.evidence import write_evidence
from tests.soak.subject import PLANTS
from tests.soak.trial import soak

MEGABYTE = 2**20
MOST_GROWTH = 1.05
MOST_PRINTED = 20


def judge_memory(samples: list[int]) -> list[Finding]:
    """The first fifth of the run warms the caches. After it, memory must stay level."""
    size = len(samples) // 5
    fifths = [mean(samples[n * size : (n + 1) * size]) / MEGABYTE for n in range(5)]
    print("Memory in each fifth of the run:", ", ".join(f"{mb:.1f} MB" for mb in fifths))
    return [Finding("Memory keeps growing")] if fifths[-1] > fifths[1] * MOST_GROWTH else []


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.soak", description=__doc__)
    parser.add_argument("--kills", type=int, default=int(os.environ.get("KILLS", 40)))
    parser.add_argument("--campaigns", type=int, default=20)
    parser.add_argument("--life", type=float, default=3.5, help="mean seconds between kills")
    parser.add_argument("--seconds", type=float, default=3, help="of play after the last kill")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--plant", dest="plants", action="append", choices=PLANTS, default=[])
    options = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="gadgeteer-soak-"))
    print(f"Seed {options.seed}, in {folder}", flush=True)

    trial, findings = asyncio.run(soak(folder, **vars(options)))
    if options.seconds >= 60:
        findings.wrong += judge_memory(trial.memory)
    for kind, found in vars(findings).items():
        for finding in found[:MOST_PRINTED]:
            print(f"{kind.upper()}: {finding}")
    counts = {"kills": trial.kills, "faults": trial.faults, "actions": trial.actions}
    for name, parts in counts.items():
        print(f"{name.title()}:", ", ".join(f"{n:,} {part}" for part, n in parts.items()) or 0)
    print(
        ", ".join(f"{parts.total():,} {name}" for name, parts in counts.items())
        + f", {len(findings.wrong)} other violations"
        + f": {len(findings.lost)} lost, {len(findings.doubled)} doubled"
    )
    if not findings:
        shutil.rmtree(folder)
        return 0
    path = write_evidence(findings, trial.bot, trial.timeline)
    print(f"Every finding is in {path}, beside the database and the log")
    return 1


sys.exit(main())

"""Parse, roll and render dice, beside d20: `python -m tests.bench.dice`.

d20 pins an old lark, so it gets an environment of its own. Each side is a worker process
running this file, and the two take turns on the same texts.
"""

import json
import statistics
import subprocess
import sys
import time
import venv
from contextlib import ExitStack
from itertools import count
from pathlib import Path

ROOT = Path(__file__).parents[2]
BASELINE = "d20==1.1.2"
GOAL = 5
ROUNDS = 9

_serial = count()


def _never_repeated(shape):
    """Texts of this shape that no cache has seen."""

    def text():
        n = next(_serial)
        return shape.format(few=n % 4 + 2, sides=(6, 8, 10, 20)[n // 4 % 4], n=n)

    return text


# Each has its texts, how many make a round, and whether they have a label. d20 turns its cache off
# if labels are allowed, so it is told that only where there is one, and those texts never repeat.
CASES = {
    "repeated text": (lambda: "3d6+2", 1000, False),
    "labelled": (_never_repeated("{few}d{sides}+{n} Attack on guard {n}"), 1000, True),
    "compound": (_never_repeated("({few}d{sides}+{n})*2+1d4-{few}"), 1000, False),
    "keep-highest": (_never_repeated("{few}d{sides}kh2+{n}"), 1000, False),
    "1,000 dice": (lambda: "1000d6", 30, False),
}


def work(side):
    """Answer each line of texts with the processor seconds that rolling them took."""
    if side == "d20":
        import d20

        def reply(text, labelled):
            return str(d20.roll(text, allow_comments=labelled))
    else:
        from bot.dice import roll
        from bot.dice.randomness import BufferedRandom

        rng = BufferedRandom()

        def reply(text, labelled):
            return str(roll(text, rng))

    for line in sys.stdin:
        texts, labelled = json.loads(line)
        start = time.process_time()
        for text in texts:
            reply(text, labelled)
        print(time.process_time() - start, flush=True)


def baseline_python():
    home = ROOT / ".venv-d20"
    python = home / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not python.exists():
        venv.create(home, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", BASELINE], check=True)
    return python


def microseconds(worker, texts, labelled):
    print(json.dumps([texts, labelled]), file=worker.stdin, flush=True)
    return float(worker.stdout.readline()) / len(texts) * 1e6


def main():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": ROOT}
    with ExitStack() as stack:
        workers = [
            stack.enter_context(subprocess.Popen([python, "-m", "tests.bench.dice", side], **pipes))
            for side, python in (("ours", sys.executable), ("d20", baseline_python()))
        ]
        print(f"Dice beside {BASELINE}: medians of {ROUNDS} alternating rounds; goal {GOAL}×")
        for case, (text, size, labelled) in CASES.items():
            batches = ([text() for _ in range(size)] for _ in range(ROUNDS + 1))
            _warm_up, *rounds = (
                [microseconds(w, texts, labelled) for w in workers] for texts in batches
            )
            ours, theirs = map(statistics.median, zip(*rounds, strict=True))
            ratios = [d20 / own for own, d20 in rounds]
            ratio = statistics.median(ratios)
            print(
                f"{case:<26}{ours:7.1f} µs   d20 {theirs:7.1f} µs   {ratio:5.1f}× "
                f"({min(ratios):.1f} to {max(ratios):.1f})   {'met' if ratio >= GOAL else 'MISSED'}"
            )


if __name__ == "__main__":
    work(sys.argv[1]) if sys.argv[1:] else main()

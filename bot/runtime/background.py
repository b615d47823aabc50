"""Work of unknown length: done on the event loop while it is short, and then in a thread.

A thread shares the interpreter, and gives way only between C calls. So no step may parse or dump
more than a batch in one call; what cannot be cut up belongs in `bot.runtime.worker`.
"""

import asyncio
import gc
import sys
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import perf_counter, thread_time
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Steps: TypeAlias = Generator[None, None, T]

SECONDS_ON_THE_LOOP = 0.003
SECONDS_A_TURN = 0.02
SWITCH_INTERVAL = 0.0002
COLLECTION_THRESHOLDS = (5000, 10, 100)

# Long jobs take turns on one thread, so ten of them slow the event loop no more than one does.
_LONG_JOBS = ThreadPoolExecutor(max_workers=1, thread_name_prefix="long-jobs")
# Most jobs need just one turn, and must not wait for a long job's slowest step.
_FIRST_TURNS = ThreadPoolExecutor(max_workers=3, thread_name_prefix="first-turns")


def tune_interpreter() -> None:
    """Call once, when the program has been loaded."""
    # A write lets go of the interpreter dozens of times, and waits this long to get it back.
    sys.setswitchinterval(SWITCH_INTERVAL)
    # A full collection stops every thread, so spare it the modules, which are never garbage.
    gc.collect()
    gc.freeze()
    # A large campaign makes such a collection slow, and its records are freed without one.
    gc.set_threshold(*COLLECTION_THRESHOLDS)


async def run(steps: Steps[T], *, heavy: bool = False) -> T:
    """What a generator returns. If the caller is cancelled, it is left unfinished.

    Even one step of a `heavy` job may be too long for the event loop.
    """
    turn = partial(_advance, steps, SECONDS_A_TURN)
    finished = (None if heavy else _advance(steps, SECONDS_ON_THE_LOOP)) or await call(turn)
    while finished is None:
        finished = await asyncio.get_running_loop().run_in_executor(_LONG_JOBS, turn)
    return finished[0]


async def call(work: Callable[[], T]) -> T:
    """One turn on a thread, which `work` should not keep for much over a tenth of a second."""
    return await asyncio.get_running_loop().run_in_executor(_FIRST_TURNS, work)


def finish(steps: Steps[T]) -> T:
    """What a generator returns, for a caller that is already off the event loop."""
    while (finished := _advance(steps, SECONDS_A_TURN)) is None:
        pass
    return finished[0]


def listing(items: Iterable[T]) -> Steps[list[T]]:
    """A lazy iterable's items, with a step for each."""
    listed = []
    for item in items:
        listed.append(item)
        yield
    return listed


def _advance(steps: Steps[T], seconds: float) -> tuple[T] | None:
    deadline = thread_time() + seconds
    try:
        while (left := deadline - thread_time()) > 0:
            # The thread's clock is slow to read, and never runs faster than this one.
            soonest = perf_counter() + left
            while perf_counter() < soonest:
                next(steps)
    except StopIteration as end:
        return (end.value,)
    return None

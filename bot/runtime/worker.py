"""A call in a process of its own, for work that would hold the interpreter or bloat its heap."""

import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from typing import TypeVar

from bot.common.errors import Refusal

T = TypeVar("T")

CONFINED_BYTES = 512 * 2**20
CONFINED_SECONDS = 20


class WorkerError(Exception):
    """The call failed with something other than a refusal, or its process was killed."""


def call(work: Callable[[], T]) -> T:
    """Blocks until the process has ended. `work` and its result must be picklable."""
    command = (sys.executable, "-P", "-c", f"import {__name__}; {__name__}.serve()")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin
        assert process.stdout
        try:
            with process.stdin:
                pickle.dump(work, process.stdin)
            outcome: T | Exception = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise WorkerError("The worker process ended without an answer") from error
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def confined(work: Callable[[], T]) -> T:
    """For `call`. On Linux, its process ends if it takes too much memory or time."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (CONFINED_BYTES, CONFINED_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (CONFINED_SECONDS, CONFINED_SECONDS))
    return work()


def serve() -> None:
    """The other side of `call`."""
    try:
        outcome = pickle.load(sys.stdin.buffer)()
    except Refusal as refusal:
        outcome = Refusal(*refusal.args)
    except Exception:
        outcome = WorkerError(traceback.format_exc())
    pickle.dump(outcome, sys.stdout.buffer)

"""Calls a function in a process of its own, so that it cannot hold up the server's threads.

`multiprocessing` will not do: it runs `__main__` again in the child, and under Streamlit that is a
page. Everything travels through pipes, and the memory goes back to the system with the child.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

from craps_core import InputError

T = TypeVar("T")

STOPPED = (
    "Reading this stopped before the end, perhaps because the server is short of memory. "
    "Try a smaller part of it."
)


def attempt(work: Callable[[], T]) -> T | InputError:
    """The result, or the refusal."""
    try:
        return work()
    except InputError as error:
        # The traceback would keep everything that was parsed alive.
        error.__context__ = error.__cause__ = None
        return error.with_traceback(None)


def attempt_in_child(work: Callable[[], T]) -> T | InputError:
    """The same in a new process, which imports the module of `work`: keep Streamlit out of it."""
    # To make room. Each ended run is a cycle that holds its message, which may be a large paste.
    gc.collect()
    try:
        child = subprocess.run(
            [sys.executable, "-m", __name__],
            cwd=Path(__file__).parents[2],  # This copy of the package, installed or not.
            # glibc then gives each large array back as it is freed.
            env={**os.environ, "MALLOC_MMAP_THRESHOLD_": str(2**17)},
            input=pickle.dumps(work),
            stdout=subprocess.PIPE,
            check=True,
        )
    except (OSError, subprocess.CalledProcessError):
        return InputError(STOPPED)
    return cast(T | InputError, pickle.loads(child.stdout))


if __name__ == "__main__":
    pickle.dump(attempt(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)

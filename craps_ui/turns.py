"""Long simulations take turns.

NumPy lets go of the interpreter in every call. Two simulations at once therefore pass it to and
fro thousands of times, and each then takes two to four times the processor time that it does alone.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock

# Of the thread's own processor time, so that a busy server does not cut work into slivers.
TURN_SECONDS = 0.1

_playing = Lock()
# Whoever is next waits here. A plain lock would go back to the thread that has just let go of it.
_next_in_line = Lock()


def _wait() -> float:
    with _next_in_line:
        _playing.acquire()
    return time.thread_time()


@contextmanager
def turn() -> Iterator[Callable[[], None]]:
    """Wait for a turn. Long work must often call what this yields, which lets others through."""
    began = _wait()

    def give_way() -> None:
        nonlocal began
        if time.thread_time() - began >= TURN_SECONDS:
            _playing.release()
            began = _wait()

    try:
        yield give_way
    finally:
        _playing.release()

"""Lets visitors' runs go one at a time.

Python runs one thread at a time anyway. Runs that overlap all finish late, while runs that queue
finish one after another.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

PATIENCE_SECONDS = 0.5

_running = Lock()


@contextmanager
def turn() -> Iterator[None]:
    """Wait for the run in front, but not for long: one slow page must not stop the class."""
    my_turn = _running.acquire(timeout=PATIENCE_SECONDS)
    try:
        yield
    finally:
        if my_turn:
            _running.release()

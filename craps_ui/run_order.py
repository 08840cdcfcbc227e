"""Visitors' runs start one after another, in the order in which they came.

Python runs one thread at a time. Runs that overlap only slow each other down, and all end late.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock

# A run that takes longer goes on beside the next ones, so it cannot hold them up.
HEAD_START_SECONDS = 0.15


class _Place:
    """A run's place in the line."""

    def __init__(self) -> None:
        self.started, self.ended = Event(), Event()
        self.head_start_ends = 0.0

    def let_go_first(self) -> None:
        self.started.wait()
        self.ended.wait(max(0.0, self.head_start_ends - time.monotonic()))


_joining = Lock()
_last: _Place | None = None


@contextmanager
def in_order() -> Iterator[None]:
    """Wait until the run before this one has ended, or has had its head start."""
    global _last
    mine = _Place()
    with _joining:
        ahead, _last = _last, mine
    if ahead:
        ahead.let_go_first()
    mine.head_start_ends = time.monotonic() + HEAD_START_SECONDS
    mine.started.set()
    try:
        yield
    finally:
        mine.ended.set()

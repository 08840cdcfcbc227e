"""Lets visitors' runs go one at a time, in the order that they came.

Python runs one thread at a time anyway. Runs that overlap all finish late and hold their memory
together, while runs that queue finish one after another.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event, Lock

LONGEST_TURN_SECONDS = 0.25


@dataclass
class _Turn:
    begun: Event = field(default_factory=Event)
    ended: Event = field(default_factory=Event)
    deadline: float = 0

    def begin(self) -> None:
        self.deadline = time.monotonic() + LONGEST_TURN_SECONDS
        self.begun.set()

    def wait_until_over(self) -> None:
        self.begun.wait()
        self.ended.wait(self.deadline - time.monotonic())


_joining = Lock()
_last: _Turn | None = None


@contextmanager
def turn() -> Iterator[None]:
    """Wait for the run in front, unless it proves slow: one page must not stop the class."""
    global _last
    mine = _Turn()
    with _joining:
        ahead, _last = _last, mine
    if ahead:
        ahead.wait_until_over()
    mine.begin()
    try:
        yield
    finally:
        mine.ended.set()

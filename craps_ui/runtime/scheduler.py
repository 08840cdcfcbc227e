"""Visitors' runs take turns, in the order in which they came.

Python runs one thread at a time, so runs that overlap only slow each other down. NumPy makes that
worse: it lets go of the interpreter in every call, and must then wait to get it back.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event, Lock

# Long work goes to the back of the line after this, so that short runs need not wait for it.
TURN_SECONDS = 0.1
# Work that does not give way is passed after this, and goes on beside the next turns.
PATIENCE_SECONDS = 0.15


class _Turn:
    def __init__(self) -> None:
        self.started, self.ended = Event(), Event()
        self.since = 0.0

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.since


_joining = Lock()
_last: _Turn | None = None
_mine: ContextVar[_Turn | None] = ContextVar("turn", default=None)


def _wait_in_line() -> None:
    global _last
    mine = _Turn()
    with _joining:
        ahead, _last = _last, mine
    if ahead:
        ahead.started.wait()
        ahead.ended.wait(max(0.0, PATIENCE_SECONDS - ahead.seconds))
    mine.since = time.monotonic()
    mine.started.set()
    _mine.set(mine)


def _leave() -> bool:
    """End this thread's turn, and say whether it had one."""
    if mine := _mine.get():
        mine.ended.set()
        _mine.set(None)
    return mine is not None


@contextmanager
def turn() -> Iterator[None]:
    """Wait for those that came before."""
    _wait_in_line()
    try:
        yield
    finally:
        _leave()


@contextmanager
def aside() -> Iterator[None]:
    """Let others run while this block only waits."""
    had_turn = _leave()
    try:
        yield
    finally:
        if had_turn:
            _wait_in_line()


def give_way() -> None:
    """Long work calls this often."""
    if (mine := _mine.get()) and mine.seconds >= TURN_SECONDS:
        _leave()
        _wait_in_line()

"""Visitors' runs take turns, and short ones go ahead of long ones.

Python runs one thread at a time, so runs that overlap only slow each other down. NumPy makes that
worse: it lets go of the interpreter in every call, and must then wait to get it back.

The earliest deadline goes first. A run's deadline lies as much further off as the run is longer,
so a long run waits for short ones, but not for ever.
"""

from bisect import insort
from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Condition, Lock
from time import monotonic, thread_time
from typing import NamedTuple

# Runs up to this length all count as short, and keep the order in which they came.
SHORT_SECONDS = 0.05
# A deadline lies this many of the run's lengths after its arrival.
STRETCH = 30
# A run that does not give way is passed after this, and goes on beside the next turns.
PATIENCE_SECONDS = 0.15
# The load is the share of these last seconds that turns took.
LOAD_SECONDS = 2
LONGEST_REST_SECONDS = 3
VISITORS_REMEMBERED = 2048

_lock = Lock()


@dataclass(eq=False)
class _Run:
    visitor: Hashable
    expected: float
    arrived: float
    processor_at_start: float
    turn_began: float = 0.0
    called: Condition = field(default_factory=lambda: Condition(_lock))

    @property
    def spent(self) -> float:
        """Processor time, which unlike the clock does not grow on a busy machine."""
        return thread_time() - self.processor_at_start

    @property
    def deadline(self) -> float:
        return self.arrived + STRETCH * self.expected


class _PastTurn(NamedTuple):
    visitor: Hashable
    began: float
    ended: float


class _Queue:
    """Who runs, who waits, and who ran lately."""

    def __init__(self) -> None:
        self.running: _Run | None = None
        self.waiting: list[_Run] = []
        self.past: deque[_PastTurn] = deque()

    def enter(self, run: _Run) -> None:
        """Wait for a turn. A run that has one keeps it, unless another is due sooner."""
        with _lock:
            self._end_turn(run)
            insort(self.waiting, run, key=lambda each: each.deadline)
            if self.waiting[0] is not run:
                self._call_next()
            # Only the first in the queue watches the clock.
            while self.waiting[0] is not run or self._patience_left() > 0:
                run.called.wait(self._patience_left() if self.waiting[0] is run else None)
            self.running, run.turn_began = self.waiting.pop(0), monotonic()
            self._call_next()

    def leave(self, run: _Run) -> None:
        """End the run's turn."""
        with _lock:
            self._end_turn(run)
            self._call_next()

    def load(self, apart_from: Hashable) -> float:
        """How busy all but one visitor have kept the process lately, as a share of the time."""
        since = monotonic() - LOAD_SECONDS
        with _lock:
            others = [each for each in self.past if each.visitor != apart_from]
        return sum(max(0.0, each.ended - max(each.began, since)) for each in others) / LOAD_SECONDS

    def _end_turn(self, run: _Run) -> None:
        if run.turn_began:
            self.past.append(_PastTurn(run.visitor, run.turn_began, monotonic()))
            run.turn_began = 0.0
            while self.past[0].ended < self.past[-1].ended - LOAD_SECONDS:
                self.past.popleft()
        if self.running is run:
            self.running = None

    def _call_next(self) -> None:
        if self.waiting:
            self.waiting[0].called.notify()

    def _patience_left(self) -> float:
        return self.running.turn_began + PATIENCE_SECONDS - monotonic() if self.running else 0.0


_queue = _Queue()
_mine: ContextVar[_Run | None] = ContextVar("run", default=None)


@lru_cache(VISITORS_REMEMBERED)
def _last_lengths(visitor: Hashable) -> deque[float]:
    return deque(maxlen=2)


@contextmanager
def turn(visitor: Hashable) -> Iterator[None]:
    """Wait for the runs that are due sooner. The visitor's last runs say how long this one is."""
    lengths = _last_lengths(visitor)
    # The shorter of them, since `give_way` corrects a guess that was too short.
    run = _Run(visitor, max(SHORT_SECONDS, min(lengths, default=0)), monotonic(), thread_time())
    _queue.enter(run)
    outer = _mine.set(run)
    try:
        yield
        lengths.append(run.spent)  # A run that was cut short says nothing of the next.
    finally:
        _mine.reset(outer)
        _queue.leave(run)


@contextmanager
def aside() -> Iterator[None]:
    """Let others run while this block only waits."""
    if run := _mine.get():
        _queue.leave(run)
    try:
        yield
    finally:
        if run:
            _queue.enter(run)


def give_way() -> None:
    """Let through the runs that are due sooner. Long work calls this often."""
    if run := _mine.get():
        # In steps, or two long runs would pass each other at every call.
        while run.expected < run.spent:
            run.expected *= 2
        _queue.enter(run)


def rest_seconds() -> float:
    """The seconds that this visitor's browser should leave between the redraws of a drag.

    It is 0 on an idle server, and doubles with each tenth of the time that others take. A class
    that drags thus leaves room for the value at which each lets go.
    """
    run = _mine.get()
    load = _queue.load(apart_from=run and run.visitor)
    return min(0.01 * (2 ** (10 * load) - 1), LONGEST_REST_SECONDS)

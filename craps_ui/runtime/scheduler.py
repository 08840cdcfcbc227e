"""Visitors' runs take turns, and short ones go ahead of long ones.

Python runs one thread at a time, so runs that overlap only slow each other down. NumPy makes that
worse: it lets go of the interpreter in every call, and must then wait to get it back.

Nobody knows how long a run will be, so the one that has had least so far goes first: a multilevel
feedback queue. Now and then the oldest has a slice out of turn, so that none waits for ever.
Among equals the pages take turns, so that a crowd on one does not hold up the others.
"""

import random
from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from operator import attrgetter
from threading import Condition, Lock
from time import monotonic, thread_time
from typing import NamedTuple

# A run gives way only after this much work, so short ones keep the order in which they came.
SLICE_SECONDS = 0.04
# How often the oldest long run goes to the front.
PROMOTION_SECONDS = 0.3
# A run that does not give way is passed after this, and goes on beside the next turns.
PATIENCE_SECONDS = 0.15
# The load is the share of these last seconds that turns took. With more, rests come in waves.
LOAD_SECONDS = 1
REST_UNIT_SECONDS, LONGEST_REST_SECONDS = 0.01, 3
DOUBLINGS_AT_FULL_LOAD = 14

_lock = Lock()


@dataclass(eq=False)
class _PageRun:
    visitor: Hashable
    page: str
    arrived: float
    processor_at_start: float
    # It rises by one each time that the run's work doubles.
    level: int = 0
    slice_ends: float = SLICE_SECONDS
    turn_began: float = 0.0
    called: Condition = field(default_factory=lambda: Condition(_lock))

    @property
    def spent(self) -> float:
        """Processor time, which unlike the clock does not grow on a busy machine."""
        return thread_time() - self.processor_at_start


class _PastTurn(NamedTuple):
    visitor: Hashable
    began: float
    ended: float


class _Queue:
    """Who runs, who waits, and who ran lately."""

    def __init__(self) -> None:
        self.running: _PageRun | None = None
        self.waiting: list[_PageRun] = []
        self.past: deque[_PastTurn] = deque()
        self._promoted = monotonic()
        self._served: dict[str, float] = {}

    def enter(self, run: _PageRun) -> None:
        """Wait for a turn. A run that has one keeps it, unless another ranks higher."""
        with _lock:
            self._end_turn(run)
            self.waiting.append(run)
            self._call_next()
            # Only the first in the queue watches the clock.
            while self.waiting[0] is not run or self._patience_left() > 0:
                run.called.wait(self._patience_left() if self.waiting[0] is run else None)
            self.running, run.turn_began = self.waiting.pop(0), monotonic()
            self._served[run.page] = run.turn_began
            self._call_next()

    def leave(self, run: _PageRun) -> None:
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

    def _end_turn(self, run: _PageRun) -> None:
        if run.turn_began:
            self.past.append(_PastTurn(run.visitor, run.turn_began, monotonic()))
            run.turn_began = 0.0
            while self.past[0].ended < self.past[-1].ended - LOAD_SECONDS:
                self.past.popleft()
        if self.running is run:
            self.running = None

    def _call_next(self) -> None:
        long_runs = [run for run in self.waiting if run.level]
        if long_runs and monotonic() >= self._promoted + PROMOTION_SECONDS:
            min(long_runs, key=attrgetter("arrived")).level, self._promoted = 0, monotonic()
        self.waiting.sort(key=lambda run: (run.level, self._served.get(run.page, 0), run.arrived))
        if self.waiting:
            self.waiting[0].called.notify()

    def _patience_left(self) -> float:
        return self.running.turn_began + PATIENCE_SECONDS - monotonic() if self.running else 0.0


_queue = _Queue()
_mine: ContextVar[_PageRun | None] = ContextVar("run", default=None)


@contextmanager
def turn(visitor: Hashable, page: str = "") -> Iterator[None]:
    """Wait for the short runs that came earlier."""
    run = _PageRun(visitor, page, monotonic(), thread_time())
    _queue.enter(run)
    outer = _mine.set(run)
    try:
        yield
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
    """Once a slice is used up, let shorter runs through. Long work calls this often."""
    if (run := _mine.get()) and (spent := run.spent) >= run.slice_ends:
        run.level, run.slice_ends = int(spent / SLICE_SECONDS).bit_length(), spent + SLICE_SECONDS
        _queue.enter(run)


def rest_seconds() -> float:
    """The seconds that this visitor's browser should leave between the redraws of a drag.

    It is 0 on an idle server, and grows steeply with the time that others take. A class that drags
    thus leaves room for the value at which each lets go. Chance keeps them out of step.
    """
    run = _mine.get()
    load = _queue.load(apart_from=run and run.visitor)
    rest = REST_UNIT_SECONDS * (2 ** (DOUBLINGS_AT_FULL_LOAD * load) - 1)
    return float(min(rest, LONGEST_REST_SECONDS) * random.uniform(0.5, 1.5))

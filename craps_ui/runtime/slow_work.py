"""Work that can take a while: its progress bar, and its results, kept for all visitors."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock
from typing import Any, TypeVar, cast

import streamlit as st

from craps_ui.runtime.scheduler import aside, give_way

T = TypeVar("T")
ProgressBar = Callable[[float], object]

QUIET_SECONDS = 0.2
ENTRIES = 72


@contextmanager
def progress_bar(words: str) -> Iterator[ProgressBar]:
    """A bar that appears once the work proves slow.

    Each report lets other visitors through, and each redraw lets a move cancel the work.
    """
    slot = st.empty()
    started = drawn = time.monotonic()

    def show(done: float) -> None:
        nonlocal drawn
        give_way()
        if time.monotonic() - drawn >= QUIET_SECONDS:
            slot.progress(min(done, 1.0), f"{words} Move any control to cancel.")
            drawn = time.monotonic()

    yield show
    if drawn != started:
        slot.empty()


@dataclass
class _Shelf:
    """Where a result is kept. Caching the work itself would make the visitor's bar a key."""

    results: list[Any] = field(default_factory=list)
    in_use: Lock = field(default_factory=Lock)


def compute_once(work: Callable[..., T], *inputs: Hashable, progress: ProgressBar) -> T:
    """`work(*inputs, progress)`, unless that was done lately. Nobody may change the result."""
    shelf = _shelf(work, inputs)
    if not shelf.results:
        # A class on one link asks for the same work at once, and only the first need do it.
        if not shelf.in_use.acquire(blocking=False):
            with aside():
                shelf.in_use.acquire()
        try:
            shelf.results = shelf.results or [work(*inputs, progress)]
        finally:
            shelf.in_use.release()
    return cast(T, shelf.results[0])


@lru_cache(ENTRIES)
def _shelf(work: Callable[..., object], inputs: Hashable) -> _Shelf:
    return _Shelf()

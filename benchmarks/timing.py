"""Time and memory of one call. It needs only the standard library, so the peers can use it."""

import time
import tracemalloc
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")


def fastest(work: Callable[[], Result], repeats: int) -> tuple[float, Result]:
    """The shortest of several times, since other programs can only add to it, and the result."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def peak_bytes(work: Callable[[], object]) -> int:
    """The most that Python and NumPy held at once. Tracing is slow, so never time this call."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()

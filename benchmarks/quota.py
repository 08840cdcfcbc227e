"""Holds a server to a share of one core, as a container's quota does."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

import psutil

from benchmarks.cluster import Cluster
from benchmarks.server import Server

PERIOD, LOOK = 0.1, 0.005


@contextmanager
def held_to(cores: float, server: Server | Cluster) -> Iterator[None]:
    """In each tenth of a second, the process is stopped once it has used its share."""
    assert isinstance(server, Server)
    process, is_over = psutil.Process(server.pid), Event()

    def used() -> float:
        return float(sum(process.cpu_times()[:2]))

    def throttle() -> None:
        allowed = used()
        while not is_over.is_set():
            end, allowed = time.monotonic() + PERIOD, min(allowed, used()) + cores * PERIOD
            while time.monotonic() < end and used() < allowed:
                time.sleep(LOOK)
            if (left := end - time.monotonic()) > 0:
                process.suspend()
                time.sleep(left)
                process.resume()

    thread = Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()

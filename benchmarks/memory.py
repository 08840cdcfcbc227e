"""A server's resident memory, watched while visitors use it."""

import asyncio

import psutil

from benchmarks.report import MB
from benchmarks.server import Server


class MemoryWatch:
    """Samples in the background from its creation until the event loop ends."""

    def __init__(self, server: Server) -> None:
        self.peak = 0.0
        self._process = psutil.Process(server.pid)
        self._sampling = asyncio.create_task(self._sample())

    def now(self) -> float:
        """The megabytes resident."""
        megabytes = self._process.memory_info().rss / MB
        self.peak = max(self.peak, megabytes)
        return megabytes

    async def _sample(self) -> None:
        while True:
            self.now()
            await asyncio.sleep(0.05)

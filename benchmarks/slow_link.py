"""A proxy on loopback that delays everything, as a distant server or school Wi-Fi does."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue

from benchmarks.server import HOST, Server

ROUND_TRIP_SECONDS = 0.3


class SlowLink:
    """Stands in for a `Server`. It can also drop out."""

    def __init__(self, server: Server, round_trip: float) -> None:
        self._server, self._delay = server, round_trip / 2
        self._listener = socket.create_server((HOST, 0))
        self._connections: list[socket.socket] = []
        self._is_up = True
        self.url = f"http://{HOST}:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    @contextmanager
    def down(self) -> Iterator[None]:
        """Break every connection, and allow no new one until the block ends."""
        self._is_up = False
        while self._connections:
            _hang_up(self._connections.pop())
        try:
            yield
        finally:
            self._is_up = True

    def close(self) -> None:
        with self.down():
            _hang_up(self._listener)

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.socket()
                if not self._is_up or far.connect_ex((HOST, self._server.port)):
                    _hang_up(near)
                    far.close()
                    continue
                self._connections += [near, far]
                for source, target in ((near, far), (far, near)):
                    target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    on_the_way: SimpleQueue[tuple[float, bytes]] = SimpleQueue()
                    for work, end in ((self._take, source), (self._deliver, target)):
                        threading.Thread(target=work, args=(end, on_the_way), daemon=True).start()

    def _take(self, source: socket.socket, on_the_way: SimpleQueue[tuple[float, bytes]]) -> None:
        with suppress(OSError):
            while data := source.recv(2**16):
                on_the_way.put((time.monotonic() + self._delay, data))
        on_the_way.put((0, b""))

    def _deliver(self, target: socket.socket, on_the_way: SimpleQueue[tuple[float, bytes]]) -> None:
        with suppress(OSError):
            for due, data in iter(on_the_way.get, (0, b"")):
                time.sleep(max(due - time.monotonic(), 0))
                target.sendall(data)
        _hang_up(target)


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()


@contextmanager
def slow_link(server: Server, round_trip: float = ROUND_TRIP_SECONDS) -> Iterator[SlowLink]:
    """The server as seen from far away."""
    link = SlowLink(server, round_trip)
    try:
        yield link
    finally:
        link.close()

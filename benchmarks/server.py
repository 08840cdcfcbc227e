"""A throwaway dashboard server on this machine, for browser tests and benchmarks."""

import random
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

HOST = "127.0.0.1"
ROOT = Path(__file__).parent.parent
STREAMLIT = (sys.executable, "-m", "streamlit", "run")
DASHBOARD = (*STREAMLIT, str(ROOT / "app.py"))
BARE_PAGE = (*STREAMLIT, str(ROOT / "benchmarks/bare_page.py"))
IDLE = "[data-testid=stApp][data-test-script-state=notRunning]"
START_SECONDS = 60
# Below those that systems lend out. Each process has its own order, so that two rarely meet.
PORTS = range(12_000, 32_000)

_ports = iter(random.SystemRandom().sample(PORTS, len(PORTS)))


@dataclass(frozen=True)
class Server:
    """A running server."""

    port: int
    pid: int

    @property
    def url(self) -> str:
        """Its address, without a final slash."""
        return f"http://{HOST}:{self.port}"


def free_port() -> int:
    """A loopback port that nothing is using, or will take in the seconds that a server needs.

    The system's own choice will not do: it lends the same ports to outgoing connections.
    """
    return next(port for port in _ports if _can_bind(port))


@contextmanager
def running(command: Sequence[str], port: int, cwd: Path = ROOT) -> Iterator[Server]:
    """Start a command, wait until it listens on the port, and stop it afterwards."""
    process = subprocess.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + START_SECONDS
        while not _listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{' '.join(command)} did not start")
            time.sleep(0.05)
        yield Server(port, process.pid)
    finally:
        process.terminate()
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


@contextmanager
def serve(
    command: Sequence[str] = DASHBOARD, port: int | None = None, cwd: Path = ROOT
) -> Iterator[Server]:
    """Serve a Streamlit app on loopback. No page has been requested when this yields."""
    port = port or free_port()
    flags = ["--server.address", HOST, "--server.port", str(port), "--server.headless", "true"]
    with running([*command, *flags], port, cwd) as server:
        yield server


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def _can_bind(port: int) -> bool:
    with suppress(OSError), socket.create_server((HOST, port)):
        return True
    return False

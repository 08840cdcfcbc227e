"""Large uploads on /rolls, all at once: the server's memory, and the wait for a small one."""

import argparse
import asyncio
import random
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack, closing, suppress
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from itertools import count, islice
from statistics import median
from uuid import uuid4

import psutil
from streamlit.proto.Common_pb2 import FileUploaderState, UploadedFileInfo
from websockets.asyncio.client import connect

from benchmarks.memory import MemoryWatch
from benchmarks.report import MB, Row, ms, print_table
from benchmarks.server import HOST, Server, serve
from benchmarks.visitor import Visitor
from craps_core.rolls import MAX_BYTES, MAX_ROLLS

SMALL = b"red,blue\n1,2\n3,4\n6,5\n2,2\n"
LARGE = MAX_BYTES - 1_000  # The server counts the wrapping too.
MOST_MB = 500
MOST_SLOWDOWN = 3
JUNK_SECONDS = 2
SMALL_UPLOADS = 200  # At most, in each measure.
PAUSE_SECONDS = 0.2


class FamilyWatch(MemoryWatch):
    """Adds the memory of the children that read large files. Shared libraries count twice."""

    def now(self) -> float:
        megabytes = super().now()
        for child in self._process.children():
            with suppress(psutil.NoSuchProcess):
                # In its first moment a child is still the server, memory and all.
                if child.cmdline() != self._process.cmdline():
                    megabytes += child.memory_info().rss / MB
        self.peak = max(self.peak, megabytes)
        return megabytes


class Uploader(Visitor):
    """A visitor who can send a file."""

    @property
    def judged(self) -> bool:
        """Whether the page gave a verdict."""
        return "of bias**" in self.words

    async def upload(self, server: Server, data: bytes) -> float:
        """The seconds from choosing the file until the page is complete."""
        start, file_id = time.perf_counter(), str(uuid4())
        await asyncio.to_thread(_put, server, f"{self.session}/{file_id}", data)
        info = UploadedFileInfo(name="rolls.csv", size=len(data), file_id=file_id)
        state = FileUploaderState(uploaded_file_info=[info])
        await self.set_widget("roll_file", file_uploader_state_value=state)
        return time.perf_counter() - start


def _put(server: Server, place: str, data: bytes) -> None:
    head = b'--edge\r\nContent-Disposition: form-data; name="f"; filename="rolls.csv"\r\n\r\n'
    with closing(HTTPConnection(HOST, server.port, timeout=60)) as http:
        http.request("GET", "/_stcore/health")
        with http.getresponse() as reply:
            token = SimpleCookie(reply.headers["Set-Cookie"])["_streamlit_xsrf"].value
            reply.read()
        headers = {
            "Content-Type": "multipart/form-data; boundary=edge",
            "Cookie": f"_streamlit_xsrf={token}",
            "X-Xsrftoken": token,
        }
        body = head + data + b"\r\n--edge--\r\n"
        http.request("PUT", f"/_stcore/upload_file/{place}", body, headers)
        if (status := http.getresponse().status) != 204:
            raise RuntimeError(f"The upload was answered with {status}.")


def pairs() -> bytes:
    """As many rolls of two dice as a file may hold."""
    lines = [f"{first},{second}\r\n" for first in range(1, 7) for second in range(1, 7)]
    return "".join(random.Random(1).choices(lines, k=MAX_ROLLS)).encode()


def one_line() -> bytes:
    """Far too many faces, with nothing but spaces between them."""
    return " ".join(random.Random(1).choices("123456", k=LARGE // 2)).encode()


def junk() -> bytes:
    """Lines that are all different, and none a roll."""
    return "".join(islice((f"{n}z\n" for n in count(1)), MAX_ROLLS)).encode()[:LARGE]


async def _admit(room: AsyncExitStack, server: Server) -> Uploader:
    address = f"ws://{HOST}:{server.port}/_stcore/stream"
    socket = await room.enter_async_context(
        connect(address, proxy=None, ping_interval=None, max_size=None)
    )
    visitor = Uploader(socket, server.url, "rolls", "")
    await visitor.rerun()
    await visitor.edit("roll_way", "upload")
    return visitor


async def measure(server: Server, name: str, data: bytes, visitors: int) -> list[Row]:
    memory = FamilyWatch(server)
    async with AsyncExitStack() as room:
        small, *crowd = [await _admit(room, server) for _ in range(visitors + 1)]
        await small.upload(server, SMALL)  # A first verdict pays for its imports.
        alone = median([await small.upload(server, SMALL) for _ in range(9)])
        before = memory.now()
        one_large = await crowd[0].upload(server, data)
        large = asyncio.gather(*(visitor.upload(server, data) for visitor in crowd))
        beside: list[float] = []
        while not large.done() and len(beside) < SMALL_UPLOADS:
            await asyncio.sleep(PAUSE_SECONDS)
            beside.append(await small.upload(server, SMALL))
        last = max(await large)
        after = memory.now()
    answered = small.judged and all(v.judged or v.errors for v in crowd)
    judged = sum(visitor.judged for visitor in crowd)
    one = f"One 5 MB upload of {name}", ms(one_large)
    return [
        Row(*one, f"{JUNK_SECONDS} s", one_large < JUNK_SECONDS) if name == "junk" else Row(*one),
        Row(f"{visitors} at once", f"{ms(last)}, {judged} verdicts", "all answered", answered),
        Row(
            f"A 4-row upload meanwhile, median of {len(beside)}",
            f"{ms(median(beside))}, against {ms(alone)} alone",
            f"{MOST_SLOWDOWN}x",
            median(beside) < MOST_SLOWDOWN * alone,
        ),
        Row(
            "The slowest of them",
            ms(max(beside)),
            "within half the wait for the large ones",
            max(beside) < (last - one_large) / 2,
        ),
        Row(
            "Memory, with children",
            f"{before:.0f} MB before, {memory.peak:.0f} MB at most, {after:.0f} MB after",
            f"under {MOST_MB} MB",
            memory.peak < MOST_MB,
        ),
    ]


def main(arguments: Sequence[str] | None = None) -> bool:
    files = {"pairs": pairs, "junk": junk, "one-line": one_line}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=10)
    parser.add_argument("--files", nargs="+", choices=files, default=files)
    options, rows = parser.parse_args(arguments), []
    for name in options.files:
        with serve() as server:
            rows += asyncio.run(measure(server, name, files[name](), options.visitors))
    return print_table("Uploads", rows)


if __name__ == "__main__":
    raise SystemExit(not main())

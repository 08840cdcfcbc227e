"""The server's settings of the operating system, on systems other than this one too."""

import asyncio
import platform
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from benchmarks.moves import CONTROLS, move_a_control
from benchmarks.server import DASHBOARD, serve
from benchmarks.visitor import visit
from craps_ui.runtime.system import OPEN_FILES, allow_many_open_files, keep_the_heap_small

resource = pytest.importorskip("resource")
UNLIMITED = resource.RLIM_INFINITY


def test_a_server_started_with_few_open_files_outlasts_them():
    async def come_and_go(server):
        for route in [*CONTROLS] * 3:
            async with visit(server, route, "") as visitor:
                await visitor.rerun()
                # Also proves that the benchmarks can still work every page.
                await move_a_control(visitor, Random(1))
            assert (visitor.errors, visitor.seeds_seen) == ([], {1})

    command = ["sh", "-c", 'ulimit -S -n 64 && exec "$@"', "sh", *DASHBOARD]
    # In a thread, since the browser tests leave an event loop running in this one.
    with serve(command) as server, ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, come_and_go(server)).result()


@pytest.mark.parametrize(
    ("before", "asked"),
    [
        ((256, UNLIMITED), [(OPEN_FILES, UNLIMITED)]),
        ((1024, 4096), [(4096, 4096)]),
        ((1024, 1024), []),
        ((10**6, 10**6), []),
        ((UNLIMITED, UNLIMITED), []),
    ],
)
def test_the_limit_only_rises_and_stays_within_the_hard_one(monkeypatch, before, asked):
    limits = []
    monkeypatch.setattr(resource, "getrlimit", lambda _: before)
    monkeypatch.setattr(resource, "setrlimit", lambda _, limit: limits.append(limit))
    allow_many_open_files()
    assert limits == asked


@pytest.mark.parametrize(("system", "calls"), [("linux", 1), ("win32", 0), ("darwin", 0)])
def test_only_linux_is_asked_for_its_c_library(monkeypatch, system, calls):
    asked = []
    monkeypatch.setattr(platform, "libc_ver", lambda: asked.append(system) or ("", ""))
    monkeypatch.setattr(sys, "platform", system)
    keep_the_heap_small()
    assert len(asked) == calls

"""What the server asks of the operating system. Where a system lacks a setting, nothing happens."""

import ctypes
import platform
import sys
from contextlib import suppress

import pyarrow as pa

# The most that every macOS allows. An open page takes four, and a departed one three.
OPEN_FILES = 10_240
M_ARENA_MAX = -8  # From glibc's malloc.h.


def allow_many_open_files() -> None:
    """With macOS's usual 256, the 81st visit would end the server for good."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):  # A sandbox may forbid it.
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def use_one_heap() -> None:
    """glibc and Arrow give threads heaps of their own, and each keeps the most that it ever held.

    Every run is a new thread. One heap will do, since Python runs one thread at a time.
    """
    pa.set_memory_pool(pa.system_memory_pool())
    # Elsewhere `libc_ver` opens the interpreter's file, which the Microsoft Store's Python forbids.
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)

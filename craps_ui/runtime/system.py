"""What the server asks of the operating system. Where a system lacks a setting, nothing happens."""

import ctypes
import platform
import sys
from contextlib import suppress

import pyarrow as pa

# The most that every macOS allows. An open page takes four, and a departed one three.
OPEN_FILES = 10_240
# From glibc's malloc.h.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
HEAP_SETTINGS = {
    # Every run is a new thread. One heap will do, since Python runs one thread at a time.
    M_ARENA_MAX: 1,
    # Blocks this large go straight back to the system. Left alone, the limit rises to 32 MB, and
    # each copy of a large file leaves a hole in the heap.
    M_MMAP_THRESHOLD: 2 * 2**20,
    # Less spare room than this at the heap's end is kept, or every run would ask for it again.
    M_TRIM_THRESHOLD: 16 * 2**20,
}


def allow_many_open_files() -> None:
    """With macOS's usual 256, the 81st visit would end the server for good."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):  # A sandbox may forbid it.
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def keep_the_heap_small() -> None:
    """Left alone, glibc and Arrow keep the most memory that each thread ever held."""
    pa.set_memory_pool(pa.system_memory_pool())
    # Elsewhere `libc_ver` opens the interpreter's file, which the Microsoft Store's Python forbids.
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        for setting in HEAP_SETTINGS.items():
            ctypes.CDLL(None).mallopt(*setting)

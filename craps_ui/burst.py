"""Sends a quick run's elements to the browser together.

Streamlit sends each element as it is made, and the browser renders the whole page again for every
few that arrive. It has no option to wait, so this steps in front of its private queue.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.scriptrunner import get_script_run_ctx

LONGEST_WAIT_SECONDS = 0.1


@contextmanager
def one_burst() -> Iterator[Callable[[], None]]:
    """Hold elements back until the block ends, it proves slow, or it calls the yielded function."""
    run = get_script_run_ctx()
    assert run is not None
    send = run._enqueue
    held: list[ForwardMsg] = []
    deadline = time.monotonic() + LONGEST_WAIT_SECONDS

    def hold(message: ForwardMsg) -> None:
        run.yield_check()  # A moved control still stops the run, as it would on sending.
        held.append(message)
        if time.monotonic() > deadline:
            release()

    def release() -> None:
        run._enqueue = send
        while held:
            send(held.pop(0))

    run._enqueue = hold
    try:
        yield release
    finally:
        release()

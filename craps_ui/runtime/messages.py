"""A run's messages go to the browser together.

Streamlit wakes its event loop for each of a page's thirty messages. The loop takes the interpreter
from the run, and looks through every visitor's queue. It has no public way to hold them back.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from time import monotonic

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.scriptrunner_utils.script_run_context import get_script_run_ctx

# A run that takes longer shows what it has so far, and its progress bar or spinner.
HELD_SECONDS = 0.2


@contextmanager
def sent_together() -> Iterator[None]:
    """Hold back what this block draws until it ends, or proves slow."""
    context = get_script_run_ctx()
    assert context is not None
    send, until = context._enqueue, monotonic() + HELD_SECONDS
    held: list[ForwardMsg] = []
    sending = Lock()  # A spinner draws from a thread of its own.

    def send_held() -> None:
        with sending:
            while held:
                send(held.pop(0))

    def hold(message: ForwardMsg) -> None:
        context.yield_check()  # As sending would: it ends a run that a newer one has replaced.
        held.append(message)
        if monotonic() >= until:
            send_held()

    context._enqueue = hold
    try:
        yield
    finally:
        context._enqueue = send
        send_held()

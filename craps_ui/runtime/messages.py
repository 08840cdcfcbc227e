"""A run's messages are few, and go to the browser together.

Streamlit wakes its event loop for each of a page's messages. The loop takes the interpreter from
the run, and looks through every visitor's queue. It has no public way to hold them back.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from threading import Lock
from time import monotonic
from typing import Any, NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.scriptrunner_utils.script_run_context import get_script_run_ctx

# A run that takes longer shows what it has so far, and its progress bar or spinner.
HELD_SECONDS = 0.2

Draw = Callable[[str, list[Any]], None]


class _Gathering(NamedTuple):
    container: DeltaGenerator
    draw: Draw
    parts: list[Any]


_gathering: ContextVar[_Gathering | None] = ContextVar("gathering", default=None)


def gathered(draw: Draw) -> list[Any]:
    """The parts of the current container's next element, which the caller may add to.

    `draw` gets the element's place and its parts just before anything else is drawn.
    """
    container, now = st._main._active_dg, _gathering.get()
    if now is None or now.container is not container:
        _draw_gathered()
        _gathering.set(now := _Gathering(container, draw, []))
    return now.parts


def _draw_gathered() -> None:
    if now := _gathering.get():
        _gathering.set(None)
        assert now.container._cursor is not None
        with now.container:
            now.draw("_".join(map(str, now.container._cursor.delta_path)), now.parts)


def _after_the_gathered(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def draw(*arguments: Any, **options: Any) -> Any:
        _draw_gathered()
        return method(*arguments, **options)

    return draw


# Every element, container and spinner passes through one of these.
for _name in ("_enqueue", "_block", "_transient"):
    setattr(DeltaGenerator, _name, _after_the_gathered(getattr(DeltaGenerator, _name)))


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
        _draw_gathered()
    except Exception:  # Not a run that was replaced, whose thread goes on to the next.
        _draw_gathered()
        raise
    finally:
        _gathering.set(None)
        context._enqueue = send
        send_held()

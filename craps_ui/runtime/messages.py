"""A run's messages are few, and go to the browser together.

Streamlit wakes its event loop for each of a page's messages. The loop takes the interpreter from
the run, and looks through every visitor's queue.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock
from time import monotonic
from typing import Any, NamedTuple

from streamlit.delta_generator import DeltaGenerator

from craps_ui.runtime import hooks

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
    container, now = hooks.current_container(), _gathering.get()
    if now is None or now.container is not container:
        _draw_gathered()
        _gathering.set(now := _Gathering(container, draw, []))
    return now.parts


def _draw_gathered() -> None:
    if now := _gathering.get():
        _gathering.set(None)
        with now.container:
            now.draw("_".join(map(str, hooks.next_place(now.container))), now.parts)


hooks.before_each_element(_draw_gathered)


@contextmanager
def sent_together() -> Iterator[None]:
    """Hold back what this block draws until it ends, or proves slow."""
    until = monotonic() + HELD_SECONDS
    held: list[Any] = []
    sending = Lock()  # A spinner draws from a thread of its own.

    def send_held() -> None:
        with sending:
            while held:
                send(held.pop(0))

    def hold(message: object) -> None:
        held.append(message)
        if monotonic() >= until:
            send_held()

    with hooks.diverted(hold) as send:
        try:
            yield
            _draw_gathered()
        except Exception:  # Not a run that was replaced, whose thread goes on to the next.
            _draw_gathered()
            raise
        finally:
            _gathering.set(None)
            send_held()

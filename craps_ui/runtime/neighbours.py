"""Neighbouring text and controls travel as one element, so that a page sends few."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

from streamlit.delta_generator import DeltaGenerator

from craps_ui.runtime import hooks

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
def gathering() -> Iterator[None]:
    """Around a run, so that its last parts are drawn."""
    try:
        yield
        _draw_gathered()
    except Exception:  # Not a run that was replaced, whose thread goes on to the next.
        _draw_gathered()
        raise
    finally:
        _gathering.set(None)

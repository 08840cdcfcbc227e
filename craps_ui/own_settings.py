"""For a table whose figures use other settings than the rest of its page."""

from collections.abc import Iterator
from contextlib import contextmanager

from craps_ui.state import visit


@contextmanager
def own_settings(line: str) -> Iterator[None]:
    """Downloads that are offered inside this block name these settings."""
    now = visit()
    pages_line, now.settings_line = now.settings_line, line
    try:
        yield
    finally:
        now.settings_line = pages_line

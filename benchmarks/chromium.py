"""Chromium for the benchmarks, with redraw.js watching each page."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from benchmarks.server import IDLE

CHART = "[data-testid=stVegaLiteChart] :is(svg.marks, canvas)"
SCREEN = ViewportSize(width=1366, height=768)


@contextmanager
def chromium() -> Iterator[Browser]:
    """The system's Chromium. Without one, Playwright looks for its own."""
    installed = shutil.which("chromium") or shutil.which("chromium-browser")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=installed) as browser,
    ):
        yield browser


def open_tab(browser: Browser, url: str, ready: str = CHART) -> Page:
    """A new tab, once it shows what the selector `ready` names and has come to rest."""
    page = browser.new_page(viewport=SCREEN)
    page.add_init_script(path=Path(__file__).with_name("redraw.js"))
    page.goto(url)
    page.wait_for_selector(ready)
    page.wait_for_selector(IDLE)
    page.wait_for_timeout(700)
    return page


class Frame(NamedTuple):
    """A painted frame: its time in ms, the kinds of result that changed, and the felt's state."""

    at: float
    changed: list[str]
    felt: str | None = None


@dataclass
class Record:
    """The frames, the messages sent to the server, and when the mouse last let go."""

    frames: list[Frame] = field(default_factory=list)
    messages: int = 0
    released: float = 0.0


@contextmanager
def recording(page: Page, ended: str = IDLE) -> Iterator[Record]:
    """What happens from now until, after the block, the page is still and shows `ended`."""
    record = Record()
    page.evaluate("window.startRecording()")
    yield record
    # Polling on every frame would take processor time from the page.
    waiting = "ended => window.endRecording(ended)"
    seen = page.wait_for_function(waiting, arg=ended, polling=150, timeout=60_000).json_value()
    record.frames = [Frame(**frame) for frame in seen["frames"]]
    record.messages, record.released = seen["messages"], seen["released"]

"""How a page in Chromium follows its sliders, against a bare Streamlit page driven the same way."""

import argparse
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple, TypeVar

from playwright.sync_api import Browser, Page

from benchmarks.chromium import chromium, open_tab, recording
from benchmarks.report import Row, ms, print_table
from benchmarks.server import BARE_PAGE, STREAMLIT, Server, serve

T = TypeVar("T")

HERE = Path(__file__).parent
BARE_DRAG = (*STREAMLIT, str(HERE / "bare_drag.py"))
BARE_READY = "text=The value is"
NO_BACKGROUND_WORK = ("--browser.gatherUsageStats", "false", "--server.fileWatcherType", "none")
CLICK_TARGET, DRAG_TARGET = 3.5, 0.7
SWEEP_SECONDS = 1.5


class Case(NamedTuple):
    """A slider. A weight plays a new run, while `tail` only looks at the same run again."""

    route: str
    key: str
    games: int = 100_000

    @property
    def title(self) -> str:
        return f"`/{self.route}`, `{self.key}`{'' if self.games < 10**12 else ', 10¹² games'}"

    def url(self, root: str, seed: int) -> str:
        """With a seed of its own, it finds no other case's answers in a cache."""
        return f"{root}/{self.route}?games={self.games}&seed={seed}"


CASES = (
    Case("", "dice"),
    Case("", "dice", 10**12),
    Case("compare", "dice"),
    Case("lengths", "dice"),
    Case("lengths", "tail"),
)


def along(page: Page, key: str, share: float, nth: int = 0) -> tuple[float, float]:
    """The point this far along a slider, ours or Streamlit's. The dice have one for each face."""
    tracks = page.locator(f".st-key-{key} :is(.track, [data-testid=stSlider] [role=group])")
    track = tracks.nth(nth % tracks.count())
    track.scroll_into_view_if_needed()
    box = track.bounding_box()
    assert box is not None
    return box["x"] + share * box["width"], box["y"] + box["height"] / 2


def click(page: Page, key: str, share: float) -> float:
    """Click on a slider's track. The seconds from the release to the last painted change."""
    page.mouse.move(*along(page, key, share))
    page.mouse.down()
    page.wait_for_timeout(100)  # The thumb's own drawing is not part of the answer.
    with recording(page) as record:
        page.mouse.up()
    return (max(frame.at for frame in record.frames if frame.changed) - record.released) / 1000


def sweep(page: Page, key: str, nth: int) -> float:
    """Drag along a slider, and back the next time. The times a second that all results changed."""
    (left, height), (right, _) = (along(page, key, share, nth) for share in (0.05, 0.95))
    start, end = (right, left) if nth % 2 else (left, right)
    page.mouse.move(start, height)
    with recording(page) as record:
        page.mouse.down()
        began = time.perf_counter()
        while (share := (time.perf_counter() - began) / SWEEP_SECONDS) < 1:
            page.mouse.move(start + share * (end - start), height)
        page.mouse.up()
    changes = [kind for at, changed, _ in record.frames if at < record.released for kind in changed]
    kinds = {kind for frame in record.frames for kind in frame.changed}
    return min(map(changes.count, kinds)) / SWEEP_SECONDS


@contextmanager
def bare_tabs(browser: Browser, command: Sequence[str]) -> Iterator[list[Page]]:
    """A bare page on Streamlit's own settings, and one on the project's, which speed it up."""
    with ExitStack() as stack:
        tabs = []
        # The settings are read from the working folder.
        for started in (serve((*command, *NO_BACKGROUND_WORK), cwd=HERE), serve(command)):
            url = stack.enter_context(started).url
            tabs.append(stack.enter_context(open_tab(browser, url, BARE_READY)))
        yield tabs


def in_turns(
    act: Callable[[Page, str, T], float], steps: Iterable[T], page: Page, key: str, bare: list[Page]
) -> Iterator[float]:
    """Each page's median. They take turns to meet the same noise, and the first warms up."""
    sliders = [(page, key), *((each, "value") for each in bare)]
    _, *turns = [[act(*slider, step) for slider in sliders] for step in steps]
    return map(median, zip(*turns, strict=True))


def click_rows(browser: Browser, server: Server, cases: list[Case], clicks: int) -> Iterator[Row]:
    shares = [0.3 + 0.65 * n / clicks for n in range(clicks + 1)]
    with bare_tabs(browser, BARE_PAGE) as bare:
        for seed, case in enumerate(cases, start=100):
            with open_tab(browser, case.url(server.url, seed)) as page:
                ours, stock, tuned = in_turns(click, shares, page, case.key, bare)
            yield Row(
                case.title,
                f"{ms(ours)}: {ours / stock:.1f}× stock ({ms(stock)}), {ours / tuned:.1f}× tuned",
                f"{CLICK_TARGET}× stock, aiming at 2×",
                ours <= CLICK_TARGET * stock,
            )


def drag_rows(browser: Browser, server: Server, cases: list[Case], sweeps: int) -> Iterator[Row]:
    with bare_tabs(browser, BARE_DRAG) as bare:
        for seed, case in enumerate(cases, start=200):
            with open_tab(browser, case.url(server.url, seed)) as page:
                ours, stock, tuned = in_turns(sweep, range(sweeps + 1), page, case.key, bare)
            yield Row(
                case.title,
                f"{ours:.1f} a second: {ours / stock:.0%} of stock ({stock:.1f}), "
                f"{ours / tuned:.0%} of tuned",
                f"{DRAG_TARGET:.0%} of stock",
                ours >= DRAG_TARGET * stock,
            )


def main(arguments: Sequence[str] | None = None) -> bool:
    routes = [*{case.route: None for case in CASES}]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clicks", type=int, default=5, help="on each slider; the median counts")
    parser.add_argument("--sweeps", type=int, default=2, help="along each slider")
    parser.add_argument("--pages", nargs="+", choices=routes, default=routes, help="'' is /")
    options, met = parser.parse_args(arguments), True
    cases = [case for case in CASES if case.route in options.pages]
    with chromium() as browser, serve() as server:
        if options.clicks:
            rows = click_rows(browser, server, cases, options.clicks)
            met &= print_table("From a click on a slider to the redrawn page", rows)
        if options.sweeps:
            rows = drag_rows(browser, server, cases, options.sweeps)
            met &= print_table("Redraws during a drag", rows)
    return met


if __name__ == "__main__":
    raise SystemExit(not main())

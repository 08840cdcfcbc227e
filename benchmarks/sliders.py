"""From releasing a slider to the last redrawn chart in Chromium, against a bare Streamlit page."""

import argparse
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.report import Row, ms, print_table
from benchmarks.server import BARE_PAGE, IDLE, serve
from benchmarks.slow_link import slow_link

HERE = Path(__file__).parent
CHART = "[data-testid=stVegaLiteChart] :is(svg.marks, canvas)"
THUMB = "div:has(> [data-testid=stSliderThumbValue])"
# A weight plays a new run; `tail` only looks at the same run again.
SLIDERS = (
    ("", "dice"),
    ("compare", "dice"),
    ("lengths", "dice"),
    ("lengths", "tail"),
)
FOLDED_CONTROLS = "Change the dice, games or rules"
GAMES = (100_000, 10**12)
WARM_UP_MOVES = 1
TARGET = 3.5
NO_BACKGROUND_WORK = ("--browser.gatherUsageStats", "false", "--server.fileWatcherType", "none")


class Redraw(NamedTuple):
    """The time that a move took, and the charts that it changed."""

    seconds: float
    charts: int


def press_and_move(page: Page, key: str, share: float) -> None:
    """Take hold of a slider, ours or Streamlit's, and move it to this share of its track."""
    slider = page.locator(f".st-key-{key} :is(.track, [data-testid=stSlider])").first
    slider.scroll_into_view_if_needed()
    thumb = slider.locator(THUMB).or_(slider.locator("xpath=self::*[@class='track']"))
    track, hold = slider.bounding_box(), thumb.bounding_box()
    if track is None or hold is None:
        raise SystemExit(f"The slider {key} is not in view.")
    height = hold["y"] + hold["height"] / 2
    page.mouse.move(hold["x"] + hold["width"] / 2, height)
    page.mouse.down()
    page.mouse.move(track["x"] + share * track["width"], height, steps=2)


def preview_row(browser: Browser, url: str, moves: int) -> Row:
    """How many frames pass between a pointer's move and the dice editor's new win chance."""
    with open_tab(browser, url, "dice", ready=CHART) as page:
        for move in range(moves):
            press_and_move(page, "dice", 0.2 + 0.7 * move / moves)
        frames = page.evaluate("window.previewFrames")
    measured = f"at most {max(frames) + 1} frame, over {len(frames)} changes"
    return Row("Drag to the preview, at 300 ms", measured, "the next frame", not any(frames))


def drag(page: Page, key: str, share: float) -> Redraw:
    """Drag a slider to this share of its track, let go, and wait until the page is still."""
    press_and_move(page, key, share)
    page.wait_for_timeout(150)  # The drag's own drawing is not part of the answer.
    page.mouse.up()
    # Polling on every frame would take processor time from the page.
    timing = page.wait_for_function("idle => window.redrawn(idle)", arg=IDLE, polling=150)
    return Redraw(**timing.json_value())


def open_tab(browser: Browser, url: str, key: str, ready: str) -> Page:
    """A new tab with its page drawn and the slider showing."""
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.add_init_script(path=HERE / "redraw.js")
    page.goto(url)
    page.wait_for_selector(ready)
    page.wait_for_selector(IDLE)
    if not page.locator(f".st-key-{key}").count():
        page.get_by_text(FOLDED_CONTROLS).click()
    page.wait_for_timeout(1000)
    return page


def side_by_side(
    page: Page, key: str, baselines: Sequence[Page], moves: int
) -> tuple[Redraw, list[float]]:
    """The median redraw and each baseline's, taking turns so that all meet the same noise."""
    slider = page.locator(f".st-key-{key} input[type=range]").first
    values, stops = {slider.input_value()}, WARM_UP_MOVES + moves
    redraws, bare_seconds = [], []
    for stop in range(stops):
        share = 0.35 + 0.6 * stop / (stops - 1)
        redraws.append(drag(page, key, share))
        values.add(slider.input_value())
        bare_seconds.append([drag(bare, "value", share).seconds for bare in baselines])
    if len(values) <= stops:
        raise SystemExit(f"{key} met a value twice, so a cache answered. Use fewer moves.")
    seconds, charts = zip(*redraws[WARM_UP_MOVES:], strict=True)
    by_baseline = zip(*bare_seconds[WARM_UP_MOVES:], strict=True)
    return Redraw(median(seconds), min(charts)), [median(each) for each in by_baseline]


def rows(browser: Browser, routes: Sequence[str], moves: int) -> Iterator[Row]:
    cases = [(route, key, games) for route, key in SLIDERS if route in routes for games in GAMES]
    # The project's configuration, read from the working folder, speeds up a bare page too.
    with (
        serve((*BARE_PAGE, *NO_BACKGROUND_WORK), cwd=HERE) as stock_server,
        serve(BARE_PAGE) as tuned_server,
        serve() as server,
    ):
        baselines = [
            open_tab(browser, bare.url, "value", ready="text=The value is")
            for bare in (stock_server, tuned_server)
        ]
        for case, (route, key, games) in enumerate(cases):
            # Dice of its own, so that no case finds another's answers in a cache.
            url = f"{server.url}/{route}?games={games}&die1=1,1,1,1,1,{2 + case / 2}"
            with open_tab(browser, url, key, ready=CHART) as page:
                (seconds, charts), (stock, tuned) = side_by_side(page, key, baselines, moves)
            yield Row(
                f"`/{route}`, `{key}`, {games:,} games, {charts} charts change",
                f"{ms(seconds)}: {seconds / stock:.1f}× stock ({ms(stock)}), "
                f"{seconds / tuned:.1f}× tuned ({ms(tuned)})",
                f"{TARGET}× the stock bare page, aiming at 2×",
                charts > 0 and seconds <= TARGET * stock,
            )
        with slow_link(server) as distant:
            yield preview_row(browser, distant.url, moves)


def main(arguments: Sequence[str] | None = None) -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=7, help="on each page; the median counts")
    routes = list(dict(SLIDERS))
    parser.add_argument("--pages", nargs="+", choices=routes, default=routes, help="'' is /")
    options = parser.parse_args(arguments)
    with sync_playwright() as playwright:
        # Without a system Chromium, Playwright looks for its own.
        installed = shutil.which("chromium") or shutil.which("chromium-browser")
        with playwright.chromium.launch(executable_path=installed) as browser:
            title = f"Slider release to redrawn charts, Chromium {browser.version}"
            return print_table(title, list(rows(browser, options.pages, options.moves)))


if __name__ == "__main__":
    raise SystemExit(not main())

"""From releasing a slider to the last redrawn chart in Chromium, against a bare Streamlit page."""

import argparse
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.report import Row, ms, print_table
from benchmarks.server import IDLE, STREAMLIT, serve

HERE = Path(__file__).parent
CHART = "[data-testid=stVegaLiteChart] :is(svg.marks, canvas)"
THUMB = "div:has(> [data-testid=stSliderThumbValue])"
# A weight plays a new run; `tail` only looks at the same run again.
SLIDERS = (
    ("", "die1_face1"),
    ("compare", "die1_face1"),
    ("lengths", "die1_face1"),
    ("lengths", "tail"),
)
FOLDED_CONTROLS = "Change the dice, games or rules"
WARM_UP_MOVES = 1


class Redraw(NamedTuple):
    """The time that a move took, and the charts that it changed."""

    seconds: float
    charts: int


def drag(page: Page, key: str, share: float) -> Redraw:
    """Drag a slider to this share of its track, let go, and wait until the page is still."""
    slider = page.locator(f".st-key-{key}")
    slider.scroll_into_view_if_needed()
    track, thumb = slider.bounding_box(), slider.locator(THUMB).bounding_box()
    if track is None or thumb is None:
        raise SystemExit(f"The slider {key} is not in view.")
    height = thumb["y"] + thumb["height"] / 2
    page.mouse.move(thumb["x"] + thumb["width"] / 2, height)
    page.mouse.down()
    page.mouse.move(track["x"] + share * track["width"], height, steps=2)
    page.wait_for_timeout(150)  # The drag's own drawing is not part of the answer.
    page.mouse.up()
    # Polling on every frame would take processor time from the page.
    timing = page.wait_for_function("idle => window.redrawn(idle)", arg=IDLE, polling=250)
    return Redraw(**timing.json_value())


def median_redraw(browser: Browser, url: str, key: str, moves: int, ready: str) -> Redraw:
    """Move a slider along its track in a new tab, never to the same value twice."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        page.add_init_script(path=HERE / "redraw.js")
        page.goto(url)
        page.wait_for_selector(ready)
        page.wait_for_selector(IDLE)
        slider = page.locator(f".st-key-{key} input[type=range]")
        if not slider.count():
            page.get_by_text(FOLDED_CONTROLS).click()
        page.wait_for_timeout(1500)
        values, redraws, stops = {slider.input_value()}, [], WARM_UP_MOVES + moves
        for stop in range(stops):
            redraws.append(drag(page, key, 0.35 + 0.6 * stop / (stops - 1)))
            values.add(slider.input_value())
        if len(values) <= stops:
            raise SystemExit(f"{key} met a value twice, so a cache answered. Use fewer moves.")
    seconds, charts = zip(*redraws[WARM_UP_MOVES:], strict=True)
    return Redraw(median(seconds), min(charts))


def rows(browser: Browser, moves: int) -> Iterator[Row]:
    with serve((*STREAMLIT, str(HERE / "bare_page.py"))) as server:
        bare = median_redraw(browser, server.url, "value", moves, ready="text=The value is").seconds
    yield Row("Bare page with one slider", ms(bare))
    cases = [(*slider, games) for slider in SLIDERS for games in (100_000, 10**12)]
    with serve() as server:
        for case, (route, key, games) in enumerate(cases):
            # Dice of its own, so that no case finds another's answers in a cache.
            url = f"{server.url}/{route}?games={games}&die1=1,1,1,1,1,{2 + case / 2}"
            seconds, charts = median_redraw(browser, url, key, moves, ready=CHART)
            measured = f"{ms(seconds)}, {seconds / bare:.1f}×, charts redrawn: {charts}"
            met = charts > 0 and seconds <= 4 * bare
            yield Row(f"`/{route}`, `{key}`, {games:,} games", measured, "within 4×", met)


def main(arguments: Sequence[str] | None = None) -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=9, help="on each page; the median counts")
    options = parser.parse_args(arguments)
    with sync_playwright() as playwright:
        # Without a system Chromium, Playwright looks for its own.
        installed = shutil.which("chromium") or shutil.which("chromium-browser")
        with playwright.chromium.launch(executable_path=installed) as browser:
            title = f"Slider release to redrawn charts, Chromium {browser.version}"
            return print_table(title, rows(browser, options.moves))


if __name__ == "__main__":
    raise SystemExit(not main())

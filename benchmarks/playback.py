"""Play in Chromium: the share of frames that it draws, how long it takes, and what it sends."""

import argparse
from collections.abc import Sequence

from playwright.sync_api import Browser

from benchmarks.chromium import chromium, open_tab, recording
from benchmarks.report import Row, print_table
from benchmarks.server import Server, serve
from benchmarks.visitor import FIRST_THREE

# Against a screen's rate, not the frames that came: a slow page has fewer, and draws them all.
FRAME_MS = 1000 / 60
LEAST_SHARE = 0.5
MOST_SECONDS = 20


def play(browser: Browser, server: Server, route: str, games: int) -> Row:
    with (
        open_tab(browser, f"{server.url}/{route}?games={games}") as page,
        recording(page, ended=".felt[data-state=finished]") as record,
    ):
        page.get_by_role("button", name="Play", exact=True).click()
    playing = [frame for frame in record.frames if frame.felt != "finished"]
    # In the opening the chart waits for each throw, and only after it does it move all the time.
    fast = [frame for frame in playing if frame.felt == "fast"]
    drawn = sum("chart" in frame.changed for frame in fast[1:])
    share = drawn * FRAME_MS / (fast[-1].at - fast[0].at)
    seconds = (playing[-1].at - playing[0].at) / 1000
    return Row(
        f"`/{route}`, {games:,} games",
        f"{share:.0%} of frames, {seconds:.1f} s, {record.messages} messages",
        f"{LEAST_SHARE:.0%}, {MOST_SECONDS} s, only the request for the script",
        share >= LEAST_SHARE and seconds <= MOST_SECONDS and record.messages <= 1,
    )


def main(arguments: Sequence[str] | None = None) -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--pages", nargs="+", choices=FIRST_THREE, default=FIRST_THREE, help="'' is /"
    )
    parser.add_argument("--games", type=int, default=10**12, help="the most make the longest lines")
    options = parser.parse_args(arguments)
    with chromium() as browser, serve() as server:
        rows = (play(browser, server, route, options.games) for route in options.pages)
        return print_table("Play", rows)


if __name__ == "__main__":
    raise SystemExit(not main())

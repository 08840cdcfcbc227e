"""What Chromium fetches on a first visit, behind the documented nginx and without it."""

import argparse
from collections.abc import Iterator, Sequence

from playwright.sync_api import Browser

from benchmarks.chromium import CHART, SCREEN, chromium
from benchmarks.cluster import cluster
from benchmarks.report import MB, Row, print_table
from benchmarks.server import IDLE
from benchmarks.visitor import FIRST_THREE

MOST_BYTES = 2 * MB


def fetched_bytes(browser: Browser, url: str) -> int:
    """All that reaches an empty cache until the page is drawn and the network is still.

    Files count as sent, with their headers. The websocket's messages count before compression.
    """
    sizes: list[int] = []
    with browser.new_context(viewport=SCREEN) as context:
        page = context.new_page()
        network = context.new_cdp_session(page)
        network.on("Network.loadingFinished", lambda file: sizes.append(file["encodedDataLength"]))
        network.send("Network.enable")
        page.on("websocket", lambda ws: ws.on("framereceived", lambda f: sizes.append(len(f))))
        page.goto(url)
        page.wait_for_selector(CHART)
        page.wait_for_selector(IDLE)
        seen = 0
        while seen < len(sizes):
            seen = len(sizes)
            page.wait_for_timeout(500)
    return int(sum(sizes))


def rows(browser: Browser, routes: Sequence[str]) -> Iterator[Row]:
    with cluster(processes=1) as site:
        direct = fetched_bytes(browser, f"{site.processes[0].url}{site.base_path}/")
        yield Row("`/`, served directly", f"{direct / MB:.2f} MB")
        for route in routes:
            size = fetched_bytes(browser, f"{site.url}/{route}")
            measured, target = f"{size / MB:.2f} MB", f"{MOST_BYTES / MB:.0f} MB or less"
            yield Row(f"`/{route}`, behind nginx", measured, target, size <= MOST_BYTES)


def main(arguments: Sequence[str] | None = None) -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", nargs="+", default=FIRST_THREE, help="those with a chart")
    options = parser.parse_args(arguments)
    with chromium() as browser:
        return print_table("A first visit", rows(browser, options.pages))


if __name__ == "__main__":
    raise SystemExit(not main())

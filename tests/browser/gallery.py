"""Screenshots of the scenes on one page: `make gallery`, then open gallery/index.html."""

import argparse
import os
import re
import tempfile
from html import escape
from itertools import product
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.server import ROOT, serve
from tests.browser.acting import open_every_fold, ready
from tests.browser.chart_reading import charts_drawn
from tests.browser.conftest import BROWSERS, required_program
from tests.browser.scenes import SCENES

HEIGHTS = {390: 844, 1366: 768, 1920: 1080}
# Streamlit scrolls inside the window, so a picture of all of the page needs the window to grow.
PAGE_HEIGHT = "document.querySelector('[data-testid=stMain]').scrollHeight"
HOLD_THE_PICTURE = """() => {
  for (const chart of document.querySelectorAll(".stElementContainer:has(.stVegaLiteChart)"))
    chart.style.setProperty("height", getComputedStyle(chart).height, "important");
}"""
STYLE = """
body { margin: 1rem; font-family: sans-serif; background: #dde1e7; color: #161b24 }
div { display: flex; gap: 1rem; align-items: start; overflow-x: auto }
img { zoom: 0.5 }
"""


def options():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--scenes", nargs="+", default=[""], help="parts of scenes' names, or /addresses")
    add("--widths", nargs="+", default=[1366, 390], type=int, choices=HEIGHTS)
    add("--themes", nargs="+", default=["light", "dark"], choices=["light", "dark"])
    add("--unfold", action="store_true", help="open every fold")
    add("--first-screen", action="store_true", help="only what shows without scrolling")
    add("--to", default=ROOT / "gallery", type=Path, help="the folder")
    chosen = parser.parse_args()
    scenes = {}
    for part in chosen.scenes:
        named = {name: scene for name, scene in SCENES.items() if part in name}
        if not named and not part.startswith("/"):
            parser.error(f"no scene's name contains {part!r}")
        scenes |= named or {part: (part[1:],)}
    return scenes, chosen


def photograph(page, file, chosen):
    if chosen.unfold:
        open_every_fold(page)
    charts_drawn(page)
    if not chosen.first_screen:
        page.evaluate(HOLD_THE_PICTURE)
        page.set_viewport_size({**page.viewport_size, "height": page.evaluate(PAGE_HEIGHT)})
        charts_drawn(page)
    page.evaluate("document.querySelector('[data-testid=stMain]').scrollTop = 0")
    page.screenshot(path=file, animations="disabled")


def main():
    scenes, chosen = options()
    chosen.to.mkdir(parents=True, exist_ok=True)
    sections = []
    classes = tempfile.TemporaryDirectory()  # The scenes start live classes.
    os.environ["CRAPS_DATA"] = classes.name
    with classes, serve() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=required_program(*BROWSERS))
        for name, (address, *steps) in scenes.items():
            pictures = []
            for width, theme in product(chosen.widths, chosen.themes):
                size = {"width": width, "height": HEIGHTS[width]}
                with browser.new_page(viewport=size, color_scheme=theme) as page:
                    page.goto(f"{server.url}/{address}")
                    for step in (ready, *steps):
                        step(page)
                    file = re.sub(r"\W+", "-", f"{name[:80]} {width} {theme}").strip("-") + ".png"
                    photograph(page, chosen.to / file, chosen)
                pictures.append(f'<a href="{file}"><img src="{file}" alt="{width}, {theme}"></a>')
            print(name, flush=True)
            sections.append(f"<h2>{escape(name)}</h2><div>{''.join(pictures)}</div>")
    index = chosen.to / "index.html"
    head = f'<!doctype html><meta charset="utf-8"><title>Gallery</title><style>{STYLE}</style>'
    index.write_text(head + "\n".join(sections), encoding="utf-8")
    print(f"Open {index}")


if __name__ == "__main__":
    main()

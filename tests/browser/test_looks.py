"""Every page on a phone, a laptop and paper: charts drawn, nothing cut off, axe-core clean."""

import re
import subprocess

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from craps_ui.link.routes import MENU
from tests.browser.acting import (
    CHART,
    SHARE,
    answer,
    control,
    open_every_fold,
    ready,
    settings_line,
)
from tests.browser.conftest import required_program
from tests.browser.walk import out_of_reach, tab_through

SCROLLS_SIDEWAYS = """() => [...document.querySelectorAll('*')]
    .filter(e => /auto|scroll/.test(getComputedStyle(e).overflowX))
    .filter(e => e.scrollWidth > e.clientWidth + 1)
    .map(e => e.innerText.slice(0, 60))"""
COPIED_TABLES = """() => {
  const copied = new Set();
  document.execCommand = () => copied.add(getSelection().anchorNode);
  for (const each of document.querySelectorAll(".is-copyTable button")) each.click();
  return [...copied].filter((node) => node.matches(".table table")).length;
}"""
ONE_ROW_PX = 50
KEPT = "kept_a=1000~1~casino~2,1,1,1,1,2~~~Mine"


def address(server, route, query):
    return f"{server.url}/{route.replace('home', '')}?{query}"


@pytest.mark.parametrize("route", MENU)
@pytest.mark.parametrize(("width", "scheme"), [(390, "dark"), (1366, "light")])
def test_a_page_fits_and_is_accessible(server, visit, route, width, scheme):
    url = address(server, route, f"games={10**12}&die1=2,1,1,1,1,2&my_wins=4600&repeats=50&{KEPT}")
    page = ready(visit(url, width, color_scheme=scheme))
    menu = page.get_by_role("navigation").bounding_box()
    assert menu["y"] + menu["height"] < ONE_ROW_PX
    open_every_fold(page)
    assert page.evaluate(SCROLLS_SIDEWAYS) == []
    assert page.evaluate(COPIED_TABLES) == page.locator(".table table").count()
    violations = Axe().run(page).response["violations"]
    assert [(v["id"], node["html"][:150]) for v in violations for node in v["nodes"]] == []
    assert (out_of_reach if width == 390 else tab_through)(page) == []


def squeezed(text):
    return re.sub(r"[\s\N{WORD JOINER}]", "", text)


@pytest.mark.parametrize(("route", "paper"), list(zip(MENU, ["A4", "Letter"] * 5, strict=False)))
def test_a_page_prints_as_a_report_from_the_dark_theme(server, visit, route, paper, tmp_path):
    page = ready(visit(address(server, route, f"seed=77&my_wins=4600&{KEPT}"), color_scheme="dark"))
    if route == "rolls":
        control(page, "roll_way").get_by_role("button", name="Example").click()
        expect(answer(ready(page))).to_be_visible()
    expect(page.locator(CHART)).to_have_count(page.get_by_test_id("stVegaLiteChart").count())
    wanted = page.locator("h1, h2, .answer, .tile .value").all_inner_texts()
    wanted += page.locator(".table td").locator("visible=true").all_inner_texts()
    wanted += [page.locator(SHARE).text_content(), *settings_line(page).all_text_contents()]
    axes = page.locator(f"{CHART} .role-axis-title").all_text_contents()
    file = tmp_path / "report.pdf"
    page.pdf(path=file, format=paper, print_background=True)

    def poppler(program, *options):
        command = [required_program(program), *options, file, *["-"] * (program == "pdftotext")]
        return subprocess.run(command, capture_output=True, check=True).stdout

    printed = squeezed(poppler("pdftotext", "-raw").decode())
    assert [each for each in [*wanted, *axes] if squeezed(each) not in printed] == []
    unwanted = ["Set up a run", "Roll again", "Copy link", "Print or save", "Download", "Try this"]
    assert [each for each in unwanted if squeezed(each) in printed] == []
    pixels = poppler("pdftoppm", "-gray", "-r", "50", "-l", "1").split(b"\n", 3)[3]
    assert sum(pixels) / len(pixels) > 220, "The paper is not white."
    assert sum(pixel < 100 for pixel in pixels) > 150, "The text is not dark."


def test_no_printed_page_ends_with_a_heading(server, visit):
    page = ready(visit(address(server, "bets", "")))
    heading = page.get_by_role("heading", name="An evening at the table")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 700, "height": 768})
    # The paper ends a little lower each time, from just below the heading.
    below = round(heading.evaluate("e => e.getBoundingClientRect().bottom + scrollY"))
    for spare in range(0, 80, 10):
        pdf = page.pdf(width="806px", height=f"{below + 106 + spare}px")
        command = [required_program("pdftotext"), "-layout", "-", "-"]
        text = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()
        assert not re.search(r"An evening at the table\s*?\f", text), spare

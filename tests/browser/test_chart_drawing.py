from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.server import STREAMLIT, serve
from craps_ui.charts.settling import KEY
from tests.browser.acting import ready
from tests.browser.chart_reading import charts_drawn

ROOT = Path(__file__).parents[2]
APP = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
import streamlit as st
from craps_ui.shell.browser.scripts import connect
from craps_ui.charts import base

connect()
st.title("Bars")
bars = base.spec(lambda: base.layer().mark_bar().encode(base.categories("Name"), y="size:Q"))
names = "cab" if st.button("Reorder") else "bca"
base.draw(bars(), [{{"label": name, "size": 1}} for name in names], "Bars.")
"""
READS = """(names) => names === [...document.querySelectorAll(".role-axis-label text")]
  .filter((label) => names.includes(label.textContent))
  .sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x)
  .map((label) => label.textContent).join("")"""
LABEL_WIDTH = "document.querySelector('.role-axis-title text').getBoundingClientRect().width"
CHART_WIDTH = "document.querySelector('svg.marks').getBoundingClientRect().width"
A4_WIDTH = 688  # Pixels, within the margins.
# Notes the words that are painted on a canvas, which is how a picture is made.
WATCH_PAINTING = """() => {
  const paint = CanvasRenderingContext2D.prototype.fillText;
  window.painted = [];
  CanvasRenderingContext2D.prototype.fillText = function (words, ...place) {
    window.painted.push(words);
    paint.call(this, words, ...place);
  };
}"""


@pytest.fixture(scope="module")
def bars(browser, tmp_path_factory):
    script = tmp_path_factory.mktemp("charts") / "bars.py"
    script.write_text(APP)
    with serve((*STREAMLIT, str(script))) as server:
        yield server.url


def test_categories_follow_the_order_of_new_data(bars, visit):
    page = visit(bars)
    page.wait_for_function(READS, arg="bca")
    page.get_by_role("button", name="Reorder").click()
    page.wait_for_function(READS, arg="cab", timeout=10_000)


def test_a_saved_chart_has_its_title_its_settings_and_its_key(server, visit):
    page = ready(visit(f"{server.url}/compare?games=500&seed=7", color_scheme="dark"))
    charts_drawn(page)
    title = page.locator(".stVegaLiteChart .role-title text").first
    expect(title).to_have_text("The share of games won as games add up")
    expect(title).to_be_hidden()
    page.evaluate(WATCH_PAINTING)
    page.locator(".stVegaLiteChart").first.hover()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download as PNG").first.click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")
    settings = "500 games · dice weighted 2, 1, 1, 1, 1, 2 · casino rules · seed 7"
    assert " ".join(page.evaluate("window.painted")) == f"{settings} {KEY}"


def test_chart_text_grows_on_a_projector_and_keeps_its_size_on_paper(server, visit):
    page = ready(visit(server.url))
    charts_drawn(page)
    on_a_laptop = page.evaluate(LABEL_WIDTH)
    page.set_viewport_size({"width": 1920, "height": 1080})
    charts_drawn(page)
    assert page.evaluate(LABEL_WIDTH) > 1.25 * on_a_laptop
    page.evaluate(f"() => {{ window.print = () => window.printed = {CHART_WIDTH} }}")
    page.keyboard.press("Control+p")
    assert page.wait_for_function("window.printed").json_value() <= A4_WIDTH

from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.server import STREAMLIT, serve

ROOT = Path(__file__).parents[2]
APP = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
import streamlit as st
from craps_ui.shell import browser
from craps_ui.charts import base

browser.connect()
st.title("Bars")
bars = base.spec(lambda: base.layer().mark_bar().encode(base.categories("Name"), y="size:Q"))
names = "cab" if st.button("Reorder") else "bca"
base.draw(bars(), [{{"label": name, "size": 1}} for name in names], "Bars.", title="Three bars")
"""
READS = """(names) => names === [...document.querySelectorAll(".role-axis-label text")]
  .filter((label) => names.includes(label.textContent))
  .sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x)
  .map((label) => label.textContent).join("")"""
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


def test_a_title_is_in_the_saved_picture_and_not_on_the_page(bars, visit):
    page = visit(bars)
    expect(page.locator(".stVegaLiteChart .role-title text")).to_have_text("Three bars")
    expect(page.get_by_text("Three bars")).to_be_hidden()
    page.evaluate(WATCH_PAINTING)
    page.locator(".stVegaLiteChart").hover()
    with page.expect_download():
        page.get_by_role("button", name="Download as PNG").click()
    assert "Three bars" in page.evaluate("window.painted")

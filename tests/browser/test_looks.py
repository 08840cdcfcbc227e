"""Every page on a phone and a laptop: charts drawn, no sideways scroll, axe-core clean."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from craps_ui.navigation import MENU
from tests.browser.test_pages import CHART, ready

SCROLLS_SIDEWAYS = """() => [...document.querySelectorAll('*')]
    .filter(e => /auto|scroll/.test(getComputedStyle(e).overflowX))
    .filter(e => e.scrollWidth > e.clientWidth + 1)
    .filter(e => !e.closest('[data-testid=stDataFrame]'))
    .map(e => e.innerText.slice(0, 60))"""


@pytest.mark.parametrize("route", MENU)
@pytest.mark.parametrize(("width", "scheme"), [(390, "dark"), (1366, "light")])
def test_a_page_fits_and_is_accessible(server, visit, route, width, scheme):
    path = route.replace("home", "")
    url = f"{server.url}/{path}?games=1000000000000&die1=2,1,1,1,1,2"
    page = ready(visit(url, width, color_scheme=scheme))
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
    expect(page.locator(CHART)).to_have_count(page.get_by_test_id("stVegaLiteChart").count())
    for link in page.locator(".st-key-menu a").all():
        expect(link).to_be_in_viewport(ratio=1)
    if route == "home":
        for key in ("die1_face6", "games"):
            expect(page.locator(f".st-key-{key}")).to_be_in_viewport()
    for fold in page.locator("summary").filter(has_not_text="Change the dice").all():
        fold.press("Enter")
        expect(fold.locator("..").get_by_test_id("stElementContainer").first).to_be_visible()
        expect(ready(page).get_by_test_id("stSkeleton")).to_have_count(0)
    assert page.evaluate(SCROLLS_SIDEWAYS) == []
    violations = Axe().run(page).response["violations"]
    assert [(v["id"], node["html"][:150]) for v in violations for node in v["nodes"]] == []

"""A stand-in for Community Cloud: the app in a frame under /~/+/, and runs that overlap."""

import sys

import pytest
from playwright.sync_api import expect

from benchmarks.server import serve
from tests.browser.acting import SHARE, control, menu, query_of, ready, spot, weight

# Each edit takes so long that the next message arrives in the middle of it.
SLOW_EDITS = """
import time, streamlit.web.cli, craps_ui.edits.actions as actions
perform = actions.perform
actions.perform = lambda call: (perform(call), time.sleep(0.1))
streamlit.web.cli.main()
"""
# A host learns the route and the query from two messages of Streamlit's protocol for frames.
OUTER_PAGE = """
<iframe style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0"></iframe>
<script>
  document.querySelector("iframe").src = `/~/+${location.pathname}${location.search}`;
  addEventListener("message", ({ data }) => {
    const url = new URL(location);
    if (data.type === "SET_QUERY_PARAM") url.search = data.queryParams;
    if (data.type === "SET_CURRENT_PAGE_NAME") url.pathname = data.currentPageName;
    history.replaceState(null, "", url);
  });
</script>
"""


@pytest.mark.parametrize("fast_reruns", ["true", "false"])
def test_each_press_counts_once_and_the_outer_address_follows(visit, fast_reruns):
    flags = ["--server.baseUrlPath", "~/+", "--runner.fastReruns", fast_reruns]
    with serve([sys.executable, "-c", SLOW_EDITS, "run", "app.py", *flags]) as server:
        page, files = visit("about:blank"), []
        opened = f"{server.url}/compare?v=1&games=500&die1=1,1,1,1,1,3"
        page.route(opened, lambda route: route.fulfill(content_type="text/html", body=OUTER_PAGE))
        page.on("download", lambda file: files.append(file))
        page.goto(opened)
        app = ready(page.wait_for_selector("iframe").content_frame())

        def assert_outer_address(route, weights):
            link = ready(app).locator(SHARE).text_content()
            assert link.startswith(f"{server.url}/{route}?")
            assert query_of(link)["die1"] == weights
            expect(page).to_have_url(link)

        def press_heavier(times):
            heavier = spot(weight(app, 1).get_by_role("button", name="heavier"))
            for _ in range(times):
                page.mouse.click(*heavier)

        press_heavier(4)
        control(app, "download_fair-vs-loaded").get_by_role("button").click()
        press_heavier(4)
        assert_outer_address("compare", "1.8,1,1,1,1,3")
        menu(app, "Set up a run")
        assert_outer_address("", "1.8,1,1,1,1,3")
        for weights in ("1.8,1,1,1,1,3", "1.7,1,1,1,1,3"):
            app.evaluate("history.back()")
            expect(app.locator(SHARE)).to_contain_text("/compare?")
            expect(app.locator(SHARE)).to_contain_text(weights)
            assert_outer_address("compare", weights)

        (file,) = files
        assert "die1=1.4,1,1,1,1,3" in file.path().read_text("utf-8")

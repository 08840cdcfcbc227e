import re

from playwright.sync_api import expect

from tests.browser.acting import answer, control, query_of, ready

RINGS = ".st-key-picture .mark-symbol path[fill=white]"


def test_a_point_is_used_by_a_tap_and_by_keys_that_do_not_wait(slow_server, visit):
    page = ready(visit(f"{slow_server.url}/explore", 390, touch=True))
    ring = page.locator(RINGS).nth(2).bounding_box()
    page.touchscreen.tap(ring["x"] + ring["width"] / 2 + 3, ring["y"])
    expect(page).to_have_url(re.compile("die1=1,3.33,1,1,1,1"))
    expect(answer(page)).to_contain_text("doubling the 2 helps most")
    ready(page)
    point = control(page, "curve_point").get_by_role("slider")
    for key in ("ArrowDown", "ArrowRight", "ArrowRight"):
        point.press(key)
    expect(page.locator(".curve-cursor")).to_contain_text("Face 6 at 1.")
    for key in ("Enter", "ArrowUp", "Enter"):
        point.press(key)
    weights = query_of(ready(page).url)["die1"].split(",")
    assert (weights[1:5], weights[0] != "1", weights[5] != "1") == (["3.33", *"111"], True, True)

"""The first three pages: the chart stays in view, follows a drag, and moves nothing."""

from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.acting import (
    CHART,
    button,
    control,
    drag,
    finger,
    menu,
    query_of,
    ready,
    settings_line,
    spot,
    weight,
)

IN_VIEW = """chart => {
    const { top, bottom } = chart.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
}"""
# Scrolls a weight to one edge of the screen, and tells whether a finger would land on it.
REACHED_AT = """(row, block) => {
    row.querySelector("input").scrollIntoView({ block });
    const { x, y, width, height } = row.getBoundingClientRect();
    return row.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""
# Counts the edits that the server has been sent and has not confirmed.
WATCH_EDITS = """() => {
    const send = WebSocket.prototype.send;
    window.mostInFlight = 0;
    WebSocket.prototype.send = function (data) {
        const edits = new TextDecoder().decode(data).split("set_weight").length - 1;
        mostInFlight = Math.max(mostInFlight, edits);
        send.call(this, data);
    };
}"""


@pytest.mark.parametrize("width", [390, 1366])
def test_the_chart_is_on_the_first_screen_and_stays_there_beside_each_weight(server, visit, width):
    page = visit(server.url, width, touch=width < 500)
    for route in ("Set up a run", "Fair vs loaded", "Game lengths"):
        menu(ready(page), route)
        chart = ready(page).locator(CHART).first
        assert chart.evaluate(IN_VIEW) >= 180, route
        for face, edge in product((1, 6), ("start", "end")):
            assert weight(page, face).evaluate(REACHED_AT, edge), (route, face, edge)
            assert chart.evaluate(IN_VIEW) >= 150, (route, face, edge)


def test_the_page_follows_a_finger_over_a_slow_link_and_the_drag_is_one_step(slow_server, visit):
    page = ready(visit(f"{slow_server.url}/?games=1000", 390, touch=True))
    page.evaluate(WATCH_EDITS)
    line = page.locator(f"{CHART} .mark-area path").first
    track, touch, shape = weight(page, 5).locator(".track"), finger(page), line.get_attribute("d")
    start, middle, end = (spot(track, share) for share in (0.2, 0.5, 1))
    drag(touch, start, middle)
    expect(settings_line(page)).to_contain_text("1, 1, 1, 1, 3, 1")
    expect(line).not_to_have_attribute("d", shape)
    thumb = []
    for step in range(1, 21):
        touch("touchMove", (middle[0] + (end[0] - middle[0]) * step / 20, middle[1]))
        page.wait_for_timeout(40)
        thumb.append(int(track.locator("input").input_value()))
    touch("touchEnd")
    assert (thumb, spot(track, 1)) == (sorted(thumb), end)
    assert query_of(ready(page).url)["die1"] == "1,1,1,1,6,1"
    assert page.evaluate("mostInFlight") == 1
    page.go_back()
    expect(settings_line(page)).to_contain_text("fair dice")


def test_nothing_moves_under_a_finger_when_a_note_comes_or_goes(server, visit):
    kept = "".join(
        f"&kept_{each}={n + 1}~1~casino~1,1,1,1,1,1~~~x" for n, each in enumerate("abcdef")
    )
    page = ready(visit(f"{server.url}/?seed=x{kept}", 390, touch=True))
    expect(page.get_by_text("was not used")).to_be_visible()
    for name, neighbour in (("1 and 6 ×2", "Fair"), ("Keep this run", "Reset")):
        button(page, name).scroll_into_view_if_needed()
        before = [button(page, each).bounding_box() for each in (name, neighbour)]
        button(page, name).tap()
        after = [button(ready(page), each).bounding_box() for each in (name, neighbour)]
        assert after == [pytest.approx(each, abs=1) for each in before]
    expect(page.get_by_text("was not used")).to_be_hidden()
    expect(control(page, "keep").get_by_role("alert")).to_contain_text("Up to 6 runs")

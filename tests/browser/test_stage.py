"""The first three pages: the chart stays in view, follows a drag, and moves nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.acting import (
    CHART,
    answer,
    button,
    choose_dice,
    control,
    drag,
    finger,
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


def top(locator):
    return locator.bounding_box()["y"]


@pytest.mark.parametrize("width", [390, 1366])
def test_the_chart_is_on_the_first_screen_and_stays_there_beside_each_weight(server, visit, width):
    page = visit("about:blank", width, touch=width < 500)
    for route in ("", "compare", "lengths"):
        page.goto(f"{server.url}/{route}")
        chart = ready(page).locator(CHART).first
        assert chart.evaluate(IN_VIEW) >= 180, route
        for face in (6, 1):
            for edge in ("start", "end"):
                slider = weight(page, face).get_by_role("slider")
                slider.evaluate("(e, block) => e.scrollIntoView({block})", edge)
                weight(page, face).locator(".track").click(trial=True, timeout=5000)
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


def test_nothing_moves_under_a_finger_when_the_answer_changes_its_length(server, visit):
    page = ready(visit(f"{server.url}/compare", 390, touch=True))
    lengths = set()
    for name in ("Fair", "1 and 6 ×2", "Fair"):
        before = top(button(page, name))
        button(page, name).tap()
        lengths.add(answer(ready(page)).bounding_box()["height"])
        assert top(button(page, name)) == pytest.approx(before, abs=1)
    choose_dice(page, "Tops")
    for _ in range(7):
        button(ready(page), "Roll again").tap()
        keep = control(page, "keep").get_by_role("button")
        before = keep.bounding_box(), button(page, "Reset").bounding_box()
        keep.tap()
        assert (keep.bounding_box(), button(ready(page), "Reset").bounding_box()) == before
    expect(control(page, "keep").get_by_role("alert")).to_contain_text("Up to 6 runs")
    assert len(lengths) == 2

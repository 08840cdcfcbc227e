"""Every chart of every scene, read as it is drawn. `-k "lengths"` reads the scenes so named."""

import pytest

from tests.browser.acting import open_every_fold, ready
from tests.browser.chart_reading import read_charts
from tests.browser.scenes import SCENES

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}
MOST_FAULTS_TOLD = 4
LOADED = "die1=2,1,1,1,1,2"
KEPT = "&".join(
    f"kept_{letter}=100000~{seed}~casino~1,1,1,1,1,1~~~Run+{seed}"
    for seed, letter in enumerate("abcdef", start=2)
)
# Settings that strain the layout of the main charts.
HARD_SCENES = {
    "home, six close runs": (f"?{KEPT}",),
    "lengths, loaded, a far tail": (f"lengths?{LOADED}&tail=75&{KEPT}",),
    "lengths, a near tail": (f"lengths?{LOADED}&tail=4&games=100",),
    "lengths, extreme dice": ("lengths?die1=1000,1,0,0,0,0&tail=3&games=1000000000000",),
}
# Turns the next of the page's own switches, and names it. The panel's settings are for scenes.
TURN_A_SWITCH = """(turned) => {
  const switches = ".is-toggle input, .is-choice button[aria-pressed=false]";
  for (const each of document.querySelectorAll(`.stMain :is(${switches})`)) {
    const { label, key } = each.closest("craps-control").data;
    const name = `${label || key} ${each.textContent}`.trim();
    const isShared = each.closest(".st-key-settings, .st-key-typed_settings, .st-key-bar");
    if (turned.includes(name) || isShared || !each.checkVisibility()) continue;
    each.click();
    return name;
  }
}"""


def readings(page):
    """What was last done, and the charts after it."""
    open_every_fold(page)
    yield "as it opens", read_charts(page)
    page.set_viewport_size(PHONE)
    yield "on a phone", read_charts(page)
    page.set_viewport_size(LAPTOP)
    turned = []
    while name := page.evaluate(TURN_A_SWITCH, turned):
        turned.append(name)
        open_every_fold(page)
        yield f"after {name}", read_charts(page)


@pytest.mark.parametrize("scene", SCENES | HARD_SCENES)
def test_every_chart_is_true_as_drawn(server, visit, scene):
    address, *steps = (SCENES | HARD_SCENES)[scene]
    found = {}
    page = visit(f"{server.url}/{address}")
    for step in (ready, *steps):
        step(page)
    for moment, charts in readings(page):
        for chart in charts:
            unread = [] if chart["marksRead"] else ["no mark can be read against an axis"]
            for fault in chart["faults"][:MOST_FAULTS_TOLD] + unread:
                found.setdefault(f"{chart['title']}: {fault}", moment)
    assert not page.page_errors()
    assert not found, "\n".join(f"{fault} ({moment})" for fault, moment in found.items())

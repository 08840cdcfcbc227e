"""Play, Pause and Step."""

import pytest
from playwright.sync_api import expect

from craps_core import simulate
from tests.browser.acting import CHART, button, felt, messages_sent, nudge, ready

# The script reads this clock, so a test can pass over seconds without waiting for them.
HOLD_THE_CLOCK = """() => {
    window.now = performance.now();
    performance.now = () => window.now;
    window.spoken = 0;
    const heard = new MutationObserver(() => spoken++);
    heard.observe(document.querySelector(".felt [role=status]"), { childList: true });
}"""
PASS = """(ms) => new Promise((drawn) => {
    window.now += ms;
    requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(drawn)));
})"""
SHAPES = "chart => [...chart.querySelectorAll('.role-mark > path')].map(p => p.getAttribute('d'))"


def shapes(page):
    return sorted(map(str, page.locator(CHART).first.evaluate(SHAPES)))


def tallies(page):
    return felt(page).locator(".tally").all_inner_texts()


@pytest.mark.parametrize(
    ("route", "games"), [("", 10**12), ("compare", 1000), ("lengths", 200_000)]
)
def test_play_ends_on_the_pages_figures_within_twenty_seconds_and_sends_nothing(
    server, visit, route, games
):
    page = visit("about:blank", 390, touch=True)
    sent = messages_sent(page)
    page.goto(f"{server.url}/{route}?games={games}")
    ready(page).locator(f"{CHART} .role-mark > path").first.wait_for(state="attached")
    finished, before = (tallies(page), shapes(page)), len(sent)
    page.evaluate(HOLD_THE_CLOCK)
    button(page, "Play").tap()
    seen = []
    for _ in range(10):
        page.evaluate(PASS, 2000)
        seen.append((tallies(page), shapes(page)))
    expect(felt(page)).to_have_attribute("data-state", "finished")
    assert seen[-1] == finished
    assert all(len({str(moment[part]) for moment in seen}) >= 6 for part in (0, 1))
    assert (len(sent), page.evaluate("spoken")) == (before, 1)


def test_steps_by_keyboard_are_the_runs_own_throws_and_hold_still_if_asked(server, visit):
    page = ready(visit(f"{server.url}/?seed=6", reduced_motion="reduce"))
    table = felt(page).locator(".felt-table")
    throws = 0
    while table.get_attribute("data-games") != "3":
        button(page, "Step").press("Enter")
        throws += 1
        faces = felt(page).locator(".face i").count()
        expect(felt(page).get_by_role("status")).to_contain_text(str(faces))
        assert felt(page).evaluate("e => e.getAnimations({subtree: true}).length") == 0
    run = simulate(games=3, seed=6)
    assert (throws, tallies(page)) == (run.total_throws, [f"Won {run.wins} · Lost {run.losses}"])


def test_an_edit_or_printing_ends_play_and_play_waits_for_an_edit(slow_server, visit):
    page = ready(visit(slow_server.url))
    button(page, "Play").click()
    nudge(page, "games")
    assert felt(page).get_attribute("data-state") == "finished"
    button(page, "Step").click()
    expect(felt(page)).to_have_attribute("data-state", "paused")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    run = simulate(games=200_000)
    assert tallies(page) == [f"Won {run.wins:,} · Lost {run.losses:,}"]
    button(page, "Step").click()
    button(page, "End").click()
    expect(felt(page).get_by_role("status")).to_contain_text(f"Won {run.wins:,}")
    nudge(page, "games")
    expect(felt(ready(page)).get_by_role("status")).to_be_empty()
    page.emulate_media(media="print")
    expect(felt(page)).to_be_hidden()

"""Play, Pause and Throw."""

import pytest
from playwright.sync_api import expect

from craps_core import simulate
from tests.browser.acting import CHART, button, felt, messages_sent, nudge, query_of, ready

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
PLAY_FOR_A_MINUTE = """async (play) => {
    play.click();
    window.now += 60_000;
    await new Promise(requestAnimationFrame);
    return play.closest(".felt").dataset.state;
}"""
SHAPES = "chart => [...chart.querySelectorAll('.role-mark > path')].map(p => p.getAttribute('d'))"


def shapes(page):
    return sorted(map(str, page.locator(CHART).first.evaluate(SHAPES)))


def tallies(page):
    return felt(page).locator(".tally").all_inner_texts()


@pytest.mark.parametrize(
    ("route", "games"), [("", 10**12), ("compare", 1000), ("lengths", 200_000)]
)
def test_play_ends_on_the_pages_figures_within_twenty_seconds_and_asks_once(
    server, visit, route, games
):
    page = visit("about:blank", 390, touch=True)
    sent = messages_sent(page)
    page.goto(f"{server.url}/{route}?games={games}")
    ready(page).locator(f"{CHART} .role-mark > path").first.wait_for(state="attached")
    finished, before = (tallies(page), shapes(page)), len(sent)
    page.evaluate(HOLD_THE_CLOCK)
    button(page, "Play").tap()
    ready(page)
    seen = []
    for _ in range(10):
        page.evaluate(PASS, 2000)
        seen.append((tallies(page), shapes(page)))
    expect(felt(page)).to_have_attribute("data-state", "finished")
    assert seen[-1] == finished
    assert all(len({str(moment[part]) for moment in seen}) >= 6 for part in (0, 1))
    assert (len(sent), page.evaluate("spoken")) == (before + 1, 1)


def test_the_dice_at_rest_are_a_throw_of_their_own_run(server, visit):
    page = ready(visit(f"{server.url}/compare?die1=1,0,0,0,0,0&die2=0,0,0,0,0,1"))
    expect(felt(page).locator(".thrown").last).to_have_attribute("data-faces", "1,6")


def test_steps_by_keyboard_are_the_runs_own_throws_and_hold_still_if_asked(server, visit):
    page = ready(visit(f"{server.url}/?seed=6", reduced_motion="reduce"))
    table = felt(page).locator(".felt-table")
    throws = 0
    while table.get_attribute("data-games") != "3":
        button(page, "Throw").press("Enter")
        ready(page)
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
    button(page, "Throw").click()
    expect(felt(page)).to_have_attribute("data-state", "paused")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    run = simulate(games=200_000)
    assert tallies(page) == [f"Won {run.wins:,} · Lost {run.losses:,}"]
    button(page, "Throw").click()
    button(page, "End").click()
    expect(felt(page).get_by_role("status")).to_contain_text(f"Won {run.wins:,}")
    nudge(page, "games")
    expect(felt(ready(page)).get_by_role("status")).to_be_empty()
    page.emulate_media(media="print")
    expect(felt(page)).to_be_hidden()


def test_no_press_of_throw_is_lost_and_the_last_leads_to_a_new_run(slow_server, visit):
    # Every game is 8 and 8 again, so the tally counts the throws.
    page = ready(visit(f"{slow_server.url}/learn?die1=0,0,0,1,0,0", 390, touch=True))
    press = "(throwOnce, times) => { for (let n = 0; n < times; n++) throwOnce.click(); }"
    throw, said = button(page, "Throw"), felt(page).locator(".said")
    # The first throw needs no server.
    assert throw.evaluate("e => (e.click(), e.closest('.felt').dataset.state)") == "paused"
    expect(button(page, "Roll again")).to_be_in_viewport(ratio=1)
    button(page, "Roll again").tap()
    throw.evaluate(press, 3)
    expect(said).to_have_text("8 is the point")
    assert tallies(page) == ["Won 1 · Lost 0"]
    seed = query_of(ready(page).url)["seed"]
    throw.evaluate(press, 23)
    expect(said).to_have_text("New run. 8 again: won")
    assert tallies(page) == ["Won 1 · Lost 0"]
    assert query_of(ready(page).url)["seed"] != seed


def test_play_starts_without_the_server_and_waits_for_the_rest(slow_server, visit):
    page = ready(visit(f"{slow_server.url}/lengths"))
    page.evaluate(HOLD_THE_CLOCK)
    assert button(page, "Play").evaluate(PLAY_FOR_A_MINUTE) == "playing"
    ready(page).evaluate(PASS, 20_000)
    expect(button(page, "Replay")).to_be_visible()

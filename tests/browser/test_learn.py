from playwright.sync_api import expect

from tests.browser.acting import button, control, query_of, ready, unfold


def test_the_flowchart_follows_each_throw_and_an_exercise_opens(slow_server, visit):
    page = ready(visit(f"{slow_server.url}/learn?die1=0,0,0,1,0,0", 390, touch=True))
    lit = page.locator(".flowchart .lit")
    for way in ("4, 5, 6, 8, 9 or 10 Your point 100%", "8 Win 100%"):
        button(page, "Throw").tap()
        expect(lit).to_have_text(way, use_inner_text=True)
        expect(lit).to_be_in_viewport()
    button(page, "End").tap()
    expect(page.locator(".flowchart :is(.lit, .passed)")).to_have_count(0)
    unfold(page, "Compare fair and loaded dice")
    control(page, "try_abbasi").get_by_role("link").tap()
    expect(page.get_by_text("Predict first.")).to_be_visible()
    assert query_of(ready(page).url)["rules"] == "seven-eleven"


def test_nothing_shows_through_the_flowchart_and_a_tap_on_a_label_sets_its_switch(server, visit):
    page = ready(visit(f"{server.url}/learn", 390, touch=True, color_scheme="dark"))
    behind = "e => getComputedStyle(e).backgroundColor"
    assert page.locator(".st-key-picture").evaluate(behind) == "rgb(16, 20, 27)"
    button(page, "Share").tap()
    page.locator("label", has_text="Predict first").tap()
    expect(ready(page).get_by_role("switch", name="Predict first")).to_be_checked()

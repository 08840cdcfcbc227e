from playwright.sync_api import expect

from tests.browser.acting import CHART, answer, button, control, query_of, ready, unfold


def test_bars_follow_a_change_of_rules_and_explanations_wait_to_be_asked_for(server, visit):
    page = ready(visit(f"{server.url}/bets"))
    unfold(page, "All bets")
    expect(page.get_by_role("cell", name="$20.76")).to_be_visible()
    assert page.locator(".st-key-all_bets").bounding_box()["height"] < 1_500
    control(page, "explain").get_by_text("Show how each bet wins").click()
    expect(page.get_by_text("One shooter makes 4, 5 or 6")).to_be_visible()

    unfold(page, "Rules, second die")
    button(page, "Crapless").click()
    expect(answer(page)).to_contain_text("$5.38")
    labels = ready(page).locator(CHART).first.locator(".role-axis-label").last.locator("text")
    expect(labels).to_have_count(6)
    ranked = [each.text_content() for each in sorted(labels.all(), key=_height)]
    assert ranked == ["$25 Pass + $75 odds", "Place 6", "Pass", "Field", "Hard 8", "Any 7"]


def _height(label):
    return label.bounding_box()["y"]


def test_a_stored_evening_opens_as_strategies_and_back_leaves_it(slow_server, visit):
    page = ready(visit(f"{slow_server.url}/learn", width=390, touch=True))
    page.goto(f"{slow_server.url}/bets?bankroll=300&goal=500&evenings=100")
    expect(answer(ready(page))).to_contain_text("Capped Martingale loses")
    expect(page.get_by_text("no longer cut to the money in hand")).to_be_visible()
    assert ("/strategies?" in page.url, query_of(page.url)["s_evenings"]) == (True, "100")
    page.go_back()
    page.wait_for_url("**/learn*")

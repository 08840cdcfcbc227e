from playwright.sync_api import expect

from tests.browser.acting import CHART, answer, button, control, query_of, ready, unfold


def test_bars_follow_a_change_of_rules_and_explanations_wait_to_be_asked_for(server, visit):
    page = ready(visit(f"{server.url}/bets?evenings=100"))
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
    assert ranked == ["Pass + 3-4-5x odds", "Place 6", "Pass", "Field", "Hard 8", "Any 7"]


def _height(label):
    return label.bounding_box()["y"]


def test_a_slow_evening_shows_progress_and_gives_way_to_quick_taps(slow_machine, visit):
    link = "bankroll=100000&goal=none&odds=100x&rounds=1000&evenings=10000&system=paroli"
    page = ready(visit(f"{slow_machine.url}/bets?{link}", width=390, touch=True))
    odds = control(page, "odds").locator("select")
    odds.select_option("20x")
    expect(page.get_by_text("Playing the evenings")).to_be_visible()
    control(page, "bet").locator("select").select_option("dont-pass")
    button(page, "Flat").tap()
    odds.select_option("2x")
    expect(page.get_by_role("cell", name="0.455%", exact=True)).to_be_visible()
    query = query_of(ready(page).url)
    assert (query.get("system", "flat"), query["odds"]) == ("flat", "2x")
    expect(button(page, "Paroli")).to_be_visible()

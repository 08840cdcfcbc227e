from playwright.sync_api import expect

from tests.browser.acting import CHART, answer, button, control, query_of, ready, unfold


def test_bars_follow_the_table_after_a_change_of_rules(server, visit):
    page = ready(visit(f"{server.url}/bets"))
    unfold(page, "Change the dice")
    button(page, "Crapless").click()
    expect(answer(page)).to_contain_text("$5.38")
    rows = ready(page).locator(".table").first.locator("td:first-child").all_inner_texts()
    assert rows.index("Place 6") < rows.index("Pass")
    labels = page.locator(CHART).first.locator(".role-axis-label").last.locator("text")
    expect(labels).to_have_count(len(rows))
    assert [each.text_content() for each in sorted(labels.all(), key=_height)] == rows


def _height(label):
    return label.bounding_box()["y"]


def test_a_slow_evening_shows_progress_and_gives_way_to_quick_taps(slow_machine, visit):
    link = "bankroll=100000&goal=none&odds=100x&rounds=1000&evenings=10000"
    page = ready(visit(f"{slow_machine.url}/bets?{link}", width=390, touch=True))
    button(page, "20x").tap()
    expect(page.get_by_text("Playing the evenings")).to_be_visible()
    for title in ("Don't pass", "Paroli", "2x"):
        button(page, title).tap()
    expect(page.get_by_text("same house edge")).to_contain_text("0.45%")
    assert query_of(ready(page).url).items() >= {("system", "paroli"), ("odds", "2x")}


def test_the_list_of_all_bets_is_short_until_explanations_are_asked_for(server, visit):
    page = ready(visit(f"{server.url}/bets"))
    unfold(page, "All bets")
    fire = page.get_by_text("One shooter makes 4, 5 or 6")
    expect(page.get_by_role("cell", name="$20.76")).to_be_visible()
    expect(fire).to_be_hidden()
    assert page.locator(".st-key-all_bets").bounding_box()["height"] < 1_500
    control(page, "explain").get_by_text("Show how each bet wins").click()
    expect(fire).to_be_visible()

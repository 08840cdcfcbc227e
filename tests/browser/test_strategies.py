from playwright.sync_api import expect

from tests.browser.acting import (
    answer,
    control,
    copy_link,
    download,
    nudge,
    query_of,
    ready,
)


def tap(page, key):
    control(page, key).get_by_role("button").first.tap()


def test_a_phone_on_a_slow_link_loses_no_edit(slow_server, visit):
    address = f"{slow_server.url}/strategies?s1=field+1,pass+5,horn+4&s2=none&s3=none&s_evenings=50"
    page = ready(visit(address, 390, touch=True))
    tap(page, "s1_edit")
    # None of these waits for the page to be redrawn.
    control(page, "s1_2_1_1_amount_typed").locator("input").fill("10")
    control(page, "s1_2_odds").locator("select").select_option("2x")
    tap(page, "s1_1_remove")
    control(page, "s1_3_1_1_bet").locator("select").select_option("come")
    control(page, "s1_3_1_1_amount_typed").locator("input").fill("10")
    control(page, "s1_3_odds").locator("select").select_option("2x")
    control(page, "s1_3_most").locator("select").select_option("2")
    expect(answer(page)).to_contain_text("Strategy 1 loses $10.11")
    assert ready(page).evaluate(
        "[...document.querySelectorAll('craps-control')]"
        ".every((each) => each.getBoundingClientRect().right <= innerWidth)"
    )
    link = copy_link(page)
    assert "s1=pass+10+odds+2x,come+10+odds+2x+most+2" in link
    assert query_of(page.url)["s1"] == query_of(link)["s1"]
    assert len(download(page, "strategy_evenings")) == 50


def test_long_work_shows_progress_and_gives_way_to_a_move(slow_machine, visit):
    page = ready(visit(f"{slow_machine.url}/strategies?shooters=100"))
    control(page, "play_again").get_by_role("button").click()
    page.wait_for_function("document.body.innerText.includes('Playing the evenings. Move any')")
    nudge(page, "s_evenings", "Home")
    expect(page.get_by_text("Of 100 simulated evenings")).to_be_visible()
    expect(ready(page).get_by_role("progressbar")).to_have_count(0)

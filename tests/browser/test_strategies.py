from playwright.sync_api import expect

from tests.browser.acting import (
    CHART,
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
    expect(page.get_by_text("Editing strategy 1")).to_be_in_viewport()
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


def assert_every_control_is_drawn(page, *keys):
    ready(page)
    for key in ("s1", "s1_edit", "unit_typed", "buy_in_typed", "play_again", *keys):
        expect(control(page, key)).to_be_visible()
    expect(page.locator(".st-key-stage .controls:empty")).to_have_count(0)


def test_the_other_controls_stay_and_so_does_a_refusal(slow_server, visit):
    page = ready(visit(f"{slow_server.url}/strategies?s_evenings=50", touch=True))
    expect(page.locator(CHART)).to_be_in_viewport(ratio=1)
    tap(page, "s3_edit")
    tap(page, "s3_1_1_1_remove")
    assert_every_control_is_drawn(page, "s3_1_1_2_bet", "s3_1_when", "s3_2_1_1_bet", "s3_done")
    assert page.locator(".st-key-editor").bounding_box()["width"] > 0.9 * 1366
    tap(page, "s3_1_add_step")
    assert_every_control_is_drawn(page, "s3_1_1_2_bet", "s3_1_2_2_bet", "s3_2_when", "s3_done")
    control(page, "s2").locator("select").select_option("none")
    assert_every_control_is_drawn(page, "s3", "add_strategy", "s3_1_2_2_bet", "s3_done")

    stake = control(page, "s3_1_2_2_amount_typed")
    stake.locator("input").fill("ten")
    tap(page, "s3_done")
    expect(ready(page).get_by_text("Put it right")).to_be_visible()
    expect(stake.get_by_role("alert")).to_contain_text("The stake must be")
    stake.locator("input").fill("18")
    tap(page, "s3_done")
    expect(stake).to_have_count(0)
    assert_every_control_is_drawn(page, "s3", "s3_edit")
    assert query_of(page.url)["s3"].startswith("place-6 12 place-8 12 then place-6 18 place-8 12,")


def test_long_work_shows_progress_and_gives_way_to_a_move(slow_machine, visit):
    page = ready(visit(f"{slow_machine.url}/strategies?shooters=100"))
    control(page, "play_again").get_by_role("button").click()
    page.wait_for_function("document.body.innerText.includes('Playing the evenings. Move any')")
    nudge(page, "s_evenings", "Home")
    expect(page.get_by_text("From 100 simulated evenings")).to_be_visible()
    expect(ready(page).get_by_role("progressbar")).to_have_count(0)

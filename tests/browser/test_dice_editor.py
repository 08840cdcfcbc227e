"""The dice editor and the other sliders, by mouse, keyboard and finger."""

import random
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from benchmarks.slow_link import slow_link
from craps_ui.link import read_link
from tests.browser.acting import (
    button,
    control,
    drag,
    finger,
    query_of,
    ready,
    settings_line,
    spot,
    swipe,
    weight,
    with_typed_settings,
)

THUMB_PX = 20
LEAVE_FOR_A_MOMENT = """async control => {
    const parent = control.parentNode;
    control.remove();
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    parent.append(control);
}"""
GO_TO_QUERY = """query => {
    History.prototype.pushState.call(history, {}, "", "?" + query);
    dispatchEvent(new PopStateEvent("popstate"));
}"""


def chances_of_totals(page):
    bars = control(page, "dice").locator("[data-chance]")
    return bars.evaluate_all("bars => bars.map(bar => Number(bar.dataset.chance))")


def random_query(rng):
    def die():
        weights = rng.choices(["0", "1", "2.5", "1/3", "3246", "0.001"], k=4)
        return ",".join(["1", *weights, str(rng.randint(1, 6))])

    totals = list(map(str, range(2, 13)))
    rng.shuffle(totals)
    wins, loses = rng.randint(0, 4), rng.randint(0, 4)
    query = {
        "rules": rng.choice(["casino", "seven-eleven", "crapless", "custom", "custom"]),
        "first_wins": ",".join(totals[:wins]),
        "first_loses": ",".join(totals[wins : wins + loses]),
        "point_loses": ",".join(rng.sample(totals, rng.randint(0, 4))),
        "die1": die(),
        "games": rng.randint(10, 999),
    }
    return query | rng.choice([{}, {"die2": die()}, {"die2": die(), "srr": "7.5"}, {"srr": "13/3"}])


def test_the_panels_totals_are_the_dices_own(server, visit):
    page, rng = ready(visit(server.url)), random.Random(9)
    for _ in range(12):
        query = random_query(rng)
        page.evaluate(GO_TO_QUERY, urlencode(query))
        settings = read_link({name: str(value) for name, value in query.items()}).settings
        chances = settings.dice.total_chances
        assert chances_of_totals(ready(page)) == pytest.approx(list(map(float, chances.values())))
        looks = (
            control(page, "dice")
            .locator("[data-chance]")
            .evaluate_all("all => all.map(e => e.className)")
        )
        assert looks == [settings.rules.outcome(total).value for total in chances]


def test_a_finger_reaches_two_and_the_totals_need_no_server(server, visit):
    with slow_link(server) as link:
        page = ready(visit(link.url, 390, touch=True))
        track = weight(page, 1).locator(".track")
        with link.down():
            x, y = spot(track, 0.355)
            drag(touch := finger(page), spot(track, 0.2), (x + 3, y + 2))
            expect(weight(page, 1).locator("b")).to_have_text("2")
            expect(weight(page, 1).locator(".chance")).to_have_text("29%")
            assert chances_of_totals(page)[0] == pytest.approx(4 / 49)
            label = "bar => getComputedStyle(bar, '::before').content"
            assert page.locator(".totals i").first.evaluate(label) == '"8%"'
            touch("touchEnd")
        weight(page, 2).get_by_role("button", name="heavier").tap()
        weight(page, 3).get_by_role("button", name="lighter").tap()
        expect(settings_line(page)).to_contain_text("dice weighted 2, 1.1, 0.9, 1, 1, 1")


def test_a_control_that_a_redraw_took_away_and_brought_back_takes_the_next_tap(server, visit):
    page = ready(visit(server.url))
    place = spot(weight(page, 1).get_by_role("button", name="heavier"))
    page.mouse.click(*place)
    control(ready(page), "dice").evaluate(LEAVE_FOR_A_MOMENT)
    page.mouse.click(*place)
    assert query_of(ready(page).url)["die1"] == "1.2,1,1,1,1,1"


def test_a_tap_straight_after_a_flick_counts(server, visit):
    page = ready(visit(server.url, 390, touch=True))
    track, touch = weight(page, 1).locator(".track"), finger(page)
    heavier = spot(weight(page, 2).get_by_role("button", name="heavier"))
    drag(touch, spot(track, 0.2), spot(track, 1), steps=4)
    touch("touchEnd")
    touch("touchStart", heavier)
    touch("touchEnd")
    expect(settings_line(page)).to_contain_text("dice weighted 6, 1.1, 1, 1, 1, 1")


@pytest.mark.parametrize("route", ["lengths", "accuracy"])
def test_a_swipe_that_starts_on_a_slider_scrolls_and_changes_nothing(server, visit, route):
    page = ready(visit(f"{server.url}/{route.replace('home', '')}", 390, touch=True))
    for fold in page.locator(".fold").all()[::-1]:
        fold.dispatch_event("click")
    page.wait_for_timeout(500)
    address, main = ready(page).url, page.get_by_test_id("stMain")
    # The six weights share their code, so the first stands for them.
    for track in page.locator(":is(.weight:first-child, .is-slider) > .track").all():
        track.evaluate("track => track.scrollIntoView({block: 'center'})")
        value, top = track.locator("input").input_value(), main.evaluate("e => e.scrollTop")
        x, y = spot(track, 0.9)
        swipe(page, (x, y), (x - 6, y + (90 if top else -90)), steps=4)
        assert main.evaluate("e => e.scrollTop") != top
        assert track.locator("input").input_value() == value
    assert ready(page).url == address


def test_weights_are_kept_exactly_and_so_is_a_second_die(server, visit):
    exact = "1/3,0.12345678901234567891"
    page = ready(visit(f"{server.url}/?die1={exact},1,1,1,1&die2=1,2,3,4,5,6"))
    slider = page.get_by_role("slider", name="Weight of face 3 of die 1")
    for _ in range(2):
        slider.press("ArrowRight")
    expect(slider).to_have_attribute("aria-valuetext", "weight 1.2, chance 26%")
    assert query_of(ready(page).url)["die1"] == f"{exact},1.2,1,1,1"
    expect(slider).to_be_focused()
    with_typed_settings(page)
    page.get_by_role("switch").click()
    assert "die2" not in query_of(ready(page).url)
    page.get_by_role("switch").click()
    assert query_of(ready(page).url)["die2"] == "1,2,3,4,5,6"


def test_bad_typing_stays_in_its_box_beside_the_reason(server, visit):
    page = ready(visit(server.url, 390, touch=True))
    with_typed_settings(page)
    box = page.get_by_role("textbox", name="Weights of faces")
    box.fill("1, 2, <b>www.example.com, 4, 5, 6")
    box.press("Enter")
    reason = control(page, "die1_typed").get_by_role("alert")
    expect(reason).to_contain_text("face 3 must be")
    expect(reason).to_contain_text("<b>www.example.com")
    expect(reason).to_be_in_viewport()
    expect(box).to_have_value("1, 2, <b>www.example.com, 4, 5, 6")
    box.fill("25%, 15%, 15%, 15%, 15%, 15%,")
    button(page, "Crapless").tap()
    expect(settings_line(page)).to_contain_text("0.25, 0.15, 0.15, 0.15, 0.15, 0.15 · crapless")
    expect(reason).to_be_hidden()


def test_a_finger_on_a_slider_keeps_weights_that_were_typed_and_not_entered(slow_server, visit):
    page = ready(visit(slow_server.url, 390, touch=True))
    with_typed_settings(page)
    page.get_by_role("textbox", name="Weights of faces").fill("1 2 3 4 5 6")
    track = weight(page, 1).locator(".track")
    swipe(page, spot(track, 0.2), spot(track, 0.5))
    expect(settings_line(page)).to_contain_text("dice weighted 3, 2, 3, 4, 5, 6")


def test_the_last_weight_cannot_go_to_zero_and_blocks_no_other(server, visit):
    page = ready(visit(f"{server.url}/?die1=1,0,0,0,0,0"))
    page.get_by_role("slider", name="face 1").press("Home")
    expect(control(page, "dice").get_by_role("alert")).to_contain_text("All six weights are 0")
    expect(weight(page, 1).locator("b")).to_have_text("1")
    page.get_by_role("slider", name="face 2").press("ArrowRight")
    expect(settings_line(page)).to_contain_text("dice weighted 1, 0.1, 0, 0, 0, 0")


def test_a_preset_says_what_it_is_on_a_phone(server, visit):
    page = ready(visit(server.url, 390, touch=True))
    button(page, "Other dice").tap()
    button(page, "Wolf's pair").tap()
    weight(page, 6).evaluate("row => row.scrollIntoView({block: 'center'})")
    expect(page.get_by_text("Rudolf Wolf")).to_be_in_viewport(ratio=1)


def test_sliding_back_to_fair_on_compare_stays_fair(slow_server, visit):
    page = ready(visit(f"{slow_server.url}/compare"))
    for face in (1, 6):
        x, y = spot(track := weight(page, face).locator("input"), 0)
        # A weight of 1 lies a sixth along the thumb's way.
        page.mouse.click(x + THUMB_PX / 2 + (track.bounding_box()["width"] - THUMB_PX) / 6, y)
    expect(settings_line(ready(page))).to_contain_text("fair dice")
    expect(control(page, "dice").locator(".weight b")).to_have_text(["1"] * 6)


def test_refused_dice_control_keeps_its_message_and_blocks_no_weight(server, visit):
    page = with_typed_settings(visit(f"{server.url}/?die1=1,1,1,0,0,0"))
    page.get_by_role("textbox", name="Dice control").fill("7")
    page.get_by_role("slider", name="face 1").press("ArrowRight")
    expect(settings_line(page)).to_contain_text("dice weighted 1.1, 1, 1, 0, 0, 0 ·")
    expect(control(ready(page), "srr_typed").get_by_role("alert")).to_contain_text("7")

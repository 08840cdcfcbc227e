"""No action is lost at a round trip of 300 ms, however quickly the next one follows."""

import asyncio
import random
import threading

from playwright.sync_api import expect

from benchmarks.moves import move_a_control
from benchmarks.slow_link import slow_link
from benchmarks.visitor import visit as connect
from craps_core import simulate
from tests.browser.acting import (
    box,
    button,
    choose_dice,
    control,
    copy_link,
    download,
    menu,
    nudge,
    open_share,
    query_of,
    ready,
    settings_line,
    spot,
    unfold,
    weight,
    with_typed_settings,
)

TYPE_704 = "box => { box.value = '704'; box.dispatchEvent(new Event('input')); }"


def test_a_late_reply_never_undoes_a_newer_press(slow_server, visit):
    page = ready(visit(slow_server.url))
    heavier = spot(weight(page, 1).get_by_role("button", name="heavier"))
    for _ in range(10):
        page.mouse.click(*heavier)
        page.wait_for_timeout(150)
    assert query_of(ready(page).url)["die1"] == "2,1,1,1,1,1"


def test_a_reply_leaves_the_selection_in_a_box_alone(slow_server, visit):
    page = with_typed_settings(visit(slow_server.url))
    box(page, "Any number of games").wait_for()
    button(page, "Roll again").click()
    box(page, "Any number of games").press("ControlOrMeta+a")
    ready(page).keyboard.type("703\n")
    assert query_of(ready(page).url)["games"] == "703"


def test_a_file_and_a_link_hold_what_was_just_typed(slow_server, visit):
    page = with_typed_settings(visit(f"{slow_server.url}/compare?games=702"))
    box(page, "Any number of games").fill("703")
    assert download(page, "fair-vs-loaded")["Fair"][0] == 703
    open_share(page)
    box(page, "Any number of games").evaluate(TYPE_704)
    assert query_of(copy_link(page))["games"] == "704"


def test_back_undoes_one_change_in_the_page_and_the_address(server, visit):
    page = ready(visit(server.url))
    for weights in ("1.1,1,1,1,1,1", "1.2,1,1,1,1,1", "1.3,1,1,1,1,1"):
        for _ in range(2):
            nudge(ready(page), "dice")
        ready(page).go_back()
        expect(settings_line(page)).to_contain_text(weights.replace(",", ", "))
        assert query_of(ready(page).url)["die1"] == weights


def test_quick_taps_on_the_custom_rules_all_count(slow_server, visit):
    page = with_typed_settings(visit(f"{slow_server.url}/?rules=custom", 390, touch=True))
    for key, total in (
        ("first_wins", 2),
        ("first_loses", 4),
        ("first_wins", 5),
        ("first_loses", 11),
    ):
        control(page, key).get_by_role("button", name=str(total), exact=True).tap()
    query = query_of(ready(page).url)
    assert (query["first_wins"], query["first_loses"]) == ("2,5,7", "3,4,11,12")


def test_typed_weights_and_then_the_menu(slow_server, visit):
    page = with_typed_settings(visit(slow_server.url))
    box(page, "Weights of faces").fill("1, 2, 3, 4, 5, 6,")
    menu(page, "Game lengths")
    expect(page.get_by_role("heading", level=1)).to_have_text("How long does a game last?")
    expect(settings_line(ready(page))).to_contain_text("dice weighted 1, 2, 3, 4, 5, 6")
    assert "/lengths?" in page.url
    assert query_of(page.url) == query_of(copy_link(page))
    assert query_of(page.url)["die1"] == "1,2,3,4,5,6"


def test_the_page_says_that_the_link_is_down_and_loses_nothing(server, visit):
    with slow_link(server) as link:
        page = ready(visit(link.url, 390, touch=True))
        with link.down():
            expect(page.get_by_text("The connection is down")).to_be_in_viewport()
            page.wait_for_timeout(4000)  # By then Streamlit would have covered the page.
            button(page, "1 and 6 ×2").tap(timeout=5000)
            page.get_by_role("link", name="Lengths").tap(timeout=5000)
            expect(page.locator(".waiting")).to_have_css("opacity", "1")
        expect(page.get_by_role("heading", level=1)).to_have_text("How long does a game last?")
        assert "/lengths?" in ready(page).url
        assert query_of(page.url)["die1"] == "2,1,1,1,1,2"
        expect(page.get_by_text("The connection is down")).to_be_hidden()


def test_a_link_within_the_page_keeps_the_settings(server, visit):
    page = ready(visit(f"{server.url}/?games=500"))
    choose_dice(page, "1 and 6 ×2")
    ready(page).evaluate("location.hash = 'stMain'")
    nudge(page, "games")
    expect(settings_line(ready(page))).to_contain_text(
        "1,000 games · dice weighted 2, 1, 1, 1, 1, 2"
    )


def test_back_wins_over_a_reply_on_its_way(slow_server, visit):
    page = ready(visit(f"{slow_server.url}/?embed=true&games=500"))
    nudge(page, "games")
    choose_dice(ready(page), "Tops")
    page.go_back()
    page.go_back()
    expect(settings_line(ready(page))).to_have_text("500 games · fair dice · casino rules · seed 1")
    assert query_of(page.url) == {"embed": "true", "games": "500"}
    expect(button(page, "Fair")).to_have_attribute("aria-pressed", "true")


def test_downloads_arrive_while_another_visitor_keeps_moving(server, slow_server, visit):
    done, moves = threading.Event(), []

    async def keep_moving():
        async with connect(server, "", "") as other:
            await other.rerun()
            while not done.is_set() and len(moves) < 2_000:
                moves.append(await move_a_control(other, random.Random(len(moves))))
                await asyncio.sleep(0.05)

    page = ready(visit(f"{slow_server.url}/?games=2000"))
    unfold(page, "All figures and downloads")
    mover = threading.Thread(target=lambda: asyncio.run(keep_moving()))
    mover.start()
    try:
        wins = [(download(page, "games")["Outcome"] == "won").sum() for _ in range(5)]
    finally:
        done.set()
        mover.join()
    assert wins == [simulate(games=2000).wins] * 5
    assert len(moves) >= 5

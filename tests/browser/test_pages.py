import io
import re
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks.server import IDLE, serve
from craps_core import __version__
from craps_ui.navigation import MENU

DIARY = next((Path(__file__).parents[1] / "core" / "rolls").rglob("diary.csv"))
CHART = "[data-testid=stVegaLiteChart] svg.marks"


def ready(page):
    page.wait_for_selector(".st-key-share")
    page.wait_for_selector(IDLE)
    return page


def answer(page):
    return page.locator(".st-key-answer").first


def nudge(page, key, direction="ArrowRight"):
    page.locator(f".st-key-{key} input[type=range]").press(direction)


def menu(page, title):
    page.locator(".st-key-menu").get_by_role("link", name=title).click()


def test_a_deep_link_is_the_first_request_and_no_other_host_is_asked(browser, visit):
    with serve() as server:
        page, requested = visit("about:blank"), []
        page.on("request", lambda request: requested.append(request.url))
        page.goto(f"{server.url}/lengths?games=777&rules=seven-eleven")
        expect(answer(page)).to_contain_text("exact 3.51%")
        for title in MENU.values():
            menu(ready(page), title)
            expect(page).to_have_title(re.compile(re.escape(title)))
            expect(page.get_by_text("777 games · fair dice · seven-eleven rules")).to_be_visible()
        assert [
            url for url in requested if not url.startswith((server.url, "data:", "blob:"))
        ] == []


def test_a_slider_changes_figure_and_chart_and_the_link_repeats_them(server, visit):
    page = ready(visit(server.url))
    bar = page.locator(CHART).last.locator(".mark-rect path").first
    shape = bar.get_attribute("d")
    nudge(page, "die1_face1")
    expect(page.get_by_text("dice weighted 1.1, 1, 1, 1, 1, 1")).to_be_visible()
    expect(answer(page)).not_to_contain_text("exact chance of 49.29%")
    expect(bar).not_to_have_attribute("d", shape)
    link = ready(page).locator(".st-key-share code").inner_text()
    expect(answer(visit(link))).to_have_text(answer(page).inner_text())


def test_the_keyboard_keeps_its_place_on_a_slider(server, visit):
    page = ready(visit(server.url))
    nudge(page, "die1_face2")
    for weight in ("1.1", "1.2"):
        expect(page.get_by_text(f"dice weighted 1, {weight}, 1")).to_be_visible()
        ready(page).keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("1.3"))


def test_settings_survive_page_switches_reload_and_back(server, visit):
    page = ready(visit(f"{server.url}/?games=12345&seed=4"))
    nudge(page, "games")
    expect(answer(page)).to_contain_text("of 20,000 games")
    menu(ready(page), "Fair vs loaded")
    expect(page.locator(".st-key-share")).to_contain_text(f"{server.url}/compare?v=1&games=20000")
    page.reload()
    expect(answer(page)).to_contain_text("With 20,000 games each")
    page.go_back()
    expect(answer(page)).to_contain_text("of 20,000 games")
    page.go_back()
    expect(answer(page)).to_contain_text("of 12,345 games")
    expect(page.locator(".st-key-games")).to_contain_text("12,345")


def test_bad_typing_stays_in_its_box(server, visit):
    page = ready(visit(server.url))
    page.get_by_text("Type numbers").click()
    box = page.get_by_role("textbox", name="Weights of faces")
    box.fill("1, 2, www.example.com, 4, 5, 6")
    box.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("face 3")
    expect(page.get_by_role("alert").get_by_role("link")).to_have_count(0)
    expect(box).to_have_value("1, 2, www.example.com, 4, 5, 6")


def test_a_table_downloads_with_its_origin(server, visit):
    page = ready(visit(f"{server.url}/compare?games=5000"))
    with page.expect_download() as download:
        page.get_by_role("button", name="Download this table").click()
    frame = pd.read_csv(io.BytesIO(download.value.path().read_bytes()), index_col="Figure")
    assert frame.loc["Win chance, exact", "Fair"] == pytest.approx(244 / 495)
    expect(answer(page)).to_contain_text(f"{frame.loc['Win chance, simulated', 'Loaded']:.1%}")
    assert frame["Link"].iloc[0] == page.locator(".st-key-share code").inner_text()
    assert frame["Version"].iloc[0] == __version__
    assert frame["Settings"].iloc[0].startswith("5,000 games")


def test_running_the_games_needed(server, visit):
    page = ready(visit(f"{server.url}/accuracy"))
    page.get_by_role("button", name="Run 39,517 games").click()
    expect(page.get_by_text("Your run of 39,517 games")).to_be_visible()
    expect(page).to_have_url(re.compile("games=39517"))


def test_throwing_by_hand_and_opening_an_exercise(server, visit):
    page = ready(visit(f"{server.url}/learn?die1=0,0,0,1,0,0"))
    page.get_by_role("button", name="Throw once").click()
    expect(page.get_by_alt_text("Dice showing 4 and 4")).to_be_visible()
    page.locator(".st-key-go_compare a").click()
    expect(page.get_by_text("dice weighted 2, 1, 1, 1, 1, 2 · seven-eleven")).to_be_visible()
    expect(page.get_by_text("Exact: 44.24%")).to_be_visible()


def test_an_upload_survives_a_page_switch_and_stays_private(server, visit):
    page = ready(visit(f"{server.url}/rolls"))
    page.get_by_text("Upload", exact=True).click()
    page.locator("input[type=file]").set_input_files(DIARY)
    expect(page.get_by_text("22 games: 7 won")).to_be_visible()
    page.get_by_role("button", name="Use these dice").click()
    expect(page.get_by_text("one die weighted 10, 8, 12, 10, 18, 14")).to_be_visible()
    menu(ready(page), "Bets")
    expect(answer(page)).to_contain_text("pass line")
    menu(ready(page), "Your own dice")
    expect(page.get_by_text("22 games: 7 won")).to_be_visible()
    expect(visit(page.url).get_by_text("Read 240 rolls")).to_be_visible()


def test_the_largest_evening_shows_progress_and_gives_way(server, visit):
    page = visit(f"{server.url}/bets?rounds=1000&evenings=10000&odds=2x&seed=8")
    page.wait_for_selector("[data-testid=stProgress]", state="attached")
    nudge(page, "rounds", "Home")
    expect(page.get_by_text("for up to 10 games")).to_be_visible()
    expect(page.get_by_test_id("stProgress")).to_have_count(0)

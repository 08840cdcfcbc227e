import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import segno
from playwright.sync_api import expect

from benchmarks.server import DASHBOARD, serve
from benchmarks.visitor import ROUTES
from benchmarks.visitor import visit as connect
from craps_core import __version__
from craps_ui.link.routes import MENU
from tests.browser.acting import (
    SHARE,
    answer,
    button,
    control,
    copy_link,
    download,
    felt,
    menu,
    nudge,
    open_share,
    query_of,
    ready,
)

WITHOUT_HTTPS = """() => {
    delete Navigator.prototype.clipboard;
    addEventListener("copy", () => (window.copied = getSelection().toString()));
}"""


def test_a_deep_link_is_the_first_request_and_no_other_host_is_asked(browser, visit):
    with serve() as server:
        page, requested = visit("about:blank"), []
        page.on("request", lambda request: requested.append(request.url))
        page.goto(f"{server.url}/lengths?games=777&rules=seven-eleven")
        expect(page.locator(".tiles").get_by_text("Exact: 3.51%")).to_be_visible()
        for title in MENU.values():
            menu(ready(page), title)
            expect(page).to_have_title(re.compile(re.escape(title)))
            expect(page.locator(SHARE)).to_contain_text("games=777&seed=1&rules=seven-eleven")
        own = (server.url, "data:", "blob:")
        assert [url for url in requested if not url.startswith(own)] == []


def test_a_class_arrives_at_a_server_that_has_just_started():
    async def arrive(server, route):
        async with connect(server, route, "seed=5") as visitor:
            await visitor.rerun()
            return visitor.errors, visitor.seeds_seen

    async def all_at_once(server):
        return await asyncio.gather(*(arrive(server, route) for route in ROUTES * 3))

    # Playwright may have this thread's event loop.
    with serve() as server, ThreadPoolExecutor() as thread:
        seen = thread.submit(asyncio.run, all_at_once(server)).result()
    assert seen == [([], {5})] * 3 * len(ROUTES)


def test_the_copied_link_under_a_base_path_and_in_a_frame(browser, visit):
    with serve([*DASHBOARD, "--server.baseUrlPath", "craps-bets"]) as server:
        root = f"{server.url}/craps-bets"
        page = ready(visit(f"{root}/?games=55"))
        assert copy_link(page).startswith(f"{root}/?v=1&games=55&")
        menu(page, "Bets")
        expect(page.locator(SHARE)).to_contain_text(f"{root}/bets?v=1&games=55&")

        course = f"{server.url}/course/week-3.html"
        frame = f'<iframe src="{root}/lengths?embed=true&games=66" width=900 height=700>'
        page.route(course, lambda route: route.fulfill(content_type="text/html", body=frame))
        page.goto(course)
        inner = page.frame_locator("iframe")
        expect(inner.locator(SHARE)).to_contain_text(f"{root}/lengths?v=1&games=66&")
        menu(inner, "Fair vs loaded")
        expect(inner.locator(SHARE)).to_contain_text(f"{root}/compare?v=1&games=66&")
        expect(felt(visit(inner.locator(SHARE).text_content()))).to_contain_text("66 games")


def test_the_link_is_copied_without_https_too(server, visit):
    page = ready(visit(f"{server.url}/?games=55"))
    page.evaluate(WITHOUT_HTTPS)
    open_share(page)
    button(page, "Copy link").first.click()
    expect(button(page, "Copied")).to_be_visible()
    assert page.evaluate("window.copied") == page.locator(SHARE).text_content()


def test_a_qr_code_holds_the_link_after_the_last_edit(slow_server, visit):
    page = ready(visit(slow_server.url))
    nudge(page, "dice")
    open_share(page)
    button(page, "QR code").first.click()
    picture = page.get_by_role("dialog").get_by_role("img").get_attribute("src")
    assert query_of(ready(page).url)["die1"] == "1.1,1,1,1,1,1"
    assert picture == segno.make_qr(page.url).svg_data_uri(light="#fff", omitsize=True)


def test_settings_survive_page_switches_reload_back_and_forward(server, visit):
    page = ready(visit(f"{server.url}/?games=12345&seed=4"))
    nudge(page, "games")
    expect(felt(page)).to_contain_text("20,000 games")
    menu(ready(page), "Fair vs loaded")
    expect(page.locator(SHARE)).to_contain_text(f"{server.url}/compare?v=1&games=20000")
    page.reload()
    expect(felt(page)).to_contain_text("20,000 games")
    ready(page).go_back()
    expect(felt(page)).to_contain_text("20,000 games")
    ready(page).go_back()
    expect(felt(page)).to_contain_text("12,345 games")
    expect(control(page, "games")).to_contain_text("12,345")
    ready(page).go_forward()
    expect(felt(page)).to_contain_text("20,000 games")


def test_a_table_downloads_with_its_origin(server, visit):
    page = ready(visit(f"{server.url}/compare?games=5000"))
    frame = download(page, "fair-vs-loaded").set_index("Figure")
    assert frame.loc["Win chance, exact", "Fair"] == pytest.approx(244 / 495)
    expect(page.locator(".tiles")).to_contain_text(
        f"{frame.loc['Win chance, simulated', 'Loaded']:.1%}"
    )
    assert frame["Link"].iloc[0] == page.locator(SHARE).text_content()
    assert frame["Version"].iloc[0] == __version__
    assert frame["Settings"].iloc[0].startswith("5,000 games · dice weighted 2, 1")


def test_a_lesson_from_the_teachers_link_to_a_students_own(slow_server, visit):
    teacher = ready(visit(f"{slow_server.url}/?games=10000"))
    open_share(teacher)
    teacher.get_by_role("switch", name="Predict first").click()
    given = control(teacher, "class_link").locator("code")
    expect(given).to_contain_text(re.compile("seed=random.*predict=1"))
    student = ready(visit(given.inner_text(), 390, touch=True))
    expect(felt(student)).to_be_hidden()
    button(student, "Show the results").tap()
    expect(control(student, "reveal")).to_contain_text("Type your guess in the box first.")
    student.get_by_role("textbox", name="Your guess").fill("45")
    button(student, "Show the results").tap()
    expect(answer(student)).to_contain_text("You guessed 45%")
    assert query_of(ready(student).url)["seed"].isdigit()
    expect(answer(visit(student.url))).to_have_text(answer(student).inner_text())
    seed = query_of(student.url)["seed"]
    nudge(student, "games")
    button(student, "Reset").tap()
    assert (
        query_of(ready(student).url).items()
        >= {"games": "10000", "seed": seed, "predict": "1"}.items()
    )

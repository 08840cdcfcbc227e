"""The set-ups in docs/hosting.md, read from that page and run for real on loopback."""

import random
import re
import sys
from contextlib import contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.cluster import NGINX, cluster, dashboard, documented
from benchmarks.first_visit import MOST_BYTES, fetched_bytes
from benchmarks.server import HOST, free_port, running
from craps_core import Dice, Rules, simulate
from craps_core.rolls import MAX_BYTES
from tests.browser import acting
from tests.browser.acting import CHART, SHARE, control, copy_link, download, menu, ready, unfold
from tests.browser.conftest import required_program
from tests.ui.link.longest import longest_query

# Chromium takes these names for loopback, and for two sites. Unlike 127.0.0.1, the first works only
# if nginx passes it on. They also count as secure, so they stand in for HTTPS.
NAME, COURSE = "craps.localhost", "course.localhost"
QUERY = "v=1&games=12345&seed=7&rules=crapless&die1=2,1,1,1,1,2"
SETTINGS = "12,345 games · dice weighted 2, 1, 1, 1, 1, 2 · crapless rules · seed 7"
WINS = simulate(Dice([2, 1, 1, 1, 1, 2]), Rules.named("crapless"), games=12345, seed=7).wins
HOME, LENGTHS = "How often do you win at craps?", "How long does a game last?"


@contextmanager
def two_processes(**options):
    required_program(*NGINX)
    with cluster(2, NAME, **options) as started:
        yield started


@pytest.fixture(scope="module")
def site(browser):
    with two_processes() as started:
        yield started


def shown(page, title):
    """The settings, answer, figures and link, once the page with this title is complete."""
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    expect(ready(page).locator(CHART).first).to_be_visible()
    expect(page.get_by_test_id("stException")).to_have_count(0)
    figures = page.locator(".tiles b").all_inner_texts()
    assert figures
    return {
        "settings": acting.settings_line(page).inner_text(),
        "answer": acting.answer(page).inner_text(),
        "figures": figures,
        "link": page.locator(SHARE).text_content(),
    }


def process_of(page):
    """The port of the process that this visitor's cookie names."""
    (port,) = (c["value"] for c in page.context.cookies() if c["name"] == "craps_process")
    return int(port)


def open_upload(page):
    menu(page, "Your own dice")
    control(page, "roll_way").get_by_text("Upload").click()


def upload(page, rolls):
    """Send rolls of two dice, in 50 bytes a line, and see that they were read."""
    faces = iter(random.Random(1).choices("123456", k=2 * rolls))
    lines = (f"{first},{second},{'x' * 45}\n" for first, second in zip(faces, faces, strict=True))
    data = f"red,blue,name\n{''.join(lines)}".encode()
    file = {"name": f"{rolls}.csv", "mimeType": "text/csv", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text(f"Read {rolls:,} rolls of two dice")).to_be_visible()


def test_deep_link_menu_and_copied_link(site, visit):
    page, sockets = visit("about:blank"), []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    page.goto(f"{site.url}/lengths?{QUERY}")
    lengths = shown(page, LENGTHS)
    assert lengths["settings"] == SETTINGS
    assert copy_link(page) == f"{site.url}/lengths?{QUERY}"
    assert shown(visit(lengths["link"]), LENGTHS) == lengths

    menu(page, "Set up a run")
    home = shown(page, HOME)
    assert (home["settings"], home["link"]) == (SETTINGS, f"{site.url}/?{QUERY}")
    expect(acting.felt(page)).to_contain_text(f"Won {WINS:,} ")
    assert sockets == [f"{site.url.replace('http', 'ws', 1)}/_stcore/stream"]


def test_the_longest_link_survives_a_reload(site, visit):
    page = ready(visit(f"{site.url}/check?{longest_query()}"))
    menu(page, "Learn")
    link = ready(page).locator(SHARE).text_content()
    assert len(page.url) > 40_000
    assert page.reload().ok
    assert ready(page).locator(SHARE).text_content() == link


def test_a_first_visit_is_small(site, browser):
    assert MOST_BYTES / 4 < fetched_bytes(browser, f"{site.url}/") <= MOST_BYTES


def test_visitors_from_one_address_are_spread_and_each_can_download_and_upload(site, visit):
    pages = [ready(visit(f"{site.url}/?{QUERY}")) for _ in site.processes]
    ports = [process_of(page) for page in pages]
    assert sorted(ports) == sorted(process.port for process in site.processes)
    for page in pages:
        unfold(page, "All figures and downloads")
        games = download(page, "games")
        assert (len(games), (games["Outcome"] == "won").sum()) == (12345, WINS)
        assert games["Link"][0] == f"{site.url}/?{QUERY}"
        open_upload(page)
        upload(page, 300)
    upload(pages[0], (MAX_BYTES - 2**18) // 50)
    assert [process_of(page) for page in pages] == ports


def test_a_visitor_outlives_their_process_and_stays_away_when_it_is_back(visit):
    with two_processes() as site:
        page = visit(f"{site.url}/?{QUERY}")
        opened = shown(page, HOME)
        acting.button(page, "Roll again").click()
        expect(page).not_to_have_url(re.compile("seed=7&"))
        before = shown(page, HOME)
        assert before["settings"] != opened["settings"]

        (theirs,) = (process for process in site.processes if process.port == process_of(page))
        psutil.Process(theirs.pid).kill()
        page.reload()
        assert shown(page, HOME) == before
        with dashboard(theirs.port, NAME):
            open_upload(page)
            upload(page, 300)
            assert process_of(page) != theirs.port


def test_a_frame_on_another_site_links_downloads_and_uploads(visit, tmp_path):
    port = free_port()
    course = [sys.executable, "-m", "http.server", "--bind", HOST, str(port)]
    with two_processes(embedded=True) as site, running(course, port, tmp_path):
        html = documented("course page", "html").replace("https://example.org/craps", site.url)
        sandbox = "allow-scripts allow-same-origin allow-downloads"
        (tmp_path / "index.html").write_text(html.replace(" src=", f' sandbox="{sandbox}" src='))
        page = visit(f"http://{COURSE}:{port}/")
        frame = page.wait_for_selector("iframe").content_frame()
        link = shown(frame, HOME)["link"]
        assert link.startswith(f"{site.url}/?v=1&games=10000&")

        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        acting.open_share(frame)
        copy = control(frame, "share").get_by_role("button").first
        copy.click()
        expect(copy).to_have_text("Copied")
        copy.press("Escape")
        assert page.evaluate("navigator.clipboard.readText()") == link

        unfold(frame, "All figures and downloads")
        with page.expect_download() as started:
            control(frame, "download_figures").get_by_role("button").click()
        assert link in started.value.path().read_text("utf-8")
        open_upload(frame)
        upload(frame, 300)
        assert {c["name"] for c in page.context.cookies() if c.get("partitionKey")} == {
            "craps_process",
            "_streamlit_xsrf",
        }

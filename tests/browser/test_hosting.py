"""The nginx set-up in docs/hosting.md, read from that page and run for real on loopback."""

import csv
import random

import pytest
from playwright.sync_api import expect

from benchmarks.cluster import NGINX, cluster
from benchmarks.server import IDLE
from craps_core import Dice, Rules, simulate
from craps_core.rolls.limits import MAX_BYTES
from tests.browser.conftest import required_program

# Chromium takes this name for loopback. Unlike 127.0.0.1, it works only if nginx passes it on.
NAME = "craps.localhost"
QUERY = "v=1&games=12345&seed=7&rules=crapless&die1=2,1,1,1,1,2"
SETTINGS = "12,345 games · dice weighted 2, 1, 1, 1, 1, 2 · crapless rules · seed 7"
WINS = simulate(Dice([2, 1, 1, 1, 1, 2]), Rules.named("crapless"), games=12345, seed=7).wins


@pytest.fixture
def site(browser):
    """The address of two dashboards behind nginx that have had no request yet."""
    required_program(*NGINX)
    with cluster(2, NAME) as started:
        yield started.url


def shown(page, title):
    """The settings, answer, figures and link, once the page with this title is complete."""
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    link = page.locator(".st-key-share code")
    expect(link).to_have_text(page.url.replace("%2C", ","))
    page.wait_for_selector(IDLE)
    expect(page.get_by_test_id("stVegaLiteChart").first).to_be_visible()
    expect(page.get_by_test_id("stException")).to_have_count(0)
    figures = page.get_by_test_id("stMetricValue")
    expect(figures).to_have_count(4)
    return {
        "settings": page.get_by_test_id("stCaptionContainer").first.inner_text(),
        "answer": page.locator(".st-key-answer").inner_text(),
        "figures": figures.all_inner_texts(),
        "link": link.inner_text(),
    }


def copy_link(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    share = page.locator(".st-key-share")
    share.hover()
    share.get_by_role("button", name="Copy to clipboard").click()
    expect(share.get_by_role("button", name="Copied")).to_be_attached()
    return page.evaluate("navigator.clipboard.readText()")


def choose(page, label):
    page.locator(".st-key-menu").get_by_role("link", name=label).click()


def test_deep_link_menu_and_copied_link(site, visit):
    page, sockets = visit("about:blank"), []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    page.goto(f"{site}/lengths?{QUERY}")
    lengths = shown(page, "How long does a game last?")
    assert lengths["settings"] == SETTINGS
    assert copy_link(page) == f"{site}/lengths?{QUERY}"
    assert shown(visit(copy_link(page)), "How long does a game last?") == lengths

    choose(page, "Set up a run")
    home = shown(page, "How often do you win at craps?")
    assert home["settings"] == SETTINGS
    assert f"won {WINS:,} " in home["answer"]
    assert copy_link(page) == f"{site}/?{QUERY}"
    assert shown(visit(copy_link(page)), "How often do you win at craps?") == home
    assert sockets == [f"{site.replace('http', 'ws', 1)}/_stcore/stream"]


def test_download_and_uploads(site, visit):
    page = visit(f"{site}/?{QUERY}")
    page.get_by_text("All figures and downloads").click()
    with page.expect_download() as started:
        page.locator(".st-key-download_games").get_by_role("button").click()
    assert started.value.url.startswith(f"{site}/")
    games = list(csv.DictReader(started.value.path().read_text("utf-8-sig").splitlines()))
    assert len(games) == 12345
    assert sum(game["Outcome"] == "won" for game in games) == WINS
    assert games[0]["Link"] == f"{site}/?{QUERY}"

    choose(page, "Your own dice")
    page.locator(".st-key-roll_way").get_by_text("Upload").click()
    largest = (MAX_BYTES - 2**18) // 50
    for rolls in (300, largest):
        file = {"name": f"{rolls}.csv", "mimeType": "text/csv", "buffer": roll_file(rolls)}
        page.locator("input[type=file]").set_input_files(file)
        expect(page.get_by_text(f"Read {rolls:,} rolls of two dice")).to_be_visible()


def roll_file(rolls):
    """Rolls of two dice, in 50 bytes a line."""
    faces = iter(random.Random(1).choices("123456", k=2 * rolls))
    lines = (f"{first},{second},{'x' * 45}\n" for first, second in zip(faces, faces, strict=True))
    return f"red,blue,note\n{''.join(lines)}".encode()

import os
import shutil
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.server import serve
from benchmarks.slow_link import slow_link

expect.set_options(timeout=30_000)

SLOWED_STREAMLIT = """
import time, streamlit.web.cli, craps_ui.runtime.slow_work
craps_ui.runtime.slow_work.give_way = lambda: time.sleep(0.02)
streamlit.web.cli.main()
"""


def required_program(*names):
    """The path of the first of these programs. Without one the test skips, or in CI fails."""
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not on the PATH")
    return path


@pytest.fixture(scope="session")
def browser():
    path = required_program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def server(browser):
    with serve() as started:
        yield started


@pytest.fixture(scope="session")
def slow_server(server):
    """The same server at a round trip of 300 ms."""
    with slow_link(server) as link:
        yield link


@pytest.fixture(scope="session")
def slow_machine(browser):
    """Over the slow link too. On a fast machine no work lasts until a test sees its progress."""
    command = [sys.executable, "-c", SLOWED_STREAMLIT, "run", "app.py"]
    with serve(command) as started, slow_link(started) as link:
        yield link


@pytest.fixture
def visit(browser):
    """Open an address as a new visitor, who shares nothing with the others."""
    contexts = []

    def open_page(url, width=1366, touch=False, **options):
        size = {"width": width, "height": 768 if width > 500 else 844}
        options |= {"viewport": size, "has_touch": touch, "is_mobile": touch}
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()

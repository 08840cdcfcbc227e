import os
import shutil
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.server import serve
from benchmarks.slow_link import slow_link
from tests.browser.tabs import Tabs

expect.set_options(timeout=30_000)

# The shell draws the same pages without a window around each, in two thirds of the time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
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
    path = required_program(*BROWSERS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def tabs(browser):
    return Tabs(browser)


@pytest.fixture(scope="session")
def server(tabs):
    with serve() as started:
        tabs.lasting.append(started)
        yield started


@pytest.fixture(scope="session")
def slow_server(server, tabs):
    """The same server at a round trip of 300 ms."""
    with slow_link(server) as link:
        tabs.lasting.append(link)
        yield link


@pytest.fixture(scope="session")
def slow_machine(browser):
    """Over the slow link too. On a fast machine no work lasts until a test sees its progress."""
    command = [sys.executable, "-c", SLOWED_STREAMLIT, "run", "app.py"]
    with serve(command) as started, slow_link(started) as link:
        yield link


@pytest.fixture
def visit(tabs):
    """Open an address as a new visitor, who shares nothing with the others."""
    with ExitStack() as visits:
        yield lambda *place, **options: visits.enter_context(tabs.visit(*place, **options))

"""What the scripts and styles know of Streamlit's markup. If its pin moves, this fails first."""

import re
from pathlib import Path

import streamlit

from craps_ui.shell.browser.scripts import HERE
from tests.browser.acting import CHART, button, ready

KNOWING = ("streamlit.js", "streamlit.css")
NAME = r"\bst[A-Z]\w+|data-test-[\w-]+|data-stale"
REFUSED = {"name": "big.csv", "mimeType": "text/csv", "buffer": b"1" * 2**24}
# These show only on a host, or for a moment.
RARE = (
    "stCommVersion",
    "stDialog",
    "stSkeleton",
    "stStatusWidget",
    "stTooltipErrorContent",
)


def is_in_its_scripts(name):
    scripts = Path(streamlit.__file__).parent.glob("static/static/js/*.js")
    return any(name in script.read_text("utf-8") for script in scripts)


def names_in(path):
    return set(re.findall(NAME, path.read_text("utf-8")))


def test_only_two_files_name_its_markup():
    others = [path for path in HERE.glob("*.*s") if path.name not in KNOWING]
    assert {path.name: names_in(path) for path in others if names_in(path)} == {}


def test_each_name_is_still_on_a_page(server, visit):
    page = ready(visit(f"{server.url}/rolls"))
    button(page, "Example").click()
    markup = ready(page).content()
    button(page, "Upload").click()
    page.locator("input[type=file]").wait_for(state="attached")
    markup += page.content()
    page.locator("input[type=file]").set_input_files(REFUSED)
    page.get_by_test_id("stFileChip").hover()
    markup += ready(page).content()
    page.goto(f"{server.url}/lengths?hand=20&seed=x")
    ready(page).locator(f"{CHART} .role-legend-label").first.wait_for()
    markup = re.sub(r"(?s)<style.*?</style>", "", markup + page.content())
    wanted = set().union(*(names_in(HERE / name) for name in KNOWING))
    missing = sorted(
        wanted - set(re.findall(NAME, markup)) - {n for n in RARE if is_in_its_scripts(n)}
    )
    assert not missing, f"Streamlit no longer has {missing}. Mend {' and '.join(KNOWING)}."

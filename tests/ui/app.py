"""Opening, using and reading pages without a browser."""

import io
import json
import logging
import re
from itertools import count
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl
from xml.etree import ElementTree

import pandas as pd
import pyarrow as pa
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.runtime.pages_manager import PagesManager
from streamlit.runtime.scriptrunner.script_cache import ScriptCache
from streamlit.testing.v1 import AppTest, app_test, local_script_runner

from craps_ui.shell.browser import LOG_KEY

APP = str(Path(__file__).parents[2] / "app.py")
EDIT_NUMBERS = count(1)

# AppTest warns each time that a test reads or sets session state.
logging.getLogger("streamlit.runtime.scriptrunner_utils.script_run_context").disabled = True


def _keep_what_a_server_keeps():
    """AppTest starts every run from nothing, which takes longer than the page."""
    # It searches every installed package for components. Ours register themselves.
    BidiComponentManager.discover_and_register_components = lambda self, **options: None
    # It compiles the scripts again.
    scripts = ScriptCache()
    local_script_runner.ScriptCache = app_test.ScriptCache = lambda: scripts

    # It forgets that pages were registered, so that each starts over. tests/browser covers that.
    def pages_manager(*arguments, **options):
        PagesManager.uses_pages_directory = False
        return PagesManager(*arguments, **options)

    app_test.PagesManager = pages_manager

    # It takes the interpreter from the page every millisecond, to ask whether it has finished.
    poll = local_script_runner.require_widgets_deltas

    def wait(runner, timeout):
        runner._script_thread.join(timeout)
        if not runner.script_stopped():
            poll(runner, 0)  # Stops the page and reports the timeout.

    local_script_runner.require_widgets_deltas = wait


_keep_what_a_server_keeps()


def open_page(route="home", query=""):
    app = AppTest.from_file(APP, default_timeout=60)
    app.query_params.update(parse_qsl(query, keep_blank_values=True))
    return run(app) if route == "home" else go_to(app, route)


def go_to(app, route):
    return run(app.switch_page(f"pages/{route}.py"))


def run(app_or_widget):
    app = app_or_widget.run()
    assert not app.exception
    return app


def _folds(app):
    return {key: value for key, value in app.session_state.items() if key.startswith("fold_")}


def unfold(app):
    """Open every folded section, and those inside them."""
    while not all(_folds(app).values()):
        for key in _folds(app):
            app.session_state[key] = True
        run(app)
    return app


def controls(app):
    """Each control's data by its key: kind, label, value, options, problem and so on."""
    sent = (each.proto.json or each.proto.mixed.json for each in app.get("bidi_component"))
    groups = map(json.loads, filter(None, sent))
    return {data["key"]: data for group in groups for data in group.get("controls", ())}


def control(app, name):
    """The data of the control with this name: its slider, if a setting has a box too."""
    drawn = controls(app)
    return drawn.get(name) or drawn[f"{name}_typed"]


def send(app, *edits):
    """Make (name, text) edits in quick succession: the page is not redrawn between them."""
    log = [[next(EDIT_NUMBERS), control(app, name)["key"], str(text)] for name, text in edits]
    app.session_state[LOG_KEY] = {"edits": log}
    for key, is_open in _folds(app).items():
        app.session_state[key] = is_open
    return run(app)


def enter(app, name, text):
    return send(app, (name, text))


def press(app, name):
    return send(app, (name, ""))


def set_dice(app, die1, die2=None, srr=None):
    return enter(app, "dice", json.dumps({"die1": die1, "die2": die2, "srr": srr}))


def problems(app):
    """The refusals that stand under controls, by the control's key."""
    return {key: data["problem"] for key, data in controls(app).items() if "problem" in data}


def downloaded(app, name):
    """The table that a download button gives."""
    ((_, _, file),) = control(press(app, f"download_{name}"), "menu")["files"]
    return pd.read_csv(io.BytesIO(file.encode()))


def _markup(app, kind):
    bodies = (
        each.proto.body.replace("<wbr>", "").replace("\N{WORD JOINER}", "")
        for each in app.get("html")
    )
    return [ElementTree.fromstring(b) for b in bodies if b.startswith(f'<div class="{kind}')]


def tiles(app):
    """Each tile's (label, value, note), in order."""
    found = (tile for row in _markup(app, "tiles") for tile in row)
    return [tuple(each.findtext(tag) for tag in (".//span", "b", "small")) for each in found]


def figure(app, label):
    return next(value for name, value, _ in tiles(app) if name == label)


def note(app, label):
    return next(words for name, _, words in tiles(app) if name == label)


def tables(app):
    """Each table as it is shown, in order."""
    return [
        pd.DataFrame(
            [[cell.text or "" for cell in row] for row in table.find(".//tbody")],
            columns=[cell.text for cell in table.iter("th")],
        )
        for table in _markup(app, "table")
    ]


class Chart(NamedTuple):
    data: pd.DataFrame
    spec: dict


def charts(app):
    """Each chart's data and specification, in order."""
    protos = (each.proto for each in app.get("vega_lite_chart"))
    return [
        Chart(pa.ipc.open_stream(each.data.data).read_pandas(), json.loads(each.spec))
        for each in protos
    ]


def text(app):
    """Everything that the page says, without Markdown's marks."""
    kinds = ("markdown", "caption", "text", "info", "success", "warning", "error", "header")
    parts = [element.value for kind in (*kinds, "subheader") for element in app.get(kind)]
    parts += [f"{label}: {value}\n{words}" for label, value, words in tiles(app)]
    parts += [table.to_csv() for table in tables(app)]
    return re.sub(r"[*\\`]", "", "\n".join([*parts, *problems(app).values()]))


def query(app):
    return {k: v if isinstance(v, str) else v[-1] for k, v in app.query_params.items()}


def share_link(app):
    return control(app, "share")["url"]

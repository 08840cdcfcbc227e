"""Opening, using and reading pages without a browser."""

import io
import json
import logging
import re
from functools import cache, partial
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple
from urllib.parse import parse_qsl
from xml.etree import ElementTree

import altair as alt
import pandas as pd
import pyarrow as pa
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.runtime.pages_manager import PagesManager
from streamlit.runtime.scriptrunner.script_cache import ScriptCache
from streamlit.testing.v1 import AppTest, app_test, local_script_runner

from craps_ui.edits.actions import call_of
from craps_ui.shell.browser.scripts import LOG_KEY
from craps_ui.shell.state import set_all

APP = str(Path(__file__).parents[2] / "app.py")
EDIT_NUMBERS = count(1)
PRESSED = ("button", "download", "link", "share")

# AppTest warns each time that a test reads or sets session state.
logging.getLogger("streamlit.runtime.scriptrunner_utils.script_run_context").disabled = True


def _keep_what_a_server_keeps():
    """AppTest starts every run from nothing, which takes longer than the page.

    These patches reach into Streamlit, so check them when its pin moves.
    """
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
    return run(app if route == "home" else app.switch_page(f"pages/{route}.py"))


def go_to(app, route):
    """Use the menu."""
    enter(app, "menu", route)
    return app.switch_page(f"pages/{route}.py")


def run(app_or_widget):
    app = app_or_widget.run()
    assert not app.exception
    for chart in app.get("vega_lite_chart"):
        _validate(json.dumps(json.loads(chart.proto.spec) | {"title": "", "data": {"name": ""}}))
    return app


@cache
def _validate(spec):
    """Against Vega-Lite's schema, for which no visitor should wait."""
    alt.Root.validate(json.loads(spec))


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


def edit(app, name, *arguments, call="call"):
    """What the control of this name would send now, as (key, call)."""
    data = control(app, name)
    return data["key"], [*data[call], *arguments]


def transmit(app, *edits, to=None):
    """Send edits in quick succession, to this app or to another that has never seen them."""
    receipt = control(app, "receipt")
    log = [[next(EDIT_NUMBERS), key, [*call]] for key, call in edits]
    state = (to or app).session_state
    sent = {"start": receipt["address"], "since": receipt["applied"], "edits": log}
    if to:  # No change is ever acknowledged here, so together they are the whole backup.
        backup = {name: call for name, call in receipt["changes"].items() if call}
        sent |= {"revision": receipt["revision"], "backup": backup}
    state[LOG_KEY] = {"log": sent}
    for key, is_open in _folds(app).items():
        state[key] = is_open
    return run(to or app)


def after_a_restart(app, *edits):
    """The visit on a server that has just started."""
    return transmit(app, *edits, to=AppTest.from_file(APP, default_timeout=60))


def send(app, *edits):
    """Make (name, text) edits in quick succession. A button's text is ignored."""
    has_text = [control(app, name)["kind"] not in PRESSED for name, _ in edits]
    pairs = zip(edits, has_text, strict=True)
    return transmit(app, *(edit(app, name, *[str(text)] * on) for (name, text), on in pairs))


def enter(app, name, text):
    return send(app, (name, text))


def press(app, name):
    return send(app, (name, ""))


def set_dice(app, die1, die2=None, srr=None):
    """Set the dice in one edit, from any page."""
    texts = {"die1": die1, "die2": die2, "srr": srr}
    return transmit(app, ("dice", call_of(partial(set_all, texts))))


def problems(app):
    """The refusals that stand under controls, by the control's key."""
    return {key: data["problem"] for key, data in controls(app).items() if "problem" in data}


def reply(app):
    """What the page made for the last request."""
    return control(app, "receipt")["reply"][1]


def downloaded(app, name):
    """The table that a download button gives."""
    _, file = reply(press(app, f"download_{name}"))
    return pd.read_csv(io.BytesIO(file.encode()))


def _in_order(app):
    """Streamlit's elements, with the data of our own text and controls in place of theirs."""
    for each in app.main:
        if each.type == "bidi_component":
            sent = json.loads(each.proto.json or each.proto.mixed.json or "{}")
            yield from (SimpleNamespace(type=c["kind"], **c) for c in sent.get("controls", ()))
        else:
            yield each


def markup(app):
    """Each piece of HTML, in order."""
    pieces = (each for each in _in_order(app) if each.type in ("html", "markup"))
    return [each.proto.body if each.type == "html" else each.html for each in pieces]


def paragraphs(app, *looks):
    """The text of `layout.words` with these looks, and of Streamlit's elements of these types."""
    return [
        each.text if each.type == "words" else each.value
        for each in _in_order(app)
        if (each.look if each.type == "words" else each.type) in looks
    ]


def settings_line(app):
    return paragraphs(app, "settings-line")[0]


def _markup(app, kind):
    bodies = (each.replace("<wbr>", "").replace("\N{WORD JOINER}", "") for each in markup(app))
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
    return [Chart(_points(each.data.data), json.loads(each.spec)) for each in protos]


def _points(arrow):
    """Without the empty column whose name makes Streamlit redraw."""
    return pa.ipc.open_stream(arrow).read_pandas().filter(regex=r"^(?!_\d+$)")


def _felt_in_words(felt):
    tallies = (zip(felt["labels"], counts, strict=True) for _, counts, *_ in felt["result"])
    return "\n".join(" · ".join(f"{label} {n:,}" for label, n in tally) for tally in tallies)


def answer(app):
    """The page's leading sentence."""
    return re.sub(r"\*\*|[\\`]", "", paragraphs(app, "answer", "markdown", "plain")[0])


def text(app):
    """Everything that the page says, without Markdown's marks."""
    kinds = ("markdown", "caption", "text", "info", "success", "warning", "error", "header")
    looks = ("plain", "answer", "finding", "heading", "to-try", "settings-line")
    parts = paragraphs(app, *kinds, *looks)
    parts += [f"{label}: {value}\n{words}" for label, value, words in tiles(app)]
    parts += [_felt_in_words(each) for each in controls(app).values() if each["kind"] == "playback"]
    parts += [table.to_csv() for table in tables(app)]
    return re.sub(r"\*\*|[\\`]", "", "\n".join([*parts, *problems(app).values()]))


def query(app):
    """The address bar's."""
    return dict(parse_qsl(control(app, "receipt")["address"].partition("?")[2], True))


def share_link(app):
    return control(app, "share")["url"]

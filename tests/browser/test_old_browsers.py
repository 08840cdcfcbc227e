"""The oldest supported browsers: Safari 16.4, Chrome 111 and Firefox 121."""

import re

from playwright.sync_api import expect

from benchmarks.server import ROOT
from tests.browser.acting import (
    CHART,
    button,
    copy_link,
    download,
    felt,
    menu,
    nudge,
    query_of,
    ready,
)

# What at least one of them lacks. Chromium can be made to forget functions, but not syntax.
FORGET = """
const iterators = Iterator.prototype;
const newer = [
  [iterators, Object.getOwnPropertyNames(iterators).join(" ")],
  [window, "Iterator ClipboardItem requestIdleCallback scheduler navigation Temporal"],
  [Promise, "withResolvers try"],
  [Object, "groupBy"],
  [Map, "groupBy"],
  [Map.prototype, "getOrInsert getOrInsertComputed"],
  [Array, "fromAsync"],
  [RegExp, "escape"],
  [URL, "canParse parse"],
  [AbortSignal, "any"],
  [String.prototype, "isWellFormed toWellFormed"],
  [Uint8Array, "fromBase64 fromHex"],
  [Set.prototype, "union intersection difference symmetricDifference isSubsetOf isSupersetOf"],
  [Element.prototype, "checkVisibility moveBefore setHTMLUnsafe"],
  [HTMLElement.prototype, "popover showPopover hidePopover togglePopover"],
];
for (const [owner, names] of newer) for (const name of names.split(" ")) delete owner[name];
"""
STYLES = "".join(path.read_text("utf-8") for path in (ROOT / "craps_ui").rglob("*.css"))


def test_the_pages_work_without_newer_functions(server, visit):
    page, errors = visit("about:blank"), []
    page.add_init_script(FORGET)
    page.on("pageerror", lambda error: errors.append(error.message))
    page.goto(f"{server.url}/?games=500")
    assert page.evaluate("[].keys().toArray") is None
    expect(ready(page).locator(CHART)).to_be_visible()
    button(page, "Throw").click()
    expect(felt(page)).to_have_attribute("data-state", "paused")
    nudge(page, "dice")
    menu(page, "Fair vs loaded")
    expect(page).to_have_url(re.compile("/compare"))
    assert download(ready(page), "fair-vs-loaded")["Fair"][0] == 500
    assert query_of(copy_link(page))["die1"] == "1.1,1,1,1,1,1"
    assert errors == []


def test_safari_gets_its_prefix_or_a_drag_would_select_text():
    plain = re.findall(r"(?<!-)user-select: *(\w+)", STYLES)
    assert "none" in plain
    assert re.findall(r"-webkit-user-select: *(\w+)", STYLES) == plain


def test_the_styles_use_nothing_newer():
    newer = r"light-dark\(|@starting-style|@scope|:popover-open|anchor-name|&[ :.>]"
    assert re.findall(newer, STYLES) == []

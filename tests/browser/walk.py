"""Finds every control on a page, uses it with a finger or the keyboard, and checks its effect."""

import re
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Error

from craps_core.tabular.marks import SHOWN_ROWS
from craps_ui.shell.state import TYPED
from tests.browser.acting import query_of, ready
from tests.browser.walk_checks import GONE, new_errors, setting_fault

SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")
# What changes little else comes first, so that most controls are still there when their turn comes.
ORDER = ("region", "tool", "box", "range", "checkbox", "select", "pill", "button", "upload")
ORDER += ("fold", "a")
SETTINGS = ("box", "range", "checkbox", "select", "pill")
PICKERS = ("select", "pill")
FILE = {"name": "more.csv", "mimeType": "text/csv", "buffer": b"a,b\n1,2\n3,4\n"}
PATIENCE_MS = 20_000
TRIES = 3  # For each control, on average.
# These need a class's true code or key, which test_live.py types.
LEFT_OUT = ("code_typed", "join", "key")
GIVES_OUTPUT = re.compile("download|invitation a", re.IGNORECASE)
OPEN_PANEL = ".popover > .panel:not([hidden])"


class Target(NamedTuple):
    name: str
    key: str  # Of its control, or empty if Streamlit drew it.
    kind: str
    for_keys: bool
    in_panel: bool  # Behind More or Share.
    is_idle: bool  # Chosen already.


def targets(page):
    found = [Target(**each) for each in page.evaluate("walk.list()") if each["key"] not in LEFT_OUT]
    return sorted(found, key=lambda target: ORDER.index(target.kind))


def other_text(text):
    """Text that the box should take too: one more line, or another last digit."""
    if "\n" in text:
        return f"{text}\n{text.splitlines()[-1]}"
    return re.sub(r"\d(?=\D*$)", lambda digit: str(int(digit[0]) % 6 + 1), text) or "50"


class Finger:
    """Never waits: it uses several settings in a row, and anything else during a redraw."""

    at_once = 4

    def can_use(self, target):
        # The edit that starts a redraw ends Play. test_learn.py taps End.
        return target.name != "playback button End"

    def prepare(self, page):
        page.evaluate("walk.redraw()")

    def use(self, page, element, kind):
        if kind == "range":
            track = element.evaluate_handle("input => input.parentNode")
            share = 0.5 if element.evaluate("e => e.value / e.max < 0.3") else 0.1
            track.tap(position={"x": share * track.bounding_box()["width"], "y": 16})
        elif kind == "select":
            element.tap(trial=True)  # The list that a tap opens is the phone's, not the page's.
            index, last = element.evaluate("e => [e.selectedIndex, e.length - 1]")
            element.select_option(index=index - 1 if index > 1 or index == last else index + 1)
        else:
            element.tap()

    def finish_typing(self, page):
        page.get_by_role("heading", level=1).tap()

    def faults(self, page, name):
        return []


class Keyboard:
    at_once = 1

    def can_use(self, target):
        return target.for_keys

    def prepare(self, page):
        page.keyboard.press("Shift")

    def use(self, page, element, kind):
        element.focus()  # `tab_through` shows that Tab gets there.
        if kind in ("range", "select"):
            at_start = element.evaluate("e => (e.selectedIndex ?? e.value) < 1")
            keys = {"range": ("ArrowLeft", "ArrowRight"), "select": ("ArrowUp", "ArrowDown")}
            page.keyboard.press(keys[kind][at_start])
        elif kind != "box":
            page.keyboard.press("Space" if kind == "checkbox" else "Enter")

    def finish_typing(self, page):
        in_area = page.evaluate("document.activeElement.localName === 'textarea'")
        page.keyboard.press("Tab" if in_area else "Enter")

    def faults(self, page, name):
        return [] if soon(page, "name => walk.keptFocus(name)", name) else ["the focus was lost"]


def soon(page, condition, argument=None):
    try:
        return page.wait_for_function(condition, arg=argument, timeout=PATIENCE_MS)
    except Error:
        return None


def out_of_reach(page):
    """The controls on which a tap would land on something else."""
    page.evaluate(SCRIPT)
    return page.evaluate("walk.covered()")


def tab_through(page):
    """The controls that Tab misses, and those on which the focus cannot be seen."""
    page.evaluate(SCRIPT)
    waiting = {target.name for target in targets(page) if target.for_keys and not target.in_panel}
    faults = []
    for _ in range(2 * len(waiting) + SHOWN_ROWS):
        page.keyboard.press("Tab")
        name, is_seen = page.evaluate("[walk.focused(), walk.showsFocus()]")
        if name in waiting and not is_seen:
            # A chart that was drawn late may have pushed it off the screen.
            page.keyboard.press("Shift+Tab")
            page.keyboard.press("Tab")
            if not soon(page, "walk.showsFocus()"):
                faults.append(f"{name}: the focus cannot be seen")
        waiting.discard(name)
        if not waiting:
            break
    return faults + [f"{name}: Tab does not reach it" for name in sorted(waiting)]


class Walk:
    """Uses each control once. `used` names those that worked, and `faults` the others."""

    def __init__(self, hand):
        self.hand, self.used, self.faults = hand, [], []
        self._outputs = []  # Saved files, and other tabs.

    def through(self, opened, wanted):
        """Use the `wanted` ones of a page's controls. It is opened again for any that went away."""
        with ExitStack() as visit:
            page = self._open(opened, visit)
            waiting = wanted(page, [each for each in targets(page) if self.hand.can_use(each)])
            if isinstance(self.hand, Keyboard):
                self.faults += tab_through(page)
            waiting, is_fresh = {target.name for target in waiting}, True
            for _ in range(TRIES * len(waiting)):
                if not waiting:
                    return
                here = [target for target in targets(page) if target.name in waiting]
                if turn := self._next(here) or self._others_first(page, here):
                    waiting -= self._use(page, turn)
                    is_fresh = False
                elif is_fresh:
                    break
                else:
                    page, is_fresh = self._open(opened, visit), True
        self.faults += [f"{name}: never came up" for name in sorted(waiting)]

    def _open(self, opened, visit):
        """End the `visit` and begin another, because a tab remembers what was entered in it."""
        visit.close()
        page = visit.enter_context(opened())
        page.set_default_timeout(PATIENCE_MS)
        for event, listener in {
            "download": lambda file: self._outputs.append(file),
            "popup": self._close_tab,
            "pageerror": lambda error: self.faults.append(f"script error: {error}"),
        }.items():
            page.on(event, listener)
            visit.callback(page.remove_listener, event, listener)
        page.evaluate(SCRIPT)
        self._known_errors = []  # One may rightly come back with the input that caused it.
        return page

    def _close_tab(self, tab):
        self._outputs.append(tab.url)
        tab.close()

    def _next(self, here):
        """One control, or settings of different controls that can follow each other at once."""
        usable = [target for target in here if not target.is_idle]
        if not usable or usable[0].kind not in SETTINGS or usable[0].in_panel:
            return usable[:1]
        one_each = {}
        for target in usable:
            if target.kind in SETTINGS and not target.in_panel:
                setting = re.sub(r"^die[12]$", "dice", target.key.removesuffix(TYPED))
                one_each.setdefault(setting, target)
        return list(one_each.values())[: self.hand.at_once]

    def _others_first(self, page, here):
        """An option that is chosen already can be tried only after another."""
        keys = {target.key for target in here}
        return [
            t for t in targets(page) if t.key in keys and t.kind in ("pill", "a") and not t.is_idle
        ][:1]

    def _use(self, page, turn):
        """Returns the names of those that need no other try."""
        if turn[0].in_panel:
            opener = page.evaluate_handle("name => walk.opener(name)", turn[0].name)
            self.hand.use(page, opener.as_element(), "button")
        before = page.evaluate("walk.look()"), len(self._outputs)
        self._known_errors += page.evaluate("walk.errors()")
        held = {target.key: page.evaluate("key => walk.held(key)", target.key) for target in turn}
        self.hand.prepare(page)
        made = [target for target in turn if self._act(page, target)]
        if not made:
            self.faults.append(f"{turn[0].name}: cannot be used")
            return {turn[0].name}
        if made[-1].kind == "box":
            self.hand.finish_typing(page)
        sent = dict(page.evaluate("walk.takeSent()"))
        print("Used:", [target.name for target in made])
        ready(page)
        done = set()
        for at, target in enumerate(made):
            if target.key in sent and target.kind in SETTINGS:
                now = page.evaluate("key => walk.held(key)", target.key)
                fault = setting_fault(held[target.key], sent[target.key], now, query_of(page.url))
            else:
                fault = None if self._changed(page, target, *before) else "nothing happened"
            # Another choice may rightly have taken it off the page, and a later one changed it.
            # It is then tried again.
            others = made[:at] * (fault == GONE) + made[at + 1 :]
            if fault and any(other.kind in PICKERS for other in others):
                continue
            fault = fault or new_errors(made, self._known_errors, page.evaluate("walk.errors()"))
            faults = [fault] if fault else self.hand.faults(page, target.name)
            self.faults += [f"{target.name}: {each}" for each in faults]
            self.used += [target.name] * (not faults)
            done.add(target.name)
        if page.locator(OPEN_PANEL).count():
            page.keyboard.press("Escape")
        return done

    def _act(self, page, target):
        element = page.evaluate_handle("name => walk.element(name)", target.name).as_element()
        if element is None:
            return False
        try:
            if target.kind == "upload":
                with page.expect_file_chooser() as choosing:
                    self.hand.use(page, element, target.kind)
                choosing.value.set_files(FILE)
            else:
                self.hand.use(page, element, target.kind)
            if target.kind == "box":
                # A tap places the caret a moment after the finger has lifted.
                page.wait_for_function("box => box === document.activeElement", arg=element)
                element.fill(other_text(element.input_value()))
        except Error as error:
            if not element.evaluate("e => e.isConnected"):  # A late reply has drawn it anew.
                return self._act(ready(page), target)
            print(target.name, str(error)[:600])
            return False
        return True

    def _changed(self, page, target, look, outputs):
        if target.kind == "region":
            return True  # A table takes the focus only so that the arrow keys can scroll it.
        gives_output = target.kind != "fold" and GIVES_OUTPUT.search(target.name)
        for _ in range(PATIENCE_MS // 100):
            is_given = len(self._outputs) > outputs
            if is_given if gives_output else page.evaluate("walk.look()") != look:
                if target.kind == "tool" or page.locator("dialog, .invitation.large").count():
                    page.keyboard.press("Escape")  # Out of full screen, or the QR code.
                ready(page)
                return True
            page.wait_for_timeout(100)
        return False

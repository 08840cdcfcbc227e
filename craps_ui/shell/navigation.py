"""The pages, their menu, and the frame around each."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from craps_ui.link import Changes, Link, Settings
from craps_ui.link import parameters as p
from craps_ui.runtime.scheduler import turn
from craps_ui.shell import browser, sharing
from craps_ui.shell.sharing import HOME, path_of
from craps_ui.shell.state import Field, attach, catch_up, current_link, update, visit
from craps_ui.text.formats import plain
from craps_ui.text.words import WHOLE_RUN, settings_in_words

MENU = {
    HOME: "Set up a run",
    "compare": "Fair vs loaded",
    "lengths": "Game lengths",
    "accuracy": "How many games?",
    "learn": "Learn",
    "check": "Check results",
    "rolls": "Your own dice",
    "bets": "Bets",
    "strategies": "Strategies",
}
LEADING_PAGES = 3

_PAGES = "_pages"
_CAME_THROUGH_APP = "_came_through_app"


@turn()
def run_requested_page() -> None:
    """Apply the visitor's edits, draw the menu and run the page that was asked for."""
    if _PAGES not in st.session_state:
        _start_over()
    catch_up(browser.connect())
    requested = _requested_page()
    _frame(requested.url_path or HOME)
    st.session_state[_CAME_THROUGH_APP] = True
    requested.run()


def _start_over() -> None:
    """Until pages are registered, Streamlit runs app.py and each file in pages/ as an app apart."""
    st.session_state[_PAGES] = [
        st.Page(f"pages/{route}.py", title=title, url_path=route, default=route == HOME)
        for route, title in MENU.items()
    ]
    _requested_page()
    st.rerun()


def _requested_page() -> Any:
    # Streamlit's own menu hides on a phone and drops the query, so `_frame` draws one.
    return st.navigation(st.session_state[_PAGES], position="hidden")


def _frame(route: str) -> None:
    now = visit()
    now.route, now.root = route, now.root or sharing.guess_root()
    browser.show(
        "frame",
        "menu",
        pages=[(path_of(each), title) for each, title in MENU.items()],
        leading=LEADING_PAGES,
        here=path_of(route),
        query=urlencode(now.link.query),
        root=now.root,
        applied=now.applied,
        files=now.files,
    )


@contextmanager
def page(
    route: str,
    question: str,
    uses: Sequence[str] = WHOLE_RUN,
    settings: Callable[[Link], Settings] = lambda link: link.settings,
) -> Iterator[Link]:
    """The title and settings above a page's content, and its link below.

    The settings line, and each CSV, name those of the `settings` that the page `uses`.
    """
    if not st.session_state.pop(_CAME_THROUGH_APP, False):
        _start_over()
    now = visit()
    link = now.link
    now.uses, now.settings_line = uses, settings_in_words(settings(link), uses)
    st.set_page_config(f"{MENU[route]} · Craps dashboard", "🎲", layout="wide")
    with st.container(gap="xsmall", key="top"):
        st.title(question, anchor=False)
        st.caption(now.settings_line)
        for warning in link.warnings:
            st.warning(plain(str(warning)))
    with st.container():
        yield link
    sharing.foot()


def link_to(
    route: str, label: str, changes: Changes | None = None, *, own_seed: bool = False
) -> None:
    """A link to a page that carries the current settings, with any changes. One for each route."""
    made: Changes = {**(changes or {}), **({p.SEED: visit().own_seed} if own_seed else {})}
    key, query = f"go_{route}", urlencode(current_link().changed(made).query)
    data = attach(key, Field(key, "", lambda _: update(made)))
    browser.show("link", key, title=label, path=path_of(route), query=query, **data)

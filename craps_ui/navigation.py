"""The pages, their menu, and the frame around each."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from craps_ui.burst import one_burst
from craps_ui.formats import plain
from craps_ui.link import Changes, Link
from craps_ui.state import current_link, load_link
from craps_ui.turns import turn
from craps_ui.words import settings_in_words

HOME = "home"
MENU = {
    HOME: "Set up a run",
    "compare": "Fair vs loaded",
    "lengths": "Game lengths",
    "accuracy": "How many games?",
    "learn": "Learn",
    "rolls": "Your own dice",
    "bets": "Bets",
}
STYLE = f"<style>{Path(__file__).with_name('style.css').read_text(encoding='utf-8')}</style>"

_CAME_THROUGH_APP = "_came_through_app"
_ROUTE = "_route"


def run_requested_page() -> None:
    """Register the pages, read the link and run the page that was asked for."""
    with turn(), one_burst() as stop_waiting:
        requested = _register_pages()
        if (requested.url_path or HOME) != st.session_state.get(_ROUTE):
            stop_waiting()  # A page that is new on the screen should appear as it is made.
        load_link()
        st.session_state[_CAME_THROUGH_APP] = True
        requested.run()


def _register_pages() -> Any:
    pages = [
        st.Page(_file(route), title=title, url_path=route, default=route == HOME)
        for route, title in MENU.items()
    ]
    # Streamlit's own menu hides on a phone and drops the query, so `page` draws one.
    return st.navigation(pages, position="hidden")


def _file(route: str) -> str:
    return f"pages/{route}.py"


@contextmanager
def page(route: str, question: str) -> Iterator[Link]:
    """The menu, title and settings above a page's content, and its link below."""
    if not st.session_state.pop(_CAME_THROUGH_APP, False):
        # On a server's first request, Streamlit runs a file in pages/ without running app.py.
        _register_pages()
        st.rerun()
    st.session_state[_ROUTE] = route
    link = current_link()
    st.set_page_config(f"{MENU[route]} · Craps dashboard", "🎲", layout="wide")
    st.html(STYLE)
    with st.container(horizontal=True, gap="xxsmall", key="menu"):
        for target, title in MENU.items():
            link_to(target, title)
    st.title(question, anchor=False)
    with st.container(gap="xsmall"):
        st.caption(settings_in_words(link.settings))
        for warning in link.warnings:
            st.warning(plain(warning))
    with st.container():
        yield link
    st.caption("Select or copy this link to share these settings and figures.")
    with st.container(key="share"):
        st.code(share_url(), language=None, wrap_lines=True)
    _freeze_imports(len(sys.modules))


def link_to(route: str, label: str, changes: Changes | None = None) -> None:
    """A link to a page that carries the current settings, with any changes."""
    link = current_link().changed(changes) if changes else current_link()
    st.page_link(_file(route), label=label, query_params=link.query)


def share_url() -> str:
    """The address of this page with the current settings."""
    root = (st.context.url or "").rstrip("/")
    parent, _, last = root.rpartition("/")
    # The browser may still be reporting the page that it has just left.
    if last in MENU and not root.endswith(f"//{last}") and not _is_base_path(root):
        root = parent
    route = st.session_state[_ROUTE]
    return current_link().url(f"{root}/{'' if route == HOME else route}")


def _is_base_path(url: str) -> bool:
    base = str(st.get_option("server.baseUrlPath")).strip("/")
    return url.split("/", 3)[-1] == base


@cache
def _freeze_imports(_modules_loaded: int) -> None:
    """Spare the garbage collector the libraries' objects, which never die."""
    gc.collect()
    gc.freeze()

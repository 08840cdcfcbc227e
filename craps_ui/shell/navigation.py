"""The pages, their menu, and the frame in which each stands."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from runpy import run_path
from typing import Any

import streamlit as st

from craps_core.errors import quote
from craps_ui import SITE
from craps_ui.edits.actions import action, call_of
from craps_ui.link import Changes, Link, LinkWarning, Settings, query_text
from craps_ui.link.routes import HOME, MENU, path_of
from craps_ui.runtime import hooks
from craps_ui.shell import browser, controls, layout, sharing
from craps_ui.shell.state import (
    Field,
    attach,
    current_link,
    is_in_a_run,
    setting,
    update,
    visit,
)
from craps_ui.text.formats import plain
from craps_ui.text.words import WHOLE_RUN, settings_in_words

# The pages in the menu's row, with their titles on a phone. There the last is under More too.
LEADING = {HOME: "Run", "compare": "Fair vs loaded", "lengths": "Lengths", "explore": ""}

_PAGES, _MISSED = "_pages", "_missed"


def register_pages() -> None:
    """Tell Streamlit of the pages, once for each visit."""
    if _PAGES not in st.session_state:
        _start_over()


def switch_page() -> None:
    """End this run, and start that of the page to which the edits have led."""
    st.switch_page(st.session_state[_PAGES][visit().route], query_params=current_link().query)


def draw_page() -> None:
    """Draw that page in this run, without telling Streamlit."""
    run_path(str(SITE / f"pages/{visit().route}.py"))


def _start_over() -> None:
    """Register the pages.

    Until then Streamlit runs app.py and each file in pages/ as an app apart. That is undocumented,
    so Streamlit is pinned and a browser test opens a deep link first.
    """
    st.session_state[_PAGES] = {
        route: st.Page(f"pages/{route}.py", title=title, url_path=route, default=route == HOME)
        for route, title in MENU.items()
    }
    asked = hooks.asked_path()
    if asked and asked not in MENU:
        route, st.session_state[_MISSED] = nearest_page(asked)
        hooks.ask_for_path(path_of(route))
    requested_page()
    st.rerun()


def nearest_page(path: str) -> tuple[str, LinkWarning]:
    """The route to open for a path that is no page's, and what to say there."""
    alike = get_close_matches(path.lower(), MENU, n=1, cutoff=0.7)
    route, which = (alike[0], "nearest") if alike else (HOME, "first")
    problem = f"There is no page {quote('/' + path)}."
    return route, LinkWarning((), problem, f"This is the {which} one: {MENU[route]}.")


def enter_through_app() -> None:
    """Start again from app.py if Streamlit has run a file of pages/ by itself."""
    if not is_in_a_run():
        _start_over()


def requested_page() -> Any:
    """The page that the browser has asked for."""
    # Streamlit's own menu hides on a phone and drops the query, so `menu` draws one.
    return st.navigation(list(st.session_state[_PAGES].values()), position="hidden")


@action
def open_page(path: str) -> None:
    """Take the settings to another page."""
    update({}, path if path in MENU else HOME)


def menu() -> None:
    """The bar above every page."""
    now = visit()
    with controls.together("bar"):
        browser.show(
            "menu",
            "menu",
            pages=[(path_of(route), title, LEADING.get(route)) for route, title in MENU.items()],
            here=path_of(now.route),
            query=query_text(now.link.query),
            call=call_of(open_page),
        )
        sharing.share_button()
        with controls.inside("sharing"):
            link_to("class", "Throw together in a live class", name="live_class")


@contextmanager
def page(route: str, question: str, uses: Sequence[str] = (), line: str = "") -> Iterator[None]:
    """The title and settings above a page's content."""
    begin(route, uses, line=line)
    with st.container(gap="xsmall", key="top"):
        title(question)
    with st.container():
        yield


def begin(
    route: str,
    uses: Sequence[str] = WHOLE_RUN,
    settings: Callable[[Link], Settings] = lambda link: link.settings,
    line: str = "",
) -> Link:
    """What every page does first. `page` calls it.

    The settings line, and each CSV, name those of the `settings` that the page `uses`, unless it
    has a `line` of its own.
    """
    enter_through_app()
    now = visit()
    if missed := st.session_state.pop(_MISSED, None):
        now.link = replace(now.link, warnings=(missed, *now.link.warnings))
    now.uses, now.settings_line = tuple(uses), line or settings_in_words(settings(now.link), uses)
    st.set_page_config(f"{MENU[route]} · Craps dashboard", "🎲", layout="wide")
    return now.link


def title(question: str, *, panel_shows_settings: bool = False) -> None:
    """A page's question, its settings, and what was wrong with its link."""
    layout.words(question, "question")
    key = "printed_settings" * panel_shows_settings
    browser.show("words", key, text=visit().settings_line, look="settings-line")
    for warning in current_link().warnings:
        st.warning(plain(str(warning)))


def link_to(
    route: str,
    label: str,
    changes: Changes | None = None,
    *,
    name: str = "",
) -> None:
    """A link to a page, with the settings and any changes. A route's second link needs a `name`."""
    made: Changes = changes or {}
    key, query = name or f"go_{route}", query_text(current_link().changed(made).query)
    data = attach(key, Field(key, "", setting(made, route)))
    browser.show("link", key, title=label, path=path_of(route), query=query, **data)

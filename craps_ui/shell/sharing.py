"""The foot of every page: its link, a link for a class, and printing."""

from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

import streamlit as st

from craps_ui.link import parameters as p
from craps_ui.shell import browser, controls
from craps_ui.shell.layout import fold
from craps_ui.shell.state import visit

HOME = "home"
OWN_THROWS = (
    "Each visit draws a seed and puts it in the address, so a student's link repeats her run."
)
PREDICT_FIRST = (
    "The first three pages hide their results until the visitor has guessed. It is a teaching aid, "
    "not a secret."
)


def path_of(route: str) -> str:
    """A page's part of the address."""
    return "" if route == HOME else route


def guess_root() -> str:
    """The dashboard's address. The browser corrects it if need be, as behind a rewriting proxy."""
    # Only its origin can be trusted: inside a frame, this is the outer page's address.
    origin = urlsplit(st.context.url or "")._replace(path="", query="", fragment="").geturl()
    return f"{origin}/{str(st.get_option('server.baseUrlPath')).strip('/')}".rstrip("/")


def share_url(query: Mapping[str, str] | None = None) -> str:
    """The address of this page with the current settings, or with this query."""
    now = visit()
    return f"{now.root}/{path_of(now.route)}?{urlencode(query or now.link.query, safe=',')}"


def foot() -> None:
    """The ways to pass the page on."""
    with controls.together("foot"):
        browser.show("copy", "share", url=share_url(), about="This link opens these settings")
        browser.show("print", "print", title="Print or save as PDF")
    fold("class_link", "Link for a class", _class_link)


def _class_link() -> None:
    controls.toggle(p.CLASS_SEEDS, "Everyone gets their own throws", help=OWN_THROWS)
    controls.toggle(p.CLASS_PREDICT, "Predict first", help=PREDICT_FIRST)
    link = visit().link
    query = link.changed({p.PREDICT: link[p.CLASS_PREDICT], **dict.fromkeys(p.GUESSES)}).query
    if link[p.CLASS_SEEDS]:
        query |= {p.SEED.name: p.RANDOM_SEED}
    browser.show("copy", "class_link", url=share_url(query), about="The link to give out")

"""Share: the page's link and a link for a class, each to copy or to project, and printing."""

from collections.abc import Mapping
from urllib.parse import urlsplit

import segno
import streamlit as st

from craps_ui.link import parameters as p
from craps_ui.link import query_text
from craps_ui.link.routes import path_of
from craps_ui.link.tasks import class_query
from craps_ui.shell import browser, controls
from craps_ui.shell.state import visit

OWN_THROWS = (
    "Each visit draws a seed and puts it in the address, so a student's link repeats her run."
)
PREDICT_FIRST = "Results wait for the visitor's guess. It is a teaching aid, not a secret."
TOO_LONG = "This link is too long for a QR code. Copy it instead."


def guess_root() -> str:
    """The dashboard's address. The browser corrects it if need be, as behind a rewriting proxy."""
    # Only its origin can be trusted: inside a frame, this is the outer page's address.
    origin = urlsplit(st.context.url or "")._replace(path="", query="", fragment="").geturl()
    return f"{origin}/{str(st.get_option('server.baseUrlPath')).strip('/')}".rstrip("/")


def share_url(query: Mapping[str, str] | None = None) -> str:
    """The address of this page with the current settings, or with this query."""
    now = visit()
    return f"{now.root}/{path_of(now.route)}?{query_text(query or now.link.query)}"


def share_button() -> None:
    """Within `together`, the button and all that it holds."""
    browser.show("popover", "sharing", title="Share")
    with controls.inside("sharing"):
        _link("share", "This page, with these settings", share_url())
        browser.show("print", "print", title="Print or save as PDF")
        _link("class_link", "Link for a class", share_url(class_query(visit().link)))
        controls.toggle(p.CLASS_SEEDS, "Everyone gets their own throws", help=OWN_THROWS)
        controls.toggle(p.CLASS_PREDICT, "Predict first", help=PREDICT_FIRST)


def _link(name: str, about: str, url: str) -> None:
    controls.request("share", name, lambda: {"url": url, **_qr_code(url)}, url=url, about=about)


def _qr_code(url: str) -> dict[str, str]:
    try:
        code = segno.make_qr(url)
    except segno.DataOverflowError:
        return {"problem": TOO_LONG}
    return {"picture": code.svg_data_uri(light="#fff", omitsize=True)}

"""Share: the page's link and a link for a class, each to copy or to project, and printing."""

import re
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import urlsplit

import segno
import streamlit as st

from craps_ui.link import Link, LinkWarning, query_text, tasks
from craps_ui.link import parameters as p
from craps_ui.link.parameters.student import Seen
from craps_ui.link.routes import path_of
from craps_ui.runtime import results
from craps_ui.shell import browser, controls
from craps_ui.shell.state import visit

OWN_THROWS = (
    "Each visit draws a seed and puts it in the address, so a student's link repeats her run."
)
PREDICT_FIRST = "Results wait for the visitor's guess. It is a teaching aid, not a secret."
TOO_LONG = "This link is too long for a QR code. Copy it instead."
ONLY_HERE = (
    "No other device can open this link: “{host}” means this computer. To serve a class, start "
    "the dashboard with “craps-dashboard --server.address 0.0.0.0”, and open the Network URL that "
    "it prints."
)
_THIS_COMPUTER = re.compile(r"(.*\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|::1?")


def guess_root() -> str:
    """The dashboard's address. The browser corrects it if need be, as behind a rewriting proxy."""
    # Only its origin can be trusted: inside a frame, this is the outer page's address.
    origin = urlsplit(st.context.url or "")._replace(path="", query="", fragment="").geturl()
    return f"{origin}/{str(st.get_option('server.baseUrlPath')).strip('/')}".rstrip("/")


def share_url(query: Mapping[str, str] | None = None) -> str:
    """The address of this page with the current settings, or with this query."""
    now = visit()
    return f"{now.root}/{path_of(now.route)}?{query_text(query or now.link.query)}"


def note_result() -> None:
    """Have a student's link say what its run gave, so that no later release changes that unseen."""
    now = visit()
    if (link := _with_result(now.link, now.route)) is not now.link:
        now.link, now.as_opened = link, None


def _with_result(link: Link, route: str) -> Link:
    run = tasks.run_handed_in(link, route)
    seen = tasks.wins_seen(link, run)
    if not tasks.shows_a_students_run(link, route):
        is_stale = link[p.SAW] and seen is None
        return replace(link, values={**link.values, p.SAW: None}) if is_stale else link
    wins = results.run(run).wins
    if seen is None:
        return replace(link, values={**link.values, p.SAW: Seen.of(wins, run)})
    warning = LinkWarning(
        (p.SAW.name,),
        f"When this link was made, its run won {seen:,} of {run.games:,} games.",
        f"This release draws other throws for the same seed, and wins {wins:,}.",
    )
    is_news = seen != wins and warning not in link.warnings
    return replace(link, warnings=(*link.warnings, warning)) if is_news else link


def share_button() -> None:
    """Within `together`, the button and all that it holds."""
    now = visit()
    browser.show("popover", "sharing", title="Share")
    with controls.inside("sharing"):
        if notice := only_here(now.root):
            browser.show("group", "only_here", look="", title="", warning=notice)
        _link("share", "This page, with these settings", share_url())
        browser.show("print", "print", title="Print or save as PDF")
        _link("class_link", "Link for a class", share_url(tasks.class_query(now.link, now.route)))
        controls.toggle(p.CLASS_SEEDS, "Everyone gets their own throws", help=OWN_THROWS)
        controls.toggle(p.CLASS_PREDICT, "Predict first", help=PREDICT_FIRST)


def _link(name: str, about: str, url: str) -> None:
    def reply() -> dict[str, str]:
        picture = qr_code(url)
        return {"url": url} | ({"picture": picture} if picture else {"problem": TOO_LONG})

    controls.request("share", name, reply, url=url, about=about, notice=only_here(url))


def qr_code(url: str) -> str | None:
    """The `src` of a picture that fills any square, or None if the link is too long for one."""
    try:
        return segno.make_qr(url).svg_data_uri(light="#fff", omitsize=True)
    except segno.DataOverflowError:
        return None


def only_here(url: str) -> str:
    """Plain text that says so if no other device can open this link, and else nothing."""
    host = urlsplit(url).hostname or ""
    return ONLY_HERE.format(host=host) if _THIS_COMPUTER.fullmatch(host) else ""

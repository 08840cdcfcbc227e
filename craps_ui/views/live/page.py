"""Which screen a visitor gets: the way in, the board, a phone, a mystery alone, or the guide."""

import re
from functools import cache

import streamlit as st

from craps_core import InputError
from craps_ui import SITE
from craps_ui.link.parameters import live
from craps_ui.runtime import class_store
from craps_ui.runtime.class_limits import WRONG_CODES
from craps_ui.runtime.class_store import LiveClass
from craps_ui.shell import layout, navigation
from craps_ui.shell.state import current_link
from craps_ui.views.live import alone, board, entrance, identity, phone, words


def show() -> None:
    """The page."""
    link = current_link()
    if link[live.PAGE] == "guide":
        return _guide()
    if link[live.PAGE] == "alone":
        return alone.show()
    is_known = identity.ask_for_token()
    if not link[live.CODE]:
        return entrance.show(is_known=is_known)
    if not is_known:
        with navigation.page(words.ROUTE, "Live class"):
            return layout.answer("Joining the class…")
    try:
        found = _enter(link[live.CODE])
    except InputError as error:
        return entrance.turn_away(str(error))
    return board.show(found) if _shows_board(found) else phone.show(found)


def _shows_board(found: LiveClass) -> bool:
    return found.is_teacher and not current_link()[live.AS_STUDENT]


def _enter(code: str) -> LiveClass:
    found = class_store.look(code, identity.token())
    if not found or not (found.is_teacher or found.has_joined):
        WRONG_CODES.refuse_past_limit(identity.asker())
    if found and not found.has_joined and not _shows_board(found):
        class_store.join(code, identity.token())
        found = class_store.look(code, identity.token())
    if not found:
        WRONG_CODES.count(identity.asker(), code)
        raise InputError(class_store.NO_SUCH_CLASS)
    return found


def _guide() -> None:
    title, text = _teachers_page()
    with navigation.page(words.ROUTE, title):
        navigation.link_to(words.ROUTE, "Back to the class", {live.PAGE: "class"})
        st.container(key="guide").markdown(text)


@cache
def _teachers_page() -> tuple[str, str]:
    """docs/teachers.md. Its neighbours are not served."""
    title, _, text = (SITE / "docs/teachers.md").read_text(encoding="utf-8").partition("\n")
    return title.lstrip("# "), re.sub(r"\[([^]]+)]\((\w+\.md)[^)]*\)", r"\1 (docs/\2)", text)

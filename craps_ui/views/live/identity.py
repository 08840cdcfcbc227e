"""Who is asking. A browser makes up a secret token, and keeps it: there are no accounts."""

import re
from functools import partial

import streamlit as st

from craps_core import InputError
from craps_ui.edits.actions import action
from craps_ui.runtime.class_limits import Asker
from craps_ui.shell import browser
from craps_ui.shell.state import Field, attach, back_up

_TOKEN = "class_token"


def ask_for_token() -> bool:
    """Have the browser send its token if need be. Returns whether it is known already."""
    is_known = _TOKEN in st.session_state
    field = Field(_TOKEN, "known" * is_known, _identify, private=True)
    browser.show("token", _TOKEN, **attach(_TOKEN, field))
    return is_known


@action
def _identify(token: str) -> None:
    if not re.fullmatch("[0-9a-f]{32}", token):
        raise InputError("This browser's storage is damaged. Clear this site's data, and reload.")
    st.session_state[_TOKEN] = token
    back_up(_TOKEN, partial(_identify, token))


def token() -> str:
    """This browser's."""
    if _TOKEN not in st.session_state:
        raise InputError("The page was not ready yet. Try again.")
    return str(st.session_state[_TOKEN])


def asker() -> Asker:
    """For the limit on wrong codes."""
    return Asker(token(), str(st.context.ip_address))

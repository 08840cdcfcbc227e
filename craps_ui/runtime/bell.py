"""Having an idle tab draw its page again, for which Streamlit has no public way.

The tab is told to run an empty fragment soon, and that runs the page. So the request comes from
the browser, with its latest edits, and the server never has to guess them.
"""

from typing import NamedTuple

import streamlit as st
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession, AppSessionState
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState, get_script_run_ctx

# The browser asks this often until the page starts to run, so less would run it twice from afar.
ASK_SECONDS = 0.4


class Bell(NamedTuple):
    """A way to reach one tab from any thread."""

    runtime: Runtime
    session: str
    fragment: str

    def _tab(self) -> AppSession | None:
        found = self.runtime._session_mgr.get_active_session_info(self.session)
        is_on_page = found and found.session._fragment_storage.contains(self.fragment)
        return found.session if found and is_on_page else None

    def is_heard(self) -> bool:
        """Whether the tab is connected, and still shows the page that hung this bell."""
        return self._tab() is not None

    def ring(self) -> bool:
        """False while the page is running, since the end of its run would silence the bell."""
        tab = self._tab()
        if tab is None or tab._state is not AppSessionState.APP_NOT_RUNNING:
            return False
        message = ForwardMsg()
        message.auto_rerun.interval, message.auto_rerun.fragment_id = ASK_SECONDS, self.fragment
        # The loop that starts runs must send it, or one could start in between.
        self.runtime._get_async_objs().eventloop.call_soon_threadsafe(_send_if_idle, tab, message)
        return True


def _send_if_idle(tab: AppSession, message: ForwardMsg) -> None:
    if tab._state is AppSessionState.APP_NOT_RUNNING:
        tab._enqueue_forward_msg(message)


def hang_bell() -> Bell | None:
    """This tab's bell; None where there is no server."""
    fragments: list[str] = []

    # With any timer at all, Streamlit's browser runs the page again after a lost connection.
    @st.fragment(run_every="1h")
    def run_the_page() -> None:
        if fragments:
            st.rerun()
        fragments.append(ThreadState.get().fragment_id or "")

    run_the_page()
    context = get_script_run_ctx()
    if context is None or not isinstance(Runtime._instance, Runtime):
        return None
    return Bell(Runtime._instance, context.session_id, fragments[0])

"""Every use of Streamlit's private parts. When its pin moves, check this file against its source.

`make bench FLAGS="--only hooks"` measures what those for speed save.
"""

import gc
import logging
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.requests import ClientDisconnect
from streamlit.delta_generator import DeltaGenerator
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession, AppSessionState
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner_utils.script_run_context import (
    ScriptRunContext,
    ThreadState,
    enqueue_message,
    get_script_run_ctx,
)
from streamlit.web.server.starlette import starlette_routes

# In the time for which Streamlit keeps a departed visit.
SWEEPS = 60
# A rung tab asks this often until the page starts to run, so less would run it twice from afar.
ASK_SECONDS = 0.4


def _run() -> ScriptRunContext:
    run = get_script_run_ctx()
    assert run is not None
    return run


def _server() -> Runtime | None:
    """None under AppTest, whose runtime is a mock."""
    return Runtime._instance if type(Runtime._instance) is Runtime else None


# Drawing


def current_container() -> DeltaGenerator:
    """That of the innermost `with` block."""
    return st._main._active_dg


def next_place(container: DeltaGenerator) -> list[int]:
    """Where in the page the container's next element will be."""
    assert container._cursor is not None
    return container._cursor.delta_path


def before_each_element(prepare: Callable[[], None]) -> None:
    """From now on, call this before any element, container or spinner takes its place."""

    def prepared(method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def draw(*arguments: Any, **options: Any) -> Any:
            prepare()
            return method(*arguments, **options)

        return draw

    for name in ("_enqueue", "_block", "_transient"):
        setattr(DeltaGenerator, name, prepared(getattr(DeltaGenerator, name)))


def draw_component(name: str, script: str, key: str, json: str) -> None:
    """A component that sends nothing back. The public way makes two widgets of each."""
    cursor, message = current_container()._cursor, ForwardMsg()
    assert cursor is not None
    message.metadata.delta_path[:] = cursor.delta_path
    element = message.delta.new_element
    element.width_config.use_stretch = element.height_config.use_content = True
    component = element.bidi_component
    component.id, component.component_name = f"$$ID-0-{key}", name
    component.js_content, component.json = script, json
    enqueue_message(message)
    cursor.lock_element()


def asked_path() -> str:
    """In a visit's first run, the page's part of the address, even if there is no such page."""
    return _run().pages_manager.intended_page_name or ""


def ask_for_path(path: str) -> None:
    """Go on as if that had been this one. Streamlit's own way would leave its dialog open."""
    _run().pages_manager.set_script_intent("", path)


# Uploads


def hold_uploads_in_memory(most_bytes: int) -> None:
    """An upload above 1 MB would pass through a temporary file."""
    MultiPartParser.spool_max_size = most_bytes


def forget_upload(file_id: str) -> None:
    """Streamlit would hold every file until the visit ends."""
    run = _run()
    if isinstance(run.uploaded_file_mgr, MemoryUploadedFileManager):
        run.uploaded_file_mgr.remove_file(run.session_id, file_id)


def ignore_aborted_uploads() -> None:
    """A visitor who leaves during an upload is no fault, but Streamlit would log a traceback."""
    logging.getLogger("uvicorn.error").addFilter(
        lambda record: not (record.exc_info and isinstance(record.exc_info[1], ClientDisconnect))
    )


def partition_cookies() -> None:
    """Let uploads work in a frame on another site. The pinned Streamlit has no flag for it."""
    starlette_routes._SAME_SITE_HEADER_VALUES["none"] = "None; Secure; Partitioned"


# Visits


def wipe_departed_visits() -> None:
    """Hold Streamlit to `disconnectedSessionTTL`. Alone, it waits until another visitor leaves."""
    if server := _server():
        loop = server._get_async_objs().eventloop
        loop.call_soon_threadsafe(_sweep, server, set())


def _sweep(server: Runtime, known: set[AppSession]) -> None:
    sessions: Any = server._session_mgr
    departed = sessions._session_storage._cache
    pause = max(departed.ttl, 1) / SWEEPS
    known = known | {each.session for _, each in departed.expire(departed.timer() + pause)}
    present = {each.session for each in sessions.list_sessions()}
    server._get_async_objs().eventloop.call_later(pause, _sweep, server, present)
    for session in known - present:
        session.shutdown()
        # The first visit is among the objects that process.py freezes, and so is never collected.
        session.session_state.clear()
        session._client_state.Clear()
        session.flush_browser_queue()
    if known - present:
        server._get_async_objs().eventloop.call_soon(gc.collect)


class Bell(NamedTuple):
    """A way to have an idle tab draw its page again, from any thread.

    The tab is told to run an empty fragment soon, and that runs the page. So the request comes from
    the browser, with its latest edits, and the server never has to guess them.
    """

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
    server = _server()
    return Bell(server, _run().session_id, fragments[0]) if server else None

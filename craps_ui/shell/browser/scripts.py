"""The components that carry the scripts, the styles and the log.

The scripts and styles install themselves in the page, so that after the first edit they need not
be sent again. A control then costs only its own data.
"""

from pathlib import Path

import streamlit as st

from craps_ui.edits.log import Log, read_log
from craps_ui.edits.modules import LOADER, modules_from

HERE = Path(__file__).parent
LOG_KEY = "edit_log"


def _read(name: str) -> str:
    return (HERE / name).read_text(encoding="utf-8")


_MODULES = tuple(modules_from(HERE / "main.js"))
_STYLE = "".join(_read(path.name) for path in sorted(HERE.glob("*.css")))
_install = st.components.v2.component("craps_install", js=LOADER, isolate_styles=False)
mount = st.components.v2.component("craps_controls", js=_read("mount.js"), isolate_styles=False)


def connect() -> Log | None:
    """Install the scripts and styles. Returns the browser's log, once it has sent one."""
    log = mount(key=LOG_KEY, on_log_change=lambda: None).get("log")
    if not log:
        _install(key="install", data={"modules": _MODULES, "style": _STYLE})
        return None
    st.empty()
    return read_log(log)

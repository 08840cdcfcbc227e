"""Files and pasted text from a visitor: taking them in, and reading them without holding others up.

They stay in the visitor's session: never on disk, in the link or in a shared cache.
"""

import io
import zipfile
from bisect import bisect
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar, cast

import streamlit as st

from craps_core import InputError
from craps_core.errors import quote
from craps_core.rolls import MAX_BYTES, AmbiguousRolls
from craps_ui.runtime.child import attempt, attempt_in_child
from craps_ui.runtime.scheduler import TURN_SECONDS, aside
from craps_ui.shell import controls
from craps_ui.shell.actions import action
from craps_ui.text.formats import plain

T = TypeVar("T")

MAX_MB = MAX_BYTES >> 20
TOO_LARGE = f"A file may hold at most {MAX_MB} MB."

# Reads queue by size, so a small one never waits for a large one. Threads share one interpreter:
# beside a busy one, a page waits for it hundreds of times. So only small reads stay in the server.
_QUEUE_SIZES = (100_000, 1_000_000)
_QUEUES = tuple(ThreadPoolExecutor(threads, "read") for threads in (2, 1, 1))

# Streamlit gives its reason for refusing a file only in a tooltip, and quotes its own limit.
# streamlit.css shows ours while the newest file in its list is a refused one.
_REFUSED_BY_BROWSER = f"""<div class="not-uploaded" role="alert">That file was not uploaded.
{TOO_LARGE} If it is smaller, check the connection and try again.</div>"""


@dataclass(eq=False)
class Upload:
    """A file or pasted text, which remembers what each reader last made of it.

    It is `readable` once a read has given a result or a question.
    """

    data: bytes | str = field(repr=False)
    name: str = ""
    readable: bool = field(default=False, init=False)
    _reads: dict[Hashable, tuple[dict[str, Any], Future[Any]]] = field(
        default_factory=dict, repr=False
    )

    def read(self, reader: Callable[..., T], **options: Any) -> T | InputError:
        """`reader(data, name, **options)` or its refusal, worked out once and in turn."""
        earlier = self._reads.get(reader)
        if earlier is None or earlier[0] != options:
            queue = _QUEUES[bisect(_QUEUE_SIZES, _unpacked_size(self.data))]
            run = attempt if queue is _QUEUES[0] else attempt_in_child
            work = partial(reader, self.data, self.name, **options)
            self._reads[reader] = options, queue.submit(run, work)
        reading = self._reads[reader][1]
        if not wait([reading], TURN_SECONDS).done:
            with aside():
                wait([reading])
        result = reading.result()
        self.readable |= isinstance(result, AmbiguousRolls) or not isinstance(result, InputError)
        return cast(T | InputError, result)


def _unpacked_size(data: bytes | str) -> int:
    """A workbook is a zip file, and takes as long to read as its contents are large."""
    if isinstance(data, bytes) and len(data) < _QUEUE_SIZES[-1]:
        # The reader explains whatever is wrong with a damaged one.
        with suppress(Exception), zipfile.ZipFile(io.BytesIO(data)) as archive:
            return max(len(data), sum(part.file_size for part in archive.infolist()))
    return len(data)


@dataclass
class _Slot:
    """One uploader's files. Streamlit itself forgets them when the visitor changes page."""

    arrived: list[Upload] = field(default_factory=list)
    kept: Upload | None = None
    turned_down: Upload | None = None
    times_emptied: int = 0


def _slot(name: str) -> _Slot:
    return cast(_Slot, st.session_state.setdefault(f"_upload_{name}", _Slot()))


@action
def _switch(name: str) -> None:
    slot = _slot(name)
    slot.kept, slot.turned_down = slot.turned_down or slot.kept, None


@action
def _forget(name: str) -> None:
    slot = _slot(name)
    slot.kept = slot.turned_down = None
    slot.times_emptied += 1


def kept(name: str, reader: Callable[..., object]) -> Upload | None:
    """The file in use, from any page. One that `reader` refuses never replaces one that it read."""
    slot = _slot(name)
    for upload in list(slot.arrived):
        upload.read(reader)
        if upload.readable or not (slot.kept and slot.kept.readable):
            slot.kept, slot.turned_down = upload, None
        else:
            slot.turned_down = upload
        slot.arrived = [other for other in slot.arrived if other is not upload]
    return slot.kept


def uploader(name: str, label: str, reader: Callable[..., object]) -> Upload | None:
    """Ask for a file, and return the one in use. Get its contents with `.read(reader)`."""
    slot = _slot(name)
    key = f"{name}{slot.times_emptied or ''}"  # Only a new key empties the widget.

    def take() -> None:
        if file := st.session_state[key]:
            slot.arrived.append(Upload(file.getvalue(), file.name))

    # A browser's megabyte is smaller than ours, except on Windows. With one to spare it passes on
    # every file that the core takes.
    st.file_uploader(label, key=key, on_change=take, max_upload_size=MAX_MB + 1)
    st.html(_REFUSED_BY_BROWSER)
    with st.container():
        with st.spinner("Reading the file…"):
            upload = kept(name, reader)
        if refused := slot.turned_down:
            st.error(plain(f"{quote(refused.name)} was not used. {refused.read(reader)}"))
            controls.button(
                f"{name}_switch", "Switch to it anyway", partial(_switch, name), small=True
            )
        if upload:
            st.caption(plain(f"Using {quote(upload.name)}. It is kept in memory, for you alone."))
            controls.button(
                f"{name}_forget", "Forget this file", partial(_forget, name), small=True
            )
    return upload

"""The two ways for a visitor's own data to come in: a file, and a box to paste into.

The visitor's tab keeps a box's text and all corrections, and sends them to any new session.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, cast

import streamlit as st

from craps_core.errors import quote
from craps_core.rolls import MAX_BYTES
from craps_core.tabular.corrections import Corrections
from craps_core.tabular.reading import Reading
from craps_ui.edits.actions import action
from craps_ui.runtime import hooks
from craps_ui.shell import controls
from craps_ui.shell.held_input import Upload
from craps_ui.shell.state import back_up
from craps_ui.text.formats import plain

__all__ = ["MAX_MB", "Upload", "correct", "file_in_use", "paste_box", "pasted", "uploader"]

Reader = Callable[..., Reading[Any]]

MAX_MB = MAX_BYTES >> 20
LONGEST_IN_BOX = 200_000  # The box's text travels to the browser again with every redraw.

# Streamlit gives its reason for refusing a file only in a tooltip, and quotes its own limit.
# streamlit.css shows ours while the newest file in its list is a refused one.
_REFUSED_BY_BROWSER = f"""<div class="not-uploaded" role="alert">That file was not uploaded.
A file may hold at most {MAX_MB} MB. If it is smaller, check the connection and try again.</div>"""

GONE = "Please enter {what} again: it did not outlast a reload, or a restart of the server."


class _Missing(NamedTuple):
    """An input that the tab could not keep. Its corrections wait for the same data."""

    what: str
    digest: str
    corrections: Corrections


@dataclass
class _Slot:
    """What came through one control. Streamlit itself forgets it when the visitor changes page."""

    arrived: list[Upload] = field(default_factory=list)
    in_use: Upload | None = None
    earlier: Upload | None = None  # Kept until the file in use is settled.
    turned_down: Upload | None = None
    missing: _Missing | None = None
    files_taken: int = 0


def _slots() -> dict[str, _Slot]:
    return cast(dict[str, _Slot], st.session_state.setdefault("_uploads", {}))


def _slot(name: str) -> _Slot:
    return _slots().setdefault(name, _Slot())


def _use(name: str, upload: Upload | None, *, earlier: Upload | None = None) -> None:
    """Put this input in use, and have the tab keep what it can of it."""
    slot = _slot(name)
    if upload and slot.missing and slot.missing.digest == upload.digest:
        upload.corrections = slot.missing.corrections
    slot.in_use, slot.earlier, slot.turned_down, slot.missing = upload, earlier, None, None
    _back_up(name, upload)


def _back_up(name: str, upload: Upload | None) -> None:
    if upload is None:
        rebuild = None
    elif isinstance(upload.data, str) and len(upload.data) <= LONGEST_IN_BOX:
        rebuild = partial(_restore_text, name, upload.data, upload.corrections.as_json())
    else:
        rebuild = partial(
            _miss, name, _in_words(upload), upload.digest, upload.corrections.as_json()
        )
    back_up(f"input {name}", rebuild)


def _in_words(upload: Upload) -> str:
    if isinstance(upload.data, bytes):
        return f"the file {quote(upload.name)}"
    return f"your pasted text of {len(upload.data):,} characters"


@action
def _restore_text(name: str, text: str, corrections: Mapping[str, Any]) -> None:
    upload = _slot(name).in_use = Upload(text)
    upload.corrections = Corrections.from_json(corrections)


@action
def _miss(name: str, what: str, digest: str, corrections: Mapping[str, Any]) -> None:
    _slots()[name] = _Slot(missing=_Missing(what, digest, Corrections.from_json(corrections)))


def _say_if_missing(name: str) -> None:
    if missing := _slot(name).missing:
        kept = " Your corrections to it are kept." * bool(missing.corrections)
        st.warning(plain(GONE.format(what=missing.what) + kept))


def correct(upload: Upload, corrections: Corrections) -> None:
    """Replace the visitor's word on how to read this input."""
    upload.corrections = corrections
    for name, slot in _slots().items():
        if slot.in_use is upload and not upload.is_dropped:
            _back_up(name, upload)


@action
def _switch(name: str) -> None:
    if upload := (slot := _slot(name)).turned_down:
        _use(name, upload, earlier=slot.earlier or slot.in_use)


@action
def _forget(name: str) -> None:
    _use(name, _slot(name).earlier)


def file_in_use(name: str, reader: Reader) -> Upload | None:
    """From any page. A file is given up only for one whose reading is sure or confirmed."""
    slot = _slot(name)
    for upload in list(slot.arrived):
        old = slot.in_use if slot.in_use and not slot.in_use.is_dropped else None
        if old and old.reading(reader).refusal and not old.corrections:
            old = None
        if old and upload.reading(reader).refusal:
            slot.turned_down = upload
        else:
            _use(name, upload, earlier=slot.earlier or old)
        slot.arrived.remove(upload)
    if slot.earlier and slot.in_use and (slot.earlier.is_dropped or slot.in_use.is_settled(reader)):
        slot.earlier = None
    return slot.in_use


def _take(slot: _Slot, key: str) -> None:
    """Streamlit would hold every file until the visit ends, outside the budget."""
    if file := st.session_state[key]:
        slot.arrived.append(Upload(file.getvalue(), file.name))
        slot.files_taken += 1  # Only a new key empties the widget.
        hooks.forget_upload(file.file_id)


def uploader(name: str, label: str, reader: Reader) -> Upload | None:
    """Ask for a file, and return the one in use. Get its contents with `.reading(reader)`."""
    slot = _slot(name)
    key = f"{name}{slot.files_taken or ''}"
    # A browser's megabyte is smaller than ours, except on Windows. With one to spare it passes on
    # every file that the core takes.
    st.file_uploader(
        label, key=key, on_change=partial(_take, slot, key), max_upload_size=MAX_MB + 1
    )
    st.html(_REFUSED_BY_BROWSER)
    with st.container():
        with st.spinner("Reading the file…"):
            upload = file_in_use(name, reader)
        _say_if_missing(name)
        if refused := slot.turned_down:
            st.error(
                plain(f"{quote(refused.name)} was not used. {refused.reading(reader).refusal}")
            )
            switch = partial(_switch, name)
            controls.button(f"{name}_switch", "Switch to it anyway", switch, small=True)
        if upload and slot.earlier:
            earlier = quote(slot.earlier.name)
            st.caption(
                plain(f"Showing {quote(upload.name)}. Until you confirm it, {earlier} is kept.")
            )
            controls.button(
                f"{name}_forget", f"Go back to {earlier}", partial(_forget, name), small=True
            )
        elif upload and not upload.is_dropped:
            _held(name, quote(upload.name), "Forget this file")
    return upload


def _held(name: str, what: str, forget: str) -> None:
    st.caption(plain(f"Using {what}. It is kept in memory, for you alone."))
    controls.button(f"{name}_forget", forget, partial(_forget, name), small=True)


@action
def _paste(name: str, text: str) -> None:
    old = _slot(name).in_use
    if not (old and old.data == text):
        new = Upload(text) if text else None
        if new and old and _is_edit(old.data, text):
            new.corrections = old.corrections.after_edit(str(old.data), text)
        _use(name, new)


def _is_edit(old: bytes | str, new: str) -> bool:
    """Whether half of the old text is still there. Choices suit a mended text, but not another."""
    half = (len(old) + 1) // 2
    return new[:half] == old[:half] or new[-half:] == old[-half:]


def pasted(name: str) -> Upload | None:
    """The text of the box of this name, from any page. None while it is blank."""
    upload = _slot(name).in_use
    return None if upload is None or upload.data.isspace() else upload


def paste_box(name: str, label: str, placeholder: str) -> Upload | None:
    """Ask for text. A very long one is taken out of the box, and held like a file."""
    upload = _slot(name).in_use
    text = str(upload.data) if upload else ""
    is_long = len(text) > LONGEST_IN_BOX
    box = controls.Field(name, "" if is_long else text, partial(_paste, name), private=True)
    controls.text_area(box, label, placeholder=placeholder)
    _say_if_missing(name)
    if upload and is_long:
        _held(name, _in_words(upload), "Forget this text")
    return pasted(name)

"""Keeps the address bar and the controls in step, and holds on to input that was refused."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, cast

import streamlit as st

from craps_core import InputError
from craps_ui.formats import plain
from craps_ui.link import Changes, Link, read_link

T = TypeVar("T")

_LINK = "_link"
_REFUSED = "_refused"


def load_link() -> None:
    """Read the address bar. Doing so on every run is what makes reload and Back work."""
    st.session_state[_LINK] = read_link(st.query_params.to_dict())


def current_link() -> Link:
    """The settings of this run."""
    return cast(Link, st.session_state[_LINK])


def update(changes: Changes) -> None:
    """Change settings. Call it from a control's callback."""
    # Not from st.query_params: after two quick moves, the browser's copy lacks the first.
    st.session_state[_LINK] = current_link().changed(changes)
    st.query_params.from_dict(current_link().query)


def reset() -> None:
    """Return every setting to its default."""
    _refused().clear()
    st.session_state[_LINK] = Link()
    update({})


def remembered(name: str, key: Hashable, compute: Callable[[], T]) -> T:
    """The latest result of `compute`, kept for this visitor alone while `key` stays the same."""
    if name not in st.session_state or st.session_state[name][0] != key:
        st.session_state[name] = key, compute()
    return cast(T, st.session_state[name][1])


@dataclass(frozen=True)
class _Refusal:
    shown_before: Mapping[str, Any]
    entered: Mapping[str, Any]
    message: str


def _refused() -> dict[tuple[str, ...], _Refusal]:
    return cast(dict[tuple[str, ...], _Refusal], st.session_state.setdefault(_REFUSED, {}))


class Binding:
    """Ties some widgets to the link. Make it before the widgets, and give them `on_change`.

    `shown` maps their keys to what the link says they show, and `to_changes` turns what they hold
    into new settings. If it refuses, they keep what was entered and the link stays as it was.
    """

    def __init__(self, shown: Mapping[str, Any], to_changes: Callable[..., Changes]) -> None:
        self._shown, self._to_changes, self._keys = shown, to_changes, tuple(shown)
        refusal = _refused().get(self._keys)
        if refusal and refusal.shown_before != shown:
            del _refused()[self._keys]
            refusal = None
        self._refusal = refusal
        st.session_state.update(refusal.entered if refusal else shown)

    def on_change(self) -> None:
        """Move what the widgets hold into the link."""
        entered = {key: st.session_state[key] for key in self._keys}
        try:
            update(self._to_changes(*entered.values()))
            _refused().pop(self._keys, None)
        except InputError as error:
            _refused()[self._keys] = _Refusal(self._shown, entered, str(error))

    def show_problem(self) -> None:
        """Say why the latest entry was refused, if it was."""
        if self._refusal:
            st.error(plain(f"{self._refusal.message} The results still use the earlier setting."))

"""Controls that each show and set one parameter of the link."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st

from craps_ui.parameters.kinds import Parameter
from craps_ui.state import Binding, current_link

T = TypeVar("T")


def _bind(parameter: Parameter[Any]) -> Binding:
    return Binding({parameter.name: current_link()[parameter]}, lambda value: {parameter: value})


def slider(
    parameter: Parameter[T],
    label: str,
    stops: Sequence[T],
    write: Callable[[T], str] = "{:,}".format,
    help: str | None = None,
) -> None:
    """A slider. A value between its stops becomes a stop of its own, so that it is kept exactly."""
    values: set[Any] = {*stops, current_link()[parameter]}
    st.select_slider(
        label,
        sorted(values),
        format_func=write,
        key=parameter.name,
        on_change=_bind(parameter).on_change,
        help=help,
    )


def choice(
    parameter: Parameter[str], label: str, titles: Mapping[str, str], help: str | None = None
) -> None:
    """One of a few options, all in view."""
    st.segmented_control(
        label,
        list(titles),
        format_func=titles.__getitem__,
        required=True,
        key=parameter.name,
        on_change=_bind(parameter).on_change,
        help=help,
        wrap=True,
    )


def typed(
    parameter: Parameter[T],
    label: str,
    write: Callable[[T], str] | None = None,
    help: str | None = None,
) -> None:
    """A text box that is read by the same rules as the link."""
    key = f"{parameter.name}_typed"
    shown = (write or parameter.write)(current_link()[parameter])
    binding = Binding({key: shown}, lambda text: {parameter: parameter.read(text)})
    with st.container():
        st.text_input(label, key=key, on_change=binding.on_change, help=help)
        binding.show_problem()


def typed_count(parameter: Parameter[int], label: str, help: str | None = None) -> None:
    """A text box for a whole number."""
    typed(parameter, label, "{:,}".format, help)

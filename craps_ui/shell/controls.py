"""Controls. Each shows and sets a `Parameter`, or a `Field` where it is not one parameter.

Streamlit's own widgets lose input on a slow link, where a late reply overwrites a newer entry.
Labels and help are plain text. A control's name must be unique on its page.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from craps_core.rolls import MAX_BYTES
from craps_ui.edits.actions import Action, action
from craps_ui.link.parameters import BY_NAME
from craps_ui.link.parameters.kinds import Parameter, items, toggled
from craps_ui.shell import browser
from craps_ui.shell.browser import in_a_row, inside, together
from craps_ui.shell.state import (
    TYPED,
    Field,
    answer,
    ask,
    attach,
    current_link,
    field_of,
    set_one,
    visit,
)

T = TypeVar("T")
Setting = Parameter[Any] | Field

__all__ = [
    "Field",
    "button",
    "choice",
    "dropdown",
    "group",
    "in_a_row",
    "inside",
    "request",
    "several",
    "slider",
    "text_area",
    "together",
    "toggle",
    "typed",
    "typed_count",
]


def _control(kind: str, setting: Setting, label: str, help: str | None, **data: Any) -> None:
    target = setting if isinstance(setting, Field) else field_of(setting)
    # A setting may have both a slider and a box.
    key = target.name + TYPED * (kind == "text")
    if kind in ("text", "textarea"):
        data["mostBytes"] = MAX_BYTES
    data |= attach(key, target)
    if target.private and visit().edits.progress.lacks_backup:
        data["seen"] = -1  # Or the box would stand empty until its text is back.
    browser.show(kind, key, label=label, help=help, **data)


def _options(titles: Mapping[Any, str]) -> list[tuple[str, str]]:
    return [(str(value), title) for value, title in titles.items()]


def slider(
    parameter: Parameter[T],
    label: str,
    stops: Sequence[T],
    write: Callable[[T], str] = "{:,}".format,
    help: str | None = None,
    *,
    live: bool = False,
) -> None:
    """A slider. The page follows a `live` one while it is dragged.

    A value between its stops becomes a stop of its own, so that it is kept exactly.
    """
    values: set[Any] = {*stops, current_link()[parameter]}
    options = [(parameter.write(value), write(value)) for value in sorted(values)]
    _control("slider", parameter, label, help, options=options, live=live)


def choice(
    setting: Setting, label: str, titles: Mapping[Any, str], help: str | None = None
) -> None:
    """One of a few options, all in view. `titles` is keyed by the text that each one sends."""
    _control("choice", setting, label, help, options=_options(titles))


def dropdown(
    setting: Setting, label: str, titles: Mapping[Any, str], help: str | None = None
) -> None:
    """One of many options."""
    _control("dropdown", setting, label, help, options=_options(titles))


def several(
    setting: Setting, label: str, titles: Mapping[Any, str], help: str | None = None
) -> None:
    """Any number of the options. A tap sends "+option" or "-option": see `toggled`."""
    if not isinstance(setting, Field):
        setting = field_of(setting)._replace(apply=partial(_toggle, setting.name))
    _control("several", setting, label, help, options=_options(titles))


@action
def _toggle(name: str, change: str) -> None:
    chosen = items(field_of(BY_NAME[name]).shown)
    set_one(name, ",".join(toggled(chosen, change)))


def toggle(
    setting: Setting, label: str, on: str = "1", off: str = "0", help: str | None = None
) -> None:
    """A switch between two texts."""
    _control("toggle", setting, label, help, on=on, off=off)


def typed(
    setting: Parameter[T] | Field,
    label: str,
    write: Callable[[T], str] | None = None,
    help: str | None = None,
    *,
    placeholder: str = "",
    keyboard: str = "text",
) -> None:
    """A text box that is read by the same rules as the link. `keyboard` is HTML's `inputmode`."""
    target = setting if isinstance(setting, Field) else field_of(setting, write)
    _control("text", target, label, help, placeholder=placeholder, keyboard=keyboard)


def typed_count(parameter: Parameter[int], label: str, help: str | None = None) -> None:
    """A text box for a whole number."""
    typed(parameter, label, "{:,}".format, help)


def text_area(
    setting: Setting, label: str, help: str | None = None, *, placeholder: str = ""
) -> None:
    """A box for many lines. A paste, a pause or the next action enters them."""
    _control("textarea", setting, label, help, placeholder=placeholder)


def button(
    name: str,
    label: str,
    press: Action,
    *,
    primary: bool = False,
    small: bool = False,
    about: str | None = None,
) -> None:
    """A button. Every press counts. `about` names it to a screen reader, if the label cannot."""
    look = "primary" if primary else "small" if small else ""
    # A refusal of a press holds for as long as the settings do.
    data = attach(name, Field(name, visit().address, press)) | {"value": ""}
    browser.show("button", name, title=label, look=look, about=about, **data)


@contextmanager
def group(
    name: str, look: str, title: str = "", note: str = "", warning: str = ""
) -> Iterator[None]:
    """Within `together`, put this block's controls in a box. `look` is its class in the styles."""
    browser.show("group", name, look=look, title=title, note=note, warning=warning)
    with inside(name):
        yield


def request(kind: str, name: str, make: Callable[[], object], **data: Any) -> None:
    """A control that asks for something, which is made only then, after all earlier edits."""
    answer(name, make)
    browser.show(kind, name, **data, **attach(name, Field(name, "", ask, private=True)))

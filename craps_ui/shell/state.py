"""One visitor's state, and the edits that change it.

The state is a route and a link, which this module binds to the log of edits. The page, the address,
a download and a copied link all follow from the state after the last edit.
"""

import secrets
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import partial
from threading import Lock
from typing import Any, NamedTuple, TypeVar, cast

import streamlit as st

from craps_core import InputError
from craps_ui.edits.actions import Action, action, call_of
from craps_ui.edits.clerk import Clerk, RefusedEntry
from craps_ui.edits.log import Log
from craps_ui.link import Changes, Link, Settings, parse_query, query_text, read_link
from craps_ui.link import parameters as p
from craps_ui.link.parameters.kinds import Parameter
from craps_ui.link.routes import HOME, MENU, as_shown, edited, path_of
from craps_ui.link.systems import moved
from craps_ui.link.tasks import with_task

T = TypeVar("T")

_VISIT = "_visit"
TYPED = "_typed"
OWN_SEEDS = 10**9


class Field(NamedTuple):
    """What a control shows, and the action that takes the text that it sends.

    A `private` one leaves the link alone, and so is no step for the Back button.
    """

    name: str
    shown: str
    apply: Action
    private: bool = False


@dataclass
class Place:
    """Where one open tab is: all that its address holds, and its private settings."""

    route: str = HOME
    link: Link = field(default_factory=Link)
    # The query as it was opened, however it was spelled, for as long as it holds.
    as_opened: str | None = None
    own_seed: int = field(default_factory=lambda: secrets.randbelow(OWN_SEEDS))

    @property
    def address(self) -> str:
        """The path and query, as the address bar is to have them."""
        query = query_text(self.link.query) if self.as_opened is None else self.as_opened
        return path_of(self.route) + (query and f"?{query}")

    def open(self, address: str) -> None:
        """Take the route and every setting from an address."""
        path, _, query = address.partition("?")
        opened = read_link(parse_query(query), self.own_seed)
        self.route, link = moved(path if path in MENU else HOME, opened)
        link = with_task(as_shown(link, self.route), self.own_seed)
        self.link = Link({**link.values, **self.link.private}, link.warnings)
        self.as_opened = query if link is opened else None


@dataclass
class Visit(Place):
    """A place, the `edits` that lead on from it, and what the pages note for each other."""

    root: str = ""
    # Which of the games, dice, rules and seed this page uses, and those in words.
    uses: tuple[str, ...] = ()
    settings_line: str = ""
    # The runs that Roll again has replaced, the latest last.
    earlier_runs: tuple[Settings, ...] = ()

    def __post_init__(self) -> None:
        self.edits = Clerk(self, InputError)
        self.running = Lock()

    @property
    def is_dragging(self) -> bool:
        """Whether a finger is still on a slider."""
        log = self.edits.progress.log
        return bool(log and log.is_dragging)

    @property
    def refusals(self) -> dict[str, RefusedEntry]:
        """By the control's key."""
        return self.edits.refusals

    def start_afresh(self) -> None:
        """Forget what was refused, and let every control show its setting."""
        self.edits.start_afresh()


_arriving = Lock()
_visit: ContextVar[Visit] = ContextVar("visit")


@contextmanager
def one_run_at_a_time() -> Iterator[None]:
    """Hold this visitor's state. With `runner.fastReruns`, runs would overlap."""
    with _arriving:
        now = cast(Visit, st.session_state.setdefault(_VISIT, Visit()))
    with now.running:
        outside = _visit.set(now)
        try:
            yield
        finally:
            _visit.reset(outside)


def is_in_a_run() -> bool:
    """Whether `one_run_at_a_time` is holding a visitor's state."""
    return _visit.get(None) is not None


def visit() -> Visit:
    """This visitor's state."""
    return _visit.get()


def current_link() -> Link:
    """The settings in force."""
    return visit().link


def catch_up(log: Log | None, route: str) -> None:
    """Apply the edits that are new. `route` is the page that the browser first asked for."""
    edits = visit().edits
    log = log or Log(f"{path_of(route)}?{query_text(st.query_params.to_dict())}")
    edits.catch_up(log)
    for edit in log.edits:
        if edit.number <= edits.progress.applied:
            edit.call.clear()  # Streamlit keeps the last log, and with it any pasted text.


def edit_number() -> int:
    """The number of the edit that is being applied."""
    return visit().edits.progress.due.number


def update(changes: Changes, route: str = "") -> None:
    """Change settings, and perhaps the page. Call it from an action."""
    now = visit()
    link = edited(now.link, changes, route or now.route)
    before, now.route, now.link, now.as_opened = now.link, route or now.route, link, None
    for each, value in link.private.items():
        if value != before[each]:
            rebuild = partial(_restore_setting, each.name, each.write(value))
            back_up(each.name, None if value == each.default else rebuild)


def back_up(name: str, rebuild: Action | None) -> None:
    """Have the tab keep an action that rebuilds what no link holds, or with None forget it.

    After a reload or a restart of the server, it is performed before any edit. If it refuses then,
    it is forgotten.
    """
    visit().edits.back_up(name, rebuild)


@action
def _restore_setting(name: str, text: str) -> None:
    if parameter := p.BY_NAME.get(name):
        now = visit()
        now.link = replace(now.link, values={**now.link.values, parameter: parameter.read(text)})


@action
def set_one(name: str, text: str) -> None:
    """Set the parameter of this name."""
    set_all({name: text})


@action
def set_all(texts: Mapping[str, str | None], route: str = "") -> None:
    """Set parameters by their names. None stands for a default."""
    named = ((p.BY_NAME[name], text) for name, text in texts.items())
    update({each: each.default if text is None else each.read(text) for each, text in named}, route)


def setting(changes: Changes, route: str = "") -> Action:
    """The action that makes these changes, and perhaps opens another page."""
    texts = {each.name: None if v == each.default else each.write(v) for each, v in changes.items()}
    return partial(set_all, texts, route)


@action
def open_address(address: str, after: int) -> None:
    """Back or Forward. The browser may not know yet where the edit numbered `after` led."""
    visit().edits.return_to(address, after)


@action
def ask() -> None:
    """Ask the page for something. It replies through `answer`."""
    visit().edits.ask()


def answer(control: str, make: Callable[[], object]) -> None:
    """Send what `make` gives to the control of this key, if it has asked."""
    visit().edits.answer(control, make)


def field_of(parameter: Parameter[T], write: Callable[[T], str] | None = None) -> Field:
    """The field that shows and sets one parameter."""
    shown = (write or parameter.write)(current_link()[parameter])
    return Field(parameter.name, shown, partial(set_one, parameter.name), parameter.private)


def attach(key: str, target: Field) -> dict[str, Any]:
    """What the control of this key is to show, and to send."""
    data = {"value": target.shown, "call": call_of(target.apply), "private": target.private}
    return data | visit().edits.standing(key, target.shown)


def is_refused(name: str) -> bool:
    """Whether the text box of this name, already drawn, holds an entry that was refused."""
    return name + TYPED in visit().refusals


def remembered(name: str, key: Hashable, compute: Callable[[], T]) -> T:
    """The latest result of `compute`, kept for this visitor alone while `key` stays the same."""
    if name not in st.session_state or st.session_state[name][0] != key:
        st.session_state[name] = key, compute()
    return cast(T, st.session_state[name][1])

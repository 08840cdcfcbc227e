"""One visitor's state, and the edits that change it.

The state is a route and a link. The browser sends a log of edits, each of which is applied once and
in order before a page runs. The page, the address, a download and a copied link follow from that.
"""

import secrets
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from threading import Lock
from typing import Any, NamedTuple, TypeVar, cast

import streamlit as st

from craps_core import InputError
from craps_ui.edits.actions import Action, action, call_of, perform
from craps_ui.edits.log import Edit, Log
from craps_ui.link import Changes, Link, Settings, parse_query, query_text, read_link
from craps_ui.link import parameters as p
from craps_ui.link.parameters.kinds import Parameter
from craps_ui.link.routes import HOME, MENU, as_shown, path_of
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
class _Refusal:
    entered: str
    message: str
    # What the control would have shown when the refusal was first drawn.
    in_force: str | None = None


@dataclass
class Request:
    """A control's wish for something that the page makes, such as a file, and the reply."""

    number: int
    control: str
    reply: object = None


@dataclass
class Visit:
    """Everything that the server knows of one open tab."""

    route: str = ""  # Empty until the first address is opened.
    link: Link = field(default_factory=Link)
    # The query as it was opened, however it was spelled, for as long as it holds.
    as_opened: str | None = None
    own_seed: int = field(default_factory=lambda: secrets.randbelow(OWN_SEEDS))
    root: str = ""
    # Which of the games, dice, rules and seed this page uses, and those in words.
    uses: tuple[str, ...] = ()
    settings_line: str = ""
    # The number of the last edit applied: of all, of those that set everything, of each control.
    applied: int = 0
    restarted: int = 0
    seen: dict[str, int] = field(default_factory=dict)
    applying: Edit | None = None
    refusals: dict[str, _Refusal] = field(default_factory=dict)
    # The address after each edit that the browser is still waiting on.
    trail: dict[int, str] = field(default_factory=dict)
    request: Request | None = None
    is_dragging: bool = False
    # The runs that Roll again has replaced, the latest last.
    earlier_runs: tuple[Settings, ...] = ()
    running: Lock = field(default_factory=Lock)

    @property
    def address(self) -> str:
        """The path and query, as the address bar is to have them."""
        query = query_text(self.link.query) if self.as_opened is None else self.as_opened
        return path_of(self.route) + (query and f"?{query}")

    def open(self, address: str) -> None:
        """Take the route and every setting from an address."""
        path, _, query = address.partition("?")
        opened = read_link(parse_query(query), self.own_seed)
        self.route = path if path in MENU else HOME
        link = with_task(as_shown(opened, self.route), self.own_seed)
        self.link = Link({**link.values, **self.link.private}, link.warnings)
        self.as_opened = query if link is opened else None
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forget what was refused, and let every control show its setting."""
        self.restarted = self.applying.number if self.applying else self.applied
        self.seen.clear()
        self.refusals.clear()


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
    now = visit()
    log = log or Log(f"{path_of(route)}?{query_text(st.query_params.to_dict())}")
    if not now.route:  # After a restart of the server, the log starts in the middle of a visit.
        now.applied = log.since
        now.open(log.start)
    now.trail = {number: each for number, each in now.trail.items() if number > log.since}
    if now.request and now.request.number <= log.since:
        now.request = None
    now.is_dragging = log.is_dragging
    for edit in log.edits:
        # A request is answered from the state in which it was made. The rest is sent again.
        if edit.number > now.applied and not now.request:
            _apply(now, edit)
        if edit.number <= now.applied:
            edit.call.clear()  # Streamlit keeps the last log, and with it any pasted text.


def _apply(now: Visit, edit: Edit) -> None:
    now.applying = edit
    try:
        perform(edit.call)
        now.refusals.pop(edit.control, None)
    except InputError as error:
        now.refusals[edit.control] = _Refusal(str(edit.call[-1]), str(error))
    except Exception:
        now.applied = edit.number  # A fault is shown once, and does not block later edits.
        raise
    now.applied = now.seen[edit.control] = edit.number
    now.trail[edit.number] = now.address


def edit_number() -> int:
    """The number of the edit that is being applied."""
    return cast(Edit, visit().applying).number


def update(changes: Changes, route: str = "") -> None:
    """Change settings, and perhaps the page. Call it from an action."""
    now = visit()
    link = as_shown(now.link.changed(changes), route or now.route)
    now.route, now.link, now.as_opened = route or now.route, link, None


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
    now = visit()
    now.open(now.trail.get(after, address))


@action
def ask() -> None:
    """Ask the page for something. It replies through `answer`."""
    now = visit()
    now.request = Request(*cast(Edit, now.applying)[:2])


def answer(control: str, make: Callable[[], object]) -> None:
    """Send what `make` gives to the control of this key, if it has asked."""
    request = visit().request
    if request and request.control == control and request.reply is None:
        request.reply = make()


def field_of(parameter: Parameter[T], write: Callable[[T], str] | None = None) -> Field:
    """The field that shows and sets one parameter."""
    shown = (write or parameter.write)(current_link()[parameter])
    return Field(parameter.name, shown, partial(set_one, parameter.name), parameter.private)


def attach(key: str, target: Field) -> dict[str, Any]:
    """What the control of this key is to show, and to send."""
    now = visit()
    data = {
        "value": target.shown,
        "call": call_of(target.apply),
        "private": target.private,
        "seen": now.seen.get(key, now.restarted),
    }
    refusal = now.refusals.get(key)
    if refusal and refusal.in_force in (None, target.shown):
        refusal.in_force = target.shown
        return data | {"entered": refusal.entered, "problem": refusal.message}
    now.refusals.pop(key, None)  # The setting has been changed some other way since.
    return data


def is_refused(name: str) -> bool:
    """Whether the text box of this name, already drawn, holds an entry that was refused."""
    return name + TYPED in visit().refusals


def remembered(name: str, key: Hashable, compute: Callable[[], T]) -> T:
    """The latest result of `compute`, kept for this visitor alone while `key` stays the same."""
    if name not in st.session_state or st.session_state[name][0] != key:
        st.session_state[name] = key, compute()
    return cast(T, st.session_state[name][1])

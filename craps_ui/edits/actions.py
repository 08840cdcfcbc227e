"""What controls do, as data: an action's name, and arguments that JSON can hold.

The browser sends that back, so an edit means the same to any run and to a restarted server.
"""

import json
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

Action = Callable[..., object]
A = TypeVar("A", bound=Action)

_ACTIONS: dict[str, Action] = {}
_NAMES: dict[Action, str] = {}


class UnknownAction(LookupError):
    """A call names no action of this program."""


def action(function: A) -> A:
    """Let controls call this function, bare or as a `partial` with numbers, text and lists.

    It runs after all earlier edits, so it must work from `current_link()`. It may refuse with an
    `InputError`. A control that has a value passes its text as the last argument.
    """
    name = f"{function.__module__.rpartition('.')[2]}.{function.__qualname__}"
    if _ACTIONS.setdefault(name, function) is not function:
        raise ValueError(f"Two actions are called {name}.")
    _NAMES[function] = name
    return function


def call_of(bound: Action) -> list[Any]:
    """An action's name, followed by the arguments that are bound to it."""
    function, arguments = (bound.func, bound.args) if isinstance(bound, partial) else (bound, ())
    if function not in _NAMES or getattr(bound, "keywords", None):
        raise TypeError(f"{bound} is not an @action with positional arguments.")
    return [_NAMES[function], *json.loads(json.dumps(arguments))]


def perform(call: Sequence[Any]) -> None:
    """Do what `call_of` wrote down."""
    name, *arguments = call
    if name not in _ACTIONS:
        raise UnknownAction(name)
    _ACTIONS[name](*arguments)

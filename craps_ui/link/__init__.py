"""The link is the state: reading one from a query and writing it back."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast
from urllib.parse import parse_qsl, urlencode

from craps_core import Dice, InputError, Rules
from craps_core.errors import quote
from craps_ui.link import parameters as p
from craps_ui.link.parameters.kinds import Changes as Changes
from craps_ui.link.parameters.kinds import Parameter
from craps_ui.link.settings import Settings as Settings

T = TypeVar("T")

VERSION = "1"
THIS_LINK = "this"
WAS = "was_"
ALWAYS_WRITTEN = (p.GAMES, p.SEED, p.RULES, p.DIE1)


class LinkWarning(NamedTuple):
    """What was wrong with the values of these names, and what was done about it."""

    names: tuple[str, ...]
    problem: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.problem} {self.remedy}"


@dataclass(frozen=True)
class Link:
    """The value of every parameter, and what was wrong with the query they came from."""

    values: Changes = field(default_factory=dict)
    warnings: tuple[LinkWarning, ...] = ()

    def __getitem__(self, parameter: Parameter[T]) -> T:
        return cast(T, self.values.get(parameter, parameter.default))

    def has(self, parameter: Parameter[Any]) -> bool:
        """Whether a value was given, if only the default."""
        return parameter in self.values

    @property
    def private(self) -> Changes:
        """The values that stay with the visitor."""
        return {parameter: value for parameter, value in self.values.items() if parameter.private}

    @cached_property
    def settings(self) -> Settings:
        """The dice, rules, games and seed."""
        custom = self[p.RULES] == p.CUSTOM
        rules = _custom_rules(self) if custom else Rules.named(self[p.RULES])
        return Settings(_dice(self), rules, self[p.GAMES], self[p.SEED])

    def changed(self, changes: Changes) -> "Link":
        """This link with other values. It raises `InputError` if they contradict each other."""
        link = Link({**self.values, **changes})
        for contradiction in _CONTRADICTIONS:
            contradiction.check(link)
        return link

    @cached_property
    def query(self) -> dict[str, str]:
        """The query that opens these settings. Most defaults are left out, to keep it short.

        So is a task, but for the teacher's value of each setting that the student has changed.
        """
        spelled_out = (*ALWAYS_WRITTEN, *(p.CUSTOM_RULES if self[p.RULES] == p.CUSTOM else ()))
        written = (
            each
            for each in p.ALL
            if each in spelled_out
            or (self.has(each) and (each.keep_default or self[each] != each.default))
        )
        teachers = {
            WAS + each.name: "" if value == each.default else each.write(value)
            for each, value in self[p.TASK].items()
            if value != self[each]
        }
        return {"v": VERSION} | {each.name: each.write(self[each]) for each in written} | teachers


def _dice(link: Link) -> Dice:
    return Dice(link[p.DIE1], link[p.DIE2], throws_per_seven=link[p.SRR])


def _custom_rules(link: Link) -> Rules:
    return Rules(*(link[totals] for totals in p.CUSTOM_RULES))


class _Contradiction(NamedTuple):
    """Values that are each legal may not go together. `check` raises `InputError` for those."""

    check: Callable[[Link], object]
    dropped: tuple[Parameter[Any], ...]
    problem: str
    remedy: str


_CONTRADICTIONS = (
    _Contradiction(
        _custom_rules,
        (p.FIRST_WINS, p.FIRST_LOSES),
        "The link's “first_wins” and “first_loses” contradict each other.",
        "Using the casino's first throws instead.",
    ),
    _Contradiction(
        lambda link: link[p.SRR] and _dice(link),
        (p.SRR,),
        "The link's “srr” was not used.",
        "Using no dice control instead.",
    ),
)


def parse_query(text: str) -> dict[str, str]:
    """The values in the part of an address after its question mark."""
    return dict(parse_qsl(text, keep_blank_values=True))


def query_text(query: Mapping[str, str]) -> str:
    """The opposite of `parse_query`."""
    return urlencode(query, safe=",")


def read_query(text: str) -> Link:
    """`read_link` for a query's text."""
    return read_link(parse_query(text))


def read_link(given: Mapping[str, str], own_seed: int | None = None) -> Link:
    """Keep every good value, and warn about each bad one. `seed=random` needs an `own_seed`."""
    # Mail and course pages turn & into &amp;, sometimes more than once.
    query = {re.sub(r"^(amp;)+", "", name): text for name, text in given.items()}
    if own_seed is not None and query.get(p.SEED.name) == p.RANDOM_SEED:
        query[p.SEED.name] = str(own_seed)
    task = query.get(p.TASK.name, "")
    if task == THIS_LINK or "=" in task:
        query |= _task_of_release_1_2(query, task)
    link = _read_values(query)
    return _with_teachers_values(link, query) if link[p.TASK] else link


def _task_of_release_1_2(query: Mapping[str, str], task: str) -> dict[str, str]:
    """It was the link itself, or a whole query. Which page had set it was not recorded."""
    teachers = query if task == THIS_LINK else parse_query(task)
    named = [part for part, own in p.TASK_PARTS.items() if any(e.name in teachers for e in own)]
    names = [each.name for own in p.TASK_PARTS.values() for each in own]
    was = {WAS + name: teachers.get(name, "") for name in names if task != THIS_LINK}
    return {p.TASK.name: "~".join([p.RUN, "accuracy", *named]), **was}


def _with_teachers_values(link: Link, query: Mapping[str, str]) -> Link:
    changed = {e.name: query[WAS + e.name] for e in link[p.TASK] if WAS + e.name in query}
    same = {each: link[each] for each in link[p.TASK] if each.name not in changed}
    task = _read_values({name: text for name, text in changed.items() if text}, same)
    problems = (
        LinkWarning((p.TASK.name,), f"In the task that Reset returns to: {problem}", remedy)
        for _, problem, remedy in task.warnings
    )
    values = {**link.values, p.TASK: {each: task[each] for each in link[p.TASK]}}
    return Link(values, (*link.warnings, *problems))


def _read_values(query: Mapping[str, str], known: Changes | None = None) -> Link:
    values = dict(known or {})
    warnings = []
    if query.get("v", VERSION) != VERSION:
        version = quote(query["v"])
        problem = f"This link's format is v={version}, which this dashboard does not know."
        warnings.append(LinkWarning(("v",), problem, f"It was read as v={VERSION}."))
    for parameter in p.ALL:
        if parameter.name in query:
            try:
                values[parameter] = parameter.read(query[parameter.name])
            except InputError as error:
                problem = f"The link's {quote(parameter.name)} was not used. {error}"
                remedy = f"Using {parameter.write(parameter.default)} instead."
                warnings.append(LinkWarning((parameter.name,), problem, remedy))
    for check, dropped, problem, remedy in _CONTRADICTIONS:
        try:
            check(Link(values))
        except InputError as error:
            values = {key: value for key, value in values.items() if key not in dropped}
            names = tuple(parameter.name for parameter in dropped)
            warnings.append(LinkWarning(names, f"{problem} {error}", remedy))
    return Link(values, tuple(warnings))

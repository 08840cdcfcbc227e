"""The link is the state: reading one from a query and writing it back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, cast
from urllib.parse import urlencode

from craps_core import Dice, InputError, Rules
from craps_core.errors import quote
from craps_ui import parameters as p
from craps_ui.parameters.kinds import Parameter

T = TypeVar("T")
Changes = Mapping[Parameter[Any], Any]

VERSION = "1"
ALWAYS_WRITTEN = (p.GAMES, p.SEED, p.RULES, p.DIE1)


@dataclass(frozen=True)
class Settings:
    """The run that every page shows. It keys the caches."""

    dice: Dice
    rules: Rules
    games: int
    seed: int


@dataclass(frozen=True)
class Link:
    """The value of every parameter, and what was wrong with the query they came from."""

    values: Changes = field(default_factory=dict)
    warnings: tuple[str, ...] = ()

    def __getitem__(self, parameter: Parameter[T]) -> T:
        return cast(T, self.values.get(parameter, parameter.default))

    @cached_property
    def settings(self) -> Settings:
        """The dice, rules, games and seed."""
        if self[p.RULES] == p.CUSTOM:
            rules = Rules(*(self[totals] for totals in p.CUSTOM_RULES))
        else:
            rules = Rules.named(self[p.RULES])
        return Settings(Dice(self[p.DIE1], self[p.DIE2]), rules, self[p.GAMES], self[p.SEED])

    def changed(self, changes: Changes) -> "Link":
        """This link with other values. It raises `InputError` if they contradict each other."""
        link = Link({**self.values, **changes})
        Rules(*(link[totals] for totals in p.CUSTOM_RULES))
        return link

    @cached_property
    def query(self) -> dict[str, str]:
        """The query that opens these settings. Most defaults are left out, to keep it short."""
        spelled_out = (*ALWAYS_WRITTEN, *(p.CUSTOM_RULES if self[p.RULES] == p.CUSTOM else ()))
        written = (each for each in p.ALL if each in spelled_out or self[each] != each.default)
        return {"v": VERSION} | {each.name: each.write(self[each]) for each in written}

    def url(self, page_url: str) -> str:
        """The full address of these settings on one page."""
        return f"{page_url}?{urlencode(self.query, safe=',')}"


def read_link(query: Mapping[str, str]) -> Link:
    """Keep every good value, and warn about each bad one."""
    values: dict[Parameter[Any], Any] = {}
    warnings = []
    if query.get("v", VERSION) != VERSION:
        warnings.append(
            f"This link's format is v={quote(query['v'])}, which this dashboard does not know. "
            f"It was read as v={VERSION}."
        )
    for parameter in p.ALL:
        if parameter.name in query:
            try:
                values[parameter] = parameter.read(query[parameter.name])
            except InputError as error:
                default = parameter.write(parameter.default)
                warnings.append(
                    f"The link's {quote(parameter.name)} was not used. {error} "
                    f"Using {default} instead."
                )
    try:
        Link().changed(values)
    except InputError as error:
        values = {key: value for key, value in values.items() if key not in p.CUSTOM_RULES}
        warnings.append(
            f"The link's “first_wins” and “first_loses” contradict each other. {error} "
            "Using the casino's totals instead."
        )
    return Link(values, tuple(warnings))
